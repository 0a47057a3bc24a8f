plugins += {'peg': files('bound.c', 'rules.c')}
