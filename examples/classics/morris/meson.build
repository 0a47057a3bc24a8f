plugins += {'morris': files('rules.c', 'board.c', 'text.c', 'codes.c', 'expand.c', 'evaluate.c')}
