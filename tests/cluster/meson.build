if zstd_dep.found()
  suites += {'cluster': {
    'sources': files('ranks.c', 'suite.c', 'test_agreement.c', 'test_scatter.c',
                     'test_failures.c', '../retro/tiers.c'),
    'private': true,
    'races': true,
  }}
  if is_variable('mpi_program')
    test_targets += mpi_program
    pytest_dirs += {'mpi': meson.current_source_dir()}
  endif
endif
