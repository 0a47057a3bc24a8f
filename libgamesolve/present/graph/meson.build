library_sources += files('dot.c', 'graph.c', 'rows.c', 'scribe.c', 'walk.c')
