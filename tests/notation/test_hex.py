"""Hex's records, and its variants against a solver that knows only the rules."""

import csv
import random
from functools import cache

import pytest

import gamesolve
from gamesolve import Value

pytestmark = pytest.mark.filterwarnings("ignore:hex")
STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]


def naive_solver(rows, cols, swapper=None):
    """Gives whether the mover wins, and in how many moves, from the cells as one string."""

    @cache
    def has_chain(cells, player):
        axis, last = (0, rows - 1) if player == "X" else (1, cols - 1)
        own = {divmod(cell, cols) for cell, mark in enumerate(cells) if mark == player}
        reached = [place for place in own if place[axis] == 0]
        for row, col in reached:
            reached += {(row + down, col + across) for down, across in STEPS} & own - {*reached}
        return any(place[axis] == last for place in reached)

    @cache
    def solve(cells, mover):
        other = "X" if mover == "O" else "O"
        if has_chain(cells, other):
            return False, 0
        after = [cells[:i] + mover + cells[i + 1 :] for i, mark in enumerate(cells) if mark == "."]
        if mover == swapper and cells.replace(".", "") == other:
            row, col = divmod(cells.index(other), cols)
            after.append(("." * (col * cols + row) + mover).ljust(len(cells), "."))
        results = [solve(child, other) for child in after]
        wins = [distance for won, distance in results if not won]
        return bool(wins), 1 + (min(wins) if wins else max(distance for _, distance in results))

    return solve


def check(solvers, naive, cells, cols, mover):
    text = "/".join(cells[i : i + cols] for i in range(0, len(cells), cols)) + " " + mover
    wins, distance = naive(cells, mover)
    exact, *others = (solver.solve(text) for solver in solvers)
    assert exact.distance == distance, text
    assert {result.value for result in [exact, *others]} == {Value.WIN if wins else Value.LOSS}, (
        text
    )


def open_solvers(**params):
    return [
        gamesolve.Solver("hex", solver=solver, weak=weak, threads=1, memory="16M", **params)
        for solver, weak in [("search", False), ("search", True), ("proof", True)]
    ]


@pytest.mark.parametrize(("rows", "cols"), [(1, 4), (3, 2), (3, 4), (5, 3), (4, 4), (8, 4)])
def test_any_shape_and_either_mover(rows, cols):
    chance = random.Random(rows * 100 + cols)
    naive = naive_solver(rows, cols)
    solvers = open_solvers(rows=rows, cols=cols)
    checked = 0
    while checked < 6:
        cells = [chance.choice("XO") for _ in range(rows * cols)]
        for cell in chance.sample(range(rows * cols), min(5, rows * cols)):
            cells[cell] = "."
        cells = "".join(cells)
        if naive(cells, "X")[1] and naive(cells, "O")[1]:
            check(solvers, naive, cells, cols, "X")
            check(solvers, naive, cells, cols, "O")
            checked += 1


@pytest.mark.parametrize(("size", "first", "second"), [(1, "X", "O"), (2, "O", "X"), (3, "X", "O")])
def test_the_swap_rule(size, first, second):
    naive = naive_solver(size, size, second)
    solvers = open_solvers(size=size, swap=1, first=first)
    check(solvers, naive, "." * size**2, size, first)
    for cell in range(size**2):
        check(solvers, naive, ("." * cell + first).ljust(size**2, "."), size, second)


@pytest.mark.parametrize("solver", ["retro", "search", "proof"])
def test_two_theorems(solver):
    """The second player wins if he may swap; whoever has the nearer edges wins in any case."""
    assert gamesolve.solve("hex", size=3, swap=1, solver=solver).value is Value.LOSS
    assert gamesolve.solve("hex", rows=4, cols=3, solver=solver).value is Value.LOSS
    assert gamesolve.solve("hex", rows=3, cols=4, first="O", solver=solver).value is Value.LOSS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("(;FF[4]GM[11]SZ[3];B[b2];W[a1])", "O../.X./..."),
        ("(;SZ[3]C[a \\] (b)]\r\n;B[b2](;W[a1];B[resign])(;W[c3]))", "O../.X./..."),
        ("(;SZ[3];AB[b2][c1]AW[a3]AE[c1]PL[W])", ".../.X./O.. O"),
        ("(;SZ[3];B[b1];W[swap-pieces])", ".../O../... X"),
        ("(;SZ[3];B[b1];W[swap-sides];W[a1])", "OX./.../..."),
        ("https://hexworld.org/board/#3r9c1,b1:sc3,a1", ".../O../..X O"),
        ("https://trmph.com/hex/board#3,b2a1", "O../.X./..."),
        ("#3,:pa1", "O../.../... X"),
        ("b1 swap c3", ".../O../..X O"),
    ],
)
def test_records(text, rows):
    assert str(gamesolve.Rules("hex", size=3, swap=1).position(text)) == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;SZ[4];B[a1])", "size=4"),
        ("(;B[a1])", "size=11"),
        ("#3x4,a1", "rows=4 cols=3"),
        ("(;GM[1]SZ[3])", "GM.11"),
        ("(;SZ[3];BB[a1])", "BB"),
        ("(;SZ[3];B[a1];W[a1])", "taken"),
        ("(;SZ[3];B[a1]", "not closed"),
        ("(;SZ[3])(;SZ[3])", "goes on"),
        ("#3,a1b1:s", "second move"),
        ("a1 swap", "swap=1"),
        ("XX./.../...", "who moves"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(gamesolve.InputError, match=cause):
        gamesolve.Rules("hex", size=3).position(text)


def test_the_puzzles_of_benzene(shared_data):
    with (shared_data / "hex/puzzles.csv").open() as table:
        answers = {row["file"]: row for row in csv.DictReader(table) if row["transposed"] == "0"}
    paths = sorted(shared_data.glob("hex/puzzles/*.sgf"))
    assert len(paths) == 130
    for path in paths:
        size = int(path.name.split("x")[0])
        text = str(gamesolve.Rules("hex", size=size).position(path.read_text()))
        if answer := answers.get(path.name):
            assert text == answer["position"]
            if size <= 5:
                result = gamesolve.solve("hex", size=size, position=text, weak=True)
                assert result.value.name.lower() == answer["value_for_mover"]
