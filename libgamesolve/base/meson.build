base_sources = files('budget.c', 'error.c', 'headroom.c', 'lossy.c', 'output.c', 'parallel.c',
                     'run.c', 'set.c', 'team.c')
