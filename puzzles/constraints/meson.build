# libgamesolve-puzzle.
puzzle_sources = files(
  'count.c', 'find.c', 'group.c', 'model.c', 'optimize.c', 'solve.c', 'subpuzzles.c', 'surface.c',
  'search/census.c', 'search/choose.c', 'search/counter.c', 'search/cubes.c', 'search/families.c',
  'search/hunt.c', 'search/lanes.c', 'search/matching.c', 'search/memo.c', 'search/net.c',
  'search/problem.c', 'search/relax.c', 'search/total.c', 'search/twins.c', 'search/walker.c',
)
puzzle_args = []
puzzle_deps = [base_dep, math_dep]

if cadical_dep.found()
  puzzle_sources += files('sat/cadical.cc', 'sat/sat.c')
  puzzle_args += '-DGS_HAVE_SAT'
  puzzle_deps += [cadical_dep, cc.find_library('stdc++', required: false)]
endif
if gmp_dep.found()
  puzzle_deps += gmp_dep
  subdir('algebra')
endif
puzzle_sources += files('algebra/absent.c')

libgamesolve_puzzle = library('gamesolve-puzzle', puzzle_sources,
  c_args: puzzle_args,
  include_directories: [public_include, private_include, puzzles_include],
  link_with: libgamesolve,
  dependencies: puzzle_deps,
  gnu_symbol_visibility: 'hidden',
  link_args: version_script.format(meson.current_source_dir()),
  link_depends: 'symbols.map',
  kwargs: library_layout,
)
puzzle_dep = declare_dependency(link_with: libgamesolve_puzzle, dependencies: gamesolve_dep)
meson.override_dependency('gamesolve-puzzle', puzzle_dep)
