el granjero miró hoy la caja verde .
el joven miró el portón en madrid .
el joven miró la orilla en madrid .
el granjero cerró el portón .
