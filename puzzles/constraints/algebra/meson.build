# The method of polynomial ideals, which needs GMP.
puzzle_args += '-DGS_HAVE_ALGEBRA'
puzzle_sources += files(
  'generators.c', 'ideal.c', 'interpolate.c', 'monomials.c', 'number.c', 'polynomial.c',
  'singular.c', 'variety.c',
  'certificate/certify.c', 'certificate/checker.c', 'certificate/expand.c',
  'certificate/identity.c', 'certificate/lemmas.c', 'certificate/lowest.c', 'certificate/span.c',
  'modular/basis.c', 'modular/eliminate.c', 'modular/matrix.c', 'modular/pairs.c',
  'modular/products.c', 'modular/round.c', 'modular/split.c', 'modular/system.c',
  'modular/weights.c',
)
