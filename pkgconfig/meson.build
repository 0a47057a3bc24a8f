pkgconfig = import('pkgconfig')
pkgconfig.generate(libgamesolve,
  name: 'gamesolve',
  description: 'Solves games exactly',
  variables: {'plugindir': '${libdir}/gamesolve'},
)
pkgconfig.generate(libgamesolve_kit,
  name: 'gamesolve-kit',
  description: 'Boards, heaps, maps and sketches for the authors of games',
  libraries: math_dep,
)
if with_puzzle
  pkgconfig.generate(libgamesolve_puzzle,
    name: 'gamesolve-puzzle',
    description: 'Solves puzzles of cells and constraints exactly',
    requires: libgamesolve,
  )
  pkgconfig.generate(libgamesolve_chessboard,
    name: 'gamesolve-chessboard',
    description: 'Solves the classic problems of the chessboard',
    requires: libgamesolve_puzzle,
  )
  pkgconfig.generate(libgamesolve_grid,
    name: 'gamesolve-grid',
    description: 'Reads, draws, explains and generates Queens and Tango puzzles',
    requires: libgamesolve_puzzle,
  )
endif
