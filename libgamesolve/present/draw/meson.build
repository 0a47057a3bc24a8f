library_sources += files('picture.c', 'shape.c', 'style.c', 'svg.c')
