# The libraries and the programs each link a copy of this, as libgamesolve exports none of it.
on_linux = host_machine.system() == 'linux' and not get_option('posix')
platform_deps = [glib_dep, elf_dep, dependency('dl', required: false)]
reads_code = on_linux and elf_dep.found()
platform = static_library('platform', 'code.c', 'common.c', 'elf.c',
  reads_code ? 'linux_code.c' : [],
  on_linux ? ['linux.c', 'linux_limits.c'] : 'posix.c',
  c_args: [extensions, elf_dep.found() ? '-DGS_HAVE_ELF' : [],
           reads_code ? '-DGS_HAVE_LINUX_CODE' : []],
  include_directories: private_include,
  dependencies: platform_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
# A target that nothing needs, so that the linter knows how this file is compiled.
static_library('platform-posix', 'posix.c', build_by_default: false, c_args: extensions,
               include_directories: private_include, dependencies: platform_deps)
platform_dep = declare_dependency(link_with: platform, include_directories: private_include,
                                  dependencies: platform_deps)
