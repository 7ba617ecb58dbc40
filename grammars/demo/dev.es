los fundadores del fondo de pensiones vendieron la sede moderna tras la fusión y el fundador del banco central abrió la sucursal extranjera .
el aprendiz arregló la caja .
el aprendiz notó el vapor en el garaje .
los portavoces del partido verde propusieron un presupuesto controvertido .
la tesorera de la cámara alta respaldó la reforma y los fundadores del consejo municipal aprobaron el referéndum injusto antes de los comicios .
los miembros del partido verde aprobaron el referéndum injusto cuando el presidente del consejo municipal debatió la campaña política durante el debate .
los trabajadores del comedor social asaron la cebolla grande mientras que los miembros de la escuela de cocina probaron el queso fresco .
los voluntarios de la reserva natural regaron la vid en la colina la semana pasada .
los ayudantes del comedor social probaron un queso grande pero los ayudantes del comedor social comieron la manzana antes del almuerzo .
luego los ayudantes de la escuela de cocina pelaron la cebolla antes de comer .
los portavoces del fondo de pensiones mencionaron el asunto espinoso aunque el portavoz del banco central rebajó el tema delicado en el despacho .
la secretaria del servicio técnico notó el vapor caliente junto a la escalera ya que el ayudante del gremio de artesanos liberó el vapor .
el fundador del partido verde adoptó la reforma controvertida ante el parlamento .
los fundadores del partido verde eludieron la campaña política cuando los portavoces del consejo municipal eludieron la palabrería en el senado .
los trabajadores del consejo municipal apoyaron una ley antes de los comicios mientras el senador debatió la distracción .
los ayudantes del consejo municipal ignoraron la palabrería en la cumbre .
el niño encontró al cachorro cerca del granero aunque los trabajadores de la reserva natural alimentaron a la oveja blanca cerca del río .
el presidente del servicio técnico notó el aire aunque el fontanero limpió el cofre en el estante superior .
el portavoz de la compañía de seguros comprobó una factura cuando los trabajadores de la compañía de seguros llamaron al sinvergüenza en la oficina .
la secretaria de la escuela de cocina peló la patata caliente antes del almuerzo .
esta mañana el ayudante de la reserva natural encontró a un gatito blanco .
el fontanero sintió el aire sobre el banco y los miembros del servicio técnico pegaron la cinta negra .
los ayudantes del gremio de artesanos notaron el vapor frío en el garaje .
hoy los fundadores del comedor social comieron la patata caliente para cenar .
finalmente el aprendiz soltó el vapor frío junto a la escalera .
los miembros de la compañía de seguros contrataron al joven en la oficina esta mañana .
los portavoces de la compañía de seguros vendieron una tienda .
los miembros de la reserva natural siguieron al cachorro blanco cerca del granero .
los voluntarios de la compañía de seguros financiaron una sucursal rentable durante la recesión mientras que el consejo inauguró una fábrica en la reunión .
la compañía rebajó el papeleo .
los miembros de la cámara alta discutieron el asunto espinoso .
los trabajadores de la escuela de cocina asaron la patata roja en el restaurante .
la ministra evitó la pista falsa en el parlamento mientras el fundador del partido verde rechazó un impuesto nacional en el debate .
la secretaria de la cámara alta propuso el referéndum en el senado la semana pasada .
el cocinero pidió el queso frío en la cocina .
la tesorera de la escuela de cocina preparó el bizcocho grande pero el ayudante del comedor social peló una manzana en el restaurante .
el ayudante de la reserva natural regó un manzano verde .
el granjero halló al gato hambriento en el campo ya que el ayudante del club de hípica halló a la yegua grande en la colina .
los ayudantes de la escuela de cocina partieron el pimiento ayer .
los portavoces de la cámara alta respaldaron el referéndum severo antes de los comicios .
los trabajadores de la compañía de seguros despidieron al vendedor mientras que los voluntarios de la compañía de seguros llamaron al mandamás antes de la auditoría .
el jornalero sembró un árbol al amanecer mientras que los fundadores de la reserva natural podaron el manzano seco junto al río .
el granjero acarició a un cachorro negro en la colina después .
la pintora notó el vapor caliente en el taller y el aprendiz usó el tablón en el taller .
el empresario revisó la deuda final .
la abuela pasó un queso caliente en la cocina .
el camarero horneó la papa en la cocina .
el ministro defendió la tregua severa tras la votación mientras que el portavoz del partido verde defendió un acuerdo ambicioso .
el ayudante de la escuela de cocina pasó la patata fresca en la cocina .
la senadora evitó la palabrería en la cumbre y el portavoz del partido verde rechazó la tregua estricta .
después la oposición aprobó la tregua severa antes de las elecciones .
la empresa contrató al pez gordo antes de la auditoría .
el presidente de la reserva natural regó el árbol al amanecer aunque la veterinaria encontró al potro blanco junto al río .
los portavoces del banco central rebajaron la burocracia .
los voluntarios de la escuela de cocina probaron el bizcocho en el restaurante pero los trabajadores del comedor social lavaron la cebolla grande .
el banco financió un comercio porque la secretaria del fondo de pensiones adquirió la sucursal rentable en la oficina .
la secretaria del banco central inauguró el almacén rentable en plena recesión porque el empresario entrevistó al pez gordo después de la fusión .
los portavoces de la cámara alta debatieron la huelga reciente en el senado cuando el presidente ignoró una campaña reciente en la cumbre .
los miembros del partido verde aprobaron el recorte en la cumbre porque los ayudantes de la cámara alta debatieron la campaña política en el senado .
el ayudante del comedor social peló el pimiento grande porque los miembros del comedor social hicieron un arenque fresco en la cocina .
los voluntarios de la reserva natural dieron de comer al perro grande junto al río aunque la secretaria de la reserva natural plantó una parra seca en el campo .
los trabajadores de la reserva natural acariciaron al gatito mientras los portavoces del club de hípica regaron el manzano cerca del río .
los ayudantes del gremio de artesanos cortaron una tabla gruesa porque la secretaria del gremio de artesanos limpió la cajita rota sobre el banco .
el ayudante del gremio de artesanos dejó una cinta roja junto a la escalera más tarde .
los portavoces de la cámara alta evitaron la campaña política .
el niño plantó la planta junto al río .
los ayudantes del club de hípica cortaron el manzano seco cerca del río hoy .
el chef preparó la papa .
el presidente del consejo municipal defendió la tregua injusta durante el debate cuando los ayudantes del partido verde criticaron el papeleo en la cumbre .
ayer los voluntarios de la cámara alta plantearon una norma en el debate .
la tesorera del club de hípica halló a un potro blanco esta mañana .
el empresario contrató al mandamás tras la fusión .
los miembros del servicio técnico pintaron el cajón grande .
el presidente del consejo municipal denunció un discurso .
los miembros del servicio técnico cortaron una cinta roja en el banco la semana pasada .
los miembros del banco central adquirieron una sede moderna .
al final el pastor encontró al caballo enfermo junto al granero .
el director adquirió la sede moderna .
más tarde el banco revisó la burocracia durante la recesión .
el jornalero regó una vid alta cerca del río .
el camarero partió una cebolla estropeada la semana pasada .
los voluntarios de la cámara alta debatieron el discurso reciente en el senado el lunes .
el gobierno denunció un escándalo durante el debate porque el presidente de la cámara alta aprobó la norma en el senado .
el empresario cerró la planta local mientras que la empresa comprobó un préstamo durante la recesión .
los voluntarios del gremio de artesanos usaron el tablón grueso en el taller .
los portavoces del club de hípica encontraron al perro hambriento cerca del granero y el jornalero regó el arbolito alto junto al granero .
los ayudantes de la escuela de cocina pasaron un arenque en la cocina .
los fundadores del comedor social pasaron el arenque fresco para cenar y los voluntarios de la escuela de cocina prepararon el queso caliente en el restaurante .
ayer la abuela preparó el queso para cenar .
los fundadores del club de hípica encontraron al gato enfermo en el campo .
el presidente de la escuela de cocina hizo el arenque en la cocina y los fundadores del comedor social pasaron el caldo grande junto al horno .
el ayudante de la escuela de cocina lavó una papa grande antes del almuerzo .
el empresario llamó al mandamás tras la fusión .
los portavoces de la compañía de seguros comprobaron el tema delicado durante la reunión .
el ministro rechazó la tregua ambiciosa después .
el concejal evitó la burocracia en el senado cuando el ayudante de la cámara alta ignoró la huelga política en el debate .
el fundador de la reserva natural regó el arbolito en la colina pero el granjero halló a un gato enfermo en el campo .
el fundador del gremio de artesanos abrió la cajita porque el fundador del gremio de artesanos limpió un cajón superior roto cerca de la escalera .
la tesorera del comedor social pidió la sopa esta mañana .
el fundador del partido verde debatió la burocracia después de la votación pero el ayudante del consejo municipal respaldó un referéndum nacional antes de las elecciones .
los portavoces del gremio de artesanos cortaron la cuerda negra en el taller .
los miembros del consejo municipal adoptaron una tregua controvertida tras la votación .
los portavoces del partido verde evitaron el asunto espinoso cuando el senador ignoró la campaña política .
el ayudante del servicio técnico notó el vapor húmedo en el estante superior hoy .
la secretaria del comedor social pidió el arenque cerca del horno y el presidente del comedor social lavó la manzana en la cocina .
el fundador del servicio técnico soltó el aire caliente y el fontanero pintó un cajón .
hoy el empresario llamó al mandamás en la reunión .
el director vendió una tienda extranjera y el inversor contrató al joven tras la fusión .
el ayudante de la compañía de seguros redujo el asunto espinoso cuando el fundador del banco central despidió al mandamás durante la recesión .
el portavoz del comedor social preparó el queso para cenar mientras que la cocinera asó el pimiento rojo en el restaurante .
los miembros del banco central financiaron la tienda moderna durante la reunión ya que el gerente despidió al mandamás .
el panadero preparó el bizcocho frío para la cena pero el ayudante del comedor social pasó el queso caliente .
los ayudantes de la escuela de cocina pelaron una manzana .
ayer los ayudantes de la escuela de cocina probaron el caldo para cenar .
el jornalero regó una planta verde en el corral y los miembros del club de hípica cortaron el arbolito .
el mecánico soltó el vapor junto a la escalera cuando el fontanero abrió la cajita en el taller .
los trabajadores del gremio de artesanos soltaron el aire frío en el taller y los miembros del servicio técnico liberaron el aire caliente .
los fundadores del partido verde discutieron la palabrería tras la votación y el ayudante del partido verde ignoró el asunto espinoso .
el lunes la tesorera del servicio técnico notó el aire húmedo .
el banco temió un sueldo pero el director abrió la sucursal durante la recesión .
