El joven cerró la cajita de noche.
El joven cerró la caja pequeña de noche.
El ministro revisó la ribera de noche.
El granjero comprobó el banco de noche.
El anciano cerró la cajita.
El joven cerró el portón.
El joven comprobó hoy la orilla.
El granjero ya abrió la puerta grande en Madrid.
El ministro limpió la caja pequeña.
El granjero vio la orilla en Madrid.
El ministro vio la caja pequeña en Madrid.
El granjero vio la caja pequeña.
El anciano abrió hoy la puerta grande.
El anciano limpió hoy la puerta grande.
El anciano miró hoy la cajita.
El anciano limpió la caja pequeña de noche.
El anciano cerró hoy la caja pequeña.
El anciano comprobó la caja pequeña de noche.
El joven cerró la orilla.
El joven cerró la cajita.
El joven cerró la puerta grande de noche.
El joven ya abrió la puerta roja de noche.
El joven vio hoy la caja pequeña.
El joven comprobó la ribera.
El granjero cerró la puerta grande en Madrid.
El anciano cerró el banco.
El granjero miró la caja pequeña.
El anciano cerró el banco en Madrid.
El ministro abrió la puerta roja en Madrid.
El anciano cerró la caja verde en Madrid.
El joven vio la caja verde.
El ministro comprobó la orilla.
El granjero cerró la cajita.
El joven revisó hoy el portón.
El joven cerró la ribera.
El joven vio la puerta grande en Madrid.
El anciano abrió la puerta roja.
El joven comprobó la puerta roja de noche.
El joven cerró hoy el banco.
El granjero ya abrió el banco de noche.
El anciano vio hoy la caja pequeña.
El anciano cerró la puerta grande.
El joven limpió la cajita de noche.
El ministro cerró la puerta roja en Madrid.
El joven vio la orilla.
El joven miró la puerta grande.
El ministro revisó la caja pequeña.
El ministro comprobó la caja verde.
