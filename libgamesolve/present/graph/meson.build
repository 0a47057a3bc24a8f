library_sources += files('dot.c', 'graph.c', 'rows.c', 'exporter.c', 'walk.c')
