el ayudante de la reserva natural podó el manzano en el corral .
los voluntarios del gremio de artesanos usaron el tablero grueso al final .
el gabinete eludió el asunto espinoso .
la semana pasada el sindicato eludió la huelga antes de las elecciones .
la tesorera del banco central compró la fábrica antes de la auditoría .
la firma abrió la tienda después de la fusión porque el presidente del banco central compró un almacén extranjero durante la recesión .
el gobierno criticó la campaña cuando los portavoces del consejo municipal evitaron el papeleo antes de las elecciones .
los miembros del club de hípica dieron de comer al potro en el campo .
el fundador del gremio de artesanos limpió una cajita verde en el banco mientras el fundador del gremio de artesanos pintó una puerta grande .
el fontanero abrió el cajón rojo en la balda de arriba cuando el fontanero sintió el vapor caliente en el banco .
el comité rechazó la rebaja nacional antes de las elecciones .
la abuela peló la cebolla cruda junto al horno .
el pastor plantó un arbolito mientras los ayudantes del club de hípica podaron el arbolito alto en el corral .
los fundadores del consejo municipal propusieron el tratado en el debate y los miembros de la cámara alta aprobaron el recorte en el parlamento .
los trabajadores del comedor social pelaron una manzana caliente el lunes .
el director inauguró el almacén antes de la auditoría .
el carpintero liberó el aire junto a la escalera .
el portavoz del consejo municipal rechazó la reforma antes de las elecciones .
el ayudante del gremio de artesanos cortó la soga larga en el taller pero los portavoces del servicio técnico liberaron el vapor en la balda de arriba .
la niña se comió la papa roja en el restaurante pero los portavoces del comedor social lavaron un pimiento en la cocina .
la pintora abrió la caja en el garaje ya que la tesorera del gremio de artesanos pintó la cajita verde .
el ayudante del servicio técnico sintió el vapor caliente junto a la escalera .
los portavoces de la escuela de cocina sirvieron el caldo para cenar .
el portavoz del consejo municipal ignoró la campaña después de la votación mientras que los portavoces del partido verde defendieron el presupuesto estricto ante el parlamento .
los voluntarios del servicio técnico pegaron una cuerda roja en el banco .
la secretaria de la escuela de cocina sirvió el arenque grande para la cena .
el lunes la tesorera del fondo de pensiones revisó una cuenta en la oficina .
el portavoz de la reserva natural plantó la vid en la colina después .
el concejal aprobó una reforma después de la votación .
los ayudantes de la escuela de cocina probaron el arenque grande en el restaurante y la cocinera cortó la papa en la cocina .
los portavoces de la reserva natural siguieron a un potro grande en la colina .
por fin los miembros de la compañía de seguros entrevistaron al oficinista local en el despacho .
los voluntarios del servicio técnico limpiaron una cajita .
los voluntarios del gremio de artesanos limpiaron el cajón superior grande pero los ayudantes del servicio técnico limpiaron una cajita verde en el garaje .
el fundador de la escuela de cocina pasó el queso grande .
los portavoces del consejo municipal rechazaron una rebaja durante el debate ya que el gobierno eludió el discurso antes de las elecciones .
los voluntarios del consejo municipal apoyaron la tregua nacional en el senado .
la directora despidió a un vendedor local en el despacho la semana pasada .
el niño halló a la yegua en la colina cuando los portavoces de la reserva natural alimentaron al cachorro hambriento .
el carpintero abrió la caja en la balda de arriba el lunes .
el presidente del banco central mencionó la burocracia en la oficina porque la tesorera del banco central vendió una tienda en la reunión .
el chef preparó la papa fría para la cena aunque la niña horneó el pimiento en el restaurante .
la secretaria del partido verde debatió el discurso político después de la votación .
los voluntarios de la escuela de cocina lavaron la manzana roja .
finalmente los ayudantes de la reserva natural regaron el manzano en el campo .
la semana pasada la granjera plantó una planta alta .
después la tesorera del fondo de pensiones contrató al vendedor local durante la recesión .
el concejal defendió la ley ambiciosa hoy .
el pastor encontró al gatito hambriento hoy .
el jornalero podó una planta al amanecer .
los trabajadores de la reserva natural encontraron a una yegua negra en el campo .
el portavoz de la reserva natural halló a una oveja negra .
el concejal apoyó un referéndum severo antes de las elecciones .
la pintora abrió una cajita rota cerca de la escalera .
esta mañana el ayudante del comedor social peló la patata podrida antes de comer .
los ayudantes del fondo de pensiones inauguraron la planta en la reunión .
los ayudantes del gremio de artesanos abrieron un cajón rojo sobre el banco más tarde .
el portavoz de la reserva natural podó el árbol en el campo .
el presidente del consejo municipal apoyó una tregua en el parlamento .
la secretaria del consejo municipal rechazó el referéndum polémico en el senado .
el presidente adoptó un referéndum nacional en la cumbre aunque el ayudante de la cámara alta ignoró la distracción tras la votación .
el agricultor podó la planta mientras la granjera regó la vid en el campo .
los trabajadores del servicio técnico repararon un cajón superior .
los ayudantes de la compañía de seguros temieron el asunto espinoso pero el fundador del fondo de pensiones temió el asunto espinoso en la oficina .
el presidente del fondo de pensiones cerró la tienda .
el ayudante del comedor social asó la manzana en el restaurante .
el presidente del club de hípica dio de comer al caballo en el campo ya que la tesorera de la reserva natural sembró un manzano cerca del río .
la directora financió la sede extranjera cuando el banco temió el préstamo excesivo antes de la auditoría .
la secretaria del banco central despidió al contable extranjero en la reunión .
el portavoz del fondo de pensiones entrevistó al vendedor extranjero antes de la auditoría pero la directora redujo un precio después de la fusión .
los ayudantes de la reserva natural regaron el seto seco y el presidente de la reserva natural regó una vid seca .
hoy el fundador del gremio de artesanos soltó el aire caliente en el taller .
el ayudante del fondo de pensiones adquirió la sede moderna en la oficina .
el portavoz del partido verde evitó la huelga política aunque los ayudantes de la cámara alta propusieron la tregua nacional antes de las elecciones .
el ayudante del comedor social probó el queso en el restaurante cuando los trabajadores de la escuela de cocina asaron la patata en la cocina .
los ayudantes del banco central temieron el asunto espinoso más tarde .
ayer el ayudante de la escuela de cocina horneó el pimiento podrido junto al horno .
después los portavoces del servicio técnico dejaron la tabla negra en la balda de arriba .
el pastor plantó el árbol seco en la colina .
los voluntarios de la reserva natural alimentaron al cachorro junto al río el lunes .
el ayudante de la compañía de seguros comprobó el tema delicado durante la reunión .
los ayudantes del club de hípica hallaron al perro negro en la colina .
los fundadores del comedor social lavaron una cebolla cerca del horno mientras los miembros de la escuela de cocina asaron la patata .
los trabajadores de la escuela de cocina asaron la patata porque los ayudantes del comedor social sirvieron el caldo sabroso en la cocina .
los miembros del club de hípica sembraron un arbolito cerca del río aunque el portavoz del club de hípica acarició a la yegua cerca del granero .
el empresario contrató al joven en la reunión el lunes .
el presidente rechazó la reforma durante el debate .
hoy la directora financió el almacén extranjero .
los portavoces del club de hípica regaron el arbolito en el corral hoy .
los miembros de la cámara alta apoyaron un referéndum antes de las elecciones el lunes .
los fundadores de la compañía de seguros despidieron al joven local el lunes .
el aprendiz dejó el cable negro en el taller porque los ayudantes del gremio de artesanos utilizaron una cinta sobre el banco .
hoy el presidente del consejo municipal planteó la tasa nacional durante el debate .
la chica horneó el pimiento mientras el fundador de la escuela de cocina horneó un pimiento estropeado en la cocina .
el ayudante del fondo de pensiones financió la sucursal y el inversor contrató a un contable local durante la recesión .
los fundadores del banco central cerraron la sucursal extranjera porque los fundadores del banco central despidieron a un contable ambicioso en la reunión .
el presidente del consejo municipal defendió una tasa polémica tras la votación .
el fundador del partido verde defendió la reforma en el debate y el ayudante de la cámara alta propuso el referéndum .
el ayudante de la reserva natural podó el arbolito seco junto al río .
ayer los trabajadores del servicio técnico limpiaron la puerta rota .
la tesorera del banco central temió el sueldo excesivo en la oficina porque los miembros del banco central cerraron la sucursal local durante la recesión .
el presidente del club de hípica plantó el arbolito seco en el campo .
la secretaria de la compañía de seguros entrevistó al joven aunque el director entrevistó a un contable .
el presidente respaldó el referéndum controvertido mientras que el presidente defendió el presupuesto estricto en el debate .
el cocinero pasó un caldo sabroso en el restaurante .
el concejal ignoró la campaña reciente .
el chico encontró al cordero junto al río y el presidente de la reserva natural acarició al gato grande al alba .
el niño halló a la yegua hambrienta en el campo .
los miembros del club de hípica acariciaron a un perro junto al río .
el jornalero podó la planta hoy .
los fundadores del fondo de pensiones financiaron el comercio extranjero en plena recesión pero el director financió la sucursal extranjera .
la directora abrió una fábrica durante la recesión aunque los miembros del fondo de pensiones revisaron la burocracia durante la reunión .
el ayudante de la cámara alta respaldó la tregua y la oposición rechazó un referéndum .
los portavoces de la compañía de seguros contrataron a la abogada ambiciosa antes de la auditoría ya que la firma vendió una tienda local en el despacho .
el fundador del servicio técnico soltó el vapor caliente en el taller .
los ayudantes del club de hípica regaron el arbolito al amanecer .
los trabajadores de la compañía de seguros contrataron al vendedor ya que la tesorera de la compañía de seguros temió la burocracia en la reunión .
los fundadores del servicio técnico sintieron el aire en el garaje porque la tesorera del servicio técnico usó una cinta gruesa .
la secretaria del consejo municipal descartó la reforma después de la votación .
los portavoces de la cámara alta aprobaron el referéndum en el senado .
el ayudante del servicio técnico pegó la cinta en el taller .
los portavoces de la escuela de cocina asaron el pimiento caliente .
los miembros del comedor social partieron una manzana roja cerca del horno .
el niño regó la vid el lunes .
la tesorera del comedor social hizo el caldo frío en el restaurante .
los trabajadores del banco central temieron una deuda excesiva tras la fusión mientras los portavoces de la compañía de seguros temieron el crédito final .
la semana pasada la chica asó la patata caliente en la cocina .
los voluntarios del consejo municipal aprobaron el presupuesto en el parlamento .
los trabajadores del banco central entrevistaron al oficinista tras la fusión mientras los voluntarios de la compañía de seguros temieron la factura excesiva en la oficina .
la secretaria del club de hípica regó el seto al amanecer aunque el fundador de la reserva natural siguió a un cordero hambriento .
la secretaria del banco central mencionó el salario en plena recesión aunque el fundador del banco central contrató al pez gordo en plena recesión .
el ayudante del partido verde defendió la propuesta injusta cuando los miembros del partido verde aprobaron la rebaja .
la semana pasada el presidente del fondo de pensiones redujo un préstamo en plena recesión .
el portavoz de la escuela de cocina pidió el caldo en la cocina y el panadero pidió el bizcocho .
el fundador del servicio técnico pintó el cajón verde ya que la pintora liberó el aire caliente .
los fundadores del fondo de pensiones financiaron una tienda rentable y la secretaria del banco central llamó al oficinista .
hoy el pastor regó el arbolito en el corral .
los portavoces del comedor social hornearon la patata caliente antes del almuerzo .
ayer la tesorera del banco central despidió a un contable antes de la auditoría .
los ayudantes de la reserva natural hallaron al gato .
el pastor plantó el seto alto al alba .
los fundadores del partido verde rechazaron el presupuesto severo después de la votación .
la granjera sembró un árbol verde .
los trabajadores del club de hípica podaron la planta verde en el campo esta mañana .
el concejal planteó el referéndum y los fundadores del consejo municipal aprobaron la tasa .
los fundadores de la reserva natural cortaron la vid .
el concejal propuso la tregua en el debate esta mañana .
hoy los portavoces del gremio de artesanos midieron el cable en el taller .
el lunes los trabajadores de la cámara alta ignoraron una campaña reciente en el senado .
el portavoz del partido verde aprobó el impuesto después de la votación porque los fundadores del consejo municipal defendieron la tasa controvertida .
el fundador de la escuela de cocina hizo la sopa grande para la cena aunque el ayudante de la escuela de cocina asó la manzana cerca del horno .
los miembros de la cámara alta respaldaron una rebaja injusta en el parlamento .
finalmente la empresa entrevistó al empleado ambicioso tras la fusión .
la cocinera peló la manzana en la cocina .
la pintora dejó el cable rojo en el taller pero el aprendiz liberó el aire sobre el banco .
el fundador del servicio técnico limpió la puerta .
después el fundador del consejo municipal eludió un discurso reciente en el debate .
la cocinera comió el pimiento caliente en la cocina cuando los miembros del comedor social lavaron un pimiento estropeado junto al horno .
el veterinario acarició al cordero cerca del granero .
el presidente de la cámara alta propuso el referéndum injusto mientras la secretaria de la cámara alta denunció un discurso político en el parlamento .
los miembros de la compañía de seguros temieron el préstamo anual después de la fusión ya que el fundador del banco central cerró la tienda durante la recesión .
los miembros del banco central cerraron una tienda moderna durante la recesión y el presidente del banco central adquirió un comercio antes de la auditoría .
los miembros del club de hípica plantaron un seto verde junto al granero y los ayudantes del club de hípica dieron de comer a la yegua en el campo .
ayer los trabajadores de la reserva natural sembraron el árbol verde en la colina .
el empresario temió el préstamo en la reunión hoy .
el panadero horneó una manzana en la cocina cuando el portavoz de la escuela de cocina sirvió el bizcocho fresco en el restaurante .
el carpintero notó el aire húmedo .
la veterinaria siguió a un potro en el campo .
el panadero pasó el bizcocho y el chef pasó un arenque .
los fundadores del partido verde respaldaron un referéndum en el senado .
la abuela peló el pimiento para cenar .
la tesorera del comedor social pidió el caldo antes de comer mientras el panadero pasó la patata antes del almuerzo .
los miembros de la reserva natural alimentaron al perro en el corral y la secretaria de la reserva natural regó el arbolito alto en el campo .
el portavoz del fondo de pensiones temió el préstamo tras la fusión .
los fundadores del servicio técnico pintaron la cajita roja la semana pasada .
después la senadora rechazó una reforma injusta en el parlamento .
los trabajadores del servicio técnico sintieron el aire en el taller .
los fundadores del partido verde rechazaron una reforma antes de las elecciones .
finalmente los ayudantes del club de hípica acariciaron al perro en el campo .
finalmente los fundadores del servicio técnico pegaron una cinta en el banco .
los trabajadores del club de hípica regaron un arbolito en la colina mientras el niño plantó una vid .
la veterinaria sembró una vid seca al amanecer .
los fundadores de la reserva natural acariciaron a un gatito blanco cerca del granero .
la secretaria de la compañía de seguros cerró la fábrica local .
el presidente eludió una campaña antes de los comicios .
el fundador de la compañía de seguros compró la sede durante la recesión mientras el banco cerró la fábrica extranjera .
la tesorera de la compañía de seguros revisó un préstamo durante la recesión al final .
los miembros del gremio de artesanos dejaron la cinta gruesa ya que los fundadores del gremio de artesanos usaron la cinta roja sobre el banco .
esta mañana el chef partió el pimiento cerca del horno .
los miembros del servicio técnico liberaron el aire frío .
el ministro defendió la norma nacional esta mañana .
el presidente defendió un referéndum durante el debate pero el portavoz del consejo municipal trató el escándalo .
el director revisó el préstamo excesivo tras la fusión .
el veterinario regó el arbolito mientras el jornalero regó el arbolito alto al alba .
el lunes los trabajadores de la compañía de seguros redujeron el papeleo .
los trabajadores de la compañía de seguros abrieron la planta rentable pero los portavoces del banco central revisaron el asunto espinoso antes de la auditoría .
el presidente del servicio técnico sintió el aire cuando la pintora pintó la cajita .
los miembros del servicio técnico pintaron la caja cerca de la escalera hoy .
el consejo redujo el tema delicado durante la recesión .
el ayudante del banco central adquirió un comercio en la reunión finalmente .
los portavoces del consejo municipal trataron la burocracia durante el debate .
la tesorera del comedor social peló la manzana grande antes del almuerzo porque la secretaria de la escuela de cocina comió la papa para cenar .
los ayudantes de la escuela de cocina sirvieron el caldo para la cena .
el presidente del banco central compró la fábrica local tras la fusión porque los ayudantes de la compañía de seguros redujeron el sueldo en la oficina .
el presidente del club de hípica regó el seto alto al alba .
la secretaria del club de hípica acarició a la yegua enferma en el campo cuando los voluntarios del club de hípica cortaron el arbolito verde en la colina .
el aprendiz pintó el cajón rojo en el taller mientras el pintor pintó una puerta en el garaje .
el portavoz del fondo de pensiones entrevistó a la abogada después de la fusión .
los voluntarios del consejo municipal defendieron el referéndum injusto antes de las elecciones cuando el fundador del partido verde descartó un acuerdo .
la cocinera peló la papa en la cocina .
la secretaria de la cámara alta denunció la campaña política porque el ayudante de la cámara alta rechazó el acuerdo nacional tras la votación .
el lunes los fundadores del fondo de pensiones revisaron el crédito antes de la auditoría .
la abuela probó un caldo caliente y el cocinero cortó la manzana roja en el restaurante .
la tesorera del club de hípica alimentó al cachorro en el campo .
el portavoz del gremio de artesanos sintió el aire húmedo en la balda de arriba cuando el ayudante del servicio técnico notó el vapor frío en el garaje .
el presidente del consejo municipal evitó la crisis reciente ante el parlamento .
los ayudantes de la escuela de cocina sirvieron la sopa porque el portavoz del comedor social partió el pimiento grande .
los portavoces del consejo municipal eludieron el discurso antes de los comicios cuando el portavoz del consejo municipal debatió la crisis .
los miembros del club de hípica regaron una vid verde en el campo .
el concejal ignoró la campaña en el senado .
la secretaria de la compañía de seguros entrevistó al abogado local durante la reunión esta mañana .
los fundadores de la reserva natural acariciaron al cordero enfermo al amanecer .
el ayudante del gremio de artesanos sintió el vapor al final .
los ayudantes del club de hípica plantaron la parra porque el fundador del club de hípica regó la parra .
el portavoz del partido verde debatió la huelga nacional en el parlamento el lunes .
el niño regó un árbol en la colina cuando el ayudante del club de hípica acarició al gatito enfermo .
la tesorera del comedor social preparó el caldo antes del almuerzo el lunes .
los portavoces de la escuela de cocina asaron una cebolla roja en el restaurante .
ayer el aprendiz liberó el vapor .
el fontanero utilizó un tablón en el taller cuando los ayudantes del gremio de artesanos abrieron el armario rojo en el taller .
el portavoz de la reserva natural encontró a una yegua enferma ayer .
el lunes el presidente de la escuela de cocina pasó el bizcocho para la cena .
el portavoz del partido verde ignoró la distracción durante el debate .
el portavoz de la reserva natural regó la vid verde por fin .
los miembros del club de hípica regaron un seto seco cerca del granero .
el aprendiz cortó la cinta larga y la secretaria del servicio técnico notó el aire .
los fundadores del servicio técnico dejaron una soga roja .
los voluntarios del servicio técnico soltaron el vapor en el banco pero el aprendiz abrió la cajita en el garaje .
el carpintero limpió una cajita roja en el estante superior y el aprendiz usó el cable .
los ayudantes de la reserva natural cortaron una planta alta y el portavoz del club de hípica plantó el seto alto cerca del granero .
los ayudantes del partido verde evitaron un escándalo en el senado ya que los voluntarios de la cámara alta debatieron la huelga .
la oposición descartó el impuesto injusto en el parlamento .
el presidente del club de hípica regó un arbolito verde al amanecer .
hoy los trabajadores de la reserva natural acariciaron a un potro grande en el campo .
el presidente del banco central cerró la planta moderna durante la reunión .
los voluntarios del banco central llamaron a un joven local tras la fusión pero la secretaria del banco central revisó una deuda anual en el despacho .
los miembros del club de hípica regaron la planta verde cerca del granero ya que el granjero plantó un arbolito .
el niño regó un arbolito en el corral mientras el jornalero cortó un manzano verde en el corral .
el pintor dejó el tablón rojo en la balda de arriba cuando el mecánico notó el aire frío .
los miembros de la compañía de seguros cerraron la tienda moderna antes de la auditoría .
al final la granjera encontró al cachorro grande en el corral .
el portavoz de la escuela de cocina asó el pimiento la semana pasada .
los fundadores del fondo de pensiones vendieron la sede antes de la auditoría .
el empresario contrató a un vendedor local en plena recesión mientras el ayudante del banco central revisó una deuda en plena recesión .
los voluntarios del banco central adquirieron una fábrica rentable antes de la auditoría después .
la comisión adoptó una tasa nacional .
los fundadores de la cámara alta defendieron la norma tras la votación .
la comisión denunció una campaña en la cumbre .
el ejecutivo ignoró el tema delicado antes de las elecciones .
la tesorera del club de hípica plantó una vid verde en el campo y el granjero siguió a un perro enfermo .
la pintora liberó el aire caliente en el taller .
la empresa temió el préstamo anual .
el fundador del partido verde apoyó la rebaja nacional aunque el portavoz del partido verde defendió el presupuesto ambicioso después de la votación .
la semana pasada los ayudantes del servicio técnico repararon el armario grande sobre el banco .
el jornalero sembró el seto verde .
los trabajadores del club de hípica plantaron un seto ya que los miembros de la reserva natural regaron el arbolito cerca del granero .
la secretaria del partido verde debatió la campaña nacional en el parlamento mientras la senadora debatió la campaña antes de las elecciones .
los fundadores de la escuela de cocina sirvieron un caldo caliente antes de comer .
el portavoz del comedor social cortó una manzana en la cocina .
los fundadores del comedor social lavaron la manzana roja en la cocina .
el carpintero reparó la cajita rota en el garaje y los voluntarios del gremio de artesanos pintaron la puerta .
el granjero cortó una vid alta junto al granero porque la granjera regó el arbolito seco junto al río .
la tesorera del club de hípica cortó un arbolito verde en la colina finalmente .
los miembros del banco central mencionaron el papeleo antes de la auditoría ya que los miembros del banco central despidieron al sinvergüenza antes de la auditoría .
el presidente de la reserva natural halló al gatito enfermo cuando los trabajadores de la reserva natural podaron el árbol seco .
los ayudantes del banco central llamaron a un oficinista extranjero en plena recesión aunque los ayudantes del fondo de pensiones financiaron una tienda moderna durante la reunión .
el director temió el préstamo anual en la oficina cuando el consejo entrevistó al sinvergüenza .
los miembros del club de hípica podaron un arbolito alto en la colina cuando el niño siguió a la oveja cerca del río .
hoy el portavoz del banco central contrató al joven ambicioso .
la tesorera del gremio de artesanos reparó el cajón superior roto en el banco y el portavoz del gremio de artesanos utilizó la cuerda roja en el banco .
el portavoz del fondo de pensiones temió la cuenta final en la reunión mientras los voluntarios del fondo de pensiones financiaron la sede local .
al final los fundadores de la compañía de seguros compraron una fábrica extranjera .
los trabajadores de la reserva natural podaron la planta junto al granero .
el portavoz del comedor social pidió la sopa cerca del horno mientras que el camarero pidió un arenque frío en el restaurante .
el mecánico abrió una cajita cuando el aprendiz cortó un tablón grueso junto a la escalera .
la secretaria del fondo de pensiones mencionó un crédito cuando el presidente del fondo de pensiones revisó el asunto espinoso .
finalmente los miembros del fondo de pensiones comprobaron el papeleo .
el presidente respaldó un referéndum antes de los comicios por fin .
los trabajadores del gremio de artesanos sintieron el aire frío en el estante superior .
finalmente la granjera plantó la parra en la colina .
hoy los trabajadores del comedor social pasaron el caldo en el restaurante .
los miembros del club de hípica acariciaron al gato hambriento .
el presidente del servicio técnico soltó el vapor húmedo cerca de la escalera ya que la tesorera del servicio técnico soltó el vapor húmedo .
el presidente de la escuela de cocina preparó el caldo junto al horno el lunes .
ayer los portavoces del consejo municipal debatieron una huelga política en el senado .
la tesorera del fondo de pensiones cerró la sucursal local antes de la auditoría .
el fundador del servicio técnico pegó la cinta negra cerca de la escalera ya que el pintor notó el aire .
el portavoz del banco central mencionó el préstamo .
el presidente del servicio técnico pintó la cajita verde en el estante superior cuando los fundadores del servicio técnico cortaron la soga gruesa junto a la escalera .
el senador aprobó la tregua antes de los comicios .
el portavoz del club de hípica sembró la vid seca en el corral cuando los ayudantes de la reserva natural sembraron la vid verde .
los miembros de la escuela de cocina se comieron el pimiento caliente cerca del horno y el fundador del comedor social preparó el queso cerca del horno .
la semana pasada el niño cortó el arbolito seco cerca del río .
la tesorera de la reserva natural dio de comer a un cachorro hambriento junto al granero mientras los voluntarios del club de hípica acariciaron al potro hambriento .
el portavoz de la escuela de cocina partió el pimiento rojo antes del almuerzo mientras que los ayudantes del comedor social pidieron el bizcocho grande antes del almuerzo .
los portavoces del consejo municipal defendieron el presupuesto polémico .
la tesorera de la reserva natural regó la parra verde mientras que los miembros del club de hípica alimentaron a la yegua cerca del río .
la tesorera de la cámara alta descartó la reforma polémica en el senado .
la tesorera del servicio técnico dejó un cable rojo en el garaje pero el aprendiz abrió la cajita verde en la balda de arriba .
el aprendiz cortó el cable junto a la escalera .
la junta cerró una sede rentable en plena recesión .
el ayudante del club de hípica alimentó a un perro enfermo aunque los ayudantes del club de hípica acariciaron a un gatito junto al granero .
los miembros del gremio de artesanos pintaron la puerta grande en el estante superior porque el carpintero cortó el cable en el garaje .
el veterinario encontró al potro blanco en el corral .
la secretaria de la reserva natural acarició a un cachorro negro en la colina .
el director compró una planta tras la fusión hoy .
los fundadores del comedor social partieron la patata cerca del horno mientras los miembros de la escuela de cocina asaron la papa .
el agricultor siguió a la yegua negra al alba ya que los miembros de la reserva natural regaron una planta seca en el corral .
el ayudante del servicio técnico notó el aire en el estante superior .
el agricultor plantó la vid al alba .
los trabajadores de la escuela de cocina pelaron un pimiento para la cena .
la senadora criticó la distracción durante el debate el lunes .
los fundadores de la reserva natural siguieron al potro porque el chico cortó la planta verde cerca del río .
el fundador del consejo municipal propuso la propuesta ambiciosa pero el gabinete criticó un discurso .
los fundadores del club de hípica sembraron el arbolito seco .
la abuela asó el pimiento estropeado ya que el fundador del comedor social peló la patata cruda .
los portavoces del servicio técnico midieron una cinta larga en el banco .
los voluntarios de la compañía de seguros contrataron a un contable .
el ayudante de la escuela de cocina peló una patata cruda antes de comer cuando los trabajadores de la escuela de cocina pidieron el arenque frío .
la tesorera del club de hípica cortó un árbol verde .
los portavoces del banco central temieron el papeleo en el despacho .
el fundador de la escuela de cocina se comió la manzana .
el aprendiz notó el aire frío en el estante superior el lunes .
el aprendiz soltó el vapor en el banco .
los trabajadores del banco central comprobaron la factura excesiva tras la fusión .
los ayudantes de la escuela de cocina hornearon la patata caliente junto al horno esta mañana .
el ayudante de la escuela de cocina lavó la patata grande porque el chef horneó un pimiento caliente antes de comer .
la tesorera de la reserva natural sembró la vid seca cuando los ayudantes del club de hípica regaron un arbolito junto al río .
los voluntarios del comedor social pidieron el queso y los miembros del comedor social lavaron la patata grande antes del almuerzo .
los miembros de la compañía de seguros vendieron una fábrica rentable .
los ayudantes de la escuela de cocina comieron una patata grande .
la tesorera del servicio técnico midió un tablón grueso en el taller .
el fundador de la cámara alta aprobó la tregua injusta en el senado y el sindicato debatió la huelga reciente antes de las elecciones .
los miembros del servicio técnico abrieron el cajón superior grande .
ayer el portavoz del club de hípica regó el arbolito cerca del río .
la niña sirvió una tarta .
el lunes los portavoces del comedor social comieron el pimiento cerca del horno .
el portavoz de la reserva natural halló a un caballo en el corral .
los voluntarios de la compañía de seguros rebajaron un sueldo anual pero el fundador del banco central redujo un crédito antes de la auditoría .
los fundadores de la compañía de seguros entrevistaron al mandamás antes de la auditoría mientras que el fundador del fondo de pensiones cerró la sede después de la fusión .
los voluntarios de la cámara alta adoptaron el tratado .
el niño alimentó al perro hambriento en el corral .
más tarde el presidente del consejo municipal ignoró la crisis reciente durante el debate .
la secretaria de la reserva natural alimentó a la yegua grande .
los trabajadores de la cámara alta discutieron la huelga nacional después de la votación pero el concejal discutió una campaña política en el debate .
el cocinero sirvió la patata sabrosa en el restaurante .
el portavoz de la reserva natural acarició al cachorro enfermo en la colina porque la granjera regó un arbolito verde junto al río .
el jornalero cortó el árbol al amanecer y el pastor plantó el manzano .
los voluntarios del fondo de pensiones financiaron una tienda moderna .
la secretaria del comedor social horneó una cebolla grande cerca del horno la semana pasada .
el jornalero dio de comer al perro en el campo .
la tesorera del consejo municipal apoyó la ley polémica durante el debate .
el presidente del gremio de artesanos soltó el aire .
el presidente del fondo de pensiones rebajó el sueldo en el despacho ayer .
los ayudantes del comedor social pasaron el arenque caliente .
los voluntarios de la reserva natural encontraron a un potro enfermo al amanecer la semana pasada .
los fundadores del partido verde debatieron la palabrería antes de las elecciones .
los portavoces de la compañía de seguros compraron la tienda durante la recesión .
los miembros de la escuela de cocina pelaron un pimiento estropeado en el restaurante luego .
el niño siguió al caballo en la colina cuando la tesorera del club de hípica regó el árbol verde .
el mecánico abrió el armario y la secretaria del gremio de artesanos abrió el armario verde en el taller .
los ayudantes de la compañía de seguros adquirieron la tienda extranjera .
la tesorera del consejo municipal adoptó la ley ambiciosa aunque el concejal criticó la palabrería tras la votación .
la niña pidió el caldo fresco junto al horno aunque la secretaria del comedor social cortó el pimiento antes del almuerzo .
el portavoz del club de hípica plantó un arbolito cerca del río por fin .
la alcaldesa aprobó el acuerdo ambicioso en el senado mientras que el presidente evitó la huelga en la cumbre .
el mecánico pegó un cable grueso pero el aprendiz limpió el cajón superior en el banco .
los trabajadores del partido verde apoyaron una tasa nacional .
el portavoz del fondo de pensiones financió la tienda en plena recesión ya que los trabajadores del banco central abrieron el almacén .
la semana pasada el fundador del partido verde respaldó un referéndum en el senado .
el jornalero regó una parra y la secretaria del club de hípica plantó un arbolito en la colina .
el ayudante de la escuela de cocina preparó el queso fresco en la cocina esta mañana .
los fundadores del banco central mencionaron un crédito excesivo en la reunión .
el presidente del servicio técnico liberó el aire en el garaje pero los portavoces del servicio técnico limpiaron una cajita roja en la cochera .
el fundador de la reserva natural cortó una parra alta junto al río cuando el agricultor encontró a una yegua cerca del río .
después los trabajadores del servicio técnico notaron el vapor en el taller .
el portavoz del servicio técnico limpió la cajita rota cuando los portavoces del gremio de artesanos pintaron una cajita rota sobre el banco .
la tesorera del gremio de artesanos notó el aire caliente .
los miembros del servicio técnico pintaron un cofre rojo en el taller .
los fundadores de la escuela de cocina pasaron el arenque fresco cerca del horno .
los miembros de la reserva natural regaron el árbol hoy .
los fundadores del banco central financiaron la tienda moderna después de la fusión pero el portavoz del fondo de pensiones financió un comercio rentable en plena recesión .
el fundador del partido verde aprobó una reforma en la cumbre pero el portavoz de la cámara alta evitó un discurso en el debate .
después la secretaria de la escuela de cocina pidió el queso fresco para cenar .
los portavoces de la reserva natural plantaron una vid verde en el campo mientras el ayudante del club de hípica regó la planta .
el jornalero siguió al cordero hambriento al amanecer .
el ayudante del fondo de pensiones abrió una planta porque el fundador del banco central rebajó la burocracia .
los trabajadores del banco central contrataron al mandamás en plena recesión .
los ayudantes del comedor social pidieron un arenque caliente para cenar .
el fundador de la escuela de cocina peló una papa roja .
la tesorera de la cámara alta defendió el referéndum ambicioso .
el portavoz del servicio técnico pintó la cajita pero los fundadores del gremio de artesanos midieron el tablero rojo en el garaje .
el presidente del servicio técnico arregló un cajón superior en el taller .
el fundador del fondo de pensiones cerró la sede moderna en la oficina .
el director temió el sueldo antes de la auditoría .
el portavoz del banco central llamó al oficinista local durante la recesión .
la semana pasada los trabajadores del fondo de pensiones cerraron la fábrica local antes de la auditoría .
por fin la tesorera del fondo de pensiones entrevistó al pez gordo .
la secretaria del gremio de artesanos pintó la cajita en el taller pero los fundadores del gremio de artesanos midieron la cinta roja .
el jornalero siguió a un gatito enfermo en el corral y el veterinario plantó un manzano verde .
el fundador del comedor social cortó la cebolla roja cuando los trabajadores del comedor social asaron una patata cruda en el restaurante .
el cocinero lavó la manzana pero el fundador del comedor social pasó un queso fresco para la cena .
después los miembros del gremio de artesanos cortaron la cinta en el taller .
el fundador del club de hípica regó el arbolito en el campo aunque los portavoces de la reserva natural acariciaron al caballo al amanecer .
esta mañana el fundador del gremio de artesanos pintó un cofre en el garaje .
los voluntarios del servicio técnico sintieron el aire frío en la balda de arriba pero el ayudante del servicio técnico arregló el cajón superior grande en el taller .
el ayudante del partido verde discutió la huelga nacional antes de las elecciones y el gabinete aprobó el referéndum tras la votación .
la semana pasada el fundador de la reserva natural acarició al cachorro al alba .
el cocinero pidió el arenque grande antes de comer pero los portavoces de la escuela de cocina lavaron la patata .
los portavoces del gremio de artesanos soltaron el vapor húmedo junto a la escalera .
el cocinero pidió la sopa cerca del horno más tarde .
el fundador del fondo de pensiones cerró la fábrica local después de la fusión .
el ayudante del partido verde debatió el asunto espinoso pero el concejal eludió la huelga política en la cumbre .
el fundador de la reserva natural regó el seto seco cuando el fundador de la reserva natural acarició a la oveja .
el portavoz del servicio técnico dejó la cuerda larga .
el fundador del servicio técnico pintó la puerta en el garaje ya que el fundador del gremio de artesanos notó el aire frío junto a la escalera .
la secretaria de la cámara alta defendió el presupuesto nacional tras la votación aunque la tesorera del partido verde eludió la huelga ante el parlamento .
los miembros del consejo municipal defendieron la rebaja nacional cuando la tesorera del partido verde ignoró la crisis reciente .
los portavoces del gremio de artesanos liberaron el aire frío y el presidente del gremio de artesanos notó el aire frío junto a la escalera .
los trabajadores del club de hípica sembraron una vid al amanecer cuando el fundador del club de hípica regó el árbol alto cerca del granero .
los miembros de la reserva natural siguieron a la yegua blanca en el corral cuando el portavoz de la reserva natural regó el arbolito alto en el corral .
el concejal denunció el tema delicado pero el ayudante del consejo municipal eludió el escándalo reciente .
el chef pidió la tarta grande para la cena porque los portavoces del comedor social sirvieron un caldo antes de comer .
los miembros del servicio técnico pintaron el cajón verde cerca de la escalera cuando los trabajadores del servicio técnico sintieron el vapor en el banco .
los voluntarios de la compañía de seguros contrataron al vendedor ambicioso .
el niño sembró el arbolito en el corral porque el niño plantó el manzano alto en el campo .
los ayudantes de la reserva natural regaron la parra en el campo cuando el fundador del club de hípica dio de comer a un perro hambriento en la colina .
el pastor dio de comer a una yegua junto al río mientras que los trabajadores de la reserva natural regaron una planta seca .
el director abrió un almacén rentable pero los portavoces del banco central contrataron al vendedor .
finalmente los trabajadores del partido verde plantearon la rebaja en el senado .
los miembros del club de hípica acariciaron al gatito enfermo .
el portavoz del banco central despidió al abogado .
los miembros del club de hípica regaron el árbol seco en la colina cuando el niño acarició a una yegua junto al río .
los ayudantes del servicio técnico arreglaron el cajón superior en la balda de arriba .
el chef se comió una cebolla podrida cerca del horno .
el ayudante del comedor social horneó una cebolla cruda en la cocina mientras el ayudante de la escuela de cocina probó el caldo frío en el restaurante .
ayer los miembros del fondo de pensiones rebajaron una factura final .
los portavoces de la reserva natural regaron el manzano seco .
el inversor vendió la planta ya que la junta redujo el tema delicado durante la reunión .
el aprendiz abrió el cajón superior .
el portavoz del gremio de artesanos liberó el aire frío en el banco ayer .
el fundador del servicio técnico liberó el vapor frío en el banco .
los voluntarios de la compañía de seguros temieron el tema delicado en plena recesión aunque el banco temió un precio antes de la auditoría .
la ministra eludió la pista falsa en la cumbre mientras que el fundador de la cámara alta respaldó la tregua nacional en la cumbre .
los voluntarios del servicio técnico limpiaron el armario grande porque el fundador del gremio de artesanos liberó el aire húmedo en el garaje .
los fundadores del club de hípica regaron la vid cerca del granero mientras los fundadores del club de hípica podaron la vid seca en la colina .
el pintor pegó el tablón rojo porque el carpintero soltó el vapor en el estante superior .
el niño plantó el arbolito verde junto al granero cuando el presidente del club de hípica regó el arbolito alto en la colina .
los ayudantes del gremio de artesanos cortaron la cinta roja en el estante superior el lunes .
el jornalero siguió a la yegua enferma .
el fundador del consejo municipal aprobó el presupuesto injusto porque los miembros del consejo municipal criticaron la burocracia .
la chica pidió un queso junto al horno mientras que los voluntarios de la escuela de cocina hicieron la papa fresca antes de comer .
los voluntarios de la escuela de cocina pidieron la papa caliente antes del almuerzo .
los voluntarios del club de hípica siguieron al gato hambriento al amanecer porque el portavoz de la reserva natural regó el árbol verde en el campo .
la tesorera del club de hípica sembró el arbolito verde junto al río .
el mecánico cortó una cinta roja en la cochera después .
el niño acarició al cachorro cerca del granero ya que los trabajadores del club de hípica sembraron un arbolito alto .
los portavoces de la escuela de cocina probaron el queso rico en el restaurante .
los fundadores de la escuela de cocina lavaron la patata antes de comer .
la secretaria del comedor social lavó la manzana cerca del horno .
el portavoz de la cámara alta discutió el discurso reciente .
el fundador del fondo de pensiones entrevistó al abogado local en la oficina .
el sindicato apoyó el recorte polémico después de la votación mientras el fundador del consejo municipal criticó el discurso .
el niño regó el árbol al alba mientras el presidente de la reserva natural regó el manzano seco .
los voluntarios del club de hípica hallaron a un cachorro grande .
la secretaria del club de hípica encontró a un gatito grande cerca del granero cuando los trabajadores del club de hípica encontraron al gatito junto al río .
los portavoces del comedor social probaron el caldo sabroso antes de comer cuando los miembros del comedor social se comieron la patata cruda .
el presidente del club de hípica acarició a un perro negro al amanecer aunque los voluntarios del club de hípica alimentaron a la yegua .
los voluntarios del banco central llamaron al abogado local .
el presidente debatió una huelga en la cumbre .
el aprendiz soltó el vapor hoy .
el presidente del servicio técnico abrió la cajita rota cerca de la escalera cuando el pintor abrió un cajón en la cochera .
los portavoces del comedor social sirvieron un arenque en el restaurante mientras la tesorera de la escuela de cocina cortó la papa roja .
el inversor revisó el sueldo final ayer .
los voluntarios de la cámara alta defendieron una norma antes de las elecciones .
los ayudantes del partido verde criticaron la huelga porque los portavoces del consejo municipal propusieron la ley injusta .
los miembros de la escuela de cocina se comieron la patata roja .
los voluntarios del comedor social comieron la cebolla roja cerca del horno .
los miembros del consejo municipal rechazaron el impuesto .
los ayudantes del club de hípica acariciaron al cordero enfermo .
los fundadores de la escuela de cocina sirvieron la tarta grande para cenar pero la secretaria de la escuela de cocina peló la manzana .
los portavoces del comedor social lavaron un pimiento .
los fundadores del consejo municipal aprobaron una tregua ambiciosa antes de las elecciones pero el concejal eludió la distracción en el senado .
la directora llamó a un empleado y el consejo entrevistó a un oficinista ambicioso tras la fusión .
los trabajadores de la compañía de seguros contrataron a una abogada tras la fusión .
el aprendiz utilizó la cinta roja mientras la secretaria del servicio técnico cortó el cable rojo .
los ayudantes del club de hípica regaron el árbol verde en la colina pero los miembros de la reserva natural cortaron el arbolito verde .
ayer la cocinera comió la patata cruda junto al horno .
el fundador del comedor social sirvió el caldo caliente en la cocina mientras los fundadores del comedor social sirvieron el queso frío en la cocina .
hoy el chef probó el caldo grande para cenar .
la empresa redujo la factura excesiva durante la reunión mientras los trabajadores de la compañía de seguros compraron el almacén .
los ayudantes del gremio de artesanos cortaron la cinta junto a la escalera .
el director llamó a un contable extranjero cuando el presidente del fondo de pensiones despidió al empleado local .
la ministra apoyó el acuerdo tras la votación .
el empresario llamó al mandamás durante la reunión pero el banco llamó a la abogada ambiciosa .
los voluntarios del gremio de artesanos sintieron el vapor en el estante superior mientras que el carpintero abrió una cajita en el taller .
el portavoz de la cámara alta debatió un paro reciente en la cumbre el lunes .
el sindicato descartó una reforma tras la votación .
el chef partió la cebolla caliente .
la cocinera probó el bizcocho junto al horno mientras que el fundador de la escuela de cocina partió un pimiento en la cocina .
el fundador del comedor social cortó la manzana en el restaurante ya que el presidente de la escuela de cocina asó una manzana en la cocina .
el director llamó al joven extranjero en plena recesión .
los portavoces del consejo municipal respaldaron un recorte en el parlamento cuando la alcaldesa criticó una campaña reciente antes de las elecciones .
más tarde los fundadores de la cámara alta propusieron la rebaja en la cumbre .
la niña horneó la patata estropeada y los trabajadores del comedor social lavaron el pimiento .
el fundador del servicio técnico reparó la cajita en el taller pero el aprendiz liberó el vapor caliente en el banco .
el portavoz del comedor social pasó el caldo .
el presidente defendió una tregua nacional en el senado .
la tesorera del banco central redujo una deuda final en plena recesión ya que el fundador del fondo de pensiones mencionó el precio anual tras la fusión .
los trabajadores del banco central vendieron la planta moderna durante la recesión pero los fundadores del fondo de pensiones entrevistaron al mandamás antes de la auditoría .
la oposición aprobó la reforma en el parlamento y el concejal discutió la crisis en la cumbre .
los fundadores del club de hípica plantaron el manzano en la colina pero los trabajadores del club de hípica podaron el arbolito seco en la colina .
los ayudantes del servicio técnico dejaron el tablón porque el carpintero liberó el vapor caliente en la balda de arriba .
los voluntarios del gremio de artesanos soltaron el vapor húmedo en el banco mientras que los ayudantes del servicio técnico repararon un armario sobre el banco .
el cocinero pasó el caldo en la cocina .
el carpintero usó el tablero junto a la escalera esta mañana .
la alcaldesa apoyó la rebaja polémica en el parlamento .
los portavoces del fondo de pensiones comprobaron la deuda excesiva antes de la auditoría .
el ayudante de la escuela de cocina sirvió la sopa caliente cerca del horno .
ayer el fundador de la escuela de cocina pidió el queso rico cerca del horno .
la semana pasada los portavoces del comedor social probaron el arenque para la cena .
los trabajadores de la reserva natural siguieron al cordero en el campo .
esta mañana los portavoces del consejo municipal rechazaron un recorte .
el lunes la tesorera del fondo de pensiones despidió al sinvergüenza tras la fusión .
el ayudante del banco central temió un precio final en plena recesión y los portavoces del banco central temieron el asunto espinoso en la oficina .
la tesorera del servicio técnico utilizó la tabla gruesa en el estante superior ya que la pintora pegó el cable negro .
el ayudante del servicio técnico pintó una cajita en el banco aunque el pintor liberó el vapor frío en el taller .
los portavoces del consejo municipal defendieron la tasa ante el parlamento .
el chef comió una manzana cruda antes de comer .
el ayudante del consejo municipal propuso la tasa y los ayudantes de la cámara alta evitaron una crisis reciente .
los trabajadores de la escuela de cocina probaron el queso grande el lunes .
la veterinaria siguió al cachorro .
los fundadores del servicio técnico soltaron el vapor .
la empresa entrevistó al sinvergüenza durante la recesión aunque los fundadores de la compañía de seguros financiaron la sede .
los ayudantes del club de hípica podaron un arbolito seco junto al granero porque el fundador del club de hípica cortó la vid seca en el corral .
el gabinete debatió una huelga reciente antes de los comicios pero los portavoces del consejo municipal defendieron un tratado polémico en el debate .
el portavoz del banco central entrevistó al joven extranjero ya que los ayudantes del fondo de pensiones entrevistaron a un vendedor antes de la auditoría .
los miembros del banco central compraron la sucursal extranjera durante la recesión mientras que el ayudante de la compañía de seguros revisó una cuenta durante la recesión .
la junta contrató al joven extranjero en la reunión .
ayer los miembros de la escuela de cocina pidieron el queso caliente para la cena .
el fundador de la reserva natural dio de comer al cachorro .
la veterinaria podó el manzano verde en el corral aunque la tesorera de la reserva natural cortó un arbolito alto en el campo .
el portavoz de la compañía de seguros compró la sucursal local antes de la auditoría .
el chico regó una vid seca junto al río porque el fundador del club de hípica regó la vid alta en el campo .
la secretaria de la reserva natural alimentó al gato hambriento en la colina aunque los ayudantes del club de hípica plantaron el manzano seco en la colina .
la tesorera del club de hípica encontró a un cachorro hambriento en el campo cuando los miembros del club de hípica acariciaron a la yegua enferma en el campo .
la secretaria de la cámara alta eludió la crisis en la cumbre .
ayer el portavoz de la compañía de seguros despidió al contable extranjero .
finalmente los miembros del partido verde apoyaron una reforma nacional en la cumbre .
el ayudante del consejo municipal discutió la huelga política esta mañana .
los trabajadores de la escuela de cocina lavaron una cebolla cruda para la cena aunque el ayudante de la escuela de cocina comió el pimiento caliente en el restaurante .
ayer el aprendiz dejó un tablón negro junto a la escalera .
la chica horneó la cebolla cruda en la cocina .
el fundador de la escuela de cocina hizo un bizcocho para la cena el lunes .
los voluntarios de la escuela de cocina pelaron el pimiento antes del almuerzo .
los ayudantes del banco central comprobaron el préstamo excesivo después de la fusión y la secretaria del fondo de pensiones temió el préstamo en el despacho .
la directora vendió el comercio extranjero en el despacho cuando los trabajadores de la compañía de seguros cerraron la fábrica local en la reunión .
la secretaria de la reserva natural alimentó a un perro en la colina porque los portavoces de la reserva natural plantaron un arbolito en el campo .
los miembros del comedor social asaron el pimiento rojo porque el presidente de la escuela de cocina lavó una cebolla caliente para la cena .
ayer los ayudantes de la compañía de seguros comprobaron el crédito final .
el concejal denunció un paro político ante el parlamento .
el presidente de la reserva natural alimentó a la yegua grande en el campo .
los portavoces del comedor social sirvieron el caldo en el restaurante aunque el chef asó la cebolla antes de comer .
los portavoces del club de hípica alimentaron a un cordero hambriento y los ayudantes de la reserva natural alimentaron al perro enfermo junto al granero .
los voluntarios del gremio de artesanos pintaron un armario rojo porque la pintora liberó el vapor frío .
los voluntarios del servicio técnico arreglaron la cajita roja en el estante superior y el portavoz del gremio de artesanos soltó el aire en el banco .
el portavoz de la compañía de seguros contrató a un contable local mientras los portavoces de la compañía de seguros adquirieron la sucursal en la oficina .
los ayudantes del comedor social sirvieron un bizcocho frío mientras que los trabajadores del comedor social lavaron el pimiento podrido en el restaurante .
el fundador del gremio de artesanos pintó el cajón superior verde .
los portavoces del club de hípica hallaron a un potro hambriento en el corral y la tesorera del club de hípica regó una planta .
esta mañana el mecánico pegó un cable .
el jornalero siguió al gatito grande en el corral .
los fundadores del gremio de artesanos usaron una cinta larga cerca de la escalera .
la secretaria de la escuela de cocina lavó la papa grande cerca del horno .
la semana pasada los portavoces del consejo municipal debatieron la campaña en el senado .
el panadero asó una manzana roja cerca del horno .
los portavoces del consejo municipal debatieron la crisis en el senado hoy .
el lunes los voluntarios del partido verde evitaron la distracción .
la semana pasada el fontanero abrió el cajón en la balda de arriba .
el fundador de la compañía de seguros adquirió la fábrica local aunque el gerente adquirió la sede extranjera .
la empresa financió la tienda local después de la fusión cuando la secretaria del banco central mencionó la cuenta final tras la fusión .
la semana pasada el carpintero liberó el vapor .
el mecánico liberó el aire pero la tesorera del gremio de artesanos liberó el aire caliente .
los ayudantes del gremio de artesanos sintieron el vapor .
el ayudante del partido verde apoyó la tregua nacional porque los portavoces de la cámara alta criticaron la huelga ante el parlamento .
el chef asó el pimiento cerca del horno mientras la tesorera del comedor social pasó un arenque rico en la cocina .
esta mañana el ayudante del servicio técnico abrió la puerta grande en el garaje .
la senadora discutió una crisis política .
el director mencionó el sueldo excesivo en la reunión ya que el presidente del fondo de pensiones cerró una sucursal en el despacho .
los miembros de la escuela de cocina comieron un pimiento crudo para cenar .
esta mañana el gerente comprobó un salario anual .
los voluntarios del fondo de pensiones adquirieron el almacén local pero el consejo vendió la fábrica durante la reunión .
los voluntarios de la escuela de cocina pidieron un queso hoy .
el gerente inauguró la fábrica extranjera en plena recesión .
la secretaria del club de hípica siguió a una yegua grande en el corral y el ayudante de la reserva natural alimentó a una yegua grande .
los portavoces de la cámara alta defendieron el presupuesto ambicioso .
los trabajadores de la reserva natural sembraron el seto alto junto al río esta mañana .
el camarero peló una manzana cruda cerca del horno porque el portavoz de la escuela de cocina peló el pimiento en la cocina .
los trabajadores del consejo municipal aprobaron un impuesto pero el gobierno ignoró un escándalo nacional tras la votación .
los voluntarios del servicio técnico cortaron el tablero rojo en el estante superior .
los miembros de la cámara alta adoptaron un referéndum porque el presidente criticó una huelga reciente después de la votación .
el ayudante del club de hípica siguió a un cordero .
el mecánico soltó el vapor caliente en el estante superior porque los fundadores del gremio de artesanos sintieron el vapor caliente en el taller .
el pastor cortó el árbol alto .
los fundadores de la reserva natural alimentaron a la yegua .
el fontanero limpió la puerta en el taller .
los ayudantes del partido verde apoyaron una tregua nacional tras la votación y la senadora apoyó la rebaja controvertida en el senado .
los trabajadores de la cámara alta debatieron la campaña nacional cuando el sindicato rechazó una tregua injusta durante el debate .
los portavoces del partido verde ignoraron una huelga política cuando el concejal descartó la rebaja estricta antes de los comicios .
el ayudante del fondo de pensiones revisó el precio en la reunión ayer .
los trabajadores del consejo municipal ignoraron la crisis nacional ante el parlamento el lunes .
el ministro apoyó el referéndum ambicioso en la cumbre pero los ayudantes de la cámara alta debatieron una huelga política en el debate .
el aprendiz sintió el vapor mientras que el fundador del servicio técnico limpió el cofre en el taller .
la niña sirvió el caldo en la cocina .
los portavoces del fondo de pensiones abrieron la sucursal local en el despacho .
el empresario entrevistó al empleado durante la recesión mientras que los fundadores del fondo de pensiones abrieron la sede en la reunión .
la tesorera del banco central despidió al contable local pero el presidente del banco central mencionó la burocracia .
los portavoces de la reserva natural acariciaron a un gato en el campo ya que el presidente del club de hípica plantó una planta seca en el corral .
ayer los miembros de la compañía de seguros revisaron el sueldo antes de la auditoría .
el presidente del servicio técnico dejó el cable en la cochera y los miembros del servicio técnico soltaron el aire caliente en el banco .
la tesorera del gremio de artesanos liberó el aire húmedo .
el empresario abrió la tienda .
hoy el fundador del club de hípica cortó la planta verde cerca del río .
la secretaria del club de hípica plantó el manzano verde en el corral pero los trabajadores del club de hípica encontraron a una yegua enferma en el campo .
los fundadores del consejo municipal evitaron la crisis reciente en el senado y los voluntarios del consejo municipal aprobaron la tregua antes de los comicios .
la tesorera del gremio de artesanos liberó el aire húmedo ayer .
los miembros de la reserva natural alimentaron al potro enfermo .
la tesorera del club de hípica sembró el manzano en el campo y la secretaria del club de hípica siguió a la yegua grande en el corral .
los fundadores de la escuela de cocina sirvieron un caldo en la cocina .
los miembros de la escuela de cocina pidieron un queso junto al horno .
el presidente del club de hípica regó una vid verde en el campo porque los trabajadores del club de hípica sembraron el arbolito seco en la colina .
el ayudante del club de hípica plantó el árbol alto en la colina .
los fundadores del partido verde descartaron la ley antes de los comicios .
el fundador del comedor social pidió el queso sabroso antes del almuerzo .
el presidente de la escuela de cocina pidió el queso cerca del horno mientras la tesorera del comedor social cortó una manzana roja para cenar .
los ayudantes del fondo de pensiones mencionaron un préstamo excesivo durante la reunión .
el fundador de la escuela de cocina lavó el pimiento rojo en la cocina y la niña peló el pimiento antes del almuerzo .
la tesorera del fondo de pensiones mencionó la cuenta excesiva tras la fusión el lunes .
ayer el ayudante del partido verde trató la huelga reciente en el debate .
la tesorera del gremio de artesanos soltó el aire y el fontanero arregló la cajita en el banco .
ayer el pastor regó un árbol en el corral .
los voluntarios de la escuela de cocina probaron un arenque en la cocina y el presidente de la escuela de cocina horneó la cebolla grande .
los ayudantes del comedor social pelaron la patata roja para la cena .
la secretaria de la cámara alta aprobó una tregua nacional en el parlamento la semana pasada .
los miembros del club de hípica alimentaron al perro enfermo en el campo mientras que los fundadores del club de hípica regaron el seto en el corral .
los fundadores de la cámara alta discutieron un escándalo reciente .
el niño siguió a la yegua hambrienta al alba .
el mecánico sintió el vapor húmedo en el garaje mientras que el aprendiz midió el tablón .
la secretaria de la cámara alta denunció una huelga en la cumbre el lunes .
los fundadores del club de hípica plantaron la planta verde esta mañana .
por fin los miembros del consejo municipal defendieron la rebaja en el senado .
los fundadores del banco central rebajaron un sueldo en la reunión .
los ayudantes de la reserva natural cortaron la vid verde al alba .
los trabajadores del comedor social pelaron una papa antes de comer ya que el camarero lavó la manzana podrida para la cena .
el presidente del servicio técnico soltó el vapor caliente junto a la escalera .
la secretaria de la compañía de seguros llamó al oficinista en la reunión ayer .
la niña probó el arenque caliente cerca del horno .
los trabajadores del comedor social prepararon el queso .
el presidente planteó el acuerdo controvertido durante el debate aunque el senador ignoró la campaña .
los ayudantes del gremio de artesanos pintaron el cajón superior y el mecánico pintó un cajón superior .
el veterinario podó el árbol el lunes .
ayer los ayudantes de la cámara alta criticaron la huelga .
la secretaria del comedor social partió la cebolla grande .
los ayudantes de la escuela de cocina pasaron un bizcocho antes de comer .
los miembros de la escuela de cocina sirvieron un arenque .
la tesorera del banco central compró la sede extranjera cuando el empresario compró la fábrica moderna .
el cocinero peló la cebolla podrida para cenar .
el fundador del gremio de artesanos reparó un cajón roto en el garaje pero los ayudantes del servicio técnico midieron un cable rojo junto a la escalera .
por fin los portavoces de la escuela de cocina partieron la papa roja junto al horno .
los trabajadores del consejo municipal aprobaron una rebaja polémica en la cumbre esta mañana .
el portavoz de la reserva natural acarició a un potro blanco en la colina y los voluntarios de la reserva natural sembraron la planta en el corral .
el fontanero pegó el tablón en la balda de arriba .
el niño regó el manzano verde en la colina .
más tarde la pintora sintió el aire frío .
el mecánico arregló el cajón superior al final .
más tarde los ayudantes del club de hípica siguieron al cordero enfermo .
la tesorera del servicio técnico soltó el vapor húmedo sobre el banco hoy .
la tesorera de la cámara alta apoyó una rebaja .
los fundadores del banco central entrevistaron a un joven extranjero tras la fusión cuando los portavoces del banco central cerraron la sede rentable tras la fusión .
el chef cortó la manzana grande pero la tesorera del comedor social hizo un arenque junto al horno .
el lunes el presidente del comedor social se comió la manzana cerca del horno .
los miembros del club de hípica sembraron el seto alto esta mañana .
esta mañana los voluntarios del servicio técnico notaron el aire frío .
el niño acarició al gato grande en el corral .
el ayudante de la reserva natural siguió al cachorro negro cerca del río .
los voluntarios del club de hípica podaron la planta seca en el campo mientras los voluntarios del club de hípica podaron la parra alta .
el veterinario siguió a un gatito blanco .
el director entrevistó al vendedor en el despacho .
los voluntarios de la compañía de seguros comprobaron la deuda durante la recesión .
el aprendiz arregló el armario rojo en la cochera mientras que el fundador del servicio técnico limpió el cofre roto en el estante superior .
ayer la alcaldesa defendió la reforma injusta durante el debate .
hoy la secretaria del comedor social probó el bizcocho .
la secretaria del comedor social horneó el pimiento para la cena porque el fundador de la escuela de cocina partió la papa podrida antes del almuerzo .
los voluntarios del gremio de artesanos sintieron el aire frío y el carpintero liberó el aire caliente en el garaje .
los miembros del servicio técnico midieron el tablón en la cochera mientras el aprendiz soltó el vapor sobre el banco .
la secretaria de la escuela de cocina pidió un arenque grande en la cocina esta mañana .
ayer el portavoz de la reserva natural acarició a una oveja blanca .
el concejal defendió el referéndum en el parlamento .
los ayudantes de la reserva natural dieron de comer a una oveja blanca mientras que el fundador del club de hípica encontró a un perro negro en el corral .
los portavoces del servicio técnico soltaron el vapor caliente porque la secretaria del servicio técnico midió el cable en la balda de arriba .
la empresa redujo el préstamo anual durante la recesión y los miembros del banco central vendieron la tienda después de la fusión .
hoy el ayudante del partido verde respaldó el referéndum ambicioso tras la votación .
los ayudantes de la escuela de cocina pelaron un pimiento antes de comer .
el chef pasó una sopa fría mientras el fundador del comedor social lavó un pimiento caliente antes del almuerzo .
los miembros del gremio de artesanos pintaron la puerta roja en el banco .
el concejal apoyó el impuesto ante el parlamento .
los portavoces del fondo de pensiones inauguraron el almacén tras la fusión .
los fundadores de la reserva natural podaron la vid verde .
el ministro rechazó la reforma durante el debate cuando el presidente aprobó el presupuesto en el debate .
el ayudante del servicio técnico pegó la cinta .
el portavoz de la escuela de cocina sirvió la papa fresca para la cena .
la semana pasada los voluntarios del comedor social pasaron el arenque fresco en la cocina .
el pastor dio de comer al potro enfermo en el corral hoy .
el fundador del comedor social horneó la manzana antes del almuerzo y los portavoces del comedor social pidieron una patata fresca para cenar .
el fundador de la reserva natural acarició al gatito al alba .
el carpintero sintió el vapor húmedo en el estante superior hoy .
los fundadores del banco central redujeron la factura excesiva en la oficina pero el empresario llamó al sinvergüenza en la reunión .
el presidente del servicio técnico limpió el cajón superior en el banco .
los miembros del comedor social lavaron el pimiento estropeado antes del almuerzo porque la abuela asó un pimiento grande antes del almuerzo .
el fundador de la compañía de seguros entrevistó al vendedor hoy .
hoy la tesorera del servicio técnico abrió la caja rota junto a la escalera .
la tesorera del fondo de pensiones revisó el préstamo final antes de la auditoría .
el jornalero regó el seto verde junto al río hoy .
la abuela pidió un caldo caliente para la cena y los voluntarios de la escuela de cocina lavaron la cebolla roja en el restaurante .
los trabajadores de la reserva natural plantaron el manzano .
el niño regó un arbolito en el corral porque el portavoz de la reserva natural regó el arbolito alto en el campo .
el carpintero soltó el aire ayer .
los ayudantes del servicio técnico soltaron el vapor frío en la balda de arriba .
hoy los fundadores de la reserva natural regaron la vid seca en el corral .
la oposición ignoró el escándalo en la cumbre mientras que los voluntarios de la cámara alta discutieron una crisis reciente durante el debate .
los trabajadores del servicio técnico cortaron el tablón negro en la balda de arriba pero el presidente del gremio de artesanos abrió el cajón superior en el banco .
la tesorera del fondo de pensiones despidió al vendedor ambicioso en la reunión la semana pasada .
la niña cortó la patata estropeada en el restaurante mientras que la secretaria del comedor social hizo un caldo junto al horno .
los fundadores del gremio de artesanos pintaron la caja después .
el chef peló una manzana cruda cuando el chef pasó un arenque caliente en el restaurante .
el presidente del club de hípica alimentó a la yegua .
la tesorera de la cámara alta debatió la campaña política .
ayer el alcalde criticó una campaña política antes de los comicios .
la secretaria de la reserva natural regó el árbol seco junto al granero aunque los trabajadores de la reserva natural cortaron la parra .
el portavoz de la reserva natural podó el arbolito alto cerca del granero .
los voluntarios del banco central mencionaron una deuda anual después de la fusión cuando la firma llamó al contable local .
la secretaria del gremio de artesanos notó el aire porque el fundador del servicio técnico notó el vapor caliente en el garaje .
el presidente descartó el referéndum ambicioso después de la votación cuando el concejal eludió la crisis política durante el debate .
la niña comió la patata y el cocinero pidió el queso caliente .
el presidente de la escuela de cocina peló el pimiento crudo para la cena aunque los portavoces del comedor social pelaron una papa cerca del horno .
los fundadores de la escuela de cocina pidieron el arenque en el restaurante la semana pasada .
los trabajadores del gremio de artesanos dejaron una cinta sobre el banco la semana pasada .
el presidente del banco central cerró la sucursal extranjera .
el aprendiz abrió una cajita roja cerca de la escalera porque el aprendiz utilizó la soga roja en la cochera .
el chico cortó una vid verde al amanecer .
los fundadores del consejo municipal evitaron un discurso en la cumbre y los trabajadores del partido verde trataron la pista falsa en el parlamento .
los ayudantes del gremio de artesanos limpiaron un cajón superior verde en el garaje .
el presidente del comedor social comió un pimiento grande antes del almuerzo hoy .
el gobierno descartó el recorte injusto antes de los comicios .
los portavoces de la reserva natural encontraron al gatito al amanecer porque los trabajadores del club de hípica siguieron al perro cerca del granero .
más tarde la tesorera de la escuela de cocina pidió la patata .
el presidente del fondo de pensiones contrató al contable .
hoy los miembros del gremio de artesanos soltaron el aire .
los voluntarios de la escuela de cocina comieron el pimiento en el restaurante aunque la chica comió una manzana roja .
la pintora liberó el vapor frío mientras el aprendiz reparó un cajón superior roto sobre el banco .
el presidente del club de hípica alimentó al perro enfermo en el corral .
el presidente del fondo de pensiones cerró la sede local antes de la auditoría .
los trabajadores del servicio técnico limpiaron la puerta grande en la balda de arriba y el pintor arregló el cajón roto en el garaje .
el gerente llamó a un empleado local después de la fusión el lunes .
los voluntarios del club de hípica cortaron la planta en el corral ya que el fundador de la reserva natural halló al gatito grande cerca del granero .
la firma vendió la sucursal .
luego los miembros de la escuela de cocina comieron el pimiento estropeado junto al horno .
la abuela pasó el arenque grande en la cocina .
el portavoz del gremio de artesanos soltó el vapor húmedo porque los voluntarios del servicio técnico abrieron el cajón superior junto a la escalera .
los fundadores del gremio de artesanos cortaron una soga negra en el taller pero la tesorera del gremio de artesanos abrió la caja .
el fundador de la cámara alta criticó la crisis antes de las elecciones .
los portavoces de la compañía de seguros inauguraron la sede rentable .
los ayudantes de la reserva natural plantaron un arbolito .
los voluntarios del gremio de artesanos notaron el vapor húmedo pero los ayudantes del gremio de artesanos usaron una cinta larga cerca de la escalera .
la tesorera del consejo municipal evitó la campaña política en el debate cuando el alcalde defendió una tregua nacional .
finalmente la alcaldesa adoptó la tregua injusta en el debate .
el presidente adoptó el presupuesto en el debate .
ayer el ayudante del fondo de pensiones comprobó el asunto espinoso en plena recesión .
esta mañana la tesorera del comedor social lavó la papa en la cocina .
los voluntarios de la escuela de cocina pasaron el queso caliente antes de comer pero el chef pasó el bizcocho junto al horno .
por fin los trabajadores de la cámara alta evitaron la huelga política .
el jornalero alimentó al gatito en el corral mientras el niño siguió a un gatito blanco .
la secretaria de la escuela de cocina pasó el queso antes del almuerzo esta mañana .
el panadero partió una papa estropeada .
el presidente del banco central adquirió una sede moderna durante la recesión al final .
el fundador del comedor social asó una manzana para cenar .
el portavoz de la escuela de cocina peló la manzana cuando los trabajadores de la escuela de cocina cortaron la manzana grande para cenar .
la semana pasada el presidente de la cámara alta eludió la huelga política en el senado .
el ayudante del comedor social pidió la sopa rica cerca del horno .
el ayudante del comedor social horneó el pimiento en la cocina .
el director contrató a una abogada local durante la reunión pero los ayudantes del fondo de pensiones vendieron una fábrica .
la tesorera de la escuela de cocina probó la sopa fría cuando el chef pasó el bizcocho fresco en la cocina .
los trabajadores de la compañía de seguros cerraron el almacén en plena recesión y los miembros de la compañía de seguros vendieron la sede moderna tras la fusión .
la tesorera de la compañía de seguros temió el préstamo antes de la auditoría .
los trabajadores de la reserva natural sembraron la vid verde en la colina la semana pasada .
el ayudante del banco central temió el préstamo antes de la auditoría .
los miembros del consejo municipal aprobaron el acuerdo controvertido .
el lunes el ayudante del comedor social se comió una papa para la cena .
los ayudantes de la cámara alta debatieron el discurso político en el senado .
el ayudante de la reserva natural cortó la planta en el campo más tarde .
la secretaria de la cámara alta aprobó la tregua tras la votación cuando el ministro aprobó la rebaja ambiciosa tras la votación .
la tesorera de la escuela de cocina horneó la cebolla roja .
los trabajadores del gremio de artesanos dejaron una cinta junto a la escalera cuando el ayudante del servicio técnico soltó el aire .
el director llamó a un abogado .
los voluntarios del servicio técnico dejaron el tablón junto a la escalera .
la secretaria del club de hípica dio de comer al cachorro blanco cerca del río esta mañana .
los portavoces del servicio técnico sintieron el aire en el banco hoy .
el fundador de la cámara alta ignoró el escándalo antes de las elecciones .
el presidente del club de hípica acarició al cordero enfermo cerca del granero y el presidente de la reserva natural regó el seto seco .
la secretaria del comedor social pidió el arenque mientras los fundadores del comedor social sirvieron el caldo sabroso .
el fundador de la escuela de cocina asó la manzana caliente cerca del horno .
la semana pasada los miembros del banco central adquirieron la tienda local .
los fundadores del gremio de artesanos soltaron el aire húmedo sobre el banco .
la tesorera del consejo municipal evitó el escándalo reciente antes de los comicios cuando los portavoces de la cámara alta plantearon una rebaja polémica en el parlamento .
los ayudantes del club de hípica regaron una vid en el campo .
los ayudantes del servicio técnico midieron el tablón junto a la escalera pero los ayudantes del servicio técnico limpiaron el cajón superior verde sobre el banco .
los fundadores de la reserva natural regaron el arbolito cuando el chico siguió al cachorro enfermo al alba .
los portavoces del consejo municipal eludieron el discurso reciente tras la votación pero los miembros del partido verde denunciaron una crisis reciente .
la semana pasada los voluntarios de la escuela de cocina probaron la papa fría para la cena .
los voluntarios del gremio de artesanos sintieron el aire porque los ayudantes del gremio de artesanos notaron el aire caliente en el banco .
el aprendiz pegó el tablón en el banco .
el presidente de la escuela de cocina comió la manzana cruda antes de comer .
después los trabajadores del servicio técnico liberaron el vapor frío en el banco .
la alcaldesa criticó un discurso ayer .
los miembros del banco central llamaron al mandamás tras la fusión y el portavoz de la compañía de seguros adquirió la fábrica extranjera .
el portavoz del consejo municipal propuso el tratado injusto tras la votación .
los portavoces del partido verde denunciaron la huelga política en la cumbre .
el portavoz del partido verde aprobó la tregua en el senado la semana pasada .
el portavoz del gremio de artesanos abrió la caja roja mientras la secretaria del gremio de artesanos soltó el vapor caliente .
la secretaria del fondo de pensiones inauguró una tienda extranjera durante la recesión mientras el empresario financió la sede durante la reunión .
los miembros de la reserva natural sembraron el manzano verde en la colina finalmente .
los fundadores del gremio de artesanos notaron el aire frío en el banco cuando los fundadores del servicio técnico pegaron una cuerda roja en la cochera .
los fundadores de la escuela de cocina probaron el caldo fresco ayer .
la secretaria del servicio técnico arregló la caja en el banco pero el carpintero notó el vapor en el taller .
el portavoz del comedor social sirvió la papa sabrosa para cenar esta mañana .
la semana pasada los portavoces de la compañía de seguros financiaron una sede moderna .
los portavoces del club de hípica cortaron el árbol seco en el campo .
la tesorera del comedor social probó el bizcocho frío junto al horno .
la secretaria del club de hípica dio de comer a un potro blanco al amanecer .
los ayudantes de la compañía de seguros revisaron el precio definitivo en la oficina .
el presidente de la escuela de cocina partió la manzana roja .
hoy el portavoz del banco central cerró la sede .
ayer el ayudante del partido verde aprobó la tregua nacional en la cumbre .
la secretaria de la escuela de cocina peló el pimiento porque los portavoces de la escuela de cocina pidieron la sopa fresca en el restaurante .
el presidente del partido verde evitó la campaña durante el debate .
los fundadores del gremio de artesanos limpiaron el cofre roto en la balda de arriba .
la tesorera del partido verde denunció la crisis mientras que el portavoz del partido verde ignoró el papeleo .
los voluntarios de la reserva natural cortaron un manzano verde en el corral pero los miembros del club de hípica acariciaron al gato enfermo .
el ayudante de la escuela de cocina cortó una cebolla roja antes del almuerzo aunque los ayudantes del comedor social partieron la manzana caliente .
el lunes los fundadores del gremio de artesanos liberaron el aire húmedo en el garaje .
el lunes los voluntarios del partido verde respaldaron la tregua durante el debate .
el lunes los miembros del club de hípica acariciaron a una yegua en el corral .
los portavoces del comedor social hicieron un arenque en el restaurante pero el portavoz del comedor social hizo un caldo junto al horno .
el carpintero notó el aire en la balda de arriba y los ayudantes del servicio técnico pintaron el cajón en el banco .
el fundador del partido verde ignoró la distracción aunque la secretaria del partido verde discutió el discurso reciente .
el presidente del comedor social lavó el pimiento podrido en la cocina mientras el portavoz de la escuela de cocina comió un pimiento rojo antes de comer .
los ayudantes del club de hípica siguieron a un potro grande en el campo .
el ayudante del gremio de artesanos usó el cable rojo junto a la escalera .
los miembros de la reserva natural sembraron una vid alta en el corral .
los fundadores del banco central llamaron a la abogada .
el presidente del club de hípica dio de comer al gatito negro en el campo porque el jornalero plantó el arbolito seco al alba .
los ayudantes del gremio de artesanos dejaron la cinta en la balda de arriba .
la pintora cortó una cinta sobre el banco .
hoy los miembros del servicio técnico dejaron la cinta junto a la escalera .
el inversor despidió al abogado local .
el presidente de la reserva natural sembró un manzano porque los miembros del club de hípica sembraron un arbolito en el campo .
hoy la ministra rechazó una ley ambiciosa en el senado .
ayer la pintora reparó la puerta junto a la escalera .
los fundadores del gremio de artesanos soltaron el vapor húmedo en el banco aunque el fundador del servicio técnico limpió el cajón rojo sobre el banco .
la veterinaria regó un arbolito seco cerca del río .
el ayudante del servicio técnico notó el vapor hoy .
la secretaria del banco central contrató a la abogada en plena recesión el lunes .
el fundador del club de hípica acarició al cachorro blanco mientras que los miembros de la reserva natural encontraron al cachorro negro .
la tesorera del servicio técnico soltó el vapor en la balda de arriba .
el banco abrió la sede rentable tras la fusión porque la tesorera del banco central abrió el almacén rentable .
la firma redujo la burocracia durante la recesión porque el director despidió al vendedor ambicioso en la reunión .
el director revisó un sueldo antes de la auditoría .
los portavoces de la cámara alta propusieron el presupuesto injusto ante el parlamento finalmente .
la tesorera del comedor social pasó una patata caliente y el ayudante del comedor social pasó una sopa fresca antes de comer .
el presidente criticó la huelga reciente porque el ayudante de la cámara alta denunció la huelga reciente .
el fundador de la cámara alta rechazó el tratado nacional por fin .
la tesorera del servicio técnico limpió el armario .
los portavoces del comedor social pelaron la papa grande .
el presidente del gremio de artesanos utilizó un tablón largo en el garaje .
los ayudantes de la cámara alta evitaron la pista falsa antes de las elecciones cuando el comité aprobó la norma polémica antes de las elecciones .
el presidente de la reserva natural regó la planta verde junto al río .
el presidente de la escuela de cocina comió una patata grande aunque los trabajadores del comedor social cortaron el pimiento .
el aprendiz notó el vapor húmedo en el garaje .
el director comprobó una deuda porque los portavoces del banco central compraron la sede rentable durante la reunión .
los miembros del fondo de pensiones temieron un sueldo excesivo antes de la auditoría mientras los voluntarios de la compañía de seguros vendieron una sucursal .
la tesorera del club de hípica alimentó al gatito en la colina ya que el niño dio de comer a la yegua en el campo .
los trabajadores del club de hípica siguieron al cordero grande al alba .
el jornalero encontró al cordero hambriento al alba y el presidente del club de hípica sembró la vid .
los trabajadores del partido verde evitaron la campaña nacional pero los voluntarios del consejo municipal aprobaron una tregua nacional en la cumbre .
los portavoces del partido verde debatieron la huelga reciente en la cumbre más tarde .
el presidente del consejo municipal aprobó una tregua injusta en el debate cuando la secretaria de la cámara alta descartó el acuerdo polémico tras la votación .
hoy los trabajadores del consejo municipal defendieron la tregua ambiciosa tras la votación .
los miembros de la reserva natural acariciaron al cordero blanco junto al granero pero la tesorera de la reserva natural regó el árbol verde .
los trabajadores del fondo de pensiones cerraron la sucursal esta mañana .
el camarero pidió el arenque cerca del horno aunque el portavoz de la escuela de cocina sirvió el bizcocho frío .
el presidente del comedor social cortó la papa cruda en el restaurante y la niña asó la patata roja en la cocina .
la directora rebajó el papeleo mientras el banco llamó a un vendedor ambicioso antes de la auditoría .
el fontanero pintó la cajita y los fundadores del gremio de artesanos abrieron una cajita en la cochera .
el aprendiz usó una cinta en la cochera porque los portavoces del servicio técnico abrieron un cajón superior en la balda de arriba .
el director financió la fábrica durante la recesión cuando el fundador del banco central mencionó el sueldo excesivo antes de la auditoría .
la abuela peló la manzana grande cuando los miembros del comedor social sirvieron la tarta fresca en la cocina .
los voluntarios del gremio de artesanos cortaron la soga negra en el banco mientras el ayudante del gremio de artesanos abrió una cajita verde en el garaje .
el chef pasó el queso fresco después .
el panadero asó una patata roja .
la secretaria del servicio técnico dejó la cinta roja .
los ayudantes del partido verde aprobaron la tregua polémica en la cumbre y el portavoz del partido verde defendió un referéndum estricto tras la votación .
hoy la comisión apoyó el referéndum nacional antes de las elecciones .
la tesorera de la escuela de cocina preparó el caldo para cenar .
el aprendiz pintó el cajón roto en el taller .
el portavoz del servicio técnico abrió el cofre verde en el taller .
el portavoz del partido verde propuso la reforma injusta mientras la tesorera de la cámara alta criticó el asunto espinoso .
después el fontanero utilizó una cinta roja junto a la escalera .
los fundadores del comedor social asaron la cebolla podrida en el restaurante .
los portavoces de la compañía de seguros vendieron la tienda extranjera después de la fusión pero el fundador del fondo de pensiones llamó al vendedor extranjero durante la recesión .
el fundador del club de hípica regó el seto en el corral ya que el pastor encontró al perro blanco al alba .
el portavoz del fondo de pensiones llamó a un abogado local en la oficina después .
los miembros de la escuela de cocina pelaron la patata caliente en la cocina .
los portavoces de la escuela de cocina probaron el arenque sabroso y el ayudante del comedor social peló la patata roja .
el aprendiz pegó el tablón negro ayer .
el cocinero probó el queso caliente para la cena esta mañana .
el chef sirvió un queso antes del almuerzo .
el presidente de la compañía de seguros llamó al vendedor .
los trabajadores del servicio técnico soltaron el aire frío en el garaje y los ayudantes del servicio técnico usaron el tablero largo en el banco .
los fundadores del fondo de pensiones temieron el préstamo anual en la reunión esta mañana .
el presidente del consejo municipal ignoró el discurso reciente en el debate .
la secretaria del consejo municipal apoyó el impuesto nacional ante el parlamento .
la semana pasada el presidente del servicio técnico cortó el cable en la balda de arriba .
por fin el concejal apoyó una tasa polémica después de la votación .
los voluntarios del partido verde defendieron el referéndum injusto .
el aprendiz arregló la cajita rota en el garaje .
los miembros del club de hípica podaron un arbolito seco en el campo .
el ayudante del gremio de artesanos sintió el vapor aunque los miembros del gremio de artesanos usaron un cable rojo .
después la tesorera del banco central vendió el almacén extranjero durante la reunión .
el senador criticó el escándalo político antes de las elecciones .
ayer el chef sirvió el arenque .
el granjero regó la planta en la colina esta mañana .
el fundador de la escuela de cocina partió una cebolla caliente la semana pasada .
los trabajadores del partido verde ignoraron el escándalo nacional en la cumbre ya que el gabinete evitó un discurso en el parlamento .
la secretaria de la compañía de seguros despidió al oficinista ambicioso después de la fusión .
el gerente contrató al abogado en el despacho .
hoy los voluntarios de la reserva natural sembraron la planta .
los trabajadores del comedor social sirvieron el queso .
los miembros de la reserva natural acariciaron a una yegua grande al alba por fin .
el concejal criticó la crisis reciente .
el aprendiz usó una soga .
la niña sirvió el caldo junto al horno mientras que el cocinero probó la patata .
el ayudante del comedor social hizo un caldo grande para cenar .
el presidente de la cámara alta evitó la campaña nacional pero el alcalde propuso el impuesto nacional .
los ayudantes de la escuela de cocina sirvieron la tarta caliente junto al horno aunque los ayudantes del comedor social lavaron una patata grande .
el presidente del banco central rebajó el salario .
la tesorera del gremio de artesanos abrió el cajón rojo mientras que los miembros del servicio técnico dejaron el tablón en el taller .
los voluntarios de la escuela de cocina pasaron el bizcocho caliente antes del almuerzo hoy .
los ayudantes del consejo municipal debatieron el escándalo reciente en el parlamento cuando los portavoces de la cámara alta criticaron una huelga reciente después de la votación .
el carpintero sintió el aire frío en el banco porque los fundadores del servicio técnico cortaron una cinta en el banco .
los portavoces del servicio técnico midieron el cable rojo en la cochera porque el portavoz del gremio de artesanos usó un tablón rojo en el garaje .
el fontanero soltó el aire frío y el mecánico arregló la cajita en la cochera .
los fundadores del comedor social cortaron la manzana caliente en la cocina .
los miembros del partido verde rechazaron la rebaja en el debate mientras el alcalde aprobó la tregua injusta .
hoy los trabajadores de la cámara alta aprobaron el referéndum nacional en el debate .
el presidente del fondo de pensiones adquirió la fábrica rentable antes de la auditoría .
la tesorera del banco central entrevistó al vendedor durante la reunión y los portavoces del fondo de pensiones financiaron una sucursal local .
la oposición evitó la crisis reciente en el parlamento .
los ayudantes de la reserva natural acariciaron al potro .
los voluntarios del club de hípica regaron la vid verde cerca del río cuando el granjero podó el arbolito en el corral .
los portavoces del consejo municipal evitaron la palabrería durante el debate y los trabajadores de la cámara alta aprobaron la ley nacional en la cumbre .
el fundador del fondo de pensiones contrató a un vendedor local .
el presidente de la escuela de cocina horneó una papa roja en la cocina y la panadera se comió el pimiento crudo cerca del horno .
el lunes el panadero hizo el caldo fresco .
la secretaria del consejo municipal respaldó una tregua injusta tras la votación pero el presidente del partido verde defendió la tasa en el parlamento .
la secretaria del servicio técnico liberó el vapor caliente en el banco .
el granjero acarició al gatito al amanecer .
los miembros del comedor social probaron el queso .
la semana pasada los trabajadores del club de hípica cortaron un manzano alto junto al granero .
el senador ignoró una huelga política en la cumbre .
los voluntarios de la escuela de cocina pelaron la papa en el restaurante .
los trabajadores de la escuela de cocina asaron el pimiento junto al horno .
la tesorera de la reserva natural acarició a la oveja al amanecer .
el camarero probó el arenque fresco mientras los trabajadores de la escuela de cocina lavaron la manzana .
los miembros del gremio de artesanos limpiaron un armario grande en el taller .
los portavoces de la reserva natural dieron de comer a la yegua negra cerca del granero y los voluntarios del club de hípica encontraron al gatito blanco cerca del río .
la semana pasada los voluntarios de la reserva natural regaron el arbolito alto en el campo .
la tesorera del gremio de artesanos notó el vapor en el taller .
la secretaria de la reserva natural dio de comer a la yegua enferma en el corral .
los voluntarios de la compañía de seguros revisaron el precio excesivo y la junta financió el comercio en el despacho .
el portavoz de la escuela de cocina pidió el bizcocho antes del almuerzo aunque los trabajadores del comedor social lavaron una patata en la cocina .
la secretaria del servicio técnico notó el vapor caliente cerca de la escalera pero los trabajadores del servicio técnico limpiaron el cajón sobre el banco .
la veterinaria encontró a la yegua en la colina esta mañana .
hoy el presidente del club de hípica sembró la planta seca .
el sindicato ignoró la huelga reciente en el parlamento .
hoy la comisión criticó la palabrería .
los portavoces de la cámara alta respaldaron el referéndum ambicioso tras la votación el lunes .
los trabajadores de la reserva natural podaron el manzano verde al alba .
el camarero cortó la manzana estropeada mientras que los miembros del comedor social pidieron el arenque caliente en el restaurante .
los ayudantes del partido verde debatieron la pista falsa aunque la oposición debatió la campaña reciente .
la tesorera de la compañía de seguros abrió una fábrica moderna en la reunión cuando los fundadores del fondo de pensiones despidieron al sinvergüenza tras la fusión .
la abuela lavó la manzana para cenar más tarde .
los fundadores de la reserva natural plantaron la planta cerca del río .
la tesorera de la compañía de seguros cerró la sede extranjera tras la fusión y los ayudantes del fondo de pensiones temieron la cuenta .
el banco despidió al contable extranjero durante la recesión la semana pasada .
los miembros del comedor social probaron el queso en el restaurante y la niña partió el pimiento caliente en el restaurante .
el fundador del servicio técnico midió el cable grueso en el estante superior .
el consejo mencionó el precio en la oficina .
más tarde los voluntarios del comedor social sirvieron un caldo en la cocina .
los miembros de la escuela de cocina sirvieron un arenque caliente en el restaurante .
los trabajadores del comedor social hicieron un queso fresco junto al horno .
el presidente de la compañía de seguros entrevistó al vendedor durante la recesión y los ayudantes del banco central contrataron al vendedor extranjero después de la fusión .
la secretaria de la compañía de seguros llamó al joven ambicioso durante la reunión mientras los miembros del fondo de pensiones despidieron a un joven extranjero en la reunión .
el fundador de la reserva natural cortó un manzano en el corral ayer .
el fundador del servicio técnico sintió el vapor húmedo cerca de la escalera ya que el pintor pegó la cuerda roja .
el niño siguió al perro blanco pero el niño siguió a la oveja hambrienta .
los miembros del servicio técnico repararon el armario rojo en el estante superior .
el gobierno trató el escándalo en el parlamento .
hoy el portavoz del gremio de artesanos pintó el cofre en el taller .
la secretaria del comedor social cortó el pimiento crudo para cenar porque el fundador del comedor social lavó el pimiento caliente para la cena .
el director inauguró la sede en el despacho aunque la secretaria del banco central contrató al contable en la reunión .
el panadero cortó el pimiento para cenar .
los voluntarios del servicio técnico liberaron el aire frío .
el portavoz de la compañía de seguros mencionó la factura .
el granjero siguió al perro en el corral .
los miembros de la compañía de seguros vendieron una fábrica antes de la auditoría mientras el director financió la sede durante la recesión .
el ayudante de la cámara alta apoyó el tratado polémico y la senadora debatió la palabrería durante el debate .
el empresario llamó al mandamás .
el fundador del club de hípica siguió a la oveja cerca del río .
los fundadores de la escuela de cocina partieron la manzana y los trabajadores del comedor social se comieron una manzana cerca del horno .
el empresario contrató a un joven extranjero en la oficina .
el sindicato debatió una huelga reciente esta mañana .
la panadera hizo el queso frío en la cocina .
la veterinaria podó la planta verde porque los voluntarios del club de hípica alimentaron a la oveja negra en el campo .
la secretaria del partido verde defendió una rebaja ambiciosa después de la votación .
los ayudantes de la reserva natural podaron el manzano verde en el corral aunque el fundador del club de hípica dio de comer a un cachorro al alba .
el ayudante del banco central redujo el sueldo antes de la auditoría .
el portavoz del fondo de pensiones revisó el sueldo en la reunión .
el gabinete denunció la huelga en el senado mientras los trabajadores de la cámara alta eludieron el asunto espinoso .
el pastor sembró el arbolito en el corral ya que el jornalero alimentó a un potro al amanecer .
el empresario compró la fábrica rentable y el empresario financió la sede .
el mecánico usó el tablón en la cochera pero el fontanero cortó el tablero grueso sobre el banco .
el presidente del consejo municipal descartó el referéndum injusto el lunes .
después los portavoces de la escuela de cocina sirvieron la sopa fría .
esta mañana los portavoces de la reserva natural encontraron al caballo al alba .
el banco contrató a un oficinista cuando el gerente entrevistó al joven en la reunión .
los miembros de la reserva natural acariciaron a un gatito hambriento junto al río mientras que los trabajadores del club de hípica hallaron a un perro negro al alba .
el granjero encontró al perro enfermo en el corral mientras los fundadores de la reserva natural plantaron la vid al alba .
el aprendiz sintió el aire húmedo en el estante superior mientras la tesorera del servicio técnico midió la tabla larga en el taller .
la granjera regó el manzano alto en la colina .
el portavoz de la compañía de seguros inauguró la sucursal en la reunión .
el fundador del servicio técnico sintió el vapor caliente en el taller .
el ayudante del fondo de pensiones redujo un salario cuando la junta vendió la tienda antes de la auditoría .
la tesorera del servicio técnico sintió el vapor .
el presidente trató la campaña reciente antes de las elecciones ayer .
el presidente del servicio técnico cortó una cinta junto a la escalera aunque el portavoz del gremio de artesanos pegó la cuerda gruesa en el banco .
el fundador del banco central cerró la sede local durante la recesión cuando el ayudante de la compañía de seguros comprobó la factura antes de la auditoría .
la granjera cortó una vid seca en la colina .
la semana pasada el sindicato apoyó una propuesta .
el portavoz de la escuela de cocina pidió el queso en el restaurante .
los fundadores de la cámara alta criticaron la campaña reciente en el senado .
hoy los voluntarios del banco central comprobaron la burocracia .
el ayudante de la reserva natural halló a un cordero en la colina .
ayer el veterinario alimentó a una yegua grande en el campo .
el ayudante del servicio técnico pintó el cajón superior grande cuando los miembros del gremio de artesanos notaron el aire en el estante superior .
los trabajadores de la cámara alta ignoraron la crisis nacional tras la votación .
el aprendiz utilizó el cable largo y el carpintero notó el aire .
el ayudante del gremio de artesanos midió un tablero grueso en el taller .
la secretaria del comedor social cortó la manzana grande ya que la tesorera de la escuela de cocina se comió la manzana estropeada en la cocina .
el presidente del servicio técnico pegó un tablón en el banco .
la oposición discutió la campaña en el debate ya que el concejal propuso una tregua polémica en el parlamento .
el portavoz de la compañía de seguros llamó al contable local en la reunión .
los miembros de la reserva natural siguieron a un perro .
el fundador del club de hípica regó el manzano al amanecer finalmente .
los miembros del club de hípica encontraron a un cordero blanco pero los portavoces de la reserva natural regaron un seto seco junto al río .
el presidente del club de hípica acarició al gatito hambriento .
la abuela probó la papa fría antes de comer y el portavoz de la escuela de cocina pasó el bizcocho .
el ayudante del fondo de pensiones contrató al oficinista en la oficina porque el consejo despidió al oficinista local .
la directora redujo la deuda en la oficina .
la secretaria del gremio de artesanos midió la cinta roja .
los voluntarios del gremio de artesanos utilizaron un tablero pero el portavoz del gremio de artesanos usó el cable en la balda de arriba .
la tesorera del banco central vendió la sucursal rentable en la reunión .
la semana pasada la tesorera del servicio técnico sintió el aire .
la secretaria del banco central abrió la sucursal durante la reunión por fin .
el ayudante del gremio de artesanos pintó el armario verde pero el portavoz del servicio técnico abrió la caja en la balda de arriba .
los portavoces del partido verde apoyaron la rebaja severa mientras que el presidente evitó la crisis .
los voluntarios del comedor social cortaron un pimiento cerca del horno cuando el cocinero sirvió un arenque en el restaurante .
la tesorera del consejo municipal evitó la palabrería en el debate .
el presidente apoyó una rebaja durante el debate .
ayer la tesorera de la compañía de seguros redujo un préstamo en la reunión .
ayer los fundadores del consejo municipal debatieron un discurso nacional .
el presidente discutió una huelga en el parlamento .
el presidente aprobó el tratado polémico en el senado .
el fundador del partido verde criticó un escándalo antes de las elecciones .
los trabajadores del servicio técnico utilizaron la cinta mientras el ayudante del servicio técnico liberó el vapor en la balda de arriba .
los portavoces del consejo municipal ignoraron la pista falsa antes de las elecciones mientras el portavoz de la cámara alta debatió el escándalo reciente en el parlamento .
el ayudante del servicio técnico abrió una cajita grande pero los fundadores del gremio de artesanos cortaron el cable largo .
el presidente del consejo municipal denunció la campaña en el debate .
los trabajadores de la compañía de seguros contrataron a un vendedor en el despacho .
los miembros del partido verde aprobaron la ley nacional en el debate .
el camarero se comió un pimiento para la cena porque los trabajadores del comedor social pelaron el pimiento .
los trabajadores del consejo municipal propusieron la reforma .
ayer los voluntarios del gremio de artesanos pegaron el tablón rojo junto a la escalera .
el presidente del servicio técnico arregló el cajón superior en la cochera finalmente .
el ayudante del gremio de artesanos pintó el cofre en el taller mientras que la tesorera del gremio de artesanos pegó un tablón negro en el garaje .
los portavoces de la cámara alta aprobaron el referéndum .
los miembros del servicio técnico dejaron la soga en la cochera .
los fundadores del banco central adquirieron la fábrica antes de la auditoría y el empresario cerró la sucursal tras la fusión .
el portavoz de la reserva natural acarició al cordero junto al río porque la secretaria del club de hípica acarició al cordero enfermo en el corral .
los trabajadores de la compañía de seguros vendieron la sede local tras la fusión .
el chef cortó una cebolla antes del almuerzo la semana pasada .
la secretaria del banco central mencionó el asunto espinoso durante la reunión porque los miembros de la compañía de seguros cerraron la sucursal .
el pintor pintó el armario sobre el banco ayer .
los fundadores del banco central despidieron a un abogado local en la oficina pero los ayudantes de la compañía de seguros contrataron al sinvergüenza antes de la auditoría .
los voluntarios del servicio técnico pegaron la cinta en el garaje y la secretaria del gremio de artesanos abrió el cajón superior rojo .
el presidente de la reserva natural sembró la vid en el campo esta mañana .
los miembros del servicio técnico notaron el vapor frío después .
los portavoces de la reserva natural encontraron al gatito hambriento en el campo .
el granjero siguió al cordero en la colina ya que la tesorera de la reserva natural regó el manzano en el campo .
la compañía temió un precio excesivo durante la recesión esta mañana .
el portavoz del comedor social probó el queso mientras la abuela lavó la manzana roja .
los miembros del gremio de artesanos soltaron el vapor húmedo en el garaje pero los portavoces del gremio de artesanos pintaron la cajita .
la tesorera del club de hípica encontró al gatito hambriento en la colina .
la secretaria de la escuela de cocina sirvió el caldo en el restaurante mientras que los fundadores del comedor social pelaron una cebolla .
la semana pasada los voluntarios del banco central financiaron una sede .
el panadero preparó el caldo para la cena .
la niña probó la sopa rica en la cocina porque la chica probó un caldo grande .
los trabajadores del banco central despidieron al vendedor local .
los ayudantes del club de hípica alimentaron a un caballo .
el aprendiz reparó la caja verde en el taller pero el portavoz del servicio técnico liberó el aire sobre el banco .
la secretaria de la cámara alta debatió el escándalo reciente .
los miembros del comedor social lavaron la cebolla caliente en el restaurante porque la niña lavó una cebolla estropeada en el restaurante .
el presidente de la escuela de cocina cortó la patata caliente en la cocina mientras que el fundador de la escuela de cocina peló una manzana grande .
la junta cerró la fábrica local en el despacho .
la veterinaria acarició a un cachorro hambriento en el campo .
la secretaria del consejo municipal adoptó la propuesta tras la votación cuando la senadora defendió un referéndum estricto en la cumbre .
el empresario mencionó el préstamo anual en el despacho cuando los ayudantes del banco central entrevistaron a un empleado extranjero antes de la auditoría .
el empresario cerró la sede extranjera en la oficina ayer .
el empresario despidió al joven local en la reunión .
el ayudante de la escuela de cocina hizo la tarta para la cena .
hoy el presidente de la reserva natural alimentó a un potro negro .
el carpintero abrió el cajón en el taller cuando el aprendiz midió el tablón .
la veterinaria podó una vid aunque los ayudantes del club de hípica siguieron al cachorro en la colina .
la secretaria del gremio de artesanos sintió el aire en el estante superior la semana pasada .
la semana pasada la tesorera de la cámara alta aprobó una ley injusta .
el portavoz del servicio técnico limpió la puerta verde en el garaje el lunes .
la secretaria del partido verde debatió la crisis reciente más tarde .
el gerente temió un crédito final antes de la auditoría mientras los portavoces del fondo de pensiones redujeron el salario anual antes de la auditoría .
la semana pasada el portavoz del servicio técnico sintió el aire húmedo en el taller .
la oposición rechazó la tregua injusta en el parlamento .
el granjero siguió al potro enfermo en el corral cuando el presidente de la reserva natural halló a un caballo en el campo .
la secretaria del comedor social hizo el queso fresco antes del almuerzo después .
la directora entrevistó al vendedor en la oficina la semana pasada .
el presidente del consejo municipal criticó el papeleo antes de los comicios cuando el ayudante del consejo municipal propuso una ley .
la niña pidió el bizcocho fresco en el restaurante cuando la tesorera del comedor social sirvió el bizcocho en el restaurante .
el fundador de la cámara alta ignoró la crisis política en el senado cuando el concejal planteó el recorte en la cumbre .
la veterinaria sembró la planta alta en el corral y la granjera cortó el seto seco en la colina .
los miembros del fondo de pensiones llamaron al abogado durante la recesión .
ayer el portavoz del partido verde eludió la huelga durante el debate .
los ayudantes de la reserva natural siguieron a la yegua junto al río ya que los trabajadores de la reserva natural podaron el arbolito alto en el campo .
el sindicato eludió la crisis reciente en el senado .
los miembros del consejo municipal ignoraron la campaña antes de los comicios mientras que los voluntarios del partido verde evitaron la campaña .
los fundadores del fondo de pensiones temieron el precio excesivo mientras el ayudante del fondo de pensiones temió un sueldo durante la recesión .
el portavoz de la compañía de seguros rebajó un precio cuando el presidente del fondo de pensiones vendió la sede antes de la auditoría .
los ayudantes de la compañía de seguros mencionaron el papeleo en la reunión la semana pasada .
el fundador de la reserva natural sembró el manzano cerca del río .
los ayudantes del partido verde ignoraron el papeleo esta mañana .
el portavoz del comedor social cortó un pimiento antes del almuerzo .
la secretaria de la reserva natural podó la vid alta en el corral .
los ayudantes del servicio técnico sintieron el vapor frío en la balda de arriba .
la abuela sirvió el arenque caliente antes del almuerzo mientras que los trabajadores del comedor social pidieron el caldo para la cena .
el aprendiz reparó el armario verde porque el pintor reparó la cajita verde en el estante superior .
el fontanero arregló un armario en el garaje .
la secretaria de la reserva natural siguió a la oveja negra .
el alcalde descartó la rebaja injusta en el parlamento .
el chico halló a la yegua porque el veterinario cortó el arbolito verde en la colina .
el jornalero podó un seto verde .
los voluntarios del servicio técnico sintieron el aire en el garaje mientras el pintor dejó un cable rojo en la cochera .
el gerente financió la fábrica antes de la auditoría porque los fundadores del banco central llamaron a un contable .
el mecánico soltó el aire caliente en el taller mientras que el ayudante del gremio de artesanos sintió el aire en el taller .
los fundadores de la reserva natural siguieron al cachorro enfermo junto al río esta mañana .
los ayudantes del consejo municipal criticaron una campaña antes de las elecciones y el sindicato apoyó la tregua ambiciosa .
el presidente del comedor social preparó el bizcocho .
el aprendiz arregló el cofre verde en el garaje .
el jornalero cortó el arbolito alto mientras los ayudantes del club de hípica cortaron el arbolito seco al alba .
el chef probó un queso y los miembros de la escuela de cocina sirvieron el caldo caliente para cenar .
los trabajadores del gremio de artesanos sintieron el vapor frío en el estante superior .
los ayudantes del gremio de artesanos liberaron el vapor frío pero los ayudantes del servicio técnico repararon una cajita cerca de la escalera .
por fin la tesorera de la escuela de cocina probó el arenque en la cocina .
ayer la abuela comió una manzana caliente antes del almuerzo .
hoy el jornalero alimentó al cachorro en el campo .
el empresario redujo el sueldo excesivo .
la secretaria de la escuela de cocina sirvió una sopa ya que la secretaria de la escuela de cocina comió una papa para cenar .
el fundador del banco central revisó el precio anual cuando la tesorera del banco central despidió a un joven tras la fusión .
la tesorera de la escuela de cocina probó una sopa .
la semana pasada el ayudante del banco central rebajó el sueldo excesivo .
los trabajadores del club de hípica plantaron el seto en la colina .
la junta despidió al vendedor ambicioso .
los voluntarios del gremio de artesanos limpiaron la cajita verde junto a la escalera porque los portavoces del gremio de artesanos sintieron el aire húmedo sobre el banco .
el niño podó el árbol alto en el corral .
el presidente del club de hípica plantó el arbolito alto en el corral .
el presidente del banco central temió el préstamo .
los voluntarios del club de hípica plantaron el arbolito en el campo porque los fundadores del club de hípica regaron un árbol en la colina .
los fundadores de la escuela de cocina lavaron la manzana podrida cerca del horno .
la granjera acarició al cordero negro en el campo .
los miembros del fondo de pensiones redujeron el sueldo final cuando la tesorera del banco central vendió la tienda rentable .
los voluntarios del banco central contrataron a una abogada local durante la reunión cuando los miembros de la compañía de seguros comprobaron la deuda en plena recesión .
la oposición propuso el referéndum polémico .
la comisión aprobó el referéndum durante el debate aunque el ejecutivo ignoró un paro político antes de las elecciones .
los ayudantes del club de hípica alimentaron a la yegua negra junto al río pero el pastor siguió al potro al amanecer .
el portavoz de la compañía de seguros abrió el comercio en el despacho .
el ayudante del servicio técnico abrió la caja verde sobre el banco .
el fundador de la cámara alta ignoró la crisis durante el debate .
la secretaria de la escuela de cocina pidió el bizcocho fresco en la cocina cuando el presidente de la escuela de cocina peló la cebolla roja en la cocina .
los portavoces del fondo de pensiones redujeron el asunto espinoso en la reunión mientras que la empresa entrevistó al joven extranjero tras la fusión .
la secretaria del comedor social comió la manzana roja antes de comer porque el panadero preparó el caldo para la cena .
el aprendiz cortó el tablón en el estante superior aunque los fundadores del servicio técnico soltaron el aire frío en el banco .
por fin la empresa mencionó el préstamo final antes de la auditoría .
la pintora dejó un tablón junto a la escalera cuando los ayudantes del servicio técnico midieron el cable .
el ayudante del club de hípica dio de comer al caballo en el campo mientras el granjero podó un arbolito alto en la colina .
los trabajadores del gremio de artesanos pintaron el cajón superior verde en el taller .
el sindicato criticó la huelga .
la tesorera de la compañía de seguros abrió la tienda moderna durante la recesión mientras que los miembros del banco central redujeron la deuda anual antes de la auditoría .
los ayudantes de la reserva natural siguieron al cachorro junto al río mientras la secretaria del club de hípica dio de comer a un cachorro .
los portavoces del consejo municipal debatieron un escándalo en el senado porque los voluntarios del partido verde descartaron la ley ambiciosa .
el fundador de la escuela de cocina asó la patata para la cena y los portavoces de la escuela de cocina probaron un caldo sabroso cerca del horno .
la pintora midió una cinta en la cochera .
el ayudante del partido verde criticó la campaña reciente .
los portavoces del servicio técnico usaron la cinta en el banco cuando el aprendiz sintió el vapor en el garaje .
por fin los trabajadores del banco central cerraron la fábrica rentable .
el fundador del gremio de artesanos soltó el aire en la balda de arriba y el pintor sintió el aire en la balda de arriba .
ayer los miembros del servicio técnico repararon una cajita roja en el estante superior .
los portavoces del servicio técnico midieron un tablón negro junto a la escalera porque el mecánico pegó un cable rojo en el taller .
los ayudantes de la cámara alta evitaron el paro antes de las elecciones ya que los fundadores del consejo municipal apoyaron la rebaja en el senado .
el presidente de la cámara alta aprobó la rebaja durante el debate cuando los voluntarios de la cámara alta discutieron un escándalo antes de las elecciones .
el aprendiz cortó el cable grueso en el estante superior .
los ayudantes de la escuela de cocina lavaron la manzana estropeada para la cena esta mañana .
el director despidió al oficinista local aunque los portavoces de la compañía de seguros revisaron un préstamo final .
el lunes el fontanero midió un cable negro en el taller .
la tesorera del banco central adquirió una planta rentable durante la recesión .
la secretaria del comedor social probó un caldo caliente en el restaurante porque los voluntarios del comedor social pelaron la patata grande cerca del horno .
la tesorera del banco central mencionó la burocracia .
la tesorera del club de hípica regó el manzano verde al alba pero la tesorera de la reserva natural cortó el arbolito verde .
más tarde el ayudante del consejo municipal criticó el escándalo en el debate .
los ayudantes de la compañía de seguros revisaron una deuda anual antes de la auditoría .
los voluntarios del comedor social sirvieron la sopa fresca en el restaurante ya que la niña preparó el bizcocho sabroso .
los miembros del gremio de artesanos abrieron una cajita rota la semana pasada .
los voluntarios de la reserva natural alimentaron al perro enfermo .
el fundador del fondo de pensiones revisó el préstamo en el despacho cuando la empresa mencionó el precio final durante la recesión .
después los voluntarios de la cámara alta respaldaron la rebaja en el senado .
el aprendiz notó el vapor frío pero los voluntarios del gremio de artesanos repararon una cajita roja en el banco .
el ayudante del fondo de pensiones contrató al contable extranjero .
el portavoz del fondo de pensiones abrió una fábrica cuando el ayudante de la compañía de seguros entrevistó al oficinista en la reunión .
los trabajadores de la cámara alta ignoraron el escándalo nacional cuando el portavoz de la cámara alta rechazó un referéndum estricto .
el fundador de la cámara alta rechazó el referéndum ambicioso después de la votación porque los portavoces del consejo municipal ignoraron la campaña política durante el debate .
los miembros del club de hípica plantaron una vid esta mañana .
el presidente del comedor social lavó una manzana en el restaurante .
la secretaria del servicio técnico utilizó un cable grueso mientras los ayudantes del gremio de artesanos soltaron el aire .
el niño sembró el manzano seco al alba .
el portavoz de la reserva natural siguió al perro hambriento al amanecer .
los ayudantes de la compañía de seguros revisaron el sueldo definitivo ya que los miembros del fondo de pensiones temieron el préstamo anual durante la reunión .
ayer el pastor podó la parra en el corral .
los ayudantes del servicio técnico notaron el aire caliente en la balda de arriba .
el fundador de la reserva natural siguió a la yegua cerca del granero y los ayudantes de la reserva natural siguieron a la oveja negra en el corral .
la tesorera del banco central contrató al vendedor extranjero .
el niño acarició al gatito al amanecer mientras la secretaria del club de hípica plantó un seto .
el concejal eludió la huelga reciente ya que la ministra ignoró la campaña tras la votación .
el gabinete defendió el impuesto polémico pero el presidente evitó el escándalo nacional ante el parlamento .
los trabajadores del gremio de artesanos limpiaron el cajón superior grande en el garaje .
la veterinaria sembró el arbolito alto junto al río esta mañana .
la tesorera del banco central llamó al vendedor en la reunión la semana pasada .
la abuela hizo el arenque rico antes de comer .
los trabajadores de la reserva natural podaron el arbolito verde mientras el portavoz de la reserva natural regó el manzano .
el fundador de la reserva natural alimentó al gato enfermo .
los portavoces de la escuela de cocina probaron el arenque en el restaurante ya que el portavoz de la escuela de cocina comió la cebolla para cenar .
más tarde los voluntarios del fondo de pensiones cerraron la sede local durante la recesión .
el presidente de la reserva natural cortó el arbolito seco mientras los voluntarios del club de hípica podaron la planta seca al alba .
los trabajadores de la cámara alta propusieron la rebaja polémica en la cumbre y los portavoces del partido verde denunciaron un discurso en el parlamento .
la tesorera de la cámara alta ignoró la huelga reciente .
el presidente de la compañía de seguros contrató al oficinista local .
el fontanero sintió el aire húmedo en el taller cuando la tesorera del servicio técnico midió la tabla larga .
hoy el concejal evitó la huelga nacional .
ayer los ayudantes del servicio técnico soltaron el vapor húmedo junto a la escalera .
la secretaria del banco central temió una factura anual tras la fusión mientras los voluntarios de la compañía de seguros vendieron la tienda .
los trabajadores del comedor social cortaron la papa roja en el restaurante .
el presidente del servicio técnico arregló una cajita verde en el taller mientras el pintor dejó la soga en el garaje .
los miembros del club de hípica dieron de comer a un gato y el presidente del club de hípica acarició al cachorro hambriento junto al río .
los fundadores del consejo municipal trataron el escándalo reciente .
los miembros de la escuela de cocina hicieron el queso antes del almuerzo pero la secretaria de la escuela de cocina probó el queso rico junto al horno .
los portavoces de la reserva natural regaron el arbolito alto ya que la secretaria del club de hípica alimentó a un gatito blanco en el corral .
el carpintero pintó la puerta rota en el banco .
la junta despidió al joven extranjero en plena recesión mientras que la secretaria del fondo de pensiones mencionó la deuda final en la reunión .
la tesorera del gremio de artesanos sintió el aire húmedo mientras los ayudantes del servicio técnico pegaron el cable grueso en el estante superior .
el fontanero pintó el cajón grande en la cochera .
la ministra eludió la crisis en la cumbre y el fundador del partido verde aprobó el referéndum después de la votación .
después el niño acarició al perro junto al granero .
el fundador del partido verde criticó la huelga nacional en la cumbre cuando los trabajadores del partido verde ignoraron el asunto espinoso en el senado .
los fundadores del partido verde criticaron la huelga política después de la votación .
el lunes el carpintero dejó la cinta cerca de la escalera .
el lunes el ayudante del fondo de pensiones despidió a un joven local antes de la auditoría .
el consejo financió la fábrica rentable en la oficina pero los miembros del fondo de pensiones temieron el sueldo final durante la reunión .
los voluntarios del club de hípica podaron un arbolito alto cuando el niño plantó un árbol junto al río .
los portavoces del fondo de pensiones despidieron al abogado durante la reunión y el fundador del fondo de pensiones despidió al oficinista ambicioso en el despacho .
el sindicato aprobó la reforma nacional pero los fundadores del partido verde aprobaron una rebaja ante el parlamento .
el presidente del club de hípica alimentó al potro .
el fundador del club de hípica regó el manzano en el campo .
los miembros del consejo municipal debatieron el asunto espinoso en la cumbre .
la secretaria del club de hípica cortó la vid al alba pero los voluntarios del club de hípica hallaron a un potro en la colina .
el ayudante del partido verde rechazó una reforma en el senado .
el ayudante de la compañía de seguros revisó el sueldo final después .
ayer los miembros de la reserva natural alimentaron al potro .
los voluntarios del partido verde aprobaron la tregua injusta antes de las elecciones .
el presidente de la cámara alta aprobó la tregua estricta el lunes .
el niño encontró a la yegua hambrienta porque los portavoces del club de hípica regaron la vid cerca del río .
el granjero regó la planta alta en la colina porque el jornalero regó un manzano alto cerca del granero .
la semana pasada el banco revisó un salario en el despacho .
hoy la tesorera del fondo de pensiones compró la sucursal .
los portavoces de la compañía de seguros despidieron al joven ambicioso en la oficina .
los ayudantes de la reserva natural acariciaron a una yegua al alba .
los ayudantes del comedor social probaron una sopa en el restaurante ya que los portavoces del comedor social se comieron el pimiento rojo en la cocina .
el jornalero regó la planta alta y la granjera siguió a un potro en la colina .
los miembros del gremio de artesanos repararon la cajita grande en el estante superior mientras que los trabajadores del gremio de artesanos soltaron el aire en el estante superior .
los voluntarios de la cámara alta aprobaron el referéndum ambicioso durante el debate .
los fundadores del banco central redujeron el sueldo anual en la reunión ya que los ayudantes del fondo de pensiones llamaron a una abogada ambiciosa antes de la auditoría .
los ayudantes de la escuela de cocina lavaron un pimiento grande la semana pasada .
los trabajadores del comedor social lavaron la manzana podrida cerca del horno .
el empresario redujo la burocracia durante la recesión .
los ayudantes de la escuela de cocina lavaron un pimiento rojo antes de comer .
el veterinario siguió a la yegua enferma y el ayudante del club de hípica encontró al cachorro hambriento junto al río .
el portavoz del servicio técnico pintó el cajón superior en el estante superior .
los trabajadores del partido verde ignoraron la campaña reciente en el senado .
la semana pasada los miembros del servicio técnico liberaron el aire sobre el banco .
los trabajadores de la escuela de cocina asaron la patata estropeada junto al horno el lunes .
el presidente del comedor social sirvió el queso fresco cerca del horno .
la tesorera del servicio técnico reparó la caja roja .
los fundadores de la cámara alta aprobaron la ley ambiciosa después de la votación cuando el ayudante de la cámara alta aprobó la rebaja en la cumbre .
el consejo compró la fábrica rentable durante la recesión cuando el empresario despidió al sinvergüenza en el despacho .
finalmente el jornalero cortó el seto alto en el campo .
el jornalero siguió al gato al amanecer .
el mecánico midió la cinta roja .
el ayudante del servicio técnico sintió el aire caliente la semana pasada .
la secretaria del gremio de artesanos pintó la caja cuando el carpintero abrió el cajón superior verde .
los voluntarios del comedor social lavaron la papa en la cocina y la tesorera de la escuela de cocina peló una manzana en la cocina .
la empresa temió un sueldo anual en la reunión porque el director financió un almacén .
el fundador del gremio de artesanos dejó la cinta larga porque la tesorera del servicio técnico limpió el armario en el banco .
el chef horneó el pimiento y la secretaria de la escuela de cocina cortó una cebolla grande .
los ayudantes del fondo de pensiones despidieron al vendedor ambicioso antes de la auditoría cuando la firma contrató al pez gordo después de la fusión .
el portavoz de la compañía de seguros mencionó el tema delicado en plena recesión .
el presidente del consejo municipal criticó el tema delicado en la cumbre mientras los trabajadores de la cámara alta trataron la distracción en el senado .
los voluntarios de la escuela de cocina pasaron un arenque fresco en el restaurante porque el chef se comió la cebolla caliente antes del almuerzo .
los ayudantes del banco central despidieron a un joven local durante la recesión .
los voluntarios del club de hípica regaron el árbol verde en el campo mientras el ayudante de la reserva natural sembró un arbolito seco en la colina .
los ayudantes de la escuela de cocina hornearon un pimiento podrido para cenar mientras la tesorera del comedor social lavó el pimiento .
la tesorera del comedor social comió la patata cruda junto al horno pero el camarero cortó la cebolla caliente antes de comer .
la secretaria de la reserva natural sembró el arbolito al alba .
los miembros de la reserva natural alimentaron al potro .
el fundador de la compañía de seguros vendió la sucursal en la oficina cuando los portavoces de la compañía de seguros contrataron a un joven local antes de la auditoría .
el presidente de la cámara alta criticó el discurso político en la cumbre ayer .
el ayudante del fondo de pensiones despidió al jefe y el ayudante de la compañía de seguros cerró la tienda local en la reunión .
el presidente rechazó una ley polémica pero los miembros del partido verde respaldaron la tregua .
el inversor despidió al oficinista en el despacho .
los miembros de la compañía de seguros mencionaron el préstamo anual en la reunión .
el fundador del fondo de pensiones vendió el almacén rentable .
la secretaria del partido verde denunció la huelga reciente en el debate cuando los portavoces del partido verde denunciaron el escándalo en el senado .
más tarde la niña comió la patata caliente antes del almuerzo .
el jornalero podó un árbol verde .
los trabajadores del servicio técnico pegaron el tablón rojo pero el presidente del servicio técnico pintó un armario sobre el banco .
el sindicato propuso el recorte controvertido .
hoy el presidente del servicio técnico pegó el cable largo en el garaje .
el chef pasó la papa fresca cerca del horno .
la abuela hizo el caldo antes del almuerzo .
los ayudantes del consejo municipal eludieron una crisis política en el parlamento mientras que el presidente aprobó un referéndum .
el portavoz del consejo municipal discutió un escándalo nacional el lunes .
la secretaria del partido verde ignoró el asunto espinoso después de la votación .
el presidente criticó una huelga aunque el gabinete aprobó el presupuesto estricto en el senado .
el pastor podó el manzano cerca del granero al final .
el granjero regó la planta al amanecer porque la tesorera de la reserva natural alimentó a una yegua grande en la colina .
los miembros del comedor social lavaron el pimiento crudo .
los voluntarios del partido verde aprobaron el presupuesto .
los fundadores de la reserva natural acariciaron a un caballo blanco cerca del río porque el fundador de la reserva natural cortó la vid .
los portavoces de la escuela de cocina pasaron la papa para cenar .
los ayudantes de la compañía de seguros adquirieron la tienda local antes de la auditoría pero el fundador de la compañía de seguros rebajó el precio .
más tarde la veterinaria cortó la planta seca al amanecer .
el niño acarició a la oveja enferma cerca del río cuando los trabajadores del club de hípica acariciaron a la oveja hambrienta cerca del granero .
el fontanero usó el tablero rojo en el banco la semana pasada .
los trabajadores del partido verde apoyaron una tregua polémica antes de las elecciones cuando la tesorera de la cámara alta discutió el discurso nacional antes de los comicios .
el aprendiz pintó la cajita .
el presidente del gremio de artesanos notó el vapor caliente en la balda de arriba y el portavoz del servicio técnico midió el tablón largo en la balda de arriba .
los trabajadores del gremio de artesanos limpiaron la caja rota junto a la escalera .
el presidente del gremio de artesanos sintió el aire caliente en el banco aunque los portavoces del servicio técnico limpiaron un cajón superior rojo en la cochera .
por fin la secretaria del gremio de artesanos liberó el vapor .
la secretaria de la escuela de cocina pasó la tarta fría en la cocina .
hoy el jornalero cortó la vid verde cerca del río .
el ayudante del club de hípica regó un arbolito verde al amanecer .
la junta entrevistó a un oficinista ambicioso mientras el ayudante del banco central contrató al vendedor local en la reunión .
el ayudante de la compañía de seguros inauguró la fábrica moderna antes de la auditoría .
el portavoz del banco central llamó al joven en la reunión y los trabajadores del banco central mencionaron el préstamo anual .
los miembros del comedor social cortaron la manzana cruda para cenar cuando los miembros de la escuela de cocina hornearon una manzana caliente en la cocina .
la tesorera del comedor social preparó el queso rico .
los fundadores del partido verde adoptaron la tregua estricta en el parlamento y los miembros del partido verde eludieron el discurso en el debate .
la niña pidió la papa grande antes de comer .
la semana pasada los trabajadores del comedor social partieron la manzana .
el gerente entrevistó a un joven durante la recesión .
la secretaria de la compañía de seguros compró el comercio moderno .
la tesorera de la reserva natural encontró a un potro negro en la colina cuando el niño siguió al cachorro junto al granero .
esta mañana la secretaria del consejo municipal planteó la rebaja nacional .
hoy el portavoz del banco central llamó al joven local durante la reunión .
los fundadores del gremio de artesanos sintieron el aire frío en el banco mientras los portavoces del servicio técnico abrieron el cajón verde .
el ayudante del fondo de pensiones entrevistó al oficinista aunque el portavoz del banco central entrevistó al vendedor durante la reunión .
los portavoces de la escuela de cocina prepararon la tarta cerca del horno .
la secretaria del partido verde discutió el asunto espinoso en el debate .
el carpintero sintió el aire húmedo en el taller .
la secretaria del fondo de pensiones contrató al vendedor después de la fusión .
la veterinaria dio de comer al gato enfermo junto al río cuando los fundadores del club de hípica regaron una planta en el campo .
la comisión criticó el discurso político en el parlamento la semana pasada .
el director despidió al oficinista extranjero mientras que la tesorera del banco central redujo el asunto espinoso en plena recesión .
el consejo vendió la fábrica extranjera en la reunión la semana pasada .
la secretaria de la cámara alta ignoró un paro nacional en el parlamento pero el presidente propuso la tregua en el parlamento .
los miembros del club de hípica regaron el seto en el corral ya que el niño acarició a una yegua hambrienta al amanecer .
el portavoz del banco central redujo un préstamo excesivo esta mañana .
el niño encontró a la oveja grande junto al río .
los trabajadores de la reserva natural cortaron el árbol verde junto al río cuando el presidente de la reserva natural sembró una planta seca .
el presidente del fondo de pensiones cerró el comercio local antes de la auditoría ayer .
los ayudantes del comedor social sirvieron un arenque caliente en la cocina mientras que el presidente de la escuela de cocina peló la cebolla .
el presidente evitó la huelga durante el debate y el gobierno defendió la propuesta nacional en la cumbre .
los miembros de la cámara alta respaldaron el referéndum injusto durante el debate .
los voluntarios del comedor social pelaron la cebolla roja ayer .
la secretaria del gremio de artesanos pegó el tablón .
el portavoz del banco central revisó el crédito después .
los fundadores de la reserva natural podaron el seto alto y los fundadores del club de hípica regaron el árbol .
los ayudantes del club de hípica plantaron el arbolito verde en el campo .
los miembros del banco central abrieron una fábrica extranjera durante la reunión .
el mecánico cortó un cable sobre el banco ayer .
los fundadores del partido verde ignoraron la huelga ante el parlamento hoy .
los voluntarios del gremio de artesanos dejaron la cinta roja en el banco .
el pastor acarició al potro negro en la colina .
el aprendiz cortó la cinta gruesa porque la secretaria del gremio de artesanos pegó una cinta en el taller .
el aprendiz pintó el cajón superior en el banco .
el chef probó el bizcocho frío para la cena luego .
los portavoces del banco central vendieron la sucursal rentable ya que la tesorera de la compañía de seguros despidió a un contable local en la oficina .
el inversor llamó al vendedor ambicioso más tarde .
la abuela cortó una papa roja antes del almuerzo ya que el fundador de la escuela de cocina peló la cebolla .
el presidente del servicio técnico usó la cinta en el taller cuando el pintor cortó una cinta larga .
los fundadores del fondo de pensiones contrataron al pez gordo mientras el inversor cerró un almacén rentable .
el presidente del servicio técnico sintió el vapor mientras los miembros del gremio de artesanos soltaron el vapor frío junto a la escalera .
los trabajadores del comedor social lavaron el pimiento mientras que los trabajadores de la escuela de cocina asaron el pimiento rojo .
el portavoz del gremio de artesanos notó el aire caliente ayer .
al final el consejo mencionó el asunto espinoso antes de la auditoría .
los portavoces de la reserva natural regaron un arbolito en la colina pero los miembros del club de hípica regaron el manzano alto .
la secretaria de la compañía de seguros llamó a un joven .
el ayudante del fondo de pensiones compró la sede rentable en la reunión pero el fundador del banco central entrevistó a un contable local durante la recesión .
los portavoces de la reserva natural acariciaron al perro negro cerca del granero .
el comité ignoró el asunto espinoso la semana pasada .
la tesorera de la escuela de cocina cortó la papa grande para cenar .
el consejo llamó al vendedor local durante la reunión ya que los trabajadores de la compañía de seguros compraron una sucursal .
el empresario contrató al vendedor extranjero porque los voluntarios del fondo de pensiones rebajaron un crédito anual en plena recesión .
después los voluntarios del club de hípica cortaron el árbol en el campo .
el gabinete evitó una campaña antes de las elecciones .
el portavoz del comedor social lavó la manzana caliente para la cena y el ayudante de la escuela de cocina sirvió un bizcocho grande junto al horno .
la semana pasada la secretaria del partido verde adoptó la propuesta en la cumbre .
el aprendiz midió un tablón negro y los voluntarios del gremio de artesanos cortaron un cable en el taller .
los ayudantes de la reserva natural regaron un seto al amanecer hoy .
la cocinera comió un pimiento .
el ejecutivo debatió el discurso mientras que la senadora planteó el tratado polémico en la cumbre .
los miembros del comedor social pelaron un pimiento en la cocina pero el presidente de la escuela de cocina asó la papa junto al horno .
la tesorera de la escuela de cocina pasó una papa para la cena .
esta mañana el portavoz del club de hípica acarició a un cachorro en el campo .
el sindicato respaldó la rebaja .
el portavoz del comedor social pidió el caldo la semana pasada .
el ayudante de la reserva natural halló al potro enfermo en el campo .
el presidente del servicio técnico pintó la caja roja en el estante superior .
hoy la abuela pasó un bizcocho frío antes de comer .
los trabajadores del servicio técnico liberaron el vapor húmedo en el estante superior .
el portavoz de la compañía de seguros entrevistó al contable ambicioso en plena recesión mientras que los fundadores del banco central vendieron la sucursal durante la recesión .
el pintor limpió una cajita aunque el aprendiz soltó el aire sobre el banco .
los trabajadores del fondo de pensiones financiaron un almacén rentable en plena recesión aunque los miembros de la compañía de seguros despidieron a un oficinista extranjero durante la recesión .
los miembros de la reserva natural acariciaron al gato grande en el corral pero el fundador de la reserva natural dio de comer al gatito hambriento en el campo .
el carpintero notó el aire frío cuando la tesorera del gremio de artesanos utilizó la cinta en el banco .
el portavoz del club de hípica regó el arbolito verde en la colina .
los miembros de la escuela de cocina prepararon el queso frío en el restaurante mientras que los portavoces del comedor social hornearon una manzana estropeada para la cena .
los trabajadores de la escuela de cocina probaron el queso frío y los miembros del comedor social comieron la manzana grande .
el ayudante del banco central vendió una sede extranjera .
los trabajadores del servicio técnico limpiaron una puerta grande junto a la escalera cuando los trabajadores del gremio de artesanos limpiaron una cajita en el taller .
el fundador del fondo de pensiones revisó el sueldo excesivo en la oficina .
el pastor podó el seto mientras los portavoces de la reserva natural plantaron el arbolito seco .
el portavoz de la escuela de cocina pasó un caldo sabroso en la cocina cuando el presidente de la escuela de cocina comió una cebolla .
ayer la pintora utilizó el cable largo .
los trabajadores del servicio técnico pintaron la cajita verde junto a la escalera .
el director revisó el salario en plena recesión ya que los fundadores del banco central llamaron al joven .
los voluntarios del club de hípica podaron la planta mientras que los ayudantes de la reserva natural siguieron a un cachorro grande junto al río .
el ayudante del servicio técnico limpió el cajón superior en el banco cuando la pintora sintió el vapor en el taller .
la tesorera de la reserva natural podó la planta cerca del granero hoy .
la veterinaria encontró a un gatito mientras el ayudante del club de hípica cortó una vid seca en la colina .
los fundadores del consejo municipal denunciaron la campaña política y el ayudante del partido verde evitó el asunto espinoso después de la votación .
el ayudante de la compañía de seguros comprobó la deuda durante la recesión .
el banco cerró la tienda extranjera en la oficina .
los trabajadores de la escuela de cocina pasaron un caldo grande antes de comer pero el fundador del comedor social peló la manzana estropeada en la cocina .
la panadera probó la sopa después .
el fundador del gremio de artesanos reparó la puerta en el taller y el carpintero cortó la cinta gruesa en la balda de arriba .
el presidente del servicio técnico arregló la cajita rota mientras los portavoces del gremio de artesanos soltaron el aire sobre el banco .
el fundador del club de hípica cortó la vid seca y la tesorera de la reserva natural alimentó al perro negro en el corral .
el portavoz del comedor social lavó la manzana roja .
los miembros de la reserva natural regaron un árbol al amanecer pero los trabajadores del club de hípica siguieron al potro en el campo .
los ayudantes del servicio técnico dejaron la cuerda larga en el garaje .
los voluntarios de la escuela de cocina pasaron una sopa pero los trabajadores del comedor social sirvieron el arenque grande .
los miembros del club de hípica sembraron el manzano junto al granero .
el gerente despidió al sinvergüenza .
los portavoces de la cámara alta denunciaron el asunto espinoso en la cumbre .
el portavoz de la reserva natural regó una vid verde .
el presidente del fondo de pensiones vendió la fábrica en la oficina .
los miembros del club de hípica regaron el arbolito seco .
hoy el presidente de la escuela de cocina sirvió un bizcocho para cenar .
el cocinero preparó el arenque grande en el restaurante y los voluntarios del comedor social pelaron la manzana cruda .
los miembros del partido verde aprobaron el impuesto estricto en el parlamento .
el director compró una tienda local tras la fusión mientras que la junta mencionó el precio excesivo .
hoy el aprendiz usó un tablón rojo .
el presidente de la cámara alta defendió la ley injusta ante el parlamento ayer .
el cocinero probó una patata caliente antes de comer .
el aprendiz pintó un armario junto a la escalera y el presidente del servicio técnico sintió el aire frío en el estante superior .
los trabajadores del comedor social pidieron el arenque caliente antes de comer .
la directora abrió una sede local en plena recesión cuando los miembros del fondo de pensiones abrieron la sede local en la reunión .
el niño podó un arbolito esta mañana .
el ayudante del gremio de artesanos limpió la cajita en la cochera cuando el fundador del gremio de artesanos sintió el vapor caliente .
la cocinera asó el pimiento rojo .
la secretaria del gremio de artesanos cortó el tablón después .
el presidente de la escuela de cocina pasó un queso grande para cenar .
la niña probó la sopa fresca en el restaurante .
el pastor acarició a la yegua negra junto al río mientras que la tesorera de la reserva natural regó la planta verde en el corral .
finalmente los miembros de la escuela de cocina comieron la manzana caliente en la cocina .
el portavoz del gremio de artesanos cortó el tablón largo en el taller hoy .
la tesorera del club de hípica plantó un seto seco en el corral .
el fundador del consejo municipal rechazó un impuesto el lunes .
los trabajadores del gremio de artesanos pintaron una cajita roja en el taller .
el portavoz del comedor social peló una patata grande antes del almuerzo .
la semana pasada el ayudante del comedor social preparó una tarta .
el fundador del club de hípica acarició a un cachorro en la colina .
el fundador del partido verde criticó el asunto espinoso en la cumbre .
el portavoz del fondo de pensiones mencionó el tema delicado ya que el director temió el sueldo excesivo .
los miembros de la escuela de cocina se comieron la cebolla en el restaurante ayer .
los trabajadores del servicio técnico repararon el cofre rojo en el garaje cuando la secretaria del gremio de artesanos liberó el aire frío .
los trabajadores del comedor social pasaron un queso fresco cerca del horno mientras los trabajadores de la escuela de cocina pidieron la patata grande .
el presidente de la escuela de cocina peló una manzana para la cena mientras la panadera lavó el pimiento rojo junto al horno .
los voluntarios del club de hípica acariciaron al perro blanco cerca del granero .
los fundadores del club de hípica siguieron al cachorro grande ya que los voluntarios de la reserva natural hallaron a un potro .
los fundadores del comedor social prepararon un arenque y la cocinera peló el pimiento cerca del horno .
el chef pidió el caldo frío para la cena y el panadero sirvió la tarta en la cocina .
los fundadores del fondo de pensiones contrataron a un vendedor extranjero después .
la secretaria del fondo de pensiones entrevistó al vendedor extranjero .
los ayudantes del servicio técnico soltaron el aire porque los trabajadores del gremio de artesanos abrieron el cajón en la cochera .
los voluntarios del servicio técnico midieron un cable negro cerca de la escalera y el carpintero abrió el cajón verde en el banco .
el veterinario acarició al cachorro enfermo .
el director rebajó un sueldo excesivo .
el lunes el niño acarició al potro en el corral .
el chef pasó un arenque en el restaurante y los ayudantes de la escuela de cocina pelaron una cebolla cerca del horno .
el presidente del consejo municipal aprobó un presupuesto nacional más tarde .
finalmente los ayudantes del consejo municipal evitaron la huelga .
el lunes el pintor abrió un cajón superior grande en el estante superior .
la tesorera del gremio de artesanos cortó la cinta negra en la cochera y el carpintero abrió la cajita grande .
los fundadores del comedor social hicieron una patata fría en el restaurante aunque el portavoz de la escuela de cocina pidió una tarta fresca cerca del horno .
los portavoces de la escuela de cocina pelaron una manzana roja en la cocina hoy .
el jornalero plantó la vid cerca del granero aunque el pastor podó la vid seca .
el jornalero plantó el arbolito alto .
los voluntarios de la reserva natural cortaron la planta seca porque los fundadores del club de hípica sembraron un arbolito seco .
los ayudantes del fondo de pensiones adquirieron la tienda extranjera antes de la auditoría pero los voluntarios del fondo de pensiones financiaron la tienda local .
los trabajadores del consejo municipal discutieron un escándalo reciente .
el alcalde aprobó una tregua después de la votación la semana pasada .
los miembros del consejo municipal rechazaron la ley antes de las elecciones .
los miembros de la escuela de cocina comieron un pimiento .
el fundador del banco central redujo la deuda en la oficina .
el presidente de la escuela de cocina pasó un queso frío antes del almuerzo porque la tesorera del comedor social preparó la patata cerca del horno .
los voluntarios del club de hípica hallaron a un potro en el campo .
los portavoces del banco central mencionaron el sueldo durante la reunión .
el fundador de la reserva natural dio de comer al perro en el campo cuando el niño halló al caballo negro .
los trabajadores de la escuela de cocina comieron la manzana para la cena hoy .
los voluntarios de la cámara alta aprobaron la reforma estricta en el parlamento .
los portavoces de la escuela de cocina probaron un queso antes de comer porque el ayudante del comedor social pasó el bizcocho cerca del horno .
la secretaria del partido verde rechazó el presupuesto antes de las elecciones .
los voluntarios del gremio de artesanos pegaron el cable la semana pasada .
los voluntarios de la compañía de seguros entrevistaron a un vendedor ambicioso antes de la auditoría la semana pasada .
los portavoces de la escuela de cocina probaron el queso ya que la niña sirvió la sopa grande antes del almuerzo .
el fundador de la cámara alta debatió la campaña reciente tras la votación mientras que los trabajadores del partido verde propusieron el presupuesto durante el debate .
la secretaria del banco central inauguró el almacén local la semana pasada .
el veterinario dio de comer a un potro negro al alba .
los fundadores del banco central vendieron una sucursal rentable en la reunión .
la secretaria del club de hípica podó el arbolito seco en el corral .
el ayudante de la escuela de cocina comió el pimiento estropeado .
esta mañana los voluntarios del consejo municipal aprobaron un recorte ambicioso en el senado .
el fundador de la escuela de cocina partió el pimiento podrido antes de comer porque el portavoz del comedor social peló una papa roja antes del almuerzo .
la tesorera del banco central financió un almacén la semana pasada .
la tesorera de la escuela de cocina comió la manzana cerca del horno .
el portavoz del servicio técnico sintió el aire frío .
los ayudantes del club de hípica regaron una vid seca junto al río .
los trabajadores del servicio técnico soltaron el aire en el taller y los trabajadores del gremio de artesanos notaron el aire frío en el taller .
el portavoz del club de hípica regó la vid alta al amanecer .
los portavoces del gremio de artesanos pegaron el tablón rojo en el banco ya que los ayudantes del gremio de artesanos limpiaron la cajita en la cochera .
el ayudante del consejo municipal criticó una crisis en el parlamento .
el presidente de la escuela de cocina pasó un arenque para cenar ya que el presidente del comedor social partió un pimiento rojo junto al horno .
la tesorera del consejo municipal propuso una tregua ambiciosa en la cumbre esta mañana .
los voluntarios de la reserva natural siguieron al gatito grande junto al río porque el ayudante del club de hípica regó el arbolito al amanecer .
el lunes la granjera plantó un manzano cerca del granero .
el portavoz de la escuela de cocina pasó un caldo pero la cocinera cortó la manzana cerca del horno .
la secretaria del banco central llamó al sinvergüenza en la oficina .
los portavoces de la compañía de seguros despidieron al vendedor extranjero durante la recesión .
el inversor despidió al vendedor antes de la auditoría mientras que el empresario cerró la sede extranjera en la reunión .
el portavoz de la cámara alta propuso una rebaja injusta en el debate hoy .
los fundadores de la compañía de seguros financiaron la sucursal local antes de la auditoría y los portavoces de la compañía de seguros temieron el préstamo en la oficina .
ayer el jornalero cortó la parra en la colina .
el fundador de la escuela de cocina cortó un pimiento rojo mientras los trabajadores de la escuela de cocina probaron un caldo fresco cerca del horno .
el sindicato propuso una tregua injusta antes de las elecciones pero el gabinete denunció el discurso en la cumbre .
el fundador del club de hípica podó la vid verde cuando los ayudantes del club de hípica siguieron a una yegua .
el ayudante del club de hípica regó el seto verde en el campo .
después la secretaria de la reserva natural regó el seto .
el niño dio de comer a un potro negro .
el ayudante de la escuela de cocina comió la manzana grande cerca del horno .
el ayudante del banco central temió el precio final tras la fusión .
la tesorera del fondo de pensiones despidió al vendedor extranjero mientras los fundadores del banco central mencionaron el precio excesivo .
la secretaria del club de hípica regó el seto seco en la colina cuando los portavoces del club de hípica hallaron a un cachorro al amanecer .
los fundadores de la reserva natural regaron la parra junto al río .
el portavoz del comedor social preparó un queso caliente .
el sindicato ignoró la palabrería en el senado y el fundador del partido verde aprobó la tregua severa antes de los comicios .
el ayudante del comedor social peló una papa en la cocina cuando el fundador de la escuela de cocina comió una cebolla cruda en el restaurante .
la semana pasada la tesorera del partido verde aprobó la tregua nacional .
los fundadores del fondo de pensiones cerraron la fábrica antes de la auditoría .
el presidente de la cámara alta aprobó el presupuesto nacional la semana pasada .
la secretaria de la escuela de cocina pasó el caldo para la cena .
los miembros de la reserva natural regaron el arbolito junto al granero pero los trabajadores de la reserva natural acariciaron al gatito negro .
el fundador del partido verde eludió un escándalo .
los portavoces de la reserva natural podaron un arbolito alto cerca del río mientras el veterinario plantó el manzano junto al granero .
los ayudantes del comedor social cortaron una manzana cruda en el restaurante y el presidente del comedor social cortó la papa cerca del horno .
el presidente de la reserva natural encontró a una oveja blanca al alba porque los miembros de la reserva natural regaron la planta alta en la colina .
la niña partió una patata en el restaurante porque los miembros del comedor social asaron la cebolla grande .
el lunes el niño acarició al gatito negro en la colina .
la tesorera de la cámara alta defendió el recorte tras la votación cuando el ayudante de la cámara alta adoptó el referéndum polémico tras la votación .
los voluntarios del gremio de artesanos sintieron el aire frío en la cochera .
el presidente de la compañía de seguros cerró la tienda extranjera .
la veterinaria regó una vid verde cerca del granero .
los voluntarios de la escuela de cocina pidieron el bizcocho fresco para la cena pero los trabajadores de la escuela de cocina pelaron la manzana cruda .
el ayudante del servicio técnico dejó un tablón grueso .
el presidente de la cámara alta adoptó el referéndum en el senado cuando la secretaria de la cámara alta respaldó la norma injusta en el debate .
el presidente del comedor social probó la sopa fría .
la tesorera de la reserva natural acarició al perro hambriento al amanecer .
el niño alimentó al perro .
el presidente del consejo municipal denunció el discurso en la cumbre cuando los ayudantes del consejo municipal descartaron una rebaja injusta después de la votación .
el portavoz de la cámara alta planteó una reforma ambiciosa en el debate .
el niño siguió al potro negro después .
los fundadores del comedor social pasaron un queso grande .
la tesorera del servicio técnico limpió una cajita grande mientras que el portavoz del servicio técnico cortó la cuerda roja .
la semana pasada la secretaria del comedor social lavó la cebolla cruda en la cocina .
hoy los ayudantes del gremio de artesanos arreglaron una cajita en la cochera .
los fundadores de la reserva natural regaron un seto alto mientras el granjero encontró al cordero grande cerca del granero .
los portavoces de la escuela de cocina sirvieron el arenque en el restaurante aunque la tesorera de la escuela de cocina cortó la patata antes de comer .
los portavoces del fondo de pensiones redujeron la burocracia después de la fusión ya que la firma compró la sede .
la chica pasó un bizcocho frío en el restaurante .
la secretaria del banco central llamó a un vendedor tras la fusión el lunes .
el niño acarició al cordero .
los ayudantes del gremio de artesanos limpiaron la cajita grande en el estante superior .
los portavoces de la escuela de cocina prepararon la sopa fresca antes del almuerzo .
el sindicato aprobó una tregua estricta ayer .
la secretaria del banco central temió el tema delicado durante la reunión .
los voluntarios de la reserva natural plantaron la planta verde en el corral .
los miembros del fondo de pensiones llamaron al vendedor local cuando los voluntarios del banco central revisaron el papeleo .
el veterinario alimentó al cordero grande cuando el fundador de la reserva natural alimentó a la oveja .
los miembros de la cámara alta ignoraron una huelga reciente durante el debate después .
el presidente del comedor social peló una papa podrida junto al horno y el cocinero probó el bizcocho en la cocina .
la niña horneó una manzana roja en la cocina cuando el portavoz del comedor social horneó una papa en el restaurante .
los miembros del servicio técnico midieron un tablero rojo sobre el banco pero el presidente del gremio de artesanos sintió el vapor .
los miembros de la reserva natural plantaron el manzano verde en la colina la semana pasada .
los miembros de la escuela de cocina pelaron la papa caliente en el restaurante mientras que el panadero lavó una patata .
el jornalero alimentó a un cachorro negro en el campo ayer .
el gerente comprobó el salario durante la reunión al final .
los portavoces del consejo municipal criticaron el escándalo antes de las elecciones y la secretaria del partido verde debatió la palabrería después de la votación .
la niña preparó el queso frío en el restaurante .
el fontanero limpió la puerta cuando los trabajadores del gremio de artesanos dejaron un tablón grueso junto a la escalera .
el ayudante de la escuela de cocina preparó el arenque frío para la cena .
por fin el fundador del consejo municipal denunció una huelga reciente en el parlamento .
los miembros del partido verde ignoraron una huelga política en el senado .
los voluntarios de la compañía de seguros revisaron el préstamo final durante la reunión .
el portavoz de la reserva natural alimentó al potro negro en el corral .
la secretaria del consejo municipal debatió la campaña política porque el fundador del partido verde adoptó el impuesto .
el veterinario dio de comer a un caballo cerca del río y el chico siguió al gato grande .
los voluntarios de la reserva natural acariciaron a la yegua hambrienta en la colina y el niño regó el arbolito al alba .
el aprendiz pintó el cajón superior roto y el ayudante del servicio técnico dejó la cinta larga cerca de la escalera .
el jornalero regó el manzano alto porque el portavoz de la reserva natural alimentó al perro hambriento en el corral .
el portavoz del consejo municipal aprobó el tratado polémico .
el presidente evitó la huelga tras la votación .
el aprendiz abrió el cofre verde sobre el banco la semana pasada .
el aprendiz pintó la puerta en la cochera .
los portavoces de la cámara alta apoyaron el acuerdo .
los portavoces del fondo de pensiones llamaron a la abogada ambiciosa finalmente .
los miembros del partido verde denunciaron la huelga .
luego el panadero sirvió el queso fresco para la cena .
el presidente del gremio de artesanos cortó el cable largo en la balda de arriba y el mecánico pintó el armario rojo .
la secretaria del comedor social lavó la manzana grande para la cena .
el ayudante de la reserva natural dio de comer al caballo enfermo en el campo .
finalmente el director temió el crédito tras la fusión .
el presidente de la reserva natural halló al gato hambriento cerca del granero esta mañana .
finalmente los ayudantes del consejo municipal denunciaron la crisis durante el debate .
los fundadores del club de hípica encontraron al gatito enfermo pero los voluntarios del club de hípica dieron de comer a un gato grande .
los ayudantes del servicio técnico limpiaron una puerta en el garaje cuando el aprendiz utilizó la tabla negra .
el jornalero acarició al gatito negro al amanecer .
los portavoces de la compañía de seguros mencionaron la cuenta en la oficina el lunes .
el ayudante del gremio de artesanos midió la soga roja en el garaje mientras el presidente del gremio de artesanos soltó el aire húmedo .
el presidente del servicio técnico limpió la cajita grande junto a la escalera .
los trabajadores del fondo de pensiones rebajaron un préstamo excesivo cuando el ayudante de la compañía de seguros despidió a un vendedor .
el panadero pasó el queso caliente en el restaurante hoy .
el niño cortó el arbolito en el corral .
la tesorera de la reserva natural regó la planta seca en el campo .
el portavoz del consejo municipal aprobó el recorte antes de las elecciones cuando el presidente del partido verde defendió el referéndum tras la votación .
los portavoces del gremio de artesanos cortaron una tabla larga en el banco .
el portavoz de la reserva natural podó una vid seca .
los miembros del partido verde criticaron la crisis cuando el concejal propuso la tregua nacional .
el portavoz de la reserva natural alimentó a la yegua cerca del río .
el cocinero sirvió la sopa fresca antes de comer después .
los voluntarios del comedor social sirvieron la patata sabrosa antes del almuerzo .
esta mañana el consejo comprobó un precio definitivo después de la fusión .
el concejal criticó la huelga reciente .
los ayudantes de la cámara alta eludieron el discurso político en el parlamento y el portavoz de la cámara alta ignoró un discurso .
los fundadores del gremio de artesanos pintaron una caja sobre el banco ayer .
el presidente eludió la crisis después de la votación el lunes .
ayer la senadora trató un escándalo en el senado .
los miembros del club de hípica dieron de comer a un gato el lunes .
luego el fundador del club de hípica plantó una parra verde cerca del río .
esta mañana la secretaria del banco central despidió al empleado ambicioso en la oficina .
el lunes el cocinero partió una cebolla grande .
el presidente de la reserva natural regó la vid alta en la colina aunque los ayudantes del club de hípica siguieron al gato en el corral .
el lunes el aprendiz limpió una cajita grande .
la secretaria de la reserva natural halló a la yegua negra en la colina y los miembros de la reserva natural siguieron a un cordero enfermo en el campo .
el empresario mencionó un precio .
el jornalero regó un manzano seco junto al río cuando el presidente del club de hípica cortó la planta verde en el campo .
los miembros de la cámara alta defendieron una propuesta nacional .
el niño encontró al gatito grande la semana pasada .
los fundadores del gremio de artesanos soltaron el aire en el taller y el aprendiz limpió el cajón en el banco .
la tesorera del club de hípica sembró el arbolito verde en la colina cuando el fundador del club de hípica dio de comer al gato cerca del granero .
después los fundadores del consejo municipal descartaron la rebaja ambiciosa .
hoy el portavoz del club de hípica regó un arbolito alto .
los trabajadores del comedor social sirvieron el queso fresco pero los trabajadores del comedor social lavaron una manzana cruda en el restaurante .
el ayudante del servicio técnico notó el aire en el taller cuando el aprendiz soltó el vapor frío cerca de la escalera .
el jornalero siguió al potro en la colina .
luego el empresario contrató a la abogada .
el ayudante del banco central inauguró una tienda después de la fusión porque el fundador de la compañía de seguros cerró una fábrica antes de la auditoría .
los fundadores del servicio técnico cortaron un tablón en el banco .
el niño halló al cachorro en el campo ya que el ayudante del club de hípica regó una vid verde junto al granero .
el pintor notó el aire húmedo mientras los miembros del servicio técnico soltaron el aire húmedo junto a la escalera .
el panadero comió una patata cerca del horno .
los fundadores del servicio técnico repararon el armario grande en el estante superior .
los miembros del banco central financiaron una fábrica en la reunión .
los miembros del gremio de artesanos usaron un cable sobre el banco .
el panadero asó el pimiento crudo cerca del horno ya que el portavoz de la escuela de cocina partió la papa .
el director mencionó el sueldo tras la fusión y el empresario mencionó la deuda excesiva .
el fundador del servicio técnico dejó la cinta negra en el banco y los fundadores del gremio de artesanos midieron la cinta roja en el garaje .
hoy la tesorera del partido verde defendió el presupuesto en la cumbre .
la semana pasada los fundadores de la escuela de cocina lavaron una patata en el restaurante .
hoy el presidente del partido verde aprobó la rebaja durante el debate .
los ayudantes del gremio de artesanos pegaron una cuerda la semana pasada .
el fundador de la escuela de cocina cortó una papa antes del almuerzo aunque la abuela preparó el arenque caliente antes de comer .
más tarde el portavoz de la escuela de cocina preparó el arenque cerca del horno .
la granjera acarició al potro negro ya que los miembros del club de hípica regaron el seto al amanecer .
el mecánico utilizó el cable en el estante superior la semana pasada .
el pintor abrió la puerta en la cochera .
los fundadores del partido verde debatieron la huelga reciente en el debate .
la secretaria del servicio técnico pintó el cajón superior .
la tesorera del gremio de artesanos cortó el tablón grueso en la cochera pero el portavoz del servicio técnico reparó la cajita roja en el estante superior .
los fundadores del club de hípica podaron la vid verde al alba porque el presidente del club de hípica podó la vid alta en la colina .
el sindicato criticó una huelga porque la tesorera de la cámara alta defendió un referéndum nacional en el senado .
la semana pasada los ayudantes del gremio de artesanos pegaron la cuerda gruesa .
el jornalero siguió a un gatito negro en el corral pero la veterinaria acarició al potro negro en la colina .
la semana pasada el presidente del fondo de pensiones entrevistó a un abogado extranjero .
el fundador del fondo de pensiones vendió la sede rentable en plena recesión .
los voluntarios del comedor social hornearon el pimiento rojo .
los miembros del partido verde eludieron el discurso nacional .
el director financió el almacén rentable .
el fontanero reparó el cajón superior verde .
el portavoz de la compañía de seguros temió el sueldo antes de la auditoría y los portavoces del fondo de pensiones mencionaron el crédito anual en plena recesión .
el sindicato debatió la crisis nacional .
la tesorera del club de hípica cortó la vid verde cerca del río ya que la secretaria del club de hípica sembró el arbolito alto cerca del río .
los fundadores de la escuela de cocina asaron la manzana cruda antes del almuerzo .
los ayudantes de la compañía de seguros vendieron una fábrica extranjera .
el portavoz de la reserva natural alimentó a un gatito grande junto al río mientras el presidente de la reserva natural dio de comer al cordero negro cerca del granero .
ayer el carpintero dejó la tabla en el estante superior .
la niña cortó la manzana roja para la cena .
los ayudantes del comedor social comieron una cebolla grande en la cocina ya que los portavoces del comedor social lavaron la cebolla roja .
el fundador de la reserva natural acarició a un potro grande al amanecer .
el chef lavó una manzana en el restaurante la semana pasada .
la semana pasada la granjera cortó la vid .
los trabajadores de la compañía de seguros despidieron al oficinista durante la reunión y los trabajadores de la compañía de seguros abrieron una sede extranjera en la oficina .
el pintor dejó un tablón en el taller .
el presidente del comedor social pidió la sopa caliente cuando el portavoz de la escuela de cocina sirvió un arenque en el restaurante .
la tesorera de la cámara alta ignoró la palabrería .
la tesorera del club de hípica encontró al cordero negro en la colina hoy .
el portavoz del consejo municipal apoyó la ley nacional tras la votación ya que los fundadores de la cámara alta evitaron la crisis nacional en la cumbre .
los ayudantes del club de hípica siguieron a la yegua grande mientras el jornalero plantó el manzano verde .
los portavoces del comedor social hornearon una manzana estropeada para la cena finalmente .
el portavoz del servicio técnico utilizó un tablón rojo cerca de la escalera cuando los voluntarios del servicio técnico dejaron la cuerda roja .
los ayudantes de la reserva natural regaron la vid alta .
el presidente del club de hípica halló a un gatito junto al granero esta mañana .
el inversor abrió una sucursal moderna tras la fusión .
la tesorera del club de hípica plantó el arbolito en el campo mientras que los fundadores de la reserva natural regaron el seto verde en el campo .
la semana pasada la veterinaria siguió al gatito grande al amanecer .
el mecánico notó el vapor húmedo en el estante superior .
el fundador del fondo de pensiones financió una fábrica cuando la tesorera de la compañía de seguros revisó el tema delicado en plena recesión .
la semana pasada el fontanero sintió el vapor caliente en el taller .
el jornalero halló al perro hambriento al amanecer cuando el veterinario regó la vid en el corral .
los miembros del club de hípica acariciaron al perro negro .
los trabajadores del club de hípica alimentaron a la yegua negra en el campo .
ayer los voluntarios del gremio de artesanos soltaron el vapor caliente en la balda de arriba .
el portavoz del fondo de pensiones temió el tema delicado en la reunión hoy .
la comisión ignoró la campaña después de la votación ayer .
los portavoces de la cámara alta eludieron una crisis en la cumbre y el fundador del partido verde trató un escándalo reciente .
la secretaria del consejo municipal respaldó la propuesta nacional durante el debate y los miembros de la cámara alta criticaron el papeleo en el senado .
el jornalero halló al cachorro negro la semana pasada .
el presidente del comedor social pidió el arenque sabroso .
los portavoces del club de hípica hallaron a un cordero grande en el campo y el presidente de la reserva natural acarició al gato cerca del río .
el portavoz del partido verde criticó una crisis política en la cumbre .
el banco inauguró la sede tras la fusión porque el fundador de la compañía de seguros rebajó una deuda final .
los voluntarios de la reserva natural siguieron a la yegua negra en la colina .
la tesorera del consejo municipal evitó el escándalo ante el parlamento esta mañana .
el portavoz del banco central abrió la tienda extranjera en la oficina y los portavoces del banco central compraron una sucursal .
esta mañana el aprendiz usó la cinta .
los miembros del club de hípica siguieron al gatito hambriento junto al granero .
ayer el gobierno denunció una campaña en el debate .
el aprendiz cortó la cinta roja en la balda de arriba porque la tesorera del gremio de artesanos sintió el vapor húmedo en el banco .
el portavoz de la escuela de cocina horneó la manzana cerca del horno aunque el presidente del comedor social preparó el queso fresco antes del almuerzo .
el empresario compró la sucursal extranjera .
el presidente del gremio de artesanos pintó el cajón verde junto a la escalera mientras el aprendiz notó el aire en la balda de arriba .
los portavoces de la reserva natural regaron el arbolito y el jornalero dio de comer al cordero al amanecer .
la niña lavó una cebolla en el restaurante .
esta mañana los fundadores del consejo municipal aprobaron la reforma injusta en la cumbre .
la tesorera del servicio técnico notó el vapor frío en el garaje .
el portavoz de la compañía de seguros mencionó la cuenta excesiva cuando la secretaria de la compañía de seguros revisó el crédito anual tras la fusión .
la secretaria del club de hípica sembró una vid alta en la colina esta mañana .
los miembros del servicio técnico limpiaron la caja en el estante superior .
el portavoz del gremio de artesanos pintó la caja cuando la secretaria del gremio de artesanos utilizó un tablón en el taller .
el presidente de la reserva natural podó un manzano verde en el campo .
el portavoz de la cámara alta denunció la campaña nacional ante el parlamento .
los portavoces del comedor social comieron el pimiento crudo en el restaurante pero los portavoces de la escuela de cocina sirvieron un arenque .
el comité criticó el escándalo nacional en la cumbre cuando el portavoz del consejo municipal adoptó un recorte antes de las elecciones .
el sindicato criticó un escándalo pero la secretaria del consejo municipal evitó una crisis nacional antes de las elecciones .
el ayudante de la compañía de seguros redujo el préstamo anual antes de la auditoría y el ayudante del fondo de pensiones contrató a un oficinista en la reunión .
los ayudantes del servicio técnico dejaron una cinta en el taller .
el ayudante de la reserva natural acarició a la yegua grande .
los voluntarios de la compañía de seguros temieron la deuda al final .
la tesorera del club de hípica acarició a la yegua negra en la colina .
la secretaria de la compañía de seguros cerró la tienda durante la reunión .
el presidente del club de hípica plantó un árbol junto al granero .
la secretaria del consejo municipal propuso un tratado nacional .
los miembros del partido verde debatieron la palabrería hoy .
el portavoz de la cámara alta discutió el escándalo político después de la votación ya que el comité ignoró el papeleo .
el lunes los portavoces del servicio técnico sintieron el vapor en el banco .
la tesorera de la compañía de seguros compró la sucursal extranjera .
la niña sirvió el queso sabroso antes del almuerzo .
la secretaria del banco central redujo el préstamo excesivo en la reunión después .
la secretaria del consejo municipal rechazó un acuerdo ambicioso .
los voluntarios del servicio técnico dejaron una cuerda larga sobre el banco .
la tesorera de la cámara alta apoyó la reforma .
los ayudantes del comedor social hicieron el caldo en la cocina y el portavoz del comedor social pidió una sopa .
el panadero se comió el pimiento caliente en el restaurante ayer .
los fundadores del gremio de artesanos limpiaron un armario rojo ya que el mecánico midió una cinta en el estante superior .
la semana pasada el portavoz del banco central entrevistó a la abogada en la oficina .
los fundadores de la escuela de cocina pidieron el bizcocho caliente en la cocina pero los trabajadores de la escuela de cocina pidieron el caldo en el restaurante .
los portavoces del partido verde ignoraron la huelga reciente durante el debate porque los voluntarios del consejo municipal rechazaron el referéndum estricto en el senado .
el portavoz de la escuela de cocina preparó una patata fresca .
el lunes el ayudante del gremio de artesanos midió el cable largo en la balda de arriba .
el mecánico abrió el armario grande en el banco .
la cocinera partió el pimiento antes de comer .
el carpintero liberó el aire en la balda de arriba mientras los portavoces del gremio de artesanos usaron la cinta roja .
hoy los ayudantes de la reserva natural cortaron el seto al amanecer .
los ayudantes del club de hípica dieron de comer a la yegua .
la tesorera del comedor social asó una patata grande para cenar .
la niña hizo el arenque sabroso .
el portavoz de la compañía de seguros revisó la factura .
el ayudante de la escuela de cocina asó la cebolla para la cena esta mañana .
por fin los portavoces de la escuela de cocina lavaron una patata grande antes del almuerzo .
los ayudantes de la reserva natural acariciaron al cordero hambriento al alba aunque el veterinario acarició al perro en la colina .
la cocinera cortó la cebolla cruda para cenar .
el presidente del comedor social comió el pimiento antes de comer mientras los ayudantes del comedor social pelaron la patata estropeada en el restaurante .
la oposición descartó el referéndum durante el debate mientras el presidente propuso la rebaja ambiciosa en el parlamento .
el empresario compró una fábrica rentable en plena recesión mientras el fundador de la compañía de seguros cerró una fábrica moderna .
el fundador del comedor social preparó un arenque rico en la cocina ayer .
los voluntarios de la reserva natural podaron la parra junto al granero cuando los trabajadores de la reserva natural cortaron una vid en la colina .
el portavoz del club de hípica cortó el seto verde en la colina mientras la veterinaria acarició al cachorro negro en el campo .
la granjera cortó la vid seca en la colina y el portavoz del club de hípica dio de comer a un perro grande .
el carpintero pintó el cajón superior porque los portavoces del gremio de artesanos liberaron el vapor .
el camarero horneó una manzana caliente .
el presidente ignoró la palabrería cuando los voluntarios del partido verde eludieron un discurso político en la cumbre .
la secretaria del gremio de artesanos soltó el aire en el banco y el presidente del gremio de artesanos limpió la caja rota .
los trabajadores del gremio de artesanos limpiaron la caja verde junto a la escalera cuando los portavoces del gremio de artesanos abrieron una cajita grande sobre el banco .
la tesorera de la reserva natural acarició a un cachorro al alba porque el niño alimentó a un potro blanco en el campo .
la niña cortó la manzana cerca del horno .
los fundadores de la escuela de cocina sirvieron el arenque en el restaurante hoy .
la oposición apoyó un referéndum .
los portavoces del banco central abrieron la sucursal moderna pero la secretaria de la compañía de seguros llamó al sinvergüenza en la reunión .
la tesorera de la escuela de cocina probó el queso caliente en la cocina .
el portavoz de la reserva natural siguió a un caballo enfermo en el corral cuando los voluntarios de la reserva natural acariciaron al potro en el campo .
el presidente de la reserva natural sembró el arbolito al alba pero los portavoces de la reserva natural cortaron la planta alta .
el ayudante del comedor social asó la manzana antes de comer porque los trabajadores de la escuela de cocina sirvieron el arenque fresco para cenar .
hoy los trabajadores del servicio técnico notaron el vapor .
los voluntarios de la compañía de seguros vendieron la sede local aunque los voluntarios de la compañía de seguros contrataron a un empleado en la reunión .
esta mañana el presidente del comedor social sirvió la tarta .
los fundadores de la cámara alta defendieron el presupuesto tras la votación ya que los fundadores del partido verde ignoraron una campaña política .
el portavoz de la cámara alta descartó la reforma controvertida en el senado hoy .
el jornalero regó la planta seca en el corral mientras que el portavoz del club de hípica siguió al cachorro grande en la colina .
el presidente rechazó un acuerdo después de la votación .
los ayudantes del servicio técnico dejaron un cable en el banco .
la oposición criticó una crisis política antes de las elecciones .
los voluntarios de la escuela de cocina probaron un arenque sabroso antes del almuerzo mientras que el portavoz de la escuela de cocina peló una manzana .
el fundador de la escuela de cocina preparó la sopa fresca en la cocina .
los fundadores del fondo de pensiones contrataron al mandamás antes de la auditoría .
los trabajadores del gremio de artesanos abrieron el cajón superior grande en la balda de arriba cuando el carpintero pintó un cajón superior en el garaje .
los miembros de la cámara alta discutieron el discurso tras la votación .
los voluntarios del banco central temieron el préstamo excesivo antes de la auditoría .
los miembros del club de hípica siguieron al gatito negro al alba .
los ayudantes del servicio técnico dejaron la cinta .
el jornalero halló a un perro grande cerca del granero esta mañana .
los trabajadores del partido verde apoyaron un recorte ambicioso pero los voluntarios del consejo municipal debatieron un escándalo antes de los comicios .
el lunes los voluntarios del fondo de pensiones redujeron el préstamo excesivo en plena recesión .
el lunes la directora despidió al joven local antes de la auditoría .
el presidente del banco central revisó la factura anual en el despacho esta mañana .
los fundadores del club de hípica siguieron a la yegua blanca en la colina .
el ayudante de la reserva natural acarició a un caballo hambriento en el campo .
el veterinario siguió al perro enfermo al amanecer y la tesorera de la reserva natural siguió a un caballo .
los fundadores del partido verde ignoraron un discurso nacional en la cumbre .
los fundadores de la reserva natural hallaron al cachorro enfermo en el campo .
los ayudantes del consejo municipal ignoraron la campaña reciente en el parlamento mientras los voluntarios de la cámara alta rechazaron el impuesto controvertido .
el veterinario regó un árbol junto al río y el pastor cortó la planta seca .
la tesorera del fondo de pensiones revisó el tema delicado antes de la auditoría .
el jornalero sembró la parra en la colina mientras los miembros de la reserva natural siguieron al cachorro hambriento en la colina .
la tesorera del banco central abrió una tienda moderna cuando el empresario temió el préstamo en plena recesión .
al final los ayudantes del servicio técnico abrieron la puerta en el banco .
el gerente contrató al vendedor extranjero tras la fusión .
el fontanero usó la cinta roja .
la secretaria del servicio técnico sintió el vapor frío .
el ayudante del consejo municipal debatió una crisis antes de los comicios y el sindicato evitó la crisis .
los trabajadores del partido verde criticaron el escándalo .
el aprendiz cortó la cuerda y el portavoz del gremio de artesanos dejó la soga gruesa en la cochera .
el ayudante de la reserva natural acarició al perro blanco junto al río ya que los ayudantes de la reserva natural podaron un arbolito .
los fundadores del partido verde debatieron la huelga en la cumbre ya que el fundador del partido verde defendió la propuesta severa en el senado .
el presidente del servicio técnico soltó el vapor frío en la balda de arriba mientras que el mecánico notó el aire sobre el banco .
el fundador del club de hípica siguió al perro hambriento cerca del granero .
el camarero horneó la manzana podrida en el restaurante más tarde .
el ayudante del gremio de artesanos cortó el tablón rojo cerca de la escalera mientras el portavoz del servicio técnico liberó el aire en la cochera .
el carpintero arregló un cajón verde en el taller cuando el presidente del servicio técnico abrió la caja verde .
los voluntarios del gremio de artesanos liberaron el vapor en el estante superior .
el carpintero pintó el armario grande junto a la escalera .
los voluntarios del servicio técnico sintieron el aire húmedo cerca de la escalera el lunes .
la abuela sirvió un queso antes del almuerzo finalmente .
los ayudantes de la compañía de seguros cerraron la sucursal después de la fusión .
la tesorera del servicio técnico utilizó una soga en el estante superior mientras el presidente del servicio técnico sintió el vapor .
el ayudante del club de hípica regó el arbolito verde junto al río y los ayudantes del club de hípica regaron un arbolito alto en la colina .
el presidente del comedor social pasó un arenque finalmente .
el portavoz del servicio técnico soltó el aire en el banco .
los miembros de la reserva natural hallaron a una yegua cerca del río mientras los fundadores del club de hípica sembraron la planta en la colina .
los ayudantes del consejo municipal denunciaron la huelga nacional antes de los comicios .
los ayudantes del club de hípica plantaron la planta cerca del río al final .
los ayudantes del club de hípica regaron un arbolito cerca del granero finalmente .
el presidente del gremio de artesanos pintó el cajón superior verde en el banco y el fundador del servicio técnico midió el cable rojo .
el panadero pasó el arenque fresco en la cocina .
luego los fundadores del banco central cerraron la sucursal extranjera tras la fusión .
el presidente del fondo de pensiones mencionó un sueldo antes de la auditoría .
los miembros del fondo de pensiones llamaron al pez gordo durante la recesión .
los ayudantes de la escuela de cocina hicieron el arenque antes de comer pero el portavoz de la escuela de cocina pasó un arenque en la cocina .
los portavoces del gremio de artesanos sintieron el aire cerca de la escalera hoy .
los portavoces del fondo de pensiones rebajaron una deuda en la reunión .
los miembros del comedor social pidieron el caldo .
el senador criticó el paro nacional y el fundador del consejo municipal criticó una crisis reciente en la cumbre .
el ayudante del comedor social preparó el queso fresco porque los portavoces de la escuela de cocina hicieron el arenque caliente en la cocina .
el pastor cortó el manzano junto al granero ya que la tesorera del club de hípica encontró al caballo .
el gabinete evitó una campaña reciente en la cumbre mientras los miembros de la cámara alta criticaron la huelga en la cumbre .
la semana pasada los miembros del fondo de pensiones vendieron la sede en el despacho .
la secretaria de la compañía de seguros vendió una tienda antes de la auditoría .
la alcaldesa defendió una rebaja tras la votación porque los portavoces del consejo municipal respaldaron un referéndum .
el presidente del partido verde rechazó el presupuesto nacional .
el fundador de la cámara alta eludió el asunto espinoso durante el debate .
los ayudantes de la reserva natural sembraron el arbolito verde en la colina .
el director mencionó el salario final después de la fusión .
los trabajadores de la compañía de seguros temieron un precio antes de la auditoría .
la secretaria de la reserva natural cortó el manzano al amanecer ya que el jornalero siguió al perro .
los trabajadores del comedor social lavaron una patata grande antes de comer después .
la tesorera de la escuela de cocina pasó una sopa grande .
el carpintero pintó una cajita cerca de la escalera porque el fundador del gremio de artesanos arregló un armario en la balda de arriba .
ayer los portavoces del fondo de pensiones mencionaron la factura anual en la oficina .
ayer el ayudante del banco central contrató al joven local en plena recesión .
la tesorera de la escuela de cocina asó un pimiento caliente antes del almuerzo mientras que los portavoces de la escuela de cocina pasaron el bizcocho caliente en la cocina .
el gobierno ignoró el escándalo reciente en la cumbre .
los fundadores del consejo municipal respaldaron el referéndum injusto antes de las elecciones cuando los fundadores del partido verde ignoraron una campaña política tras la votación .
el concejal discutió la huelga nacional tras la votación .
el portavoz del fondo de pensiones redujo el papeleo mientras el fundador de la compañía de seguros despidió al pez gordo .
el fundador del comedor social lavó la manzana roja en el restaurante .
la semana pasada los voluntarios del partido verde descartaron la norma .
el pastor siguió al gatito grande .
los miembros del servicio técnico arreglaron el armario verde en la cochera mientras que los miembros del servicio técnico sintieron el aire cerca de la escalera .
el presidente del banco central financió la tienda durante la reunión mientras que el portavoz del banco central comprobó la cuenta excesiva antes de la auditoría .
