library_sources += files(
  'astar.c',
  'bidirectional.c',
  'ida.c',
  'path.c',
  'query.c',
  'tree.c',
)
