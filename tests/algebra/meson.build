if not with_puzzle or not gmp_dep.found()
  subdir_done()
endif

suites += {
  'ideal': {'sources': files('test_ideal.c'), 'dependencies': puzzle_dep},
  'numbers': {
    'sources': files('test_numbers.c', '../../puzzles/constraints/algebra/number.c'),
    'dependencies': gmp_dep,
    'private': true,
  },
}
pytest_dirs += {'algebra-commands': meson.current_source_dir()}
