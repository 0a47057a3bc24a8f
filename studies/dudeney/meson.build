shape_sources = files('shapes.c', 'mirror.c')
if with_programs
  subdir('book')
  example_targets += executable('gamesolve-dudeney', 'main.c', 'claims.c', 'study.c', 'trial.c',
    'pebbles.c', 'rooks.c', 'puss.c', 'war.c', 'matches.c', 'dice.c', 'cigars.c',
    shape_sources, book_sources,
    include_directories: studies_include,
    dependencies: [cli_dep, kit_dep],
    kwargs: libexec_layout,
  )
endif
