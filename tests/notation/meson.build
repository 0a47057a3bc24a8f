pytest_dirs += {'python-notation': meson.current_source_dir()}
