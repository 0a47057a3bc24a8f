suites += {
  'board': {
    'sources': files('boards.c', 'test_board.c', 'test_symmetry.c', 'test_text.c'),
    'dependencies': kit_dep,
  },
  'board-games': {'sources': files('naive.c', 'test_games.c')},
}
pytest_dirs += {'board-manual': meson.current_source_dir()}
