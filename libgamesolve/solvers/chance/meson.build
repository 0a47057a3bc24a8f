library_sources += files('chance.c', 'eliminate.c', 'graph.c', 'settle.c', 'walk.c')
