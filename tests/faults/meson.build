suites += {'misbehaving': {'sources': files('test_misbehaving.c', '../check/flawed.c')}}
suites += {'bounds': {'sources': files('test_bounds.c')}}
if zstd_dep.found()
  job_dep = declare_dependency(sources: [files('jobs.c', 'draw_jobs.c', 'game_jobs.c', 'study_jobs.c'),
                                         files('cluster_jobs.c', '../cluster/ranks.c')],
                               dependencies: dependency('dl', required: false))
  if with_puzzle and gmp_dep.found()
    job_dep = declare_dependency(sources: files('ideal_jobs.c'), compile_args: '-DWITH_ALGEBRA',
                                 dependencies: [job_dep, puzzle_dep])
  endif
  if with_puzzle
    job_dep = declare_dependency(sources: files('grid_jobs.c', 'puzzle_jobs.c', 'tour_jobs.c'),
                                 compile_args: ['-DWITH_PUZZLE', cadical_dep.found() ? '-DWITH_SAT' : []],
                                 dependencies: [job_dep, chessboard_dep, grid_dep])
  endif
  suites += {
    'memory': {'sources': files('test_memory.c', 'scarcity.c'), 'dependencies': job_dep},
    'races': {'sources': files('test_races.c'), 'dependencies': job_dep, 'races': true},
  }
endif
if zstd_dep.found() and with_puzzle and gmp_dep.found() and cadical_dep.found()
  pytest_dirs += {'shortage': meson.current_source_dir() / 'test_shortage.py',
                  'saving': meson.current_source_dir() / 'test_saving.py',
                  'limits': meson.current_source_dir() / 'test_limits.py'}
  foreach name : ['famine', 'freeze']
    test_targets += shared_module(name, name + '.c', name_prefix: '', build_by_default: false,
                                  c_args: extensions, dependencies: dependency('dl', required: false))
  endforeach
endif
