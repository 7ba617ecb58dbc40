el consejo comprobó el papeleo durante la recesión.
el aprendiz abrió la cajita mientras el mecánico cortó una cuerda sobre el banco.
la niña cortó una patata en la cocina.
la directora abrió la sucursal local antes de la auditoría.
