# The three libraries that solve puzzles of cells and constraints, and their programs.
puzzles_include = include_directories('.')
puzzle_targets = []
if not with_puzzle
  subdir_done()
endif

# Each library links what it needs of `base`, as libgamesolve exports none of that.
base_dep = declare_dependency(
  link_with: static_library('base', objects: libgamesolve.extract_objects(base_sources), pic: true),
  dependencies: [platform_dep, threads_dep],
)

puzzle_programs = {}  # name: {'sources': ..., 'dependencies': ...}, built as gamesolve-NAME
subdir('constraints')
subdir('chessboard')
subdir('grid')

if with_programs
  foreach name, program : puzzle_programs
    puzzle_targets += executable('gamesolve-' + name, program['sources'],
      include_directories: [puzzles_include],
      dependencies: [cli_dep, program['dependencies']],
      kwargs: libexec_layout,
    )
  endforeach
endif
