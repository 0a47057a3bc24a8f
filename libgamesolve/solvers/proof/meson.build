library_sources += files('edges.c', 'ledger.c', 'proof.c', 'prover.c', 'shelf.c')
