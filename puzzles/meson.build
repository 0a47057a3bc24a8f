# The three libraries that solve puzzles of cells and constraints, and their programs.
puzzles_include = include_directories('.')
puzzle_targets = []
if not with_puzzle
  subdir_done()
endif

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
