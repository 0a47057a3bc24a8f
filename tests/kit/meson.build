test_targets += shared_module('games', 'games.c', name_prefix: '', dependencies: kit_dep,
                              gnu_symbol_visibility: 'hidden')
pytest_dirs += {'kit': meson.current_source_dir()}
