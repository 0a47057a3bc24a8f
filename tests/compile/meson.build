pytest_dirs += {'python-compile': meson.current_source_dir()}
