"""Puzzle, the chessboard's placing problems, and the examples and manual pages of both."""

import doctest
import itertools
import re
import shlex
import signal
import subprocess
import sys

import pytest

import gamesolve
from gamesolve import Not, Puzzle, chessboard


def rooks(side):
    puzzle = Puzzle(itertools.product(range(side), repeat=2))
    for i in range(side):
        puzzle.exactly(1, [(i, j) for j in range(side)])
        puzzle.exactly(1, [(j, i) for j in range(side)])
    return puzzle


@pytest.mark.parametrize("method", ["auto", "search", "sat", "algebra"])
def test_every_call_by_every_method(method):
    puzzle = Puzzle("abc")
    puzzle.exactly(1, "ab")
    puzzle.at_least(1, [Not("a"), "c"])
    everything = {frozenset(cells) for cells in ("b", "bc", "ac")}
    try:
        assert set(puzzle.solutions(method=method)) == everything
    except gamesolve.UnsupportedError:
        pytest.skip(f"this build lacks {method}")
    assert len(set(puzzle.solutions(2, method=method)) & everything) == 2
    assert puzzle.count(method=method) == gamesolve.Count(3, 3)
    assert puzzle.fewest(method=method) == {"b"}
    assert len(puzzle.most(method=method)) == 2
    puzzle.mark("b", False)
    assert puzzle.solve(method=method) == {"a", "c"}
    puzzle.mark("c", False)
    assert puzzle.solve(method=method) is puzzle.most(method=method) is None
    puzzle.mark("b", None)
    assert puzzle.solutions(10**9, method=method) == [{"b"}]


def test_a_symmetry_is_a_function_or_a_mapping():
    necklaces = Puzzle(6)
    necklaces.add_symmetry(lambda bead: (bead + 1) % 6)
    assert necklaces.count() == gamesolve.Count(64, 14)
    necklaces.add_symmetry({1: 5, 5: 1, 2: 4, 4: 2})
    assert necklaces.count() == gamesolve.Count(64, 13)
    assert necklaces.count(symmetry=False) == gamesolve.Count(64, 64)


@pytest.mark.parametrize(
    ("misuse", "said"),
    [
        (lambda puzzle: Puzzle("aba"), "'a' is given twice"),
        (lambda puzzle: Puzzle(itertools.count()), "at most 16384"),
        (lambda puzzle: Puzzle([]), "not 0"),
        (lambda puzzle: puzzle.exactly(1, "az"), "no cell 'z'"),
        (lambda puzzle: puzzle.exactly(1, ["a", Not("a")]), "'a' is twice"),
        (lambda puzzle: puzzle.at_most(-1, "ab"), "not -1"),
        (lambda puzzle: puzzle.name("a", "1st"), "cannot name"),
        (lambda puzzle: puzzle.add_symmetry({"a": "b"}), "twice"),
        (lambda puzzle: puzzle.solve(method="luck"), "no method 'luck'"),
        (lambda puzzle: puzzle.solutions(0), "limit"),
        (lambda puzzle: chessboard.independent("pawn"), "no piece 'pawn'"),
        (lambda puzzle: chessboard.no_three(65), "from 1 to 64"),
    ],
)
def test_misuse_is_named(misuse, said):
    with pytest.raises(gamesolve.InputError, match=said):
        misuse(Puzzle("ab"))


def test_a_visitor_may_stop_or_raise_but_not_change_the_puzzle():
    with rooks(20) as puzzle:
        assert puzzle.each(lambda solution: False) == 1
        with pytest.raises(ZeroDivisionError):
            puzzle.each(lambda solution: 1 / 0)
        with pytest.raises(RuntimeError, match="its own callback"):
            puzzle.each(lambda solution: puzzle.at_most(0, solution))
        assert len(puzzle.solve()) == 20
    with pytest.raises(ValueError, match="closed"):
        puzzle.solve()


def test_ctrl_c_stops_a_count():
    with pytest.raises(KeyboardInterrupt):
        chessboard.independent(n=30, progress=lambda _: signal.raise_signal(signal.SIGINT))


def test_a_limit_carries_the_best_so_far():
    with pytest.raises(gamesolve.LimitError) as stopped:
        chessboard.dominate("queen", 14, nodes=3000)
    best = stopped.value.best
    assert best.pieces is None and 0 < best.lower <= 8 <= best.upper == len(best.squares)

    # Any two of 40 cells include a true one, so 39 are needed, but the relaxation says 20.
    puzzle = Puzzle(40)
    for pair in itertools.combinations(range(40), 2):
        puzzle.at_least(1, pair)
    with pytest.raises(gamesolve.LimitError) as stopped:
        puzzle.fewest(nodes=45)
    best = stopped.value.best
    assert 20 <= best.lower < best.upper == len(best.solution) == 39


def test_a_rare_optimum_is_the_same_on_any_threads():
    """Without symmetry it takes the exhaustive search to find 18 queens with no three in line."""
    one, three = (chessboard.no_three(9, count=False, symmetry=False, threads=n) for n in (1, 3))
    assert one == three and len(one.squares) == one.pieces == 18
    for (a, b), (c, d), (e, f) in itertools.combinations(one.squares, 3):
        assert (c - a) * (f - b) != (d - b) * (e - a)


def test_chessboard_keywords():
    assert chessboard.dominate("bishop", total=True).count == 10816
    assert chessboard.independent("rook", rows=2, cols=5, pieces=1).count == 10
    impossible = chessboard.dominate("knight", 3, total=True)
    assert (impossible.pieces, impossible.count, impossible.squares) == (None, 0, ())


def test_surfaces():
    assert gamesolve.surface_cell("klein", 4, 4, -1, 4) == (0, 0)
    assert gamesolve.surface_cell("cylinder", 4, 4, -1, 0) is None


def test_star_battle(source):
    def solve(stars, rows):
        script = source / "samples" / "star_battle.py"
        code = f"import sys; sys.path[:0] = {sys.path!r}; exec(open({str(script)!r}).read())"
        return subprocess.check_output([sys.executable, "-c", code, stars, *rows], text=True)

    assert solve("1", ["ABBC", "AABC", "DDBC", "DDBC"]) == "One solution:\n..*.\n*...\n...*\n.*..\n"
    # Two stars a line first fit on the 8x8 board, in two ways.
    assert solve("2", [letter * 7 for letter in "ABCDEFG"]) == "No solution.\n"
    several = solve("2", [letter * 8 for letter in "ABCDEFGH"])
    assert several.startswith("Several") and several.count("*") == 16


@pytest.mark.parametrize("page", ["reference/puzzles.md", "study/grid.md"])
def test_examples_in_the_manual(source, page, cli):
    text = (source / "docs" / page).read_text()
    code = "".join(re.findall(r"^```pycon\n(.*?)^```", text, re.M | re.S))
    test = doctest.DocTestParser().get_doctest(code, {}, page, None, 0)
    assert test.examples and doctest.DocTestRunner().run(test).failed == 0
    for command, shown in re.findall(
        r"^```console\n\$ gamesolve (.*?)\n(.*?)^```", text, re.M | re.S
    ):
        assert cli(*shlex.split(command)).stdout == shown


def test_examples_in_the_package():
    assert doctest.testmod(chessboard) == (0, 3)
    assert doctest.testmod(gamesolve._puzzle) == (0, 4)
