suites += {
  'helpers': {'sources': files('helpers.c')},
  'morris': {'sources': files('morris.c')},
  'verify': {'sources': files('verify.c'), 'private': true},
}
if zstd_dep.found()
  suites += {
    'refusals': {'sources': files('refusals.c')},
    'saved': {'sources': files('saved.c'), 'dependencies': threads_dep},
  }
  test_targets += get_variable('commands_module', [])
  pytest_dirs += {'store-cli': meson.current_source_dir()}
endif
