base_sources = files('budget.c', 'error.c', 'lossy.c', 'output.c', 'run.c', 'set.c', 'team.c')
