library_sources += files('cluster.c', 'exchange.c', 'message.c', 'reduce.c', 'request.c')
