# Files that are not plug-ins that this library can use, and one that holds two games.
odd_plugins = []
foreach kind : ['empty', 'newer', 'featured', 'pair']
  odd_plugins += shared_module(kind, 'odd_plugin.c', name_prefix: '', build_by_default: false,
                               c_args: '-DPLUGIN_' + kind.to_upper(), dependencies: plugin_dep,
                               include_directories: support_include)
endforeach
test_targets += odd_plugins

suites += {
  'base': {'sources': files('test_base.c'), 'private': true},
  'catalog': {'sources': files('test_catalog.c'), 'c_args': elf_dep.found() ? '-DWITH_ELF' : []},
  'params': {'sources': files('test_params.c')},
  'platform': {'sources': files('test_platform.c'), 'private': true,
               'c_args': on_linux ? '-DON_LINUX' : []},
  'position': {'sources': files('test_position.c')},
  'text': {'sources': files('test_text.c')},
}
