el consejo comprobó el papeleo durante la recesión .
el aprendiz abrió la cajita mientras el mecánico cortó una cuerda sobre el banco .
la niña cortó una patata en la cocina .
la directora abrió la sucursal local antes de la auditoría .
la abuela se comió la patata .
la panadera pidió la papa fresca junto al horno .
la comisión defendió el tratado injusto .
la oposición ignoró la pista falsa y el concejal apoyó una tregua ambiciosa en el senado .
el mecánico sintió el vapor frío sobre el banco ya que el aprendiz reparó la puerta grande .
después la oposición evitó la huelga nacional .
la veterinaria dio de comer a una yegua enferma pero el jornalero sembró un seto seco en la colina .
el banco contrató al joven local durante la recesión pero la compañía despidió al sinvergüenza durante la recesión .
hoy el chico plantó la parra alta al amanecer .
la junta despidió al mandamás antes de la auditoría cuando el director despidió al sinvergüenza antes de la auditoría .
esta mañana el presidente discutió el asunto espinoso en el parlamento .
el panadero pasó el arenque fresco antes del almuerzo .
el mecánico soltó el aire en el taller .
la semana pasada el pintor limpió la puerta roja .
el aprendiz soltó el aire en la cochera .
la niña hizo el bizcocho en la cocina porque el cocinero pasó la sopa fresca antes de comer .
al final la oposición descartó el referéndum tras la votación .
ayer el niño cortó el arbolito cerca del río .
el niño siguió a la yegua negra al amanecer mientras el jornalero alimentó al cordero hambriento al amanecer .
el fontanero limpió el cofre verde junto a la escalera .
el cocinero preparó el caldo sabroso .
el mecánico pegó un cable rojo en el taller .
el concejal aprobó un acuerdo en el debate mientras el sindicato apoyó un impuesto .
el granjero siguió a un cachorro negro .
el gabinete criticó el tema delicado cuando el gobierno apoyó la ley injusta tras la votación .
el carpintero soltó el aire húmedo porque la pintora cortó el cable grueso .
la niña pidió la patata fresca para la cena y el cocinero lavó el pimiento caliente en la cocina .
el agricultor dio de comer a un caballo .
el jornalero alimentó al gato en la colina .
el panadero lavó un pimiento en el restaurante aunque el cocinero sirvió el arenque frío para la cena .
el empresario comprobó la burocracia .
la directora vendió una sucursal en el despacho .
el presidente ignoró la pista falsa .
el granjero regó la vid alta ya que el veterinario alimentó al perro en la colina .
el empresario despidió al pez gordo tras la fusión cuando la junta financió la fábrica en plena recesión .
esta mañana el pintor pintó el cajón verde .
la oposición ignoró la burocracia en el senado mientras que la alcaldesa ignoró el asunto espinoso en la cumbre .
el aprendiz pintó la cajita rota mientras el carpintero midió el cable grueso .
la niña preparó la sopa en la cocina cuando el cocinero cortó el pimiento caliente .
el aprendiz dejó una tabla .
después el pastor podó la vid junto al río .
el niño regó la planta seca en la colina .
el presidente rechazó la rebaja en el senado por fin .
la oposición aprobó la tregua durante el debate .
el pintor abrió una puerta en el garaje hoy .
la chica lavó el pimiento grande antes del almuerzo aunque el panadero probó el caldo fresco para la cena .
el inversor rebajó el asunto espinoso en la reunión .
el cocinero cortó la patata caliente en la cocina .
el empresario adquirió una planta rentable durante la recesión .
después el chef pasó el caldo fresco en la cocina .
el empresario cerró una tienda rentable en el despacho .
la abuela lavó la papa caliente .
el jornalero regó un manzano verde al alba pero el niño sembró el arbolito seco .
el jornalero podó el arbolito alto junto al río .
la empresa financió la sucursal moderna antes de la auditoría .
la semana pasada el director vendió la tienda moderna en la reunión .
