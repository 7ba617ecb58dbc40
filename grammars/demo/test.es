la tesorera del consejo municipal respaldó el referéndum nacional antes de los comicios .
los fundadores del banco central revisaron la cuenta en la reunión .
el presidente del club de hípica halló a un perro hambriento y los ayudantes del club de hípica encontraron al gatito hambriento en la colina .
el ayudante del comedor social pasó el caldo cerca del horno y los portavoces de la escuela de cocina hornearon una papa en la cocina .
el empresario despidió al mandamás en la reunión .
el ayudante de la reserva natural halló a un potro enfermo en el corral y los ayudantes del club de hípica alimentaron al perro en la colina .
los miembros del comedor social probaron una patata caliente y la niña horneó la cebolla roja para cenar .
el lunes el jornalero regó la vid cerca del granero .
los voluntarios del club de hípica dieron de comer al perro enfermo junto al granero porque la tesorera del club de hípica cortó la planta alta .
ayer la tesorera del gremio de artesanos abrió la cajita en el banco .
la veterinaria alimentó al gatito blanco en el corral porque los ayudantes de la reserva natural hallaron a un perro hambriento junto al río .
los voluntarios del fondo de pensiones compraron la sede antes de la auditoría porque los voluntarios de la compañía de seguros rebajaron el asunto espinoso durante la reunión .
la directora cerró una sede después .
los voluntarios de la reserva natural encontraron al cordero grande .
el presidente de la reserva natural encontró al cordero y la veterinaria regó un manzano alto .
el lunes el camarero partió la patata caliente .
los fundadores de la compañía de seguros revisaron el papeleo antes de la auditoría aunque el fundador del banco central despidió al pez gordo en la oficina .
la tesorera del fondo de pensiones mencionó el tema delicado tras la fusión .
los miembros de la cámara alta eludieron el tema delicado después de la votación .
los fundadores del fondo de pensiones financiaron la tienda rentable en la oficina ayer .
ayer el presidente de la reserva natural halló a la oveja negra .
el niño siguió al gatito hambriento cerca del río cuando los portavoces del club de hípica alimentaron al gato negro junto al río .
los ayudantes del fondo de pensiones despidieron al oficinista local porque los ayudantes del fondo de pensiones comprobaron la burocracia antes de la auditoría .
el aprendiz pegó el cable en el banco y el portavoz del servicio técnico sintió el vapor junto a la escalera .
los fundadores del banco central adquirieron una sede en el despacho hoy .
los portavoces del fondo de pensiones redujeron la burocracia la semana pasada .
los trabajadores de la reserva natural acariciaron al gatito blanco al alba ayer .
el fundador del servicio técnico arregló la cajita grande en el banco .
el lunes la tesorera de la cámara alta criticó la crisis en el senado .
el senador aprobó un acuerdo nacional durante el debate y los portavoces del consejo municipal descartaron una tregua en el senado .
la pintora pintó la cajita en el taller .
los trabajadores de la reserva natural podaron un arbolito junto al granero cuando el pastor podó el arbolito seco .
la cocinera peló una papa en el restaurante luego .
la tesorera de la cámara alta defendió el impuesto ambicioso tras la votación cuando el sindicato adoptó la ley en la cumbre .
el portavoz del comedor social cortó el pimiento junto al horno porque la niña pidió el bizcocho .
esta mañana los fundadores de la reserva natural acariciaron a la oveja al amanecer .
el lunes los voluntarios de la compañía de seguros cerraron la fábrica en la oficina .
los fundadores de la cámara alta adoptaron el referéndum en el senado .
los portavoces de la compañía de seguros entrevistaron a un joven en la oficina .
los fundadores de la cámara alta discutieron la burocracia antes de las elecciones .
la secretaria del banco central llamó al contable en la oficina .
el panadero sirvió un queso rico antes de comer ya que los ayudantes del comedor social partieron la cebolla caliente para cenar .
los miembros del partido verde criticaron la pista falsa ante el parlamento aunque los trabajadores del consejo municipal aprobaron el presupuesto ambicioso .
esta mañana los voluntarios del consejo municipal rechazaron una tregua nacional en el senado .
el ayudante de la compañía de seguros entrevistó a un empleado durante la recesión .
la abuela probó una tarta fresca cerca del horno .
el inversor entrevistó al mandamás tras la fusión mientras los miembros de la compañía de seguros rebajaron el préstamo antes de la auditoría .
los voluntarios del servicio técnico liberaron el vapor húmedo cuando los voluntarios del servicio técnico pegaron el tablón rojo sobre el banco .
la tesorera de la cámara alta ignoró la campaña política tras la votación .
la abuela preparó una tarta fría cerca del horno .
los ayudantes de la reserva natural encontraron al gatito enfermo al alba .
el ayudante del consejo municipal planteó la ley severa en el debate porque el gabinete aprobó una rebaja antes de las elecciones .
la tesorera de la escuela de cocina lavó el pimiento grande .
el empresario cerró la tienda rentable durante la reunión y la directora llamó al sinvergüenza antes de la auditoría .
la niña peló la cebolla cruda antes de comer .
la tesorera del gremio de artesanos notó el aire sobre el banco esta mañana .
los voluntarios del fondo de pensiones cerraron la sucursal rentable después de la fusión .
la panadera pidió el caldo sabroso pero los portavoces del comedor social pelaron la papa en la cocina .
el niño plantó la planta seca en la colina cuando los miembros de la reserva natural regaron un manzano cerca del río .
ayer los trabajadores de la escuela de cocina pasaron un bizcocho frío en la cocina .
el fundador del servicio técnico reparó la puerta pero los fundadores del servicio técnico pintaron un cajón en el banco .
el fundador de la compañía de seguros mencionó el papeleo cuando la tesorera del fondo de pensiones rebajó el tema delicado .
el director cerró la sede antes de la auditoría y los trabajadores del banco central mencionaron el tema delicado .
la abuela peló la patata estropeada en la cocina la semana pasada .
el granjero plantó un arbolito seco en el campo pero el niño sembró la parra .
la senadora defendió una rebaja en el senado ya que la secretaria del partido verde eludió la burocracia en el parlamento .
los portavoces del consejo municipal ignoraron el paro reciente durante el debate .
los ayudantes de la reserva natural encontraron al perro negro en el campo .
el ayudante del gremio de artesanos utilizó una cinta roja en el banco porque la tesorera del servicio técnico cortó un tablón rojo en la cochera .
el portavoz del servicio técnico soltó el aire en la cochera luego .
el presidente defendió la tregua .
los trabajadores del club de hípica acariciaron a una yegua enferma en el campo y el ayudante del club de hípica encontró a la yegua negra en el campo .
el presidente del comedor social cortó una papa grande para la cena .
el fundador de la reserva natural acarició a un cachorro en el corral y el jornalero siguió al perro negro en el campo .
el presidente propuso la norma .
el ayudante de la reserva natural siguió al potro en el corral .
el gerente contrató al mandamás en plena recesión porque el presidente del fondo de pensiones revisó la burocracia en el despacho .
la tesorera del banco central despidió al jefe en la oficina .
el director despidió al oficinista en el despacho .
el presidente del gremio de artesanos sintió el vapor frío en el taller .
el aprendiz cortó el cable rojo en la balda de arriba el lunes .
el fundador de la reserva natural sembró el manzano y los portavoces de la reserva natural siguieron a un cordero hambriento junto al río .
el presidente de la cámara alta trató el discurso .
los voluntarios del comedor social pidieron el queso y el portavoz del comedor social partió el pimiento rojo .
los miembros de la reserva natural hallaron al perro enfermo en la colina porque los portavoces de la reserva natural alimentaron al potro hambriento en la colina .
el camarero cortó una cebolla grande .
el fundador del club de hípica plantó la vid junto al río porque la veterinaria sembró el arbolito alto .
los fundadores del club de hípica plantaron el árbol alto .
la secretaria de la compañía de seguros financió la tienda moderna en plena recesión y la compañía cerró la sede local antes de la auditoría .
los fundadores de la compañía de seguros comprobaron la factura antes de la auditoría finalmente .
el fundador del banco central temió el asunto espinoso después de la fusión .
los voluntarios de la reserva natural cortaron el seto en el campo aunque la veterinaria podó un arbolito verde al amanecer .
la secretaria del fondo de pensiones vendió un almacén antes de la auditoría .
los ayudantes de la reserva natural encontraron al perro en el campo .
los trabajadores de la cámara alta eludieron la distracción .
los portavoces de la escuela de cocina pasaron el caldo porque la niña lavó la patata antes del almuerzo .
los voluntarios del comedor social cortaron el pimiento antes del almuerzo finalmente .
el portavoz de la reserva natural acarició a la yegua negra en el corral .
el comité apoyó el tratado ya que los trabajadores del consejo municipal ignoraron la huelga reciente en el senado .
el presidente del banco central redujo el asunto espinoso antes de la auditoría cuando el gerente entrevistó a un joven en la reunión .
los fundadores del servicio técnico pegaron un tablón largo y los fundadores del servicio técnico soltaron el vapor .
el fundador del banco central llamó al mandamás tras la fusión pero los ayudantes del fondo de pensiones revisaron el asunto espinoso en la reunión .
el portavoz del club de hípica encontró al cachorro hambriento en el corral .
el ayudante de la cámara alta apoyó la tregua nacional en el parlamento y los voluntarios del partido verde debatieron la burocracia ante el parlamento .
el presidente del partido verde aprobó el impuesto severo en la cumbre mientras el portavoz del partido verde apoyó una rebaja controvertida .
los portavoces del consejo municipal ignoraron la palabrería en la cumbre .
el panadero lavó el pimiento en la cocina cuando los voluntarios del comedor social prepararon un caldo caliente .
los fundadores del consejo municipal respaldaron la tregua en el debate pero el fundador del consejo municipal propuso la tregua controvertida .
el presidente de la compañía de seguros cerró la sucursal rentable tras la fusión esta mañana .
el pastor plantó la vid alta al amanecer cuando los portavoces de la reserva natural siguieron al caballo hambriento al amanecer .
los ayudantes del banco central despidieron al joven en la oficina .
el gerente temió un préstamo antes de la auditoría mientras el portavoz del banco central mencionó el papeleo .
el niño plantó el arbolito seco al amanecer más tarde .
los voluntarios del gremio de artesanos liberaron el aire en el banco .
el presidente del gremio de artesanos liberó el aire mientras los trabajadores del gremio de artesanos liberaron el aire .
el empresario temió la burocracia en la reunión pero la empresa cerró la sede local .
los portavoces del club de hípica acariciaron al caballo ya que la secretaria de la reserva natural halló al cordero blanco en la colina .
el fontanero dejó una cinta roja .
finalmente los portavoces de la compañía de seguros despidieron al oficinista en la reunión .
los fundadores del comedor social sirvieron el caldo en la cocina mientras la chica lavó la papa antes del almuerzo .
el portavoz del consejo municipal criticó la burocracia en el senado .
el portavoz del fondo de pensiones abrió la sede en la oficina .
la secretaria del partido verde discutió la crisis tras la votación la semana pasada .
el chef asó una manzana podrida cuando los fundadores de la escuela de cocina pidieron un bizcocho grande junto al horno .
ayer los portavoces del fondo de pensiones comprobaron la burocracia durante la recesión .
la secretaria de la escuela de cocina comió la papa cruda en la cocina ya que los miembros del comedor social prepararon la papa fresca en la cocina .
el presidente del gremio de artesanos pintó un cajón superior verde en la balda de arriba y los ayudantes del servicio técnico pegaron el tablón en el estante superior .
la secretaria del partido verde criticó la pista falsa cuando los voluntarios del consejo municipal criticaron una campaña .
el panadero horneó una cebolla junto al horno pero el cocinero se comió la patata grande junto al horno .
el empresario inauguró la fábrica moderna tras la fusión mientras el empresario compró la sucursal .
el gerente redujo una cuenta y el inversor entrevistó al joven en la reunión .
los voluntarios del gremio de artesanos dejaron una cinta aunque los miembros del servicio técnico pintaron el cajón superior grande en la balda de arriba .
la junta compró una sucursal después de la fusión aunque la junta mencionó el asunto espinoso después de la fusión .
el presidente del consejo municipal discutió el discurso político antes de las elecciones .
los fundadores del comedor social lavaron la cebolla .
el presidente de la compañía de seguros despidió al vendedor durante la reunión .
los ayudantes de la reserva natural podaron el árbol seco cerca del río pero el fundador de la reserva natural sembró el arbolito en la colina .
el veterinario regó el seto cerca del río porque el portavoz del club de hípica podó el arbolito seco junto al río .
los portavoces de la escuela de cocina hornearon la papa en el restaurante y la panadera cortó una patata caliente para la cena .
los ayudantes del club de hípica acariciaron al potro y los voluntarios del club de hípica podaron el manzano .
la secretaria del banco central temió el tema delicado tras la fusión .
el lunes la tesorera del banco central adquirió la sucursal después de la fusión .
los miembros del comedor social pelaron un pimiento antes de comer .
ayer la tesorera del servicio técnico dejó el tablón en el taller .
el presidente del servicio técnico abrió el cofre en el taller .
el ayudante de la reserva natural plantó el arbolito al amanecer aunque la granjera cortó el manzano seco en la colina .
el lunes la secretaria de la compañía de seguros contrató al mandamás tras la fusión .
la tesorera del gremio de artesanos pintó el cajón verde en el taller aunque la secretaria del servicio técnico abrió el cofre en la balda de arriba .
el ayudante de la cámara alta aprobó una reforma severa en la cumbre aunque los fundadores del partido verde ignoraron un escándalo político en el senado .
el aprendiz reparó una cajita roja .
el banco rebajó el sueldo anual después de la fusión .
los trabajadores de la cámara alta evitaron la crisis nacional en el senado y el gobierno ignoró la palabrería en la cumbre .
los ayudantes de la escuela de cocina sirvieron el bizcocho en el restaurante .
los fundadores del partido verde defendieron la ley ambiciosa en la cumbre esta mañana .
el ministro respaldó una reforma ambiciosa tras la votación mientras que el comité evitó la distracción .
la secretaria del club de hípica cortó una planta verde cerca del río .
el inversor entrevistó al sinvergüenza antes de la auditoría aunque los fundadores del banco central abrieron la tienda moderna .
el fundador del servicio técnico limpió el cofre en la cochera la semana pasada .
el presidente del servicio técnico midió una cinta larga junto a la escalera .
los ayudantes de la escuela de cocina hicieron la tarta fría para cenar .
por fin los miembros del servicio técnico pintaron un armario verde .
el niño plantó el arbolito verde al amanecer mientras que el jornalero siguió al cordero grande en el corral .
el presidente de la reserva natural acarició al gatito al amanecer después .
el jornalero sembró el seto junto al río el lunes .
los voluntarios del servicio técnico dejaron la cinta en el estante superior ayer .
hoy la compañía financió la planta .
el presidente del comedor social probó una papa caliente .
después el camarero comió una papa grande junto al horno .
los ayudantes de la escuela de cocina comieron una manzana cuando el cocinero preparó una sopa fría antes del almuerzo .
el presidente del club de hípica plantó el seto verde porque el ayudante del club de hípica podó el arbolito verde .
los miembros del banco central contrataron al jefe después de la fusión el lunes .
finalmente el concejal evitó la palabrería .
el fundador del servicio técnico cortó la cinta al final .
el fundador del consejo municipal respaldó la norma polémica después de la votación porque los portavoces del consejo municipal ignoraron la campaña reciente .
el fundador del servicio técnico abrió el armario en la cochera pero los portavoces del servicio técnico pintaron la puerta rota .
los voluntarios del club de hípica regaron el manzano junto al río .
los trabajadores de la cámara alta adoptaron la ley nacional .
los ayudantes de la cámara alta denunciaron el tema delicado en el debate esta mañana .
el pastor halló al perro enfermo ya que la tesorera de la reserva natural plantó el árbol alto .
la secretaria del partido verde debatió la palabrería en la cumbre .
el ministro aprobó la rebaja en el senado y los voluntarios del consejo municipal discutieron el papeleo en el senado .
el carpintero reparó una cajita grande cerca de la escalera .
ayer el comité aprobó la tregua severa ante el parlamento .
el portavoz del servicio técnico utilizó la tabla negra aunque los ayudantes del servicio técnico dejaron el tablón negro junto a la escalera .
los ayudantes del gremio de artesanos repararon la puerta rota en el taller .
el ayudante del gremio de artesanos pegó la cuerda roja aunque el pintor sintió el vapor húmedo en el estante superior .
el mecánico liberó el vapor frío cerca de la escalera mientras que el carpintero dejó la cuerda en la balda de arriba .
la niña peló un pimiento cerca del horno .
la tesorera del comedor social preparó la sopa fría para la cena ayer .
los trabajadores del banco central entrevistaron al jefe durante la reunión cuando el fundador de la compañía de seguros despidió a un vendedor local durante la recesión .
los fundadores del club de hípica cortaron una parra junto al río .
la secretaria del fondo de pensiones rebajó la cuenta anual la semana pasada .
los miembros de la compañía de seguros temieron una cuenta final .
ayer los ayudantes de la escuela de cocina partieron la manzana cruda para cenar .
los miembros de la compañía de seguros temieron la burocracia .
el jornalero regó un arbolito cuando el presidente de la reserva natural regó un seto seco .
la junta despidió al jefe en la oficina mientras los portavoces del fondo de pensiones revisaron el precio durante la reunión .
el presidente apoyó una reforma en la cumbre más tarde .
el portavoz del club de hípica podó el árbol alto en el corral cuando la tesorera del club de hípica acarició al caballo al amanecer .
los voluntarios del fondo de pensiones llamaron a un joven en el despacho y la directora contrató al sinvergüenza en plena recesión .
el carpintero arregló el armario verde cuando los trabajadores del servicio técnico sintieron el aire caliente en el estante superior .
la secretaria del servicio técnico abrió la cajita en el estante superior .
la junta vendió el comercio antes de la auditoría por fin .
los voluntarios del comedor social lavaron una patata roja .
el agricultor encontró al potro grande .
el chico encontró a un potro blanco la semana pasada .
el aprendiz midió una cinta gruesa aunque el portavoz del gremio de artesanos notó el vapor en el estante superior .
el aprendiz limpió una cajita en el taller finalmente .
la secretaria del gremio de artesanos arregló el armario roto cerca de la escalera .
los trabajadores de la compañía de seguros adquirieron la planta en la reunión .
el presidente del banco central comprobó la burocracia porque los portavoces de la compañía de seguros temieron el crédito definitivo durante la recesión .
los miembros de la reserva natural alimentaron a un potro hambriento cuando el niño regó la planta verde al alba .
los trabajadores de la reserva natural siguieron a un gato enfermo .
los portavoces del club de hípica plantaron una vid cerca del granero ayer .
el presidente de la reserva natural plantó un seto .
el fundador del gremio de artesanos liberó el vapor frío cuando el mecánico dejó la cuerda cerca de la escalera .
la tesorera de la compañía de seguros adquirió la fábrica moderna en la oficina .
el aprendiz midió la cinta roja en el banco porque la pintora reparó un cajón superior verde sobre el banco .
la secretaria del gremio de artesanos sintió el vapor frío en el banco el lunes .
el portavoz de la compañía de seguros contrató a un vendedor ambicioso después de la fusión ya que el ayudante del fondo de pensiones financió el almacén rentable .
el portavoz del club de hípica dio de comer al caballo blanco en el campo .
el chef probó la sopa para la cena cuando el chef pidió una patata para la cena .
al final el fundador de la reserva natural podó el arbolito verde .
el portavoz de la cámara alta ignoró la distracción en el senado .
los miembros del fondo de pensiones inauguraron una sucursal extranjera .
los fundadores del partido verde evitaron el escándalo en la cumbre la semana pasada .
la tesorera del servicio técnico reparó el cajón verde en el banco porque el mecánico notó el vapor .
ayer el fundador del gremio de artesanos midió la cinta negra junto a la escalera .
ayer el ayudante de la compañía de seguros llamó al contable local .
la firma inauguró la sucursal moderna durante la recesión aunque el portavoz de la compañía de seguros entrevistó al sinvergüenza tras la fusión .
los voluntarios del banco central cerraron la tienda moderna tras la fusión porque la secretaria del banco central entrevistó al mandamás en la oficina .
los portavoces del gremio de artesanos pintaron la caja roja en el taller pero los miembros del servicio técnico usaron el cable cerca de la escalera .
la semana pasada el fundador del partido verde adoptó la tregua nacional antes de las elecciones .
el lunes los miembros del servicio técnico soltaron el vapor húmedo en la balda de arriba .
el fundador del servicio técnico liberó el vapor frío en el garaje la semana pasada .
la tesorera del servicio técnico soltó el aire cerca de la escalera .
los portavoces del partido verde criticaron la distracción antes de las elecciones mientras que el concejal respaldó la propuesta en la cumbre .
finalmente los voluntarios del gremio de artesanos sintieron el aire frío en el banco .
el sindicato criticó la distracción en el parlamento mientras que la comisión planteó la tregua controvertida tras la votación .
la directora vendió el almacén extranjero pero el empresario temió la burocracia durante la recesión .
los voluntarios del club de hípica siguieron a la yegua enferma cerca del granero y el granjero cortó el manzano seco cerca del río .
los miembros del banco central entrevistaron a un oficinista en la oficina y los portavoces del fondo de pensiones financiaron la sucursal extranjera después de la fusión .
los portavoces del fondo de pensiones despidieron al mandamás en la reunión .
la comisión apoyó el impuesto injusto .
la semana pasada los trabajadores del consejo municipal aprobaron la ley injusta tras la votación .
los voluntarios de la cámara alta defendieron la rebaja severa el lunes .
el portavoz de la escuela de cocina preparó el caldo grande junto al horno mientras la abuela cortó una cebolla cruda .
los miembros del consejo municipal aprobaron la ley injusta durante el debate .
los miembros de la compañía de seguros entrevistaron al mandamás más tarde .
los fundadores del club de hípica siguieron a un perro negro cuando el presidente de la reserva natural encontró al potro junto al granero .
