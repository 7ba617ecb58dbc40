el granjero plantó el arbolito verde en el campo mientras que el jornalero dio de comer a la yegua grande .
el aprendiz limpió el armario .
