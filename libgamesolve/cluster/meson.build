library_sources += files('cluster.c', 'exchange.c', 'message.c', 'rank_request.c', 'reduce.c')
