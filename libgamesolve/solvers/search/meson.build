library_sources += files('cache.c', 'closure.c', 'expand.c', 'frame.c', 'narrate.c', 'plan.c',
                         'search.c', 'share.c', 'trial.c', 'walk.c')
