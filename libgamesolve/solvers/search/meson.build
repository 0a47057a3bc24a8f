library_sources += files('cache.c', 'closure.c', 'frame.c', 'lesson.c', 'narrate.c', 'order.c',
                         'path_check.c', 'plain.c', 'plan.c', 'search.c', 'share.c',
                         'small.c', 'trial.c', 'walk.c')
