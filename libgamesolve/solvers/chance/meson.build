library_sources += files(
  'chance.c',
  'eliminate.c',
  'graph.c',
  'policy.c',
  'settle.c',
  'walk.c',
)
