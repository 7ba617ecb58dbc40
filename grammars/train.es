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
más tarde el jornalero regó una planta .
el carpintero sintió el aire húmedo junto a la escalera .
el director adquirió la sucursal durante la recesión .
la granjera cortó la planta junto al río cuando el jornalero acarició al potro blanco cerca del granero .
la semana pasada el sindicato discutió un escándalo reciente .
el chico cortó el seto al alba pero el niño regó el arbolito .
el inversor inauguró la tienda extranjera antes de la auditoría .
hoy la abuela hizo la sopa fresca para cenar .
el niño sembró una vid seca al amanecer el lunes .
el gobierno evitó la palabrería mientras el presidente rechazó la ley en la cumbre .
el empresario compró la planta local .
el carpintero notó el aire sobre el banco cuando el aprendiz pegó el cable rojo en el banco .
esta mañana el consejo temió un préstamo en la oficina .
el banco contrató al mandamás en el despacho .
el pastor regó el seto en la colina .
ayer el aprendiz liberó el aire frío .
el fontanero dejó el tablón rojo en la balda de arriba ya que el carpintero pintó el cajón en la balda de arriba .
el alcalde discutió la crisis en la cumbre la semana pasada .
el pastor siguió al cachorro junto al río el lunes .
el empresario mencionó la factura durante la reunión .
más tarde el granjero halló al caballo grande en el corral .
el carpintero liberó el vapor caliente en el taller y el pintor sintió el aire .
por fin el niño acarició a un cordero blanco .
el panadero pidió el arenque antes de comer mientras el chef hizo un arenque en la cocina .
el panadero asó un pimiento para la cena cuando la abuela horneó la patata caliente .
el pastor dio de comer a la yegua en el campo el lunes .
el concejal defendió un presupuesto antes de las elecciones cuando la alcaldesa descartó la reforma injusta .
el concejal ignoró la distracción tras la votación .
el concejal apoyó la rebaja ante el parlamento aunque el concejal defendió el presupuesto .
el director despidió al vendedor antes de la auditoría .
el mecánico abrió la caja grande en el banco .
finalmente el empresario financió un almacén moderno tras la fusión .
el alcalde planteó el presupuesto severo en la cumbre y el comité rechazó la tasa nacional durante el debate .
el mecánico abrió una puerta grande .
el presidente ignoró el paro pero el sindicato evitó el discurso político tras la votación .
el empresario contrató al pez gordo durante la reunión ayer .
el carpintero cortó la cinta en el taller el lunes .
el consejo compró la sucursal durante la recesión .
la directora despidió a un vendedor .
la oposición descartó la propuesta injusta en el parlamento cuando el sindicato criticó la huelga reciente después de la votación .
la pintora reparó la cajita rota junto a la escalera .
el aprendiz pintó el cajón superior verde en el estante superior .
el carpintero soltó el vapor frío en la cochera .
la cocinera comió la papa cerca del horno .
el fontanero soltó el vapor en el banco cuando el mecánico dejó el tablón negro en el garaje .
el chef comió la cebolla caliente porque la niña sirvió la papa antes del almuerzo .
el veterinario sembró la vid aunque el jornalero podó el arbolito verde .
la oposición planteó la propuesta controvertida la semana pasada .
el aprendiz sintió el aire caliente en el estante superior hoy .
la empresa financió la tienda después de la fusión hoy .
el senador criticó la campaña en el senado pero la comisión evitó una campaña nacional .
el jornalero halló a un perro en el campo .
la veterinaria halló a la yegua hambrienta en el campo .
el granjero encontró al perro enfermo junto al granero aunque el niño sembró la parra en el corral .
la compañía entrevistó al oficinista local antes de la auditoría .
el chef lavó la papa grande para la cena .
el director compró la sucursal moderna pero el gerente temió el préstamo anual .
la pintora limpió la cajita en el garaje mientras el fontanero abrió el cofre .
el consejo comprobó el salario excesivo tras la fusión .
ayer la cocinera probó el caldo en la cocina .
el aprendiz cortó el cable negro cerca de la escalera cuando la pintora limpió el cajón superior grande .
la chica pidió un queso cuando el cocinero pasó un queso caliente antes de comer .
el empresario comprobó el tema delicado .
ayer la niña pidió un bizcocho rico en el restaurante .
el inversor mencionó la burocracia en la oficina .
la niña peló la patata roja cerca del horno y el chef pasó el bizcocho sabroso .
el ejecutivo debatió una huelga política en el parlamento .
el panadero hizo la sopa para cenar y el camarero sirvió el arenque sabroso en el restaurante .
el jornalero plantó el manzano junto al río y el chico sembró un arbolito .
el niño cortó un seto alto cerca del granero .
el niño podó la vid .
ayer el aprendiz limpió el cofre grande en el taller .
el veterinario alimentó al perro .
la niña pidió el queso fresco en el restaurante el lunes .
la semana pasada la chica asó la patata caliente en la cocina .
la ministra defendió una tregua ante el parlamento al final .
el banco llamó a una abogada extranjera .
la abuela sirvió el caldo en la cocina aunque el chef se comió la manzana .
el empresario llamó al joven extranjero en la oficina y el director mencionó el asunto espinoso .
la compañía mencionó la cuenta excesiva .
hoy el chef probó el queso antes del almuerzo .
el carpintero midió el cable y el aprendiz pegó una soga roja junto a la escalera .
el jornalero sembró el arbolito pero el jornalero siguió al cordero hambriento en el corral .
el cocinero pidió una sopa .
el concejal criticó la campaña nacional la semana pasada .
el empresario redujo el préstamo excesivo tras la fusión .
el empresario cerró la fábrica rentable y la empresa vendió la tienda rentable .
el ejecutivo criticó la crisis después de la votación ya que la oposición debatió el paro reciente tras la votación .
la directora revisó el tema delicado tras la fusión .
el sindicato propuso la ley en el debate pero el concejal discutió la crisis reciente después de la votación .
el gobierno criticó el discurso político .
el pastor plantó el seto alto al alba .
el gabinete descartó una rebaja estricta en el debate cuando el presidente eludió el asunto espinoso en el senado .
esta mañana el chef preparó la patata en el restaurante .
el concejal criticó el tema delicado antes de los comicios .
el concejal planteó el referéndum y el presidente aprobó el presupuesto .
la abuela preparó el caldo fresco en el restaurante .
el camarero se comió el pimiento pero el camarero lavó la cebolla para la cena .
la empresa adquirió la sucursal local antes de la auditoría .
el aprendiz dejó una cinta roja en la balda de arriba cuando el aprendiz pintó un cajón superior roto en el estante superior .
el mecánico pintó un armario sobre el banco .
el fontanero pintó el cajón superior rojo en el taller la semana pasada .
el senador criticó el asunto espinoso .
la pintora soltó el vapor caliente cerca de la escalera .
el empresario cerró el almacén antes de la auditoría .
ayer el niño acarició al cordero cerca del granero .
el cocinero sirvió el queso en la cocina y el chef probó el queso fresco en la cocina .
el senador apoyó una tregua injusta mientras el presidente evitó una campaña reciente ante el parlamento .
el carpintero abrió un armario rojo en el taller cuando la pintora sintió el vapor frío junto a la escalera .
el aprendiz pintó la cajita en el garaje pero el mecánico reparó el cajón superior rojo .
el veterinario encontró a la yegua en el campo el lunes .
la senadora propuso un referéndum durante el debate porque el concejal defendió la norma estricta antes de las elecciones .
la abuela lavó la patata en el restaurante .
la cocinera sirvió la sopa fresca cuando el chef sirvió la sopa cerca del horno .
el director cerró la fábrica local antes de la auditoría .
el chef hizo una patata y el cocinero hizo el caldo en la cocina .
el pintor soltó el aire caliente en el taller ya que el carpintero dejó un cable .
el chef preparó el arenque en la cocina finalmente .
la abuela pasó el caldo el lunes .
el cocinero sirvió el queso sabroso antes del almuerzo .
el chico plantó un arbolito verde junto al granero y el niño encontró al cordero hambriento en el campo .
el banco adquirió una sede extranjera .
el cocinero horneó la cebolla cruda junto al horno .
el mecánico soltó el vapor frío .
finalmente el camarero peló una manzana caliente cerca del horno .
el jornalero sembró el arbolito al amanecer mientras que el niño acarició al perro en el corral .
después el cocinero pasó un bizcocho fresco .
el jornalero siguió a la yegua blanca al amanecer mientras que la granjera podó un manzano .
el mecánico cortó el tablón grueso en el taller mientras que el aprendiz notó el aire .
el consejo entrevistó a un vendedor local antes de la auditoría .
el presidente defendió un referéndum durante el debate cuando el gabinete criticó el discurso nacional en el parlamento .
el chef pidió una tarta sabrosa en la cocina cuando la niña peló un pimiento caliente antes de comer .
el pastor acarició al cachorro negro .
el comité ignoró la campaña política hoy .
el senador debatió el papeleo antes de las elecciones pero el sindicato propuso un acuerdo en el parlamento .
más tarde la pintora arregló el cajón .
la empresa abrió el comercio rentable en el despacho .
el alcalde debatió una crisis reciente durante el debate porque el senador evitó la huelga reciente .
el gabinete defendió la tregua nacional en la cumbre mientras el ministro aprobó la tasa ambiciosa .
el presidente rechazó la reforma el lunes .
el jornalero encontró al gato cerca del granero .
el banco llamó al vendedor extranjero en la reunión .
el gabinete eludió la palabrería tras la votación hoy .
el lunes el sindicato ignoró el escándalo tras la votación .
la junta entrevistó a un joven ambicioso en la reunión .
el consejo mencionó el sueldo excesivo en la reunión esta mañana .
el jornalero dio de comer a un cordero cerca del río .
la semana pasada el carpintero sintió el vapor caliente sobre el banco .
el empresario abrió una fábrica después de la fusión y el empresario entrevistó a un vendedor ambicioso .
el chef horneó el pimiento crudo en el restaurante aunque la abuela probó el caldo .
la directora temió el sueldo anual cuando la empresa compró la sede local durante la recesión .
la senadora defendió la tregua injusta y el alcalde apoyó una tregua ambiciosa en el parlamento .
el gabinete evitó la huelga después de la votación aunque el presidente respaldó la rebaja ambiciosa .
el chef peló una patata grande .
la firma redujo el tema delicado durante la recesión .
el director adquirió una sede local en la reunión finalmente .
el sindicato denunció una huelga porque la oposición defendió el referéndum ante el parlamento .
el pastor regó el arbolito alto en el campo pero el granjero dio de comer al cordero al amanecer .
el fontanero midió la cuerda en el garaje .
el inversor vendió una sucursal extranjera después de la fusión el lunes .
la niña horneó la manzana en la cocina mientras la niña asó la manzana caliente en el restaurante .
el chef horneó el pimiento antes de comer .
el chico alimentó al cordero junto al granero .
la veterinaria siguió al cachorro en la colina .
el fontanero liberó el aire cuando el carpintero cortó la tabla en el banco .
el senador ignoró la huelga política en el parlamento ayer .
el veterinario podó un manzano en la colina .
el aprendiz usó un tablón largo en el taller aunque el aprendiz limpió el cofre rojo en la cochera .
el chef comió la manzana cruda .
el mecánico utilizó una cuerda en el taller pero el aprendiz reparó la caja grande junto a la escalera .
el director temió el salario excesivo durante la reunión .
hoy el sindicato ignoró la campaña .
el consejo inauguró la fábrica extranjera antes de la auditoría ya que la directora comprobó el asunto espinoso en el despacho .
el chef lavó un pimiento cerca del horno ayer .
el mecánico utilizó la cinta roja .
el director llamó al mandamás en la oficina .
la senadora evitó la burocracia .
el consejo rebajó el precio mientras el banco contrató a un empleado tras la fusión .
finalmente la empresa despidió al oficinista local .
el aprendiz abrió el armario roto cuando la pintora usó la soga gruesa junto a la escalera .
luego la oposición rechazó una reforma .
el carpintero abrió un cajón superior sobre el banco .
el chef pasó el caldo en el restaurante .
el granjero cortó una vid .
el fontanero abrió la cajita grande en el taller y el aprendiz dejó una cinta gruesa en la cochera .
el carpintero limpió un cofre rojo .
el niño plantó un arbolito esta mañana .
el chef partió la cebolla grande en la cocina porque el panadero comió la manzana cruda antes de comer .
el cocinero asó la cebolla grande y la panadera horneó la papa .
el veterinario acarició al cachorro grande cerca del granero mientras la veterinaria regó el seto alto al amanecer .
el niño regó el manzano alto en el corral cuando el chico plantó una parra alta en la colina .
el mecánico notó el aire junto a la escalera .
el mecánico dejó una cuerda junto a la escalera y el aprendiz midió la cinta en el taller .
el empresario financió la fábrica extranjera durante la reunión pero la empresa revisó el crédito anual en la oficina .
hoy la directora abrió una sucursal extranjera en la oficina .
después el pastor plantó la vid en el campo .
la junta cerró la planta rentable mientras que el banco cerró una sede rentable durante la recesión .
la pintora liberó el vapor frío en el taller .
la cocinera probó la sopa fría para la cena mientras la niña sirvió la patata fría .
la pintora notó el vapor .
el niño siguió a una yegua enferma mientras el jornalero encontró al potro en el campo .
el ministro denunció un escándalo .
la niña pidió el caldo antes de comer pero la abuela horneó la patata estropeada en la cocina .
el director despidió al vendedor local en la oficina porque el inversor llamó a un joven en el despacho .
ayer el empresario temió el préstamo final antes de la auditoría .
el empresario llamó al jefe en la reunión .
el niño plantó la planta verde en el campo cuando el jornalero regó la vid junto al río .
el camarero lavó la cebolla grande para la cena .
el camarero pidió un caldo caliente junto al horno mientras la abuela cortó la papa roja .
hoy el camarero cortó la manzana grande para la cena .
el empresario entrevistó a una abogada extranjera en la oficina .
la comisión adoptó la ley .
la empresa abrió la sucursal local ya que el director inauguró la fábrica extranjera después de la fusión .
el empresario financió la sucursal en la oficina el lunes .
el fontanero reparó la caja en el taller pero el carpintero dejó una tabla junto a la escalera .
el panadero hizo el bizcocho en el restaurante .
luego la empresa despidió al joven en la oficina .
el gabinete descartó el tratado ambicioso mientras que el alcalde aprobó la tregua nacional antes de los comicios .
la veterinaria regó una vid verde en el corral .
ayer el fontanero pegó el tablero sobre el banco .
la junta financió el almacén .
el alcalde adoptó una reforma nacional antes de los comicios mientras el ministro apoyó la ley estricta en el debate .
el banco abrió el almacén .
el sindicato propuso un referéndum injusto y el sindicato discutió la campaña reciente en el senado .
el inversor entrevistó al joven en la oficina pero el empresario revisó la burocracia en la reunión .
el gobierno defendió el presupuesto durante el debate esta mañana .
la empresa llamó al mandamás en la reunión porque el inversor financió el comercio moderno durante la reunión .
el fontanero cortó una cuerda en el taller .
la niña pasó un arenque fresco en el restaurante ayer .
el niño plantó el árbol alto .
la empresa llamó al joven mientras que el banco mencionó el sueldo en la reunión .
el fontanero soltó el aire en el garaje ya que el fontanero liberó el vapor frío .
ayer la abuela cortó el pimiento antes del almuerzo .
la panadera pidió el arenque sabroso .
el director despidió al vendedor ambicioso antes de la auditoría .
el pintor dejó una cinta en la balda de arriba .
el cocinero cortó el pimiento estropeado en el restaurante cuando la niña pasó la papa caliente .
el agricultor podó un manzano cerca del río porque el jornalero cortó un manzano alto en el corral .
el pintor sintió el vapor húmedo en el taller cuando el carpintero pegó la cinta negra en el garaje .
luego la niña pidió el caldo antes del almuerzo .
la semana pasada el cocinero peló la patata en la cocina .
el ministro adoptó una rebaja injusta en el debate mientras que el sindicato aprobó la rebaja estricta .
el fontanero sintió el vapor cerca de la escalera cuando el aprendiz arregló un cofre rojo .
la semana pasada la abuela pidió la sopa .
el cocinero partió una papa cruda para cenar mientras que la chica se comió una patata en la cocina .
el director temió el préstamo anual en la oficina cuando la directora entrevistó a un vendedor en el despacho .
el jornalero encontró a un cordero aunque el chico encontró a una yegua blanca .
el niño alimentó a un cachorro hambriento junto al río .
el lunes el cocinero probó el caldo junto al horno .
más tarde la panadera horneó una manzana caliente para la cena .
el ejecutivo aprobó una rebaja ambiciosa en el senado .
la panadera peló la patata cruda pero la abuela comió una papa antes del almuerzo .
esta mañana el chef cortó un pimiento podrido cerca del horno .
la abuela se comió la patata para cenar .
el camarero sirvió el bizcocho antes de comer porque la panadera pasó el bizcocho frío para cenar .
la niña horneó el pimiento grande antes de comer cuando la niña peló una manzana cruda en el restaurante .
el consejo rebajó el sueldo anual .
el jornalero acarició a un perro negro en el campo .
el gobierno descartó la tasa injusta después .
el fontanero sintió el aire caliente cerca de la escalera .
la niña horneó la cebolla podrida ayer .
finalmente el granjero sembró la parra en la colina .
hoy la panadera pasó el queso caliente en el restaurante .
el jornalero siguió a un cachorro blanco al amanecer .
el aprendiz sintió el vapor húmedo en el estante superior pero el carpintero limpió la cajita en el garaje .
el aprendiz abrió el cofre junto a la escalera .
el veterinario halló al cordero cerca del río el lunes .
la comisión criticó la campaña .
el fontanero abrió un armario verde en la balda de arriba el lunes .
el ministro debatió la palabrería en el parlamento cuando el sindicato ignoró la crisis antes de los comicios .
el pintor pintó la puerta y el mecánico cortó la tabla negra sobre el banco .
la ministra defendió un referéndum en el senado .
el jornalero plantó la planta al alba el lunes .
el empresario redujo el salario excesivo .
la niña se comió una patata cruda en el restaurante cuando la niña preparó la sopa junto al horno .
el fontanero pintó un cofre roto en la cochera .
el veterinario halló al cordero cerca del río el lunes .
la panadera hizo el queso fresco junto al horno .
el niño podó un arbolito verde en el corral mientras que el niño halló al cachorro en el campo .
el chef sirvió un caldo frío cerca del horno .
el fontanero pintó el armario roto .
la empresa despidió al vendedor en la oficina .
esta mañana el aprendiz sintió el vapor húmedo .
la senadora ignoró una campaña reciente esta mañana .
el jornalero regó el seto seco cerca del granero la semana pasada .
el aprendiz cortó el cable sobre el banco cuando el carpintero cortó la tabla en el garaje .
el ejecutivo defendió una tregua .
el fontanero pegó un cable en el garaje luego .
el jornalero acarició al gatito en el campo .
la oposición debatió la campaña durante el debate pero el sindicato evitó la crisis nacional .
el ministro denunció una crisis nacional en el debate mientras que la comisión evitó un discurso reciente durante el debate .
la empresa contrató a un vendedor ambicioso .
el panadero sirvió un queso .
el chef horneó un pimiento cuando el camarero pidió un caldo rico en el restaurante .
el agricultor regó el arbolito verde en la colina .
el consejo adquirió un almacén local en la oficina aunque el inversor temió el precio antes de la auditoría .
el carpintero pintó la puerta el lunes .
esta mañana el sindicato aprobó la tregua en la cumbre .
el inversor mencionó un préstamo en la reunión .
el jornalero siguió al potro negro .
la oposición evitó la campaña .
el aprendiz liberó el vapor .
el lunes la oposición criticó una crisis nacional en la cumbre .
el jornalero acarició a un cachorro blanco cerca del río porque el niño podó el arbolito alto .
el lunes el pastor plantó la planta verde cerca del río .
el carpintero cortó un cable en el garaje esta mañana .
el ejecutivo adoptó la rebaja nacional en el senado mientras que el senador defendió una rebaja .
el gabinete discutió una campaña en el senado .
el jornalero dio de comer al cachorro blanco junto al río .
el aprendiz utilizó una cinta larga en el banco .
el consejo entrevistó al mandamás en el despacho y la junta contrató a un abogado extranjero tras la fusión .
el lunes el fontanero utilizó una cuerda negra en el taller .
el alcalde respaldó una norma nacional cuando el presidente aprobó el referéndum estricto .
el sindicato descartó una propuesta severa .
la niña horneó el pimiento grande cuando la niña partió la patata roja antes del almuerzo .
el aprendiz dejó el tablero rojo en el banco .
el jornalero siguió a un perro esta mañana .
esta mañana el senador eludió un escándalo en el parlamento .
la directora llamó al vendedor porque el empresario redujo la burocracia .
el empresario adquirió una tienda rentable en la reunión y el empresario entrevistó al contable ambicioso antes de la auditoría .
el jornalero acarició a la oveja blanca pero el veterinario plantó el arbolito alto .
el concejal rechazó la tregua nacional en el debate y el gobierno criticó la crisis reciente después de la votación .
el inversor revisó el préstamo excesivo durante la reunión porque el director compró una fábrica rentable .
finalmente el aprendiz pegó la cinta roja en el taller .
el carpintero abrió el cajón superior junto a la escalera cuando el fontanero liberó el vapor frío .
el presidente evitó el escándalo político en el senado porque la senadora ignoró la huelga nacional tras la votación .
el veterinario siguió a la oveja blanca .
la ministra defendió un acuerdo en el parlamento mientras que el concejal denunció el escándalo nacional tras la votación .
la veterinaria alimentó al perro al amanecer cuando el veterinario alimentó a un gatito negro al amanecer .
el lunes el chef comió la manzana podrida antes de comer .
el director rebajó la factura final antes de la auditoría .
el director vendió la fábrica moderna en la reunión .
el pastor dio de comer a un cachorro cuando la granjera regó el árbol verde en el campo .
el jornalero acarició al potro esta mañana .
el banco despidió al contable extranjero mientras que el director redujo la factura tras la fusión .
esta mañana el niño cortó el árbol .
después el chef pidió el bizcocho frío en la cocina .
el fontanero limpió una puerta en la cochera ya que el mecánico dejó el tablón grueso junto a la escalera .
el fontanero abrió el armario en la balda de arriba hoy .
la oposición evitó el escándalo nacional durante el debate ayer .
el comité evitó la huelga .
el chef hizo un bizcocho sabroso porque el panadero peló la papa en el restaurante .
el jornalero sembró un arbolito en la colina .
el carpintero usó la cinta gruesa .
el veterinario encontró al perro en el campo .
el presidente apoyó la ley injusta en la cumbre y el sindicato aprobó la norma nacional en el debate .
el carpintero cortó el tablón negro en el taller hoy .
el chef hizo el queso antes del almuerzo esta mañana .
el veterinario cortó una parra por fin .
el aprendiz pegó un tablón grueso junto a la escalera la semana pasada .
el gabinete debatió la campaña política antes de las elecciones .
por fin la firma abrió una tienda local en la oficina .
el consejo compró la sede rentable .
el veterinario sembró un arbolito en la colina y el niño regó una vid en la colina .
la empresa contrató al mandamás .
la niña peló el pimiento .
el pastor cortó una planta alta aunque el pastor cortó el árbol al alba .
el chef sirvió un arenque en la cocina y la niña horneó la manzana en el restaurante .
el banco vendió la sucursal local .
el aprendiz sintió el vapor húmedo en la cochera cuando el pintor liberó el vapor cerca de la escalera .
el jornalero acarició a un cachorro blanco mientras que el chico cortó el árbol verde junto al río .
la cocinera lavó un pimiento rojo junto al horno y el camarero sirvió el bizcocho en el restaurante .
la niña sirvió la sopa fría en el restaurante .
esta mañana la cocinera pasó el caldo caliente para la cena .
el niño halló a una yegua blanca porque el jornalero regó el manzano .
el lunes el cocinero probó la tarta .
el aprendiz arregló la cajita rota junto a la escalera después .
el jornalero acarició a la oveja porque el chico cortó el seto alto al amanecer .
el aprendiz pintó el armario roto en el taller esta mañana .
el director redujo un préstamo excesivo durante la recesión y el empresario revisó el papeleo después de la fusión .
la abuela pidió el caldo frío antes del almuerzo cuando el chef sirvió un queso en el restaurante .
el aprendiz reparó el cajón en el banco porque el aprendiz midió un cable sobre el banco .
el aprendiz soltó el vapor en la cochera .
el sindicato aprobó un referéndum ambicioso .
el fontanero notó el aire frío junto a la escalera y el carpintero reparó una cajita verde en la cochera .
la semana pasada el presidente descartó la propuesta tras la votación .
el empresario revisó una cuenta .
la niña preparó la patata fría .
el inversor financió la sucursal durante la recesión aunque la firma compró el almacén rentable en la oficina .
el lunes el niño sembró el seto seco cerca del granero .
el consejo compró la sede extranjera en el despacho ya que la compañía contrató al jefe en la oficina .
el presidente planteó la reforma ambiciosa mientras que el ejecutivo evitó una campaña política antes de los comicios .
después el chef sirvió el queso fresco para cenar .
el pastor plantó una vid seca cerca del granero el lunes .
el director entrevistó a un vendedor local antes de la auditoría la semana pasada .
el panadero pidió el queso para la cena .
el lunes el veterinario plantó un arbolito en el corral .
el director compró la sucursal extranjera en la oficina pero el consejo financió la tienda rentable .
el chef hizo un arenque .
el cocinero peló la patata grande antes del almuerzo .
el carpintero dejó la soga roja .
luego el aprendiz abrió la caja rota .
el director inauguró la sucursal rentable en el despacho pero la directora entrevistó al mandamás durante la recesión .
la semana pasada el chef peló el pimiento rojo para la cena .
el granjero regó el arbolito en el campo .
la niña hizo el arenque caliente pero el chef probó un queso sabroso para cenar .
el panadero pasó la papa fría y el camarero pasó el arenque caliente junto al horno .
el concejal denunció el paro mientras el concejal evitó el papeleo en la cumbre .
el agricultor halló al cachorro cuando el niño plantó la parra alta cerca del granero .
el niño podó el árbol verde junto al río cuando el veterinario podó el manzano junto al granero .
la empresa temió la burocracia en plena recesión .
el chef comió el pimiento crudo antes de comer pero el cocinero comió la cebolla caliente .
el chef preparó el queso fresco en el restaurante aunque el panadero sirvió un caldo frío .
el aprendiz midió una cinta ya que el fontanero pintó el cajón superior rojo .
el carpintero pintó una caja en el banco pero la pintora sintió el vapor caliente en el taller .
el mecánico soltó el vapor en el banco ayer .
después el inversor vendió la tienda moderna después de la fusión .
el pintor liberó el vapor en el garaje .
la veterinaria acarició al potro hambriento en el campo pero el jornalero acarició al perro grande al amanecer .
la ministra denunció la campaña nacional .
el pastor cortó el manzano seco y el jornalero plantó un seto cerca del río .
el empresario inauguró un comercio rentable y el empresario redujo el préstamo excesivo antes de la auditoría .
el senador discutió la palabrería antes de los comicios cuando el comité defendió el tratado en la cumbre .
el mecánico notó el vapor caliente pero el aprendiz utilizó la cinta gruesa en el taller .
el granjero cortó la planta en la colina por fin .
el aprendiz notó el aire caliente cuando el fontanero dejó el tablón junto a la escalera .
el empresario financió la sede extranjera durante la reunión ayer .
la cocinera pidió la sopa .
la senadora defendió una ley aunque el senador evitó la huelga .
el senador rechazó la tasa nacional en el parlamento .
el niño halló al gatito hambriento junto al granero el lunes .
la niña hizo el caldo caliente para la cena .
el presidente evitó la huelga reciente en el senado .
el jornalero siguió a un cachorro .
el sindicato evitó la burocracia antes de los comicios ayer .
el lunes el consejo cerró la sucursal .
el chico podó el seto verde junto al río pero el veterinario siguió al gatito blanco .
el alcalde denunció la burocracia mientras el sindicato apoyó la tasa en el senado .
el granjero halló al potro hambriento .
la directora mencionó un precio anual por fin .
el granjero alimentó a un perro junto al río .
el fontanero notó el aire caliente cuando el pintor sintió el aire .
la alcaldesa apoyó la tregua polémica tras la votación cuando el presidente debatió una huelga política .
el jornalero plantó la vid seca en el corral y el chico sembró el manzano en el campo .
el sindicato debatió el discurso reciente tras la votación .
el aprendiz abrió una caja rota en el banco el lunes .
la oposición aprobó el acuerdo tras la votación .
la chica probó el caldo frío cerca del horno la semana pasada .
el presidente criticó el escándalo en el senado el lunes .
el aprendiz reparó la cajita mientras que el carpintero pintó el cajón superior .
la oposición debatió el asunto espinoso .
el senador defendió una rebaja ambiciosa tras la votación .
el presidente propuso un referéndum después de la votación .
el pastor plantó el manzano seco en el campo .
el niño halló a un perro enfermo cerca del río y la veterinaria siguió al potro hambriento en el campo .
el jornalero acarició al perro blanco mientras el jornalero dio de comer al potro grande cerca del río .
el empresario entrevistó al vendedor tras la fusión .
el concejal aprobó un referéndum nacional tras la votación ayer .
el fontanero abrió el cajón junto a la escalera mientras el carpintero soltó el aire caliente .
el jornalero sembró el arbolito alto junto al granero mientras el pastor podó un arbolito en el campo .
hoy el niño sembró un árbol seco .
el empresario inauguró la planta ya que la empresa mencionó la burocracia en la reunión .
el presidente criticó la distracción .
el presidente defendió la reforma tras la votación .
el banco llamó al vendedor extranjero antes de la auditoría .
el niño cortó el seto alto junto al granero aunque el agricultor podó la parra alta en la colina .
el carpintero abrió la puerta roja en el taller mientras que el fontanero abrió la cajita roja cerca de la escalera .
la veterinaria alimentó a la yegua en el campo porque el jornalero regó la parra en el corral .
el fontanero utilizó el cable rojo .
el aprendiz sintió el vapor húmedo en la balda de arriba .
el chef pasó la sopa grande antes del almuerzo .
el agricultor regó un árbol verde al amanecer hoy .
el sindicato ignoró el escándalo porque el gabinete evitó un discurso reciente en el debate .
el director llamó a un vendedor local antes de la auditoría mientras el empresario temió la burocracia en la reunión .
el presidente aprobó la tregua ambiciosa aunque el presidente evitó la campaña .
el pastor plantó la vid seca al amanecer mientras el niño siguió al cordero blanco .
el ministro evitó el escándalo cuando la oposición denunció la huelga nacional en la cumbre .
la semana pasada el director vendió la sede moderna tras la fusión .
el inversor entrevistó al pez gordo aunque el empresario rebajó la factura en plena recesión .
el empresario vendió una fábrica extranjera durante la reunión .
el carpintero soltó el aire en el estante superior .
la junta inauguró el almacén durante la recesión aunque el banco llamó a un abogado extranjero en la oficina .
la compañía mencionó un sueldo tras la fusión .
la ministra eludió la huelga reciente en la cumbre y la oposición aprobó una tregua polémica en el senado .
el lunes el inversor comprobó el préstamo excesivo después de la fusión .
el jornalero alimentó al cordero enfermo .
la senadora ignoró la campaña en la cumbre .
la oposición discutió una crisis esta mañana .
el empresario entrevistó al abogado local en la oficina .
el gabinete adoptó el impuesto injusto después de la votación mientras la oposición denunció el asunto espinoso .
la junta abrió la fábrica moderna durante la recesión la semana pasada .
la semana pasada el cocinero probó el arenque grande .
el agricultor halló a un potro .
el jornalero siguió al cachorro grande en el campo pero el jornalero acarició a un cordero blanco .
el jornalero cortó un arbolito verde junto al granero y el niño sembró un manzano alto junto al río .
el pastor cortó la vid seca junto al granero .
la compañía contrató al abogado en el despacho .
el inversor contrató al sinvergüenza antes de la auditoría .
el banco llamó a un joven extranjero antes de la auditoría .
el inversor financió la sucursal después de la fusión .
la chica preparó el caldo hoy .
el aprendiz reparó la cajita grande en el estante superior .
el ministro planteó la reforma estricta .
la oposición eludió una crisis reciente antes de los comicios mientras que el senador debatió el asunto espinoso .
el fontanero soltó el vapor en el estante superior mientras el fontanero abrió una cajita roja .
el comité aprobó la tregua controvertida durante el debate ya que el presidente aprobó una ley nacional .
la semana pasada el mecánico sintió el aire en el estante superior .
el gabinete eludió un discurso político tras la votación pero el presidente eludió una huelga .
el jornalero dio de comer al cachorro junto al río .
el sindicato descartó una reforma en el senado pero el presidente adoptó el referéndum estricto .
la niña probó un bizcocho rico en el restaurante .
el jornalero halló a un cachorro en el corral mientras el niño regó un arbolito cerca del río .
hoy el cocinero pidió el queso en el restaurante .
el lunes el director llamó al joven .
el cocinero peló la cebolla cruda y el chef lavó la papa grande en el restaurante .
el pastor regó la vid junto al río esta mañana .
más tarde el aprendiz midió el cable .
el concejal discutió la campaña política cuando el presidente criticó la campaña nacional .
la niña partió una manzana roja para cenar mientras el camarero lavó la papa en el restaurante .
el gabinete denunció el tema delicado pero el ejecutivo defendió el referéndum en el parlamento .
el director temió el asunto espinoso esta mañana .
el niño regó una planta junto al río mientras que el jornalero halló al perro .
la oposición ignoró la huelga tras la votación aunque el senador defendió la reforma tras la votación .
después la pintora pintó una cajita roja en el banco .
el gabinete ignoró el paro político en el senado mientras el sindicato defendió una rebaja durante el debate .
el carpintero liberó el aire en el taller el lunes .
el jornalero halló a la yegua enferma mientras que el pastor dio de comer al perro grande al amanecer .
el niño siguió al caballo grande pero el niño siguió al potro grande .
el pastor plantó la vid alta cerca del río aunque el pastor encontró al cordero enfermo en la colina .
el alcalde aprobó la norma ambiciosa pero el sindicato defendió el impuesto polémico .
el pastor regó una planta alta en el corral .
la directora contrató al vendedor la semana pasada .
el jornalero plantó la vid en el campo cuando el granjero alimentó al gatito cerca del río .
la abuela probó el caldo para la cena .
el ejecutivo criticó el discurso nacional después de la votación y la alcaldesa defendió la rebaja nacional .
la niña lavó la cebolla caliente en el restaurante aunque la niña peló la manzana grande para la cena .
el director cerró la tienda local .
el fontanero utilizó el cable .
el presidente aprobó el acuerdo estricto en el senado .
el niño podó la vid alta mientras el pastor regó el seto .
la niña sirvió el caldo antes del almuerzo ya que la chica pasó el arenque rico cerca del horno .
hoy el aprendiz reparó el cofre en el taller .
el niño encontró a la yegua grande en la colina el lunes .
la semana pasada la firma temió un préstamo .
el presidente ignoró la campaña nacional antes de las elecciones y el senador discutió un paro nacional en el senado .
el ejecutivo aprobó el referéndum en el debate ayer .
el pintor sintió el aire cuando el carpintero sintió el aire .
la semana pasada el gabinete descartó la rebaja ambiciosa en la cumbre .
el camarero pasó el queso en el restaurante mientras que el chef pidió un caldo frío en el restaurante .
la empresa llamó al joven en la oficina luego .
la directora llamó a un vendedor ya que el banco temió la burocracia antes de la auditoría .
el aprendiz dejó el cable rojo en el taller mientras que el aprendiz soltó el vapor caliente en la cochera .
la niña horneó la papa caliente antes de comer la semana pasada .
el jornalero encontró al cachorro grande en el campo mientras el jornalero encontró a una oveja negra cerca del río .
la empresa contrató al mandamás antes de la auditoría pero la junta comprobó un sueldo final antes de la auditoría .
el jornalero siguió al gatito en el campo .
el aprendiz sintió el vapor caliente cerca de la escalera .
la oposición aprobó un impuesto severo en el parlamento .
el pastor cortó el árbol seco cuando la veterinaria alimentó a la oveja negra .
la cocinera horneó la papa en el restaurante porque la niña probó el arenque .
el pastor cortó el arbolito verde junto al río cuando el niño regó un arbolito junto al río .
el director comprobó el préstamo pero la firma redujo un préstamo antes de la auditoría .
la empresa redujo el crédito anual .
la abuela lavó la papa cruda antes del almuerzo .
el chef asó la patata .
la abuela peló la manzana roja .
el concejal planteó una tasa injusta tras la votación .
el ejecutivo defendió una rebaja en el senado mientras que el concejal eludió el discurso en la cumbre .
el cocinero sirvió el arenque rico .
el empresario entrevistó al sinvergüenza durante la recesión aunque la compañía financió la tienda moderna .
la veterinaria cortó el manzano en el corral .
la empresa cerró la sucursal local en la reunión finalmente .
la ministra evitó el discurso antes de las elecciones .
el cocinero horneó la papa roja para la cena cuando el camarero sirvió una sopa caliente para cenar .
el banco entrevistó al jefe en el despacho .
el veterinario cortó el seto alto porque el jornalero encontró al cachorro blanco cerca del granero .
el carpintero notó el aire caliente en la balda de arriba cuando el fontanero pintó la cajita .
el fontanero cortó el tablón rojo en el taller .
el chef probó el bizcocho antes de comer .
el carpintero pegó un tablón negro en el taller esta mañana .
la pintora soltó el vapor mientras que el pintor cortó el tablón rojo en la balda de arriba .
el director comprobó una deuda en la reunión .
el ministro aprobó una tregua nacional en la cumbre .
el director inauguró la sede moderna tras la fusión .
la ministra propuso el referéndum .
la oposición apoyó la tregua severa en la cumbre porque el sindicato adoptó el referéndum nacional en el senado .
el cocinero lavó el pimiento rojo antes del almuerzo porque la niña lavó la papa para la cena .
el concejal defendió una tregua ambiciosa durante el debate pero el sindicato eludió el escándalo .
hoy el chef lavó un pimiento cerca del horno .
el aprendiz sintió el aire pero el carpintero pintó una puerta en el taller .
el carpintero cortó un cable negro en el garaje cuando el pintor abrió la puerta en la balda de arriba .
finalmente el niño cortó el árbol alto en el corral .
el camarero cortó la patata antes del almuerzo cuando el camarero horneó la manzana caliente .
la semana pasada la cocinera hizo la patata .
el carpintero usó la cuerda roja cerca de la escalera mientras que el aprendiz soltó el aire en el taller .
la abuela preparó el arenque pero el chef preparó la sopa fría .
la empresa cerró la sede .
el mecánico dejó la tabla negra sobre el banco .
el niño regó un seto alto en la colina mientras la granjera plantó un árbol seco en el campo .
el director compró una sucursal moderna en la reunión ya que la empresa temió la deuda anual en la reunión .
el cocinero pasó un queso antes del almuerzo mientras que el chef horneó la manzana grande en el restaurante .
el granjero regó el seto verde cuando el jornalero encontró a un gato enfermo en el campo .
el empresario despidió al joven local en plena recesión cuando la directora inauguró una planta extranjera .
el banco entrevistó a un abogado ambicioso en el despacho .
el comité ignoró la campaña política ante el parlamento .
ayer el chef probó la sopa grande .
el concejal defendió el referéndum antes de los comicios .
el carpintero sintió el vapor caliente .
el granjero alimentó a la yegua blanca en el corral y la veterinaria halló al cordero en el campo .
hoy el aprendiz cortó la cinta en el estante superior .
el empresario temió el asunto espinoso aunque la firma temió la burocracia tras la fusión .
el banco contrató al oficinista en la reunión hoy .
el gobierno aprobó la reforma controvertida más tarde .
el banco rebajó un salario excesivo en la oficina .
el fontanero cortó el tablón largo en el taller .
el sindicato propuso el recorte .
el jornalero acarició al cachorro enfermo en el corral hoy .
el pastor cortó el manzano verde cerca del río pero el chico regó una planta verde .
el gobierno propuso la tregua en el senado .
el director rebajó un préstamo en la oficina cuando el empresario inauguró el almacén extranjero antes de la auditoría .
el jornalero halló a un gatito hambriento .
el aprendiz sintió el aire junto a la escalera mientras el aprendiz dejó la cinta en el banco .
el jornalero alimentó al cachorro enfermo en el corral esta mañana .
después el chef sirvió la tarta grande junto al horno .
la comisión adoptó un acuerdo injusto en el senado .
el chico siguió a un cachorro al amanecer .
el fontanero pintó el cofre verde cerca de la escalera mientras el mecánico midió la cinta roja sobre el banco .
el gabinete defendió la ley en el debate porque el ejecutivo criticó la crisis política antes de las elecciones .
el alcalde defendió el acuerdo nacional .
el sindicato criticó una huelga nacional en la cumbre .
el banco mencionó el salario anual en la oficina mientras el gerente temió el papeleo después de la fusión .
ayer el director redujo el préstamo excesivo .
el chef peló el pimiento rojo antes del almuerzo cuando el camarero pasó el caldo en la cocina .
la pintora soltó el aire .
el banco financió la planta local en plena recesión mientras la compañía financió una sucursal rentable en el despacho .
la abuela comió el pimiento para cenar cuando el chef horneó una manzana caliente en el restaurante .
el jornalero siguió a la yegua hambrienta mientras el jornalero plantó un manzano alto cerca del granero .
el director cerró la sede local en el despacho la semana pasada .
el chico dio de comer al perro enfermo en la colina esta mañana .
el ejecutivo adoptó el acuerdo nacional porque el presidente aprobó el referéndum .
la niña horneó el pimiento grande para la cena hoy .
el concejal adoptó el impuesto controvertido tras la votación .
ayer el sindicato planteó la propuesta nacional en el senado .
más tarde el aprendiz soltó el vapor en el banco .
el inversor rebajó el préstamo en la reunión .
el gabinete ignoró una campaña y el presidente rechazó una tregua antes de los comicios .
el fontanero soltó el aire junto a la escalera .
el aprendiz abrió la cajita verde en el banco y el carpintero dejó un tablón en el taller .
el ministro criticó el papeleo en el parlamento .
la granjera encontró al potro blanco .
el mecánico sintió el vapor caliente en el banco .
el jornalero encontró al perro cerca del granero porque el jornalero siguió al gatito cerca del granero .
el gabinete ignoró una campaña nacional en el senado porque el presidente propuso la rebaja durante el debate .
el mecánico dejó el tablón .
el mecánico soltó el vapor caliente en el estante superior porque el aprendiz liberó el aire frío en el taller .
el inversor redujo la deuda anual mientras el empresario temió el papeleo en la reunión .
luego el aprendiz limpió la cajita en la balda de arriba .
el concejal aprobó el referéndum injusto en el senado cuando el sindicato evitó el escándalo reciente durante el debate .
el jornalero podó el árbol al amanecer mientras el niño acarició a un perro hambriento al amanecer .
el gerente contrató al empleado extranjero durante la recesión .
el jornalero halló a la oveja cuando la granjera acarició al cachorro cerca del granero .
al final el mecánico reparó una caja roja en el taller .
después el sindicato denunció la palabrería después de la votación .
el ministro defendió una norma después de la votación .
el ministro apoyó el referéndum ambicioso en la cumbre pero la comisión criticó la burocracia después de la votación .
el inversor mencionó el sueldo en la reunión cuando el gerente abrió la sede tras la fusión .
el aprendiz arregló la caja roja cuando el carpintero dejó la cinta gruesa .
el senador criticó la crisis en el debate .
el sindicato trató la huelga reciente en la cumbre cuando la alcaldesa ignoró el discurso en el senado .
el niño halló a un potro cerca del río .
finalmente el agricultor halló al perro hambriento al amanecer .
el jornalero sembró un árbol verde en el campo ya que el jornalero regó la planta en el campo .
el jornalero podó el manzano seco en el corral aunque la veterinaria alimentó a la yegua enferma .
hoy el senador evitó un discurso antes de los comicios .
el mecánico sintió el vapor caliente en la cochera mientras el fontanero sintió el aire caliente en el banco .
el jornalero regó el manzano seco junto al granero .
hoy el niño cortó una planta verde cerca del río .
el jornalero sembró el arbolito al amanecer y el niño sembró el manzano seco .
el director vendió una tienda extranjera en la reunión .
el camarero probó un queso frío para la cena mientras que la niña comió el pimiento antes del almuerzo .
el camarero probó un arenque sabroso ayer .
el jornalero acarició al perro .
el carpintero dejó la cuerda larga y el aprendiz usó la cuerda en el garaje .
la panadera sirvió el bizcocho fresco antes de comer ya que el chef pidió un queso sabroso .
luego el sindicato debatió la huelga política .
hoy el carpintero liberó el vapor caliente en el garaje .
el director contrató al vendedor ambicioso durante la recesión mientras el gerente mencionó el préstamo durante la reunión .
el carpintero usó el cable rojo en el garaje .
la panadera lavó el pimiento rojo ya que el cocinero probó un arenque grande cerca del horno .
el aprendiz midió la cinta en el banco mientras el aprendiz pegó el tablón largo en el estante superior .
la veterinaria siguió al cordero blanco al amanecer .
la ministra discutió la palabrería en el senado .
el empresario llamó a un contable antes de la auditoría la semana pasada .
el empresario llamó al vendedor .
el fontanero arregló la caja roja sobre el banco .
el granjero cortó el seto verde en el corral ya que la veterinaria halló a un cachorro blanco .
el director financió un almacén durante la recesión .
el chef partió un pimiento rojo en la cocina porque el panadero probó un caldo frío para la cena .
el presidente propuso el referéndum ayer .
el pintor limpió el armario en el taller .
el cocinero comió la cebolla caliente antes del almuerzo y el chef cortó la papa roja para la cena .
el consejo contrató al mandamás durante la reunión .
la cocinera cortó la manzana roja en la cocina .
el camarero lavó una manzana el lunes .
el empresario cerró una sucursal en plena recesión .
el jornalero cortó la vid verde pero el chico plantó una planta cerca del granero .
la directora contrató al oficinista en el despacho .
el jornalero regó la vid verde junto al río el lunes .
el pastor cortó la planta seca junto al granero pero el veterinario alimentó a un cachorro negro al alba .
el concejal defendió la tregua estricta tras la votación y la oposición planteó una ley controvertida en el debate .
el sindicato apoyó una tregua estricta después de la votación .
la panadera peló una cebolla cruda antes del almuerzo .
la compañía despidió al mandamás en el despacho la semana pasada .
el aprendiz pegó una cuerda roja junto a la escalera .
el empresario llamó al oficinista en la reunión ayer .
la niña probó el arenque caliente cerca del horno .
el lunes la chica hizo un bizcocho antes de comer .
hoy la pintora sintió el aire húmedo .
la granjera acarició al cordero la semana pasada .
el banco financió la sucursal moderna después de la fusión esta mañana .
el aprendiz arregló la caja .
el director financió la sucursal extranjera en el despacho .
el lunes la niña sirvió la sopa fresca .
el consejo financió la tienda extranjera durante la reunión cuando el empresario temió el asunto espinoso durante la reunión .
el concejal rechazó el presupuesto en la cumbre finalmente .
el niño halló a un gatito hambriento y el jornalero regó la planta verde .
el mecánico soltó el aire en el banco cuando el carpintero dejó una cuerda larga en el estante superior .
el banco comprobó la burocracia antes de la auditoría .
la pintora sintió el vapor caliente en el taller pero el aprendiz dejó la cinta en el taller .
el sindicato debatió el tema delicado tras la votación más tarde .
la abuela comió la papa y el cocinero pasó el arenque en la cocina .
ayer la niña sirvió el arenque para cenar .
el concejal ignoró la campaña reciente durante el debate .
la abuela se comió la cebolla ya que el chef lavó el pimiento .
la firma mencionó el asunto espinoso durante la recesión cuando el director temió la deuda en el despacho .
la pintora pintó el armario en el taller mientras el aprendiz liberó el aire caliente en el garaje .
el aprendiz pegó el cable junto a la escalera .
el niño acarició al cordero en el corral .
la firma financió la sede extranjera en la reunión y el consejo rebajó un sueldo .
el chef cortó la manzana grande pero la abuela pasó el bizcocho frío junto al horno .
el chef cortó el pimiento en el restaurante y la niña peló la manzana cerca del horno .
finalmente el gerente vendió la fábrica local .
el jornalero encontró al gatito ya que el granjero plantó un manzano seco en el corral .
el niño siguió al gatito en el campo mientras que la veterinaria cortó el árbol cerca del granero .
el carpintero abrió el cajón rojo en el estante superior .
el veterinario acarició a la yegua cerca del río ya que el jornalero alimentó a un gatito cerca del río .
el niño cortó la vid en el corral ayer .
el empresario llamó al sinvergüenza antes de la auditoría aunque el banco mencionó la factura anual en el despacho .
el chef horneó una patata cruda cerca del horno y la cocinera partió el pimiento cerca del horno .
la niña peló la patata roja antes de comer porque la chica preparó un arenque fresco antes de comer .
el carpintero pegó el cable cerca de la escalera .
la niña partió el pimiento y el panadero pasó la patata caliente .
el inversor temió el precio pero el empresario cerró una tienda durante la recesión .
el ejecutivo rechazó el presupuesto severo en la cumbre .
el aprendiz pintó el cajón superior en el garaje ya que el aprendiz notó el aire frío en el taller .
el gobierno discutió una crisis nacional ante el parlamento pero el presidente aprobó la rebaja controvertida .
el panadero lavó una patata .
la semana pasada la directora llamó al mandamás en el despacho .
el chef pidió el queso sabroso cerca del horno .
esta mañana el ejecutivo aprobó el presupuesto injusto en el parlamento .
luego el sindicato ignoró una huelga política antes de los comicios .
el concejal trató un escándalo político en el senado pero el ministro rechazó el presupuesto injusto durante el debate .
hoy el fontanero utilizó el cable grueso junto a la escalera .
la niña comió una manzana cuando la abuela pasó el queso caliente antes del almuerzo .
ayer el empresario mencionó el préstamo anual en la reunión .
el camarero pidió un queso fresco cerca del horno .
el veterinario halló al gato grande .
el cocinero peló la patata cerca del horno .
la niña pidió la papa fresca en el restaurante la semana pasada .
el presidente rechazó una rebaja severa durante el debate cuando el presidente aprobó el presupuesto en el debate .
el aprendiz dejó la cuerda mientras que el fontanero usó la cinta en la cochera .
el panadero pidió el arenque fresco ya que el chef probó un caldo caliente para la cena .
el chef probó el arenque fresco .
la ministra eludió la burocracia después de la votación .
finalmente el niño regó la planta seca en el campo .
el mecánico sintió el vapor frío en la cochera la semana pasada .
el inversor temió el precio .
el carpintero reparó la caja .
la cocinera comió una manzana caliente .
la directora inauguró la sede extranjera mientras que la empresa mencionó el asunto espinoso durante la recesión .
la semana pasada la directora llamó al oficinista .
el carpintero midió el cable .
el chico plantó el seto en el campo mientras el niño cortó un arbolito .
la niña preparó la patata para cenar .
el cocinero pidió el bizcocho .
el camarero partió la manzana podrida cerca del horno mientras la panadera se comió la cebolla roja en el restaurante .
la veterinaria podó la vid en la colina pero la granjera encontró a la oveja grande cerca del granero .
el aprendiz pegó la cinta roja en el taller .
la panadera lavó la manzana porque el camarero se comió una patata cruda antes del almuerzo .
después la senadora aprobó el tratado nacional tras la votación .
el carpintero pintó una cajita verde en el taller mientras que el carpintero sintió el aire .
la pintora notó el vapor frío en el estante superior ya que el pintor pegó el tablón en el taller .
el chico acarició a una yegua grande pero el jornalero podó un manzano verde .
el sindicato propuso el referéndum ya que el concejal ignoró el asunto espinoso durante el debate .
el chef comió la manzana roja antes de comer pero la niña pidió un queso cerca del horno .
el aprendiz liberó el aire húmedo .
la niña sirvió la patata antes de comer .
el camarero probó el queso sabroso en el restaurante cuando el chef probó el queso .
el aprendiz abrió un cajón rojo la semana pasada .
el banco rebajó la burocracia en la reunión .
el empresario inauguró la tienda en la reunión y la junta inauguró el almacén extranjero .
el aprendiz pintó el armario cerca de la escalera mientras el aprendiz limpió un cajón .
el aprendiz midió la cinta negra en el estante superior ya que el carpintero pintó una caja rota en la cochera .
el banco compró la tienda rentable en el despacho .
la niña pasó el bizcocho .
el carpintero liberó el vapor húmedo en el taller .
la niña partió una manzana antes del almuerzo y la abuela partió una manzana estropeada antes del almuerzo .
la abuela pidió la patata mientras la niña probó el arenque frío antes del almuerzo .
por fin el aprendiz arregló el cajón superior junto a la escalera .
el lunes el concejal defendió el referéndum estricto en el parlamento .
el niño encontró al gato grande cerca del granero pero el jornalero encontró al potro negro .
el mecánico arregló un armario rojo pero el carpintero cortó una cinta en el taller .
el sindicato rechazó una reforma polémica antes de las elecciones pero el alcalde planteó la tregua .
el aprendiz pintó la puerta junto a la escalera la semana pasada .
la pintora usó la cinta negra en el banco esta mañana .
el consejo despidió a un oficinista tras la fusión .
ayer el jornalero podó la vid alta cerca del río .
el empresario cerró la sede antes de la auditoría .
el aprendiz sintió el aire junto a la escalera pero el aprendiz pintó la puerta grande .
la niña peló la cebolla cruda en la cocina ya que la niña pasó el caldo caliente antes del almuerzo .
el mecánico sintió el vapor caliente en el garaje .
la niña partió la manzana caliente en la cocina porque el chef peló la patata cruda .
el concejal eludió la crisis mientras que el concejal defendió la tregua .
el gerente revisó un precio en la oficina .
finalmente la pintora midió un tablón negro junto a la escalera .
el carpintero arregló la puerta porque el aprendiz pintó la cajita grande en el banco .
la empresa vendió la fábrica local aunque el director contrató al joven local .
la compañía entrevistó al joven ambicioso .
la pintora liberó el vapor frío mientras el pintor reparó un cajón superior roto sobre el banco .
esta mañana el granjero siguió al perro hambriento en el campo .
la firma abrió la fábrica local antes de la auditoría .
la pintora limpió un cajón superior en el banco .
el granjero siguió a un caballo hoy .
el veterinario siguió al gato enfermo al amanecer .
el consejo financió el comercio antes de la auditoría .
el empresario compró la sede durante la reunión ya que el director compró la sucursal moderna después de la fusión .
el veterinario plantó el arbolito seco junto al granero .
el camarero comió la manzana .
el senador aprobó un referéndum injusto durante el debate cuando el ministro debatió el escándalo político antes de las elecciones .
el director cerró una tienda por fin .
el jornalero siguió al gato y el jornalero siguió al potro enfermo en el campo .
el empresario financió la tienda local durante la reunión aunque el empresario redujo una cuenta excesiva tras la fusión .
el carpintero cortó el cable rojo junto a la escalera cuando el fontanero sintió el aire en el estante superior .
el fontanero abrió la cajita roja y el mecánico limpió el armario en el estante superior .
el banco despidió al joven en el despacho y la directora contrató a un joven extranjero .
el camarero lavó la cebolla .
el director adquirió una planta antes de la auditoría luego .
ayer el inversor mencionó la burocracia .
el ejecutivo debatió la crisis en el senado mientras que la oposición apoyó una rebaja tras la votación .
el chef peló una manzana porque la chica hizo un queso antes del almuerzo .
el empresario entrevistó al vendedor en plena recesión y el banco llamó a un vendedor ambicioso .
el niño siguió al cachorro en el corral pero el niño plantó la vid .
el director inauguró la tienda local .
el empresario vendió la sede extranjera porque el empresario abrió una tienda tras la fusión .
el alcalde denunció la campaña antes de los comicios al final .
el camarero probó la tarta .
el director adquirió una fábrica antes de la auditoría .
el carpintero pegó un cable grueso en el estante superior cuando el mecánico notó el vapor frío cerca de la escalera .
el jornalero alimentó a la yegua hambrienta en el campo hoy .
la empresa comprobó el papeleo tras la fusión .
el aprendiz abrió el cajón verde en el taller esta mañana .
el mecánico liberó el vapor húmedo en el banco .
más tarde la niña se comió una cebolla caliente en el restaurante .
el sindicato adoptó la tregua controvertida durante el debate mientras el alcalde apoyó la rebaja injusta en la cumbre .
la empresa redujo el préstamo final después de la fusión ya que la directora entrevistó al oficinista en el despacho .
la ministra criticó la huelga en la cumbre y el presidente aprobó una rebaja en la cumbre .
el empresario llamó al sinvergüenza durante la recesión .
el chef pidió el queso grande en la cocina porque el panadero probó el arenque .
la oposición ignoró un discurso ante el parlamento .
el lunes el agricultor siguió al cachorro en el corral .
el carpintero pintó el cajón superior grande hoy .
el sindicato apoyó la ley estricta tras la votación .
la niña comió el pimiento rojo para cenar porque la cocinera probó un bizcocho rico .
el aprendiz midió la tabla en el garaje .
el jornalero alimentó al gatito junto al río .
la niña pasó la sopa grande .
el fontanero soltó el vapor húmedo .
el gabinete debatió un escándalo político en el senado mientras el gabinete aprobó la tregua injusta .
el aprendiz soltó el aire frío en el garaje .
la chica lavó la manzana caliente cerca del horno .
la senadora descartó la reforma ambiciosa antes de las elecciones .
el mecánico notó el vapor caliente mientras el carpintero notó el vapor .
el empresario entrevistó al sinvergüenza tras la fusión .
el niño acarició a un gatito grande cerca del río hoy .
el sindicato rechazó la ley .
el inversor llamó al vendedor mientras que el consejo financió la tienda en la reunión .
el aprendiz abrió una cajita en el garaje .
el pastor alimentó al perro enfermo la semana pasada .
la semana pasada el fontanero pegó el tablón negro .
la pintora notó el aire caliente en el estante superior .
el niño cortó el arbolito alto .
la veterinaria acarició al perro y el veterinario regó una planta en la colina .
el jornalero sembró un manzano seco en el campo mientras el pastor siguió al cordero grande .
el aprendiz midió el cable en el estante superior .
el jornalero podó un arbolito alto cuando el chico acarició al potro .
el director rebajó un precio anual durante la recesión finalmente .
el niño regó la vid verde en el corral .
el director vendió una tienda en la oficina y el director despidió a un contable local en el despacho .
el presidente rechazó la reforma durante el debate la semana pasada .
el niño sembró el arbolito seco y el jornalero encontró a un caballo enfermo en la colina .
la veterinaria siguió al cachorro en el campo el lunes .
el empresario adquirió la fábrica .
el chef sirvió una patata grande mientras el cocinero cortó la papa .
el sindicato eludió el discurso nacional en el parlamento pero el concejal ignoró el asunto espinoso antes de las elecciones .
la oposición propuso la norma injusta en el parlamento y el ministro planteó un impuesto injusto antes de las elecciones .
el jornalero cortó una vid .
el mecánico abrió una caja .
el presidente apoyó la tasa en el senado ya que el ministro aprobó la rebaja injusta durante el debate .
el gobierno adoptó el presupuesto en la cumbre .
el cocinero lavó una patata cerca del horno porque el chef horneó un pimiento antes de comer .
el aprendiz reparó una cajita .
la oposición ignoró la campaña nacional ante el parlamento porque el presidente ignoró el asunto espinoso .
el agricultor alimentó a la oveja hambrienta junto al río cuando el granjero acarició a una oveja blanca en la colina .
el empresario redujo un préstamo final .
la empresa cerró una fábrica en el despacho .
el concejal ignoró el tema delicado en el senado cuando el ejecutivo evitó la huelga política antes de las elecciones .
el lunes el panadero se comió la manzana cruda cerca del horno .
el chef sirvió un queso el lunes .
la semana pasada la granjera sembró un arbolito seco .
el niño acarició a un perro hambriento en la colina pero el pastor podó un manzano alto al alba .
el inversor rebajó el préstamo el lunes .
la directora mencionó un crédito excesivo cuando el empresario despidió al vendedor .
la pintora midió la tabla gruesa .
el gobierno aprobó la propuesta ambiciosa en la cumbre .
la niña cortó el pimiento grande antes de comer cuando la abuela pidió el queso fresco .
el sindicato apoyó una reforma ambiciosa antes de las elecciones y el comité aprobó el acuerdo injusto en el senado .
ayer el jornalero encontró al cordero cerca del granero .
el empresario financió la sede .
el empresario temió el tema delicado en la reunión .
el fontanero dejó la cinta mientras que el pintor pintó una caja rota en el taller .
el granjero regó una parra verde cerca del granero ya que el jornalero regó una planta seca junto al río .
la pintora notó el vapor húmedo en el garaje mientras el mecánico liberó el aire caliente en el taller .
el director despidió al contable .
el aprendiz limpió la cajita en el estante superior .
la firma revisó una cuenta pero el inversor despidió al mandamás antes de la auditoría .
la niña peló un pimiento mientras la niña sirvió una sopa grande antes de comer .
el chef se comió el pimiento grande .
el gerente temió el tema delicado pero el director comprobó el crédito excesivo durante la recesión .
el gobierno eludió el papeleo en la cumbre .
el lunes la pintora abrió el cofre rojo junto a la escalera .
el niño halló al potro .
el mecánico abrió la puerta roja en el banco el lunes .
el aprendiz cortó el tablón rojo junto a la escalera mientras el fontanero liberó el vapor frío en el estante superior .
la junta revisó el préstamo final antes de la auditoría .
la niña peló la manzana podrida junto al horno .
el carpintero soltó el vapor húmedo .
el pastor alimentó al potro enfermo en el campo .
el concejal debatió la campaña tras la votación ya que el alcalde evitó un escándalo político durante el debate .
el veterinario podó la planta en el corral .
el comité ignoró el escándalo reciente .
el sindicato ignoró una huelga política .
el niño acarició a un potro blanco junto al río .
el sindicato descartó un presupuesto injusto en la cumbre y el senador aprobó un impuesto ambicioso ante el parlamento .
el panadero peló un pimiento crudo para la cena y la niña cortó la patata antes de comer .
la empresa entrevistó al sinvergüenza mientras el empresario mencionó la factura en la oficina .
el inversor despidió al oficinista local antes de la auditoría porque el director llamó al sinvergüenza .
el empresario revisó la burocracia tras la fusión .
la firma contrató al oficinista local en plena recesión hoy .
el empresario llamó a un joven .
el banco contrató al joven durante la recesión .
la empresa temió la burocracia después de la fusión hoy .
la empresa redujo el precio en plena recesión .
el agricultor regó el arbolito en el corral .
la empresa abrió la sede rentable tras la fusión porque el banco adquirió la fábrica local .
más tarde el consejo entrevistó a un oficinista en la oficina .
la directora contrató al contable en la reunión mientras el gerente despidió a la abogada antes de la auditoría .
el gabinete aprobó el tratado en el debate porque el sindicato criticó el escándalo político en el senado .
la niña peló el pimiento estropeado en la cocina pero la abuela probó el bizcocho frío .
el concejal criticó la huelga reciente porque el sindicato denunció el escándalo reciente después de la votación .
el alcalde propuso una tregua pero el gabinete criticó una campaña en el senado .
el mecánico soltó el aire .
el chef peló un pimiento grande para cenar .
el niño halló al perro grande al alba pero la veterinaria cortó la planta en el campo .
el pintor cortó el tablero negro en el taller pero el mecánico usó la soga roja .
el carpintero cortó un cable negro .
el niño cortó una vid seca el lunes .
la empresa mencionó la cuenta después de la fusión la semana pasada .
el inversor redujo el préstamo antes de la auditoría .
ayer el fontanero midió el tablón negro en el banco .
el jornalero regó una planta en el campo .
el aprendiz cortó un cable cerca de la escalera mientras el pintor pegó el tablón rojo .
más tarde el pastor sembró un arbolito .
el alcalde adoptó la tregua injusta durante el debate cuando el sindicato propuso el impuesto injusto antes de las elecciones .
el director entrevistó al mandamás mientras el empresario mencionó la factura en la oficina .
la firma financió una sucursal rentable mientras el banco llamó a un contable en la oficina .
ayer el aprendiz midió una cinta roja en el taller .
la empresa revisó una deuda tras la fusión .
el chef partió la papa cruda cerca del horno .
el cocinero pidió el arenque antes del almuerzo y la niña peló la cebolla antes de comer .
el chef comió la manzana en el restaurante después .
el empresario compró la sede moderna antes de la auditoría ayer .
el concejal defendió un presupuesto injusto .
el pintor notó el vapor cerca de la escalera y el mecánico reparó el armario en el estante superior .
el aprendiz abrió la caja verde .
la semana pasada el consejo mencionó una factura antes de la auditoría .
el pastor siguió al gatito en la colina cuando el pastor siguió al cachorro en la colina .
el alcalde defendió la tregua injusta en el debate y el ministro aprobó la propuesta controvertida antes de los comicios .
el concejal defendió la tregua cuando la comisión descartó la norma injusta durante el debate .
el niño siguió a la yegua blanca en el corral .
ayer el mecánico reparó la cajita .
el mecánico pintó el cajón rojo en el banco .
el jornalero acarició al gato negro porque el veterinario acarició al potro negro al alba .
el mecánico limpió un cajón superior roto junto a la escalera cuando el carpintero sintió el aire húmedo .
el fontanero dejó un cable grueso en el garaje cuando el mecánico midió la cinta negra .
la junta llamó al vendedor en la oficina pero la junta cerró la fábrica local tras la fusión .
el fontanero limpió una cajita en el taller .
el jornalero regó una planta alta en el campo pero el jornalero plantó el árbol verde al amanecer .
hoy la comisión apoyó el referéndum nacional antes de las elecciones .
la abuela preparó el queso .
finalmente la junta temió el precio excesivo en el despacho .
el aprendiz soltó el vapor caliente en el estante superior porque el mecánico cortó una cinta gruesa en el estante superior .
el pastor siguió al potro enfermo en la colina y el pastor encontró al perro en el corral .
la empresa compró la sede moderna antes de la auditoría cuando el director llamó al oficinista antes de la auditoría .
el lunes la granjera alimentó a un potro grande en el campo .
el aprendiz soltó el vapor sobre el banco aunque el pintor cortó la cinta en el estante superior .
al final el chico siguió a un cordero grande .
la semana pasada el camarero se comió una cebolla grande .
el concejal propuso un recorte injusto antes de las elecciones .
el sindicato denunció una crisis y el concejal evitó la crisis reciente en el debate .
el aprendiz limpió el armario rojo sobre el banco mientras que el aprendiz arregló el cajón .
el panadero probó el caldo caliente .
la semana pasada el alcalde aprobó un referéndum en la cumbre .
el mecánico sintió el vapor frío en el estante superior .
la compañía contrató al oficinista .
el mecánico soltó el vapor frío el lunes .
el jornalero halló a un perro grande en el corral .
la granjera plantó un seto en el corral cuando el jornalero dio de comer al caballo en el corral .
el presidente ignoró la burocracia antes de las elecciones .
el alcalde planteó el acuerdo injusto tras la votación y el presidente ignoró el tema delicado antes de los comicios .
el chico plantó la vid verde mientras el jornalero regó un arbolito seco en la colina .
el veterinario acarició a un cachorro junto al río .
el camarero hizo el queso fresco para cenar .
el chico plantó la vid alta cerca del río .
la comisión defendió el referéndum ambicioso tras la votación .
el niño sembró el arbolito verde junto al río pero el pastor regó un árbol seco en el corral .
hoy el sindicato apoyó la rebaja .
el sindicato debatió la campaña política en la cumbre mientras que el ministro evitó un discurso reciente después de la votación .
el lunes el ministro respaldó una reforma nacional .
el pastor plantó el arbolito al alba mientras el niño siguió a un gatito hambriento .
ayer el carpintero sintió el vapor .
el empresario redujo el precio final aunque el empresario vendió la sede rentable .
el presidente propuso la tregua en la cumbre ayer .
el carpintero pintó el cofre verde en el estante superior .
el presidente eludió una huelga .
la empresa despidió a un oficinista local durante la reunión aunque el director vendió la sucursal en plena recesión .
más tarde el chef pasó el arenque para cenar .
el empresario temió un préstamo ayer .
el carpintero pintó el armario sobre el banco .
ayer la abuela pidió el queso fresco en el restaurante .
el ejecutivo denunció el escándalo antes de las elecciones .
el consejo rebajó la deuda anual porque la empresa rebajó el precio en la reunión .
el concejal defendió la reforma y el alcalde criticó la palabrería en la cumbre .
la directora rebajó el papeleo antes de la auditoría .
la semana pasada el mecánico arregló la caja rota en el taller .
el ministro defendió una rebaja tras la votación cuando el comité debatió la huelga nacional en la cumbre .
el presidente ignoró una campaña en la cumbre .
el niño siguió a un gatito hambriento al amanecer y el jornalero alimentó a un gato junto al río .
el fontanero cortó la tabla negra en el banco porque el aprendiz pegó una soga roja .
el inversor contrató al mandamás tras la fusión .
hoy el chef asó el pimiento grande en la cocina .
la niña horneó una manzana grande en el restaurante y la niña sirvió un bizcocho frío en el restaurante .
el mecánico midió el cable rojo en el estante superior .
esta mañana el jornalero alimentó a un potro enfermo junto al granero .
el lunes el agricultor acarició al gato enfermo en el corral .
el chef sirvió el caldo frío cuando la niña pidió el queso fresco para la cena .
el consejo mencionó la cuenta anual antes de la auditoría .
el director entrevistó a un abogado .
el presidente aprobó la tregua en el parlamento .
el fontanero midió el tablón cerca de la escalera .
la abuela preparó el arenque en la cocina .
el granjero encontró a la yegua aunque el niño plantó el seto alto en el campo .
el pintor reparó una cajita grande en el estante superior porque la pintora pintó la puerta verde en el taller .
la niña cortó la papa antes del almuerzo mientras que el panadero preparó la tarta cerca del horno .
el veterinario sembró un seto alto ayer .
la niña comió la patata caliente antes del almuerzo y la abuela partió el pimiento estropeado antes de comer .
después el aprendiz dejó el tablón negro .
el presidente discutió una campaña antes de las elecciones el lunes .
el jornalero cortó la vid verde al amanecer .
el chef hizo la patata junto al horno ya que la abuela pasó el arenque fresco .
el veterinario alimentó al potro blanco al amanecer .
la niña probó el caldo frío .
el fontanero liberó el aire frío en la balda de arriba ayer .
esta mañana el veterinario cortó el manzano verde cerca del río .
el pastor podó la vid junto al granero .
la empresa entrevistó al oficinista .
el panadero asó la papa y la niña probó el arenque antes del almuerzo .
el jornalero dio de comer a un caballo en el corral pero el pastor plantó el árbol alto en el campo .
la empresa redujo el préstamo excesivo en el despacho .
el aprendiz dejó el cable rojo .
el banco rebajó el préstamo excesivo pero la empresa vendió la fábrica moderna antes de la auditoría .
el pastor alimentó al gatito en el campo .
el mecánico notó el aire sobre el banco mientras que el aprendiz notó el aire frío .
el banco contrató al abogado ambicioso cuando el director financió una tienda .
el empresario revisó el salario excesivo durante la reunión y el banco despidió al vendedor en el despacho .
la abuela sirvió el arenque .
el chef sirvió un queso fresco antes de comer pero la panadera hizo el arenque para la cena .
la abuela sirvió un caldo para la cena .
el panadero se comió la manzana junto al horno .
el fontanero midió el cable junto a la escalera ya que el aprendiz midió una cinta roja junto a la escalera .
el concejal evitó el asunto espinoso .
la directora entrevistó a un contable extranjero por fin .
la ministra eludió el escándalo en el parlamento y el presidente defendió un referéndum nacional .
ayer el camarero pasó el caldo en el restaurante .
el jornalero podó la vid seca .
la junta llamó al vendedor antes de la auditoría y el director financió la planta extranjera tras la fusión .
el director temió la burocracia cuando el director llamó al pez gordo .
el empresario vendió la sede extranjera antes de la auditoría .
el camarero comió la manzana grande aunque el chef lavó una papa roja en el restaurante .
el jornalero halló al gatito el lunes .
el sindicato denunció una huelga reciente en el senado ayer .
el granjero alimentó al cordero negro junto al río .
por fin el camarero peló el pimiento rojo para la cena .
el gabinete defendió el impuesto antes de las elecciones pero el concejal planteó la ley tras la votación .
la niña lavó el pimiento caliente y el chef hizo el arenque antes del almuerzo .
el jornalero halló a una yegua en el corral porque el jornalero regó el arbolito alto junto al granero .
el chico encontró al perro negro junto al río el lunes .
el fontanero sintió el aire frío .
el mecánico limpió el cofre y el mecánico midió la tabla roja junto a la escalera .
el veterinario plantó el arbolito ayer .
la empresa financió la sucursal tras la fusión hoy .
el empresario contrató a la abogada ambiciosa tras la fusión y el empresario inauguró la sucursal rentable antes de la auditoría .
el pintor liberó el vapor caliente mientras que el carpintero arregló el cofre roto .
el comité defendió la propuesta injusta antes de las elecciones mientras la senadora evitó la huelga política .
el veterinario dio de comer a la yegua enferma cerca del río porque el veterinario siguió a un perro en el campo .
la directora contrató al oficinista ambicioso y la directora inauguró la fábrica extranjera en plena recesión .
ayer la panadera probó un queso .
el aprendiz notó el vapor caliente aunque el pintor abrió la puerta grande en el taller .
el pintor notó el vapor frío cerca de la escalera .
el director contrató al mandamás durante la recesión .
ayer el sindicato ignoró el tema delicado .
finalmente el chef peló un pimiento .
el empresario entrevistó al jefe en plena recesión .
la pintora abrió la puerta grande .
el director revisó el precio excesivo en plena recesión .
la veterinaria halló al potro negro porque el niño alimentó al potro grande en el campo .
el niño alimentó al perro .
el aprendiz arregló el cajón rojo cerca de la escalera mientras el mecánico limpió una cajita roja .
esta mañana el pintor pintó el cajón superior verde en el garaje .
el pastor cortó el seto en la colina mientras el veterinario cortó el manzano cerca del granero .
al final el aprendiz pintó un cajón superior grande en el estante superior .
el empresario contrató a un joven extranjero en la oficina .
el sindicato debatió una huelga reciente esta mañana .
la niña pasó el queso frío en la cocina .
la veterinaria podó la planta verde porque el jornalero encontró a un perro enfermo en la colina .
luego el alcalde aprobó la ley en la cumbre .
el director financió la sede extranjera cuando el inversor temió la deuda anual antes de la auditoría .
el sindicato rechazó el impuesto estricto .
el sindicato respaldó el presupuesto injusto hoy .
el gerente financió un comercio cuando el banco entrevistó a un vendedor durante la recesión .
el pintor soltó el vapor en el taller aunque el aprendiz pintó un cajón .
la niña pasó el queso y el camarero preparó un caldo rico en la cocina .
después el director adquirió la fábrica .
el chico dio de comer al cordero .
la cocinera peló el pimiento .
el camarero pidió el arenque frío cuando la abuela pidió la tarta antes de comer .
después el granjero dio de comer al potro blanco .
el pastor dio de comer al cachorro hambriento cuando el veterinario podó un arbolito verde en la colina .
el inversor despidió al vendedor local durante la reunión el lunes .
el ejecutivo denunció la huelga reciente en el senado .
el niño siguió al cachorro blanco en la colina porque el niño regó la planta verde en el campo .
el carpintero soltó el vapor húmedo en el estante superior .
el pastor regó el arbolito verde junto al granero mientras que el niño podó un manzano junto al granero .
ayer el niño encontró a un gatito negro .
el senador ignoró un paro después .
el jornalero sembró el arbolito en el corral .
el empresario despidió al joven local durante la reunión cuando el consejo abrió una fábrica moderna antes de la auditoría .
el empresario contrató al mandamás durante la recesión .
el jornalero acarició al perro al amanecer ayer .
el carpintero liberó el vapor caliente en el estante superior ayer .
el lunes el pintor cortó el tablón en el taller .
el inversor financió la sucursal .
la niña pidió un caldo mientras que la niña pasó una patata grande junto al horno .
el director adquirió una sucursal local y el empresario temió el préstamo después de la fusión .
el concejal aprobó el referéndum .
el presidente aprobó el impuesto estricto .
el aprendiz pintó una cajita grande en el estante superior .
la oposición planteó el referéndum nacional en la cumbre cuando el sindicato apoyó la reforma nacional antes de las elecciones .
el niño halló al cachorro negro .
la senadora denunció el discurso .
la empresa mencionó el precio anual y la empresa temió el sueldo definitivo .
el director temió el sueldo esta mañana .
el alcalde defendió una tregua en el senado .
el concejal ignoró la huelga nacional en la cumbre .
finalmente el panadero hizo el caldo en la cocina .
la veterinaria encontró al cachorro mientras el jornalero alimentó al caballo negro en la colina .
el inversor despidió al joven extranjero ya que el banco entrevistó al sinvergüenza en la oficina .
la veterinaria acarició al gato en la colina .
el pintor pintó la puerta en el banco y el mecánico liberó el aire en la balda de arriba .
el gabinete aprobó una rebaja polémica durante el debate y el comité discutió una huelga reciente .
el chico regó el seto seco en la colina ya que el jornalero cortó un árbol en el campo .
el aprendiz pintó la cajita en el taller .
el pintor dejó el tablón rojo pero el aprendiz pintó una cajita en la cochera .
el niño acarició a la yegua hambrienta en el campo .
el jornalero podó el seto verde cerca del granero mientras que el pastor regó la planta junto al granero .
el chef asó la patata podrida la semana pasada .
el comité ignoró una crisis reciente antes de las elecciones la semana pasada .
el concejal evitó un escándalo .
el aprendiz pegó un cable rojo sobre el banco y la pintora pintó el armario verde .
el fontanero sintió el vapor caliente en la cochera .
el consejo vendió la fábrica moderna .
la oposición respaldó una tregua ante el parlamento la semana pasada .
la abuela peló el pimiento antes de comer y el camarero probó el caldo antes de comer .
la veterinaria halló a la yegua blanca en la colina .
el niño alimentó a un potro blanco y el jornalero siguió al gatito blanco .
el gabinete aprobó la ley en la cumbre .
la pintora soltó el vapor en el banco cuando el pintor limpió la cajita sobre el banco .
ayer el chef pidió un bizcocho grande en el restaurante .
la firma financió la fábrica local en la reunión cuando el banco financió un comercio extranjero durante la recesión .
el jornalero alimentó a la yegua .
la granjera plantó un arbolito cerca del río cuando el jornalero alimentó al potro .
el fontanero cortó el tablero largo en el garaje .
el granjero cortó el arbolito verde junto al río .
la oposición eludió la burocracia y el concejal criticó una campaña política en el senado .
el presidente ignoró la campaña nacional en el parlamento aunque la senadora eludió un discurso .
el consejo rebajó el tema delicado tras la fusión mientras el director contrató a la abogada en la oficina .
el comité criticó el escándalo político en la cumbre cuando el gabinete ignoró la distracción .
el fontanero pegó un cable junto a la escalera y la pintora usó la soga roja .
el pastor podó un manzano alto .
el concejal aprobó el presupuesto nacional en el parlamento cuando el concejal respaldó un referéndum nacional antes de las elecciones .
el pintor midió una cinta roja junto a la escalera .
la alcaldesa propuso la reforma en el senado .
el aprendiz utilizó el tablón largo en el estante superior .
la niña pidió el caldo grande y el chef pasó el caldo para cenar .
el cocinero preparó el queso .
el pastor encontró al perro al amanecer pero el jornalero cortó el arbolito verde al amanecer .
el pintor limpió el cajón en el estante superior mientras el aprendiz soltó el aire húmedo sobre el banco .
el empresario financió una fábrica ya que el inversor contrató al sinvergüenza después de la fusión .
el camarero lavó el pimiento crudo en el restaurante ya que el camarero preparó un queso sabroso .
el fontanero reparó el cajón superior rojo sobre el banco y el aprendiz pegó la cuerda roja sobre el banco .
la niña asó un pimiento caliente antes del almuerzo el lunes .
el chef lavó la manzana roja antes del almuerzo cuando el chef preparó un caldo antes de comer .
la directora financió la tienda antes de la auditoría .
la firma temió el sueldo aunque el inversor compró la planta rentable en plena recesión .
el granjero siguió a un perro cerca del granero .
la oposición ignoró la campaña reciente durante el debate y el sindicato evitó la huelga política .
el sindicato ignoró la crisis después de la votación .
la abuela peló una patata podrida en el restaurante cuando la cocinera lavó una cebolla caliente .
la junta temió el préstamo en la reunión ya que el banco redujo un precio .
el fontanero sintió el vapor en el taller aunque el mecánico sintió el vapor frío en el estante superior .
el concejal criticó la palabrería cuando el alcalde descartó el acuerdo controvertido .
el camarero pasó la sopa grande antes del almuerzo .
el pintor soltó el aire frío en el taller .
el empresario vendió la sucursal .
el aprendiz limpió el cajón grande en el taller cuando la pintora soltó el vapor en el garaje .
el fontanero sintió el vapor junto a la escalera mientras que el pintor pegó la cinta .
la abuela horneó el pimiento para la cena cuando el cocinero hizo el caldo en el restaurante .
el niño regó el árbol alto hoy .
el panadero pasó un arenque cuando el camarero probó el bizcocho .
la empresa despidió al pez gordo mientras la directora abrió la sede rentable durante la recesión .
ayer el cocinero asó el pimiento grande en el restaurante .
la empresa contrató al joven en el despacho .
hoy la abuela lavó la cebolla .
la panadera sirvió el arenque junto al horno .
el carpintero sintió el vapor frío en la balda de arriba .
después la firma mencionó el préstamo .
el concejal aprobó una norma controvertida en la cumbre .
el empresario contrató al contable local .
la junta cerró la fábrica local en el despacho .
el agricultor alimentó al cachorro hambriento en el campo .
el gabinete defendió un presupuesto en la cumbre cuando el sindicato denunció la huelga nacional durante el debate .
el niño regó una planta seca cerca del granero .
el consejo llamó al joven local en la reunión porque la directora comprobó el precio .
el cocinero horneó la patata junto al horno mientras que la chica preparó el caldo rico en la cocina .
el sindicato discutió un paro nacional esta mañana .
el pastor siguió al cordero enfermo junto al río y el niño cortó la parra al alba .
el empresario rebajó el tema delicado ya que el gerente entrevistó al empleado ambicioso antes de la auditoría .
la abuela probó la patata rica para cenar mientras el cocinero lavó el pimiento .
el chef partió la papa antes del almuerzo la semana pasada .
la semana pasada la alcaldesa aprobó la tregua ambiciosa en el senado .
el carpintero reparó el cajón superior junto a la escalera .
el pastor plantó el arbolito verde .
esta mañana la niña partió la cebolla cruda en la cocina .
el empresario abrió la sucursal antes de la auditoría aunque el director redujo el asunto espinoso tras la fusión .
el cocinero pidió un queso grande para cenar mientras que el cocinero pidió el caldo fresco .
la compañía abrió la tienda extranjera .
el jornalero siguió al potro enfermo en el corral cuando el jornalero siguió a un cordero negro .
ayer el carpintero usó el tablón .
el camarero lavó la manzana antes del almuerzo .
la junta entrevistó al vendedor en la oficina la semana pasada .
la oposición evitó el papeleo ante el parlamento finalmente .
la granjera regó el arbolito seco junto al granero .
el fontanero abrió la puerta rota cerca de la escalera cuando el carpintero abrió un cofre grande .
el carpintero cortó una soga roja .
la chica sirvió la sopa en la cocina .
el veterinario plantó la vid .
el niño acarició a un potro negro en el campo .
la empresa temió el préstamo anual durante la recesión .
el empresario compró un almacén moderno antes de la auditoría después .
el aprendiz usó el tablón rojo en el banco más tarde .
el niño cortó el árbol verde .
el veterinario regó un arbolito alto en el campo mientras el chico cortó el arbolito alto .
el aprendiz soltó el vapor húmedo en el taller .
el presidente propuso la tregua nacional antes de las elecciones esta mañana .
la semana pasada la senadora rechazó el tratado después de la votación .
la cocinera se comió una cebolla cruda para la cena mientras que el camarero comió una patata antes del almuerzo .
la chica cortó una patata roja en el restaurante .
el senador rechazó la rebaja nacional en el debate y el senador defendió un referéndum estricto .
el chef asó una cebolla mientras el camarero cortó la manzana roja para la cena .
la abuela lavó el pimiento en el restaurante mientras el panadero comió la manzana roja en el restaurante .
el chico halló al cachorro blanco en el campo hoy .
al final el mecánico cortó una cinta cerca de la escalera .
el comité propuso la propuesta injusta durante el debate cuando el comité apoyó una norma ambiciosa en la cumbre .
la pintora midió el tablero rojo en el garaje ya que la pintora sintió el aire .
el banco despidió al sinvergüenza en plena recesión .
la firma temió el precio en plena recesión cuando el director mencionó la deuda .
más tarde el jornalero podó la planta en la colina .
el cocinero hizo un caldo .
el consejo vendió una sede hoy .
el empresario entrevistó al vendedor local después de la fusión .
la niña probó una patata fría cerca del horno .
la semana pasada el camarero horneó la patata cerca del horno .
el pastor siguió a la yegua enferma en el campo .
el aprendiz soltó el aire caliente en el taller mientras que el aprendiz sintió el aire caliente junto a la escalera .
el granjero acarició al gatito junto al río .
la pintora liberó el aire húmedo en el taller mientras que el aprendiz dejó el cable sobre el banco .
el jornalero regó el manzano alto en la colina mientras el jornalero regó el seto .
el chico dio de comer al cachorro al alba .
el consejo financió la sede en la reunión .
el consejo contrató a la abogada tras la fusión .
la granjera sembró una vid seca pero el jornalero halló al caballo en el corral .
la compañía despidió al joven ambicioso después de la fusión el lunes .
la firma llamó al vendedor local en plena recesión .
el mecánico sintió el vapor frío pero el aprendiz reparó una puerta .
el director llamó al oficinista local antes de la auditoría y el inversor contrató al vendedor local .
el veterinario regó un seto en el campo cuando el jornalero alimentó al cachorro en el campo .
el senador evitó la huelga antes de las elecciones .
el director mencionó una factura en la reunión esta mañana .
el comité rechazó el referéndum en la cumbre hoy .
el empresario contrató al sinvergüenza en el despacho .
el panadero lavó una manzana .
el banco temió el sueldo en plena recesión .
el camarero probó un queso en la cocina .
el comité defendió el referéndum porque el concejal ignoró la pista falsa antes de las elecciones .
el inversor mencionó el préstamo antes de la auditoría .
la junta despidió al vendedor ambicioso .
el mecánico limpió un cajón cerca de la escalera hoy .
el veterinario siguió al potro .
el ejecutivo rechazó la tregua ambiciosa en el senado .
el niño podó el árbol alto en el corral .
el niño cortó la vid verde en la colina ayer .
