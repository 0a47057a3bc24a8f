library_sources += files('cache.c', 'codec.c', 'dense.c', 'entry.c', 'file.c', 'format.c',
                         'merge.c', 'packer.c', 'pool.c', 'saved.c', 'sorted.c', 'sorting.c',
                         'table.c', 'tier.c', 'tiers.c', 'writer.c')
if zstd_dep.found()
  library_args += '-DGS_HAVE_ZSTD'
endif
library_deps += dependency('zlib', include_type: 'system')
