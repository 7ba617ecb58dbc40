El joven limpió hoy el portón.
El joven ya abrió la caja verde de noche.
El granjero revisó la cajita.
El joven ya abrió la orilla en Madrid.
El joven cerró hoy la caja verde.
El joven cerró la puerta roja.
