"""The goals of sliding puzzles and the boards of peg solitaire."""

import csv
import random

import pytest

import gamesolve
from gamesolve import Value

pytestmark = pytest.mark.filterwarnings("ignore:sliding", "ignore:peg")


def distances_from(goal, cols):
    distances = {goal: 0}
    queue = [goal]
    for cells in queue:
        gap = cells.index("0")
        for cell, tile in enumerate(cells):
            if abs(cell // cols - gap // cols) + abs(cell % cols - gap % cols) == 1:
                child = cells.translate({ord(tile): "0", ord("0"): tile})
                if child not in distances:
                    distances[child] = distances[cells] + 1
                    queue.append(child)
    return distances


@pytest.mark.parametrize(("goal", "cols"), [("2031", 2), ("012345", 3), ("503142", 2)])
def test_any_goal(goal, cols):
    chance = random.Random(goal)
    distances = distances_from(goal, cols)
    with gamesolve.Solver("sliding", rows=len(goal) // cols, cols=cols, goal=goal) as solver:
        for _ in range(30):
            cells = "".join(chance.sample(goal, len(goal)))
            result = solver.solve(cells)
            assert (result.distance if result.value is Value.WIN else None) == distances.get(cells)


@pytest.mark.parametrize("goal", ["spiral", "1 0 2 3 4 5 6 7 8"])
def test_the_bound_holds_for_other_goals(cli, goal):
    cli("check", "sliding", f"goal={goal}")


def test_no_solution_names_the_goals(cli, cli_json):
    puzzle = ["solve", "sliding", "--position", "2 8 3 1 6 4 7 0 5"]
    assert "the goal 1 2 3 / 4 5 6 / 7 8 _ can reach goal=spiral" in cli(*puzzle).stderr
    for goal in ["spiral", "1 2 3 8 0 4 7 6 5"]:
        assert cli_json(*puzzle, f"goal={goal}")[0]["distance"] == 5


@pytest.mark.parametrize("text", ["[[1,2,3],[4,5,6],[7,-1,8]]", "123 456 7_8", "1234567-8"])
def test_ways_to_write_tiles(text):
    assert str(gamesolve.Rules("sliding").position(text)) == "1 2 3 / 4 5 6 / 7 _ 8"


@pytest.mark.parametrize("text", ["1 2 / 3 4 / 5 _", "12 34 5_", "1 2 3 4 -5", "1 2 3 4 5 -2"])
def test_tiles_of_another_shape_are_refused(text):
    with pytest.raises(gamesolve.InputError):
        gamesolve.Rules("sliding", rows=2, cols=3).position(text)


def test_the_hundred_of_korf(shared_data, cli_json):
    rules = gamesolve.Rules("sliding", rows=4, cols=4, goal="gap-first")
    header, *lines = (shared_data / "sliding/korf100.csv").read_text().splitlines()
    assert len(lines) == 100
    for number, tiles, _, _ in csv.reader(lines):
        position = rules.position(tiles)
        assert str(position).replace("_", "0").replace("/ ", "") == tiles
        if number != tiles.split()[-1]:
            assert rules.position(f"{number} {tiles}") == position
    quick = "\n".join([header, *(lines[number - 1] for number in [12, 55, 79])])
    command = "solve sliding rows=4 cols=4 goal=gap-first --column tiles_blank_first_goal --batch -"
    answers = cli_json(*command.split(), input=quick)
    assert [answer["distance"] for answer in answers] == [45, 41, 42]


def test_pegs_as_x_and_holes_as_o():
    text = "OOO/OOO/OOOOOOO/OXXOOOO/OOOOOOO/OOO/OOO"
    rules = gamesolve.Rules("peg")
    assert rules.position(text) == rules.position(text.replace("O", "."))
    with pytest.raises(gamesolve.InputError):
        rules.position(text.replace("O", ".", 1))


def test_the_triangle_has_the_known_solutions():
    """From a corner there are 29,760 ways to leave one peg, and none to leave it in the middle."""
    ways = {gamesolve.Rules("peg", board="triangle", hole="top", finish="any").start: 1}
    for _ in range(13):
        earlier, ways = ways, {}
        for position, count in earlier.items():
            for move in position.moves:
                child = position.play(move)
                ways[child] = ways.get(child, 0) + count
    assert sum(ways.values()) == 29760
    for solver in ["path", "retro"]:
        board = {"board": "triangle", "hole": "top", "solver": solver}
        assert gamesolve.solve("peg", finish="top", **board).distance == 13
        assert gamesolve.solve("peg", finish="centre", **board).value is Value.LOSS


def test_an_outline_of_ones_own():
    rules = gamesolve.Rules("peg", board="#o#/ooo/#o#/#o#", hole="b1", finish="any")
    assert str(rules.start) == "./ooo/o/o"
    assert [str(move) for move in rules.start.moves] == ["b3-b1"]
    with pytest.raises(gamesolve.InputError, match="outline"):
        gamesolve.Rules("peg", board="oo./ooo")
