library_sources += files('analysis.c', 'choose.c', 'hardest.c', 'moves.c', 'progress.c', 'solver.c', 'spot_check.c')
library_sources += files('ranks.c')
library_sources += files('best_move.c', 'tricky.c')
library_sources += files('trace.c')
