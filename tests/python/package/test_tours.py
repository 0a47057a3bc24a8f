"""Knight's tours from Python: every start of the small boards, against a naive search."""

from fractions import Fraction
from itertools import pairwise, product

import pytest

import gamesolve
from gamesolve import chessboard


def is_leap(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


def naive_count(rows, cols, start):
    squares = list(product(range(rows), range(cols)))
    leaps = {a: {b for b in squares if is_leap(a, b)} for a in squares}

    def count(here, left):
        return sum(count(there, left - {there}) for there in leaps[here] & left) if left else 1

    return count(start, set(squares) - {start})


def assert_tour(tour, start, closed):
    squares = tour.squares
    assert (squares[0], len(set(squares))) == (start, tour.rows * tour.cols)
    assert all(is_leap(a, b) for a, b in pairwise(squares + squares[:closed]))


@pytest.mark.parametrize(
    ("rows", "cols"), [(1, 1), (2, 5), (3, 3), (4, 3), (3, 6), (7, 3), (4, 4), (4, 5)]
)
def test_every_start_agrees_with_a_naive_search(rows, cols):
    for start in product(range((rows + 1) // 2), range((cols + 1) // 2)):
        count = naive_count(rows, cols, start)
        assert chessboard.count_tours(rows=rows, cols=cols, start=start) == count
        assert bool(chessboard.tour(rows=rows, cols=cols, start=start)) == (count > 0)


def test_closed_tours_follow_schwenks_theorem():
    for rows, cols in product(range(1, 15), repeat=2):
        m, n = sorted((rows, cols))
        none = m * n % 2 == 1 or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8))
        start = rows // 2, cols // 3
        tour = chessboard.tour(rows=rows, cols=cols, closed=True, start=start, seed=rows)
        assert bool(tour) != none
        if tour:
            assert_tour(tour, start, closed=True)


@pytest.mark.parametrize(("rows", "cols"), [(5, 5), (5, 6), (7, 5), (3, 11), (12, 3), (8, 8)])
def test_open_tours_start_wherever_colour_allows(rows, cols):
    for start in product(range(rows), range(cols)):
        tour = chessboard.tour(rows=rows, cols=cols, start=start)
        assert bool(tour) == (rows * cols % 2 == 0 or sum(start) % 2 == 0)
        if tour:
            assert_tour(tour, start, closed=False)


def test_checking():
    tour = chessboard.tour(semi_magic=True, start="b1")
    assert (tour.route[0], tour.semi_magic, tour.magic) == ("b1", True, False)
    flat = [number for row in tour.numbers for number in row]
    for given in tour, tour.numbers, flat, tour.route, tour.squares, str(tour):
        assert chessboard.check_tour(given) == tour
    assert "never visits" in chessboard.check_tour(tour.route[:-1], rows=8, cols=8).reason
    with pytest.raises(gamesolve.InputError, match="no tour to read"):
        chessboard.check_tour("hello")


def test_limits_and_values():
    with pytest.raises(gamesolve.LimitError):
        chessboard.count_tours(7, nodes=1000)
    with pytest.raises(ZeroDivisionError):
        chessboard.count_tours(7, progress=lambda progress: 1 / 0)
    assert chessboard.values()["queen"].safe_check_chance == Fraction(37, 144)
    assert chessboard.values(1)["rook"].check_chance == 0


def test_a_title_is_passed_over_with_a_warning():
    with pytest.warns(UserWarning, match="line 1: passed over 'Mine'") as caught:
        tour = chessboard.check_tour("Mine\n1 4 7 10\n12 9 2 5\n3 6 11 8\n")
    assert (len(caught), tour.reason) == (1, None)
