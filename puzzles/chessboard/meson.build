# libgamesolve-chessboard, which the program and the Python package share.
chessboard_sources = files(
  'common.c',
  'place.c',
  'rules.c',
  'tour/board.c',
  'tour/count.c',
  'tour/frontier.c',
  'tour/magic.c',
  'tour/read.c',
  'tour/thin.c',
  'tour/tokens.c',
  'tour/tour.c',
  'tour/wide.c',
  'values.c',
)
chessboard_program_sources = files(
  'program/keys.c',
  'program/main.c',
  'program/place.c',
  'program/tour.c',
  'program/values.c',
)
chessboard_include = include_directories('.')

libgamesolve_chessboard = library('gamesolve-chessboard', chessboard_sources,
  include_directories: [puzzles_include, chessboard_include],
  dependencies: [puzzle_dep, base_dep, text_dep],
  gnu_symbol_visibility: 'hidden',
  link_args: version_script.format(meson.current_source_dir()),
  link_depends: 'symbols.map',
  kwargs: library_layout,
)
chessboard_dep = declare_dependency(link_with: libgamesolve_chessboard,
                                    include_directories: chessboard_include,
                                    dependencies: puzzle_dep)
meson.override_dependency('gamesolve-chessboard', chessboard_dep)

puzzle_programs += {'chessboard': {'sources': chessboard_program_sources, 'dependencies': chessboard_dep}}
