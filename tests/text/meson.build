suites += {'plumbing': {'sources': files('test_plumbing.c'), 'private': true}}
