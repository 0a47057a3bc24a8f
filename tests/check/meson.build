suites += {
  'hints': {'sources': files('test_hints.c')},
  'game-check': {'sources': files('test_game_check.c', 'flawed.c')},
  'strategy-check': {'sources': files('test_strategy_check.c')},
}
