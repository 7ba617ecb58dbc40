el granjero plantó el arbolito verde en el campo mientras que el jornalero dio de comer a la yegua grande .
el aprendiz limpió el armario .
el mecánico limpió una cajita en el banco ya que el carpintero limpió la caja rota junto a la escalera .
el gerente revisó una factura .
el aprendiz soltó el aire frío en el estante superior .
el camarero lavó un pimiento caliente para la cena .
el fontanero notó el aire caliente en la cochera .
esta mañana el presidente adoptó una propuesta estricta en la cumbre .
el fontanero cortó una cinta gruesa en el taller .
el fontanero limpió el cajón rojo junto a la escalera porque el aprendiz soltó el aire frío junto a la escalera .
el carpintero abrió la puerta verde .
el sindicato aprobó la rebaja ante el parlamento y el gabinete denunció la burocracia en el debate .
el chef se comió una manzana roja antes del almuerzo y la abuela lavó la papa en el restaurante .
el jornalero regó la planta seca mientras el pastor plantó el manzano verde cerca del río .
el panadero sirvió el bizcocho y el cocinero probó el caldo en la cocina .
después el empresario abrió la sede en la reunión .
el concejal defendió la ley controvertida el lunes .
la firma vendió la sede local .
el pintor liberó el aire junto a la escalera .
el presidente aprobó un tratado en el debate .
el cocinero pidió el caldo rico en el restaurante .
esta mañana la compañía cerró una fábrica local antes de la auditoría .
el sindicato denunció la palabrería tras la votación pero la oposición apoyó la rebaja ante el parlamento .
el niño sembró un manzano seco .
el carpintero pegó un tablón rojo en la balda de arriba .
el pintor dejó el tablón grueso en el taller aunque el aprendiz pegó el tablón rojo en el estante superior .
el gabinete rechazó una tregua y el senador aprobó el tratado después de la votación .
el chef sirvió el arenque frío para la cena porque el cocinero comió una manzana grande antes del almuerzo .
el chico regó un seto seco en el campo .
el pastor cortó el seto seco cerca del granero .
el pastor siguió a una yegua blanca en la colina y el niño plantó un arbolito cerca del granero .
el concejal defendió el presupuesto antes de las elecciones mientras que el sindicato defendió el tratado estricto tras la votación .
el niño siguió al cachorro en la colina el lunes .
el sindicato denunció el escándalo en el parlamento y el concejal ignoró una campaña política .
el jornalero encontró a un gato al amanecer pero el niño acarició al gato junto al granero .
el fontanero utilizó la cuerda sobre el banco .
el niño cortó un manzano verde .
el jornalero dio de comer a un cordero grande cerca del granero mientras el jornalero siguió al potro en el corral .
el sindicato aprobó la rebaja polémica pero el sindicato aprobó una rebaja antes de las elecciones .
el niño halló a la yegua blanca en la colina esta mañana .
el ministro evitó el paro político mientras el alcalde debatió la burocracia en la cumbre .
la semana pasada la directora redujo el préstamo en el despacho .
el presidente aprobó un presupuesto nacional .
esta mañana la senadora ignoró el escándalo nacional después de la votación .
hoy el chef se comió una patata en la cocina .
la panadera comió la manzana .
el aprendiz midió un cable en la cochera ayer .
el fontanero dejó la cinta negra y el mecánico abrió el cofre grande sobre el banco .
el carpintero limpió un cajón grande en el taller .
el panadero lavó la manzana junto al horno pero el cocinero lavó la manzana estropeada para la cena .
el jornalero acarició al potro enfermo cerca del granero pero el veterinario cortó el arbolito alto en la colina .
el director financió la fábrica rentable en el despacho .
el chico encontró al gatito hambriento hoy .
el jornalero podó una planta al amanecer .
el niño encontró a un perro en el campo y el niño alimentó al perro .
el chef hizo el arenque grande .
el aprendiz pegó la cinta negra en la balda de arriba .
el director comprobó el tema delicado antes de la auditoría .
la chica peló la manzana cerca del horno .
el fontanero limpió una puerta cerca de la escalera .
el lunes el gabinete aprobó el referéndum en la cumbre .
el jornalero alimentó a un perro .
el concejal evitó el escándalo en el parlamento .
el sindicato defendió una reforma ambiciosa en el senado aunque la senadora evitó la huelga reciente en el senado .
la empresa cerró una fábrica rentable en la reunión .
el empresario financió una tienda moderna antes de la auditoría .
el comité evitó la crisis y la senadora adoptó la rebaja nacional antes de las elecciones .
el inversor contrató al joven tras la fusión finalmente .
la comisión ignoró la palabrería tras la votación .
el presidente ignoró una huelga nacional y el concejal ignoró la huelga nacional tras la votación .
