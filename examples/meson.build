# Each folder adds to these, and all are built here, so that the build tree has one plug-in folder.
plugins = {}  # name: sources
example_include = include_directories('.')
plugin_build_dir = meson.current_build_dir()

subdir('dudeney')
subdir('classics')
subdir('impartial')

example_targets = puzzle_targets
foreach name, sources : plugins
  example_targets += shared_module(name, sources,
    name_prefix: '',
    include_directories: example_include,
    dependencies: kit_dep,
    gnu_symbol_visibility: 'hidden',
    kwargs: plugin_layout,
  )
endforeach
alias_target('plugins', example_targets)

# For `gamesolve new --from`.
foreach group : ['classics', 'dudeney', 'impartial']
  install_subdir(group, install_dir: examples_dir)
endforeach
