library_sources += files('astar.c', 'deepen.c', 'meet.c', 'path.c', 'quest.c', 'trail.c')
