# Each folder adds to these, and all are built here, so that the build tree has one plug-in folder.
plugins = {}   # name: sources
programs = {}  # name: {'sources': ..., 'dependencies': ...}, built as gamesolve-NAME
example_include = include_directories('.')
plugin_build_dir = meson.current_build_dir()

subdir('dudeney')
subdir('classics')
subdir('impartial')
subdir('embed')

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

if with_programs
  foreach name, program : programs
    example_targets += executable('gamesolve-' + name, program['sources'],
      include_directories: example_include,
      dependencies: [cli_dep, kit_dep, program.get('dependencies', [])],
      kwargs: libexec_layout,
    )
  endforeach
endif
