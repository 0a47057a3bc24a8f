library_sources += files('examiner.c', 'ground.c', 'verify.c', 'view.c')
