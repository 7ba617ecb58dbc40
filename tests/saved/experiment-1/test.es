la firma contrató al mandamás cuando el director temió el tema delicado durante la recesión.
la semana pasada el jornalero siguió al gatito junto al río.
la empresa comprobó el asunto espinoso la semana pasada.
