doxygen = find_program('doxygen', required: get_option('docs'))
if doxygen.found()
  doxyfile = configure_file(input: 'Doxyfile.in', output: 'Doxyfile', configuration: {
    'VERSION': meson.project_version(),
    'INCLUDE': meson.project_source_root() / 'include',
    'OUTPUT': meson.current_build_dir(),
  })
  run_target('docs', command: [doxygen, doxyfile])
  test('doxygen', doxygen, args: doxyfile, suite: ['unsanitized', 'heavy'], timeout: 120)
endif

# The manual page is what the built programs say of themselves, so they must run on this machine.
if with_programs and not meson.is_cross_build() and get_option('b_sanitize') == 'none'
  custom_target('manual', output: 'gamesolve.1', capture: true,
    command: [find_program('manual.py'), meson.project_version(), gamesolve_program,
              example_targets, get_variable('mpi_program', [])],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
