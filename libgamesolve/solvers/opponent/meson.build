library_sources += files('deepen.c', 'opponent.c', 'playouts.c')
