# Where files are installed. Each finds the others by a relative path, so a prefix can move.
if get_option('wheel')
  # A wheel holds a small prefix of its own, inside the Python package.
  package_dir = import('python').find_installation().get_install_dir(pure: false) / 'gamesolve'
  include_dir = package_dir / '_prefix/include'
  lib_dir = package_dir / '_prefix/lib'
  bin_dir = package_dir / '_prefix/bin'
  examples_dir = package_dir / '_prefix/share/gamesolve/examples'
  libexec_dir = package_dir / '_prefix/libexec/gamesolve'
else
  include_dir = get_option('includedir')
  lib_dir = get_option('libdir')
  bin_dir = get_option('bindir')
  examples_dir = get_option('datadir') / 'gamesolve/examples'
  libexec_dir = get_option('libexecdir') / 'gamesolve'
  package_dir = lib_dir / 'gamesolve/python/gamesolve'
endif
plugin_dir = lib_dir / 'gamesolve'

# The relative paths between them, however deep each one is.
ways = {}
foreach name, ends : {
  'lib from bin': [lib_dir, bin_dir],
  'lib from libexec': [lib_dir, libexec_dir],
  'include from lib': [include_dir, lib_dir],
  'examples from lib': [examples_dir, lib_dir],
  'libexec from bin': [libexec_dir, bin_dir],
  'packages from libexec': [import('fs').parent(package_dir), libexec_dir],
}
  goal = (get_option('prefix') / ends[0]).split('/')
  start = (get_option('prefix') / ends[1]).split('/')
  steps = []
  common = 0
  foreach part : start
    if steps.length() == 0 and part == goal.get(common, '/')
      common += 1
    elif part != '.'
      steps += '..'
    endif
  endforeach
  foreach i : range(common, goal.length())
    steps += goal[i]
  endforeach
  ways += {name: steps.length() == 0 ? '.' : '/'.join(steps)}
endforeach

# Keyword arguments for each kind of installed target.
library_layout = {'install': true}
plugin_layout = {'install': true, 'install_dir': plugin_dir}
bin_layout = {'install': true, 'install_dir': bin_dir}
libexec_layout = {'install': true, 'install_dir': libexec_dir}
runtime_paths = {'library': '$ORIGIN', 'bin': '$ORIGIN' / ways['lib from bin'],
                 'libexec': '$ORIGIN' / ways['lib from libexec']}
library_layout += {'install_rpath': runtime_paths['library']}
bin_layout += {'install_rpath': runtime_paths['bin']}
libexec_layout += {'install_rpath': runtime_paths['libexec']}
if get_option('wheel')
  # meson-python drops a soname's links, and packs the files of the build folder as they are.
  library_layout += {'install_dir': lib_dir, 'build_rpath': runtime_paths['library']}
  bin_layout += {'build_rpath': runtime_paths['bin']}
  libexec_layout += {'build_rpath': runtime_paths['libexec']}
else
  library_layout += {'version': meson.project_version(), 'soversion': 0}
endif

# Each library lists what it exports in the symbols.map of its folder.
version_script = '-Wl,--version-script,@0@/symbols.map'
