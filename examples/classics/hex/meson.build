plugins += {'hex': files('hex.c', 'drawing.c', 'search.c', 'circuit.c', 'connections.c',
                          'fills.c', 'graph.c')}
