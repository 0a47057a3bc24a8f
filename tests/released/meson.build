# What was written for each release is built, unchanged, against today's headers.
foreach release : ['0.1']
  test_targets += [
    shared_module('plugin-' + release, release / 'plugin.c', name_prefix: '',
                  include_directories: public_include, build_by_default: false),
    executable('client-' + release, release / 'client.c', dependencies: gamesolve_dep,
               build_by_default: false),
  ]
endforeach
pytest_dirs += {'released': meson.current_source_dir()}
