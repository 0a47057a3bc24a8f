library_sources += files(
  'alphabeta.c',
  'monte_carlo.c',
  'opponent.c',
)
