# The libraries and the programs each link a copy of this, as libgamesolve exports none of it.
on_linux = host_machine.system() == 'linux' and not get_option('posix')
platform_deps = [glib_dep, elf_dep, dependency('dl', required: false)]
platform = static_library('platform', 'common.c', 'elf.c',
  on_linux ? ['linux.c', 'linux_limits.c'] : 'posix.c',
  c_args: [extensions, elf_dep.found() ? '-DGS_HAVE_ELF' : []],
  include_directories: private_include,
  dependencies: platform_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
platform_dep = declare_dependency(link_with: platform, include_directories: private_include,
                                  dependencies: platform_deps)
