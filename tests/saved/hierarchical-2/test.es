El granjero miró hoy la caja verde.
El joven miró el portón en Madrid.
El joven miró la orilla en Madrid.
El granjero cerró el portón.
