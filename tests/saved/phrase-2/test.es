El joven abrió hoy el portón.
El granjero limpió hoy la caja verde.
El granjero vio Ọ̀yọ́ hoy.
