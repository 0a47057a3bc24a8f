# libgamesolve-grid: Queens and Tango, which the two programs and the Python package share.
grid_sources = files(
  'board.c',
  'diagram.c',
  'format.c',
  'generate/generate.c',
  'generate/generator.c',
  'generate/queens.c',
  'generate/tango.c',
  'hint.c',
  'logic/deduce.c',
  'logic/explain.c',
  'logic/logic.c',
  'logic/queens.c',
  'logic/trial.c',
  'page.c',
  'read/arrays.c',
  'read/queens.c',
  'read/reader.c',
  'read/scan.c',
  'read/shape.c',
  'read/sheet.c',
  'read/signs.c',
  'read/symbols.c',
  'read/tango.c',
  'read/unruly.c',
  'rules.c',
  'solutions.c',
  'surfaces.c',
  'svg.c',
  'takuzu.c',
  'view.c',
)
grid_program_sources = files(
  'program/algebra.c',
  'program/basis.c',
  'program/certificate.c',
  'program/count.c',
  'program/draw.c',
  'program/generate.c',
  'program/hint.c',
  'program/ideal.c',
  'program/input.c',
  'program/job.c',
  'program/main.c',
  'program/solve.c',
)
grid_include = include_directories('.')

libgamesolve_grid = library('gamesolve-grid', grid_sources,
  resources.process('web/board.css', 'web/pieces.svg', 'web/play.html', 'web/play.css',
                    'web/play.js'),
  include_directories: [puzzles_include, grid_include],
  dependencies: [puzzle_dep, base_dep, text_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: version_script.format(meson.current_source_dir()),
  link_depends: 'symbols.map',
  kwargs: library_layout,
)
grid_dep = declare_dependency(link_with: libgamesolve_grid, include_directories: grid_include,
                              dependencies: puzzle_dep)
meson.override_dependency('gamesolve-grid', grid_dep)

if with_programs
  grid_verbs_dep = declare_dependency(
    link_with: static_library('grid-verbs', grid_program_sources,
                              include_directories: [puzzles_include],
                              dependencies: [cli_dep, grid_dep]),
    dependencies: grid_dep,
  )
  foreach game : ['queens', 'tango']
    puzzle_programs += {game: {'sources': files('program' / game + '.c'), 'dependencies': grid_verbs_dep}}
  endforeach
endif
