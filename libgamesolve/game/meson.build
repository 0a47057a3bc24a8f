library_sources += files('caller.c', 'cancel.c', 'catalog.c', 'children.c', 'cycle.c', 'explorer.c', 'retrograde.c',
                         'descriptor.c', 'hooks.c', 'library.c',
                         'notation.c', 'params.c', 'parse.c', 'position.c', 'result.c',
                         'rules.c', 'text.c', 'tracer.c')
