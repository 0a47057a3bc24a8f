plugins += {'connect4': files(
  'codes.c',
  'drawing.c',
  'evaluate.c',
  'expand.c',
  'numbering.c',
  'rules.c',
  'search.c',
  'parse.c', 'text.c',
)}
