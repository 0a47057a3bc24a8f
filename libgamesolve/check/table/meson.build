library_sources += files('examiner.c', 'ground.c', 'record.c', 'trust.c', 'verify.c', 'view.c')
