la firma contrató al mandamás cuando el director temió el tema delicado durante la recesión .
la semana pasada el jornalero siguió al gatito junto al río .
la empresa comprobó el asunto espinoso la semana pasada .
el granjero siguió a un gato negro junto al río .
la veterinaria acarició al cachorro y el veterinario siguió al potro enfermo .
la abuela pasó una sopa sabrosa en el restaurante .
la empresa entrevistó al oficinista ambicioso en plena recesión cuando la junta despidió al mandamás en la reunión .
el empresario financió una sucursal local y la directora rebajó el sueldo .
la junta llamó al sinvergüenza antes de la auditoría .
la junta adquirió una sede en plena recesión .
el consejo compró una sucursal local antes de la auditoría mientras que la directora financió una sucursal en la oficina .
el concejal debatió el asunto espinoso .
el presidente defendió una tregua antes de las elecciones .
el jornalero alimentó al caballo negro .
el lunes el jornalero regó la vid seca junto al río .
el veterinario cortó el seto verde cerca del río .
el pastor acarició a la yegua en la colina cuando el veterinario siguió a un potro enfermo en el campo .
el carpintero midió la soga sobre el banco .
la empresa temió el tema delicado .
el granjero cortó el manzano junto al río .
la veterinaria alimentó a un cordero enfermo al amanecer .
el niño regó la vid seca .
el niño regó el árbol alto esta mañana .
el veterinario sembró la vid verde .
el aprendiz notó el aire frío pero el aprendiz limpió un cajón roto .
el niño encontró al perro blanco al amanecer pero el jornalero regó la vid verde junto al granero .
el gabinete apoyó la rebaja ambiciosa en la cumbre .
la pintora abrió el armario roto porque el fontanero abrió la caja rota .
el concejal ignoró la huelga nacional esta mañana .
el niño dio de comer al gatito al amanecer mientras el niño cortó el árbol cerca del granero .
después la abuela hizo una sopa caliente en el restaurante .
la panadera sirvió el caldo grande para la cena .
el chico cortó el arbolito alto junto al río esta mañana .
el empresario llamó al oficinista local durante la reunión porque el banco llamó a un joven .
el empresario entrevistó al joven en la reunión porque la empresa adquirió una fábrica en el despacho .
el granjero alimentó al cordero enfermo junto al río .
el inversor entrevistó al mandamás durante la recesión hoy .
el jornalero dio de comer a una oveja grande junto al río y la veterinaria halló al perro en el corral .
la granjera cortó el seto alto mientras el jornalero plantó un manzano seco .
el consejo comprobó el asunto espinoso durante la reunión el lunes .
el empresario cerró la sede extranjera tras la fusión finalmente .
la abuela horneó el pimiento y la abuela lavó el pimiento caliente en el restaurante .
el jornalero acarició a la yegua blanca .
el director despidió al pez gordo en la reunión ya que la directora revisó la burocracia en plena recesión .
el gobierno adoptó la reforma durante el debate .
el ministro defendió la ley injusta .
el niño regó el árbol cerca del río mientras el jornalero podó la vid alta en la colina .
el pintor sintió el aire húmedo en el taller esta mañana .
el presidente denunció el asunto espinoso en el parlamento al final .
la chica cortó una cebolla podrida antes del almuerzo cuando el cocinero pasó una patata rica para la cena .
el empresario compró una sucursal en plena recesión .
el empresario entrevistó al pez gordo durante la reunión porque la firma despidió a un contable tras la fusión .
el aprendiz notó el aire frío en el banco y el mecánico notó el aire caliente .
el jornalero encontró a la yegua grande en el campo porque el jornalero halló al potro en el corral .
el ejecutivo criticó una huelga nacional en el debate .
el jornalero sembró una vid en el corral mientras que el niño plantó el arbolito seco en la colina .
la oposición respaldó un tratado después de la votación .
el pintor dejó el tablero rojo en la balda de arriba .
el fontanero soltó el vapor en el taller mientras el aprendiz limpió la cajita .
el senador propuso un referéndum mientras el alcalde aprobó el tratado en la cumbre .
