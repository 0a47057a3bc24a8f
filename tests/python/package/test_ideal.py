"""Ideals from Python. A basis is tested against the definition, with fractions of Python's own."""

import doctest
import itertools
import math
import random
import re
from collections import Counter
from fractions import Fraction

import pytest

import gamesolve
from gamesolve import Not, Puzzle, _ideal


def parse(polynomial):
    """A list of (coefficient, exponents)."""
    terms = []
    for sign, term in re.findall(r"(-?)([^+-]+)", polynomial):
        coefficient = Fraction(re.match(r"[\d/]*", term)[0] or 1)
        powers = {int(v): int(k or 1) for v, k in re.findall(r"x_(\d+)\^?(\d*)", term)}
        terms.append((-coefficient if sign else coefficient, Counter(powers)))
    return terms


def degrevlex(powers):
    return powers.total(), [-powers[v] for v in reversed(range(8))]


def random_puzzle(rng, cells):
    puzzle, points = Puzzle(cells), list(itertools.product([False, True], repeat=cells))
    for _ in range(rng.randrange(1, 5)):
        wanted = {c: rng.random() < 0.7 for c in rng.sample(range(cells), rng.randint(2, cells))}
        lo = rng.randrange(len(wanted) // 2 + 2)
        hi = lo + rng.randrange(3)
        puzzle.between(lo, hi, [c if truth else Not(c) for c, truth in wanted.items()])
        points = [p for p in points if lo <= sum(p[c] == t for c, t in wanted.items()) <= hi]
    return puzzle, points


@pytest.mark.parametrize("prime", [0, 11])
@pytest.mark.parametrize("signs", [False, True])
def test_a_basis_is_the_reduced_groebner_basis_of_the_solutions(signs, prime):
    for seed in range(25):
        rng = random.Random(seed)
        cells = rng.randint(2, 6)
        puzzle, points = random_puzzle(rng, cells)
        ideal = puzzle.ideal(field=prime or "Q", signs=signs)

        def vanishes(terms, point):
            values = [1 if truth else -signs for truth in point]
            total = sum(c * math.prod(values[v] ** k for v, k in m.items()) for c, m in terms)
            return (total % prime if prime else total) == 0

        everywhere = list(itertools.product([False, True], repeat=cells))
        generators, basis = ([parse(f) for f in fs] for fs in (ideal.generators(), ideal.basis()))
        assert [p for p in everywhere if all(vanishes(f, p) for f in generators)] == points
        assert all(vanishes(f, p) for f in basis for p in points)
        leads = [f[0][1] for f in basis]
        assert leads == sorted(leads, key=degrevlex, reverse=True)
        for f in basis:
            assert f[0] == (1, max((m for _, m in f), key=degrevlex))
            assert sum(lead <= m for lead in leads for _, m in f) == 1
        assert all(any(lead <= Counter({v: 2}) for lead in leads) for v in range(cells))
        monomials = [Counter(itertools.compress(range(cells), p)) for p in everywhere]
        standard = [m for m in monomials if not any(lead <= m for lead in leads)]
        assert len(standard) == len(points) == ideal.dimension()


@pytest.fixture
def puzzle():
    made = Puzzle("abc")
    made.exactly(1, "abc")
    made.exactly(1, "ab")
    return made


def test_components_and_certificates_speak_of_cells(puzzle):
    ideal = puzzle.ideal()
    assert {c.solution: c.basis[0] for c in ideal.decompose()} == {
        frozenset("a"): "x_0-1",
        frozenset("b"): "x_0",
    }
    assert ideal.certificate() is ideal.certificate("a") is None
    proof = ideal.certificate("c")
    assert (proof.cell, proof.value, proof.steps) == ("c", False, 1)
    assert ideal.check(proof.text) == proof
    with pytest.raises(gamesolve.DamagedError, match="do not add up"):
        ideal.check(proof.text.replace("claim: x_2", "claim: x_1"))
    puzzle.mark("c")
    assert (ideal.basis(), ideal.certificate().cell) == (["1"], None)


def test_names_keep_clear_of_the_words_of_singular(puzzle):
    puzzle.name("a", "ring")
    assert "(ring_, x_1_, x_2_), dp;" in puzzle.ideal().singular("two\nlines")


def test_bad_arguments_are_refused(puzzle):
    with pytest.raises(gamesolve.InputError, match="characteristic 2"):
        puzzle.ideal(field=2).basis()
    with pytest.raises(gamesolve.InputError, match="no form 'long'"):
        puzzle.ideal().certificate(form="long")
    with pytest.raises(gamesolve.InputError, match="no cell 'd'"):
        puzzle.ideal().certificate("d")


def test_the_examples():
    assert doctest.testmod(_ideal) == (0, 4)


def test_boards_choose_their_encoding():
    assert "x_1_1^2-x_1_1" in gamesolve.Queens("ABBC AABC DDBC DDBC").ideal().generators()
    tango = gamesolve.Tango("S S . .\n. . . .\n. . . .\n. . . .").ideal(field=7)
    assert "x_1_3+1" in tango.basis()
    assert tango.certificate((1, 3)).value is False
