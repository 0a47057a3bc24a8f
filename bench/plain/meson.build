foreach name : ['amazons', 'clobber', 'maxit']
  bench_targets += shared_module(name, name + '.c', name_prefix: '', dependencies: plugin_dep,
                                 build_by_default: false)
endforeach
