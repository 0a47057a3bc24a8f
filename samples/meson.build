embed_example = executable('domineering', 'domineering.c', dependencies: gamesolve_dep)
if with_puzzle
  executable('sudoku', 'sudoku.c', dependencies: puzzle_dep)
endif
