"""Pictures, graphs and plots from Python, of plug-ins and of games written in Python."""

import csv
import doctest
import json
import re
import shlex
import subprocess
from xml.etree import ElementTree

import pytest
from sample_games import Coins, FirstSix, Nim

import gamesolve
from gamesolve import Canvas, Rules, Shape, ShapeKind, Solver, Style, Value


class DrawnNim(Nim):
    def draw(self, position, canvas):
        for row, heap in enumerate(position):
            canvas.label(-1, row, f"<{heap}>")
            for col in range(heap):
                canvas.piece(col, row, Style.NEUTRAL)
        if canvas.explain:
            canvas.arrow([(0, 0), (1, 2)], Style.ACCENT)

    def draw_move(self, position, move, canvas):
        canvas.spot(*reversed(move))


def test_a_python_game_draws_itself():
    start = Rules(DrawnNim, heaps=(1, 2)).start
    assert [(shape.kind, shape.x, shape.y, shape.text) for shape in start.shapes()[:2]] == [
        (ShapeKind.LABEL, -1, 0, "<1>"),
        (ShapeKind.DISC, 0, 0, None),
    ]
    assert start.shapes(explain=True)[-1].points == ((0, 0), (1, 2))
    assert start.shapes(start.moves[0])[5:] == [Shape(ShapeKind.BOX, Style.SPOT, 1, 0, 1, 1)]
    assert "<2>" in "".join(ElementTree.fromstring(start._repr_svg_()).itertext())
    assert gamesolve.check_game(DrawnNim).fault is None


def test_a_position_shows_the_moves_that_reached_it():
    class Tally(DrawnNim):
        def draw_played(self, position, move, canvas):
            canvas.label(9, sum(position), f"by {canvas.mover}")

    start = Rules(Tally, heaps=(1, 2)).start
    once = start.play(start.moves[0])
    twice = once.play(once.moves[0])
    assert [(s.y, s.text) for s in twice.shapes() if s.x == 9] == [(3, "by 0"), (2, "by 1")]
    bare = start.rules.position(twice.state)
    assert bare == twice and bare.shapes() == twice.shapes()[:-2]
    puss = Rules("puss").start.play(33)
    assert "B, to move" in puss.svg() and "A, to move" in puss.play(8).svg()
    assert '"side":1' in gamesolve.Page("puss", puss).html
    boxed = Rules("dots", rows=1, cols=2).start.play("h1", "h3", "v1", "v2")
    assert '"lead":1' in gamesolve.Page(boxed.rules, boxed).html


def test_the_canvas_draws_as_the_helpers_in_c_do():
    canvas = Canvas()
    canvas.grid(3, 3)
    canvas.mark(0, 0, "O")
    canvas.mark(1, 1, "X")
    canvas.spot(2, 0)
    assert Rules("tictactoe").start.play(5, 1).shapes(3) == canvas.shapes


def test_a_game_without_draw_shows_its_text():
    start = Rules(Coins).start
    assert [shape.text for shape in start.shapes()] == start.diagram.splitlines()
    assert start.svg()._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("drawing", "error"),
    [
        (lambda canvas: 1 / 0, ZeroDivisionError),
        (lambda canvas: canvas.line([(0, 0)]), gamesolve.GameError),
        (lambda canvas: canvas.cell(0, 0, 1 << 32), ValueError),
    ],
)
def test_a_fault_in_draw_is_raised(drawing, error):
    class Broken(Nim):
        def draw(self, position, canvas):
            drawing(canvas)

    with pytest.raises(error):
        Rules(Broken).start.svg()


@pytest.mark.parametrize("game", [Nim, Coins, FirstSix, "pebbles"])
def test_a_graph_says_what_the_positions_and_the_solver_say(game):
    solver = Solver(game)
    graph = solver.graph()
    assert graph[0].position == solver.rules.start and graph.cut is None
    for node in graph:
        solution = solver.solve(node.position)
        assert (node.result.value, node.result.score) == (solution.value, solution.score)
        assert [edge.move for edge in node.edges if edge.best] == solution.best
        children = {edge.move: graph[edge.child].position for edge in node.edges}
        assert children == node.position.children
        if node.position.status is Value.CHANCE:
            assert {edge.move: edge.weight for edge in node.edges} == node.position.weights


def test_a_graph_is_written_as_the_commands_write_it(cli, tmp_path):
    graph = Solver("pebbles").graph(strategy=True, depth=4)
    assert graph.cut == 4 and graph[-1].cut
    assert graph.text() == cli("graph", "pebbles", "--strategy", "--depth", 4).stdout
    graph.save(tmp_path / "part.csv")
    table = list(csv.DictReader((tmp_path / "part.csv").read_text().splitlines()))
    lines = list(map(json.loads, graph.text("jsonl").splitlines()))
    assert [row["position"] for row in table] == [line["position"] for line in lines]
    with pytest.raises(gamesolve.InputError, match="no format 'txt'"):
        graph.save(tmp_path / "part.txt")
    with pytest.raises(gamesolve.LimitError, match="more than 20"):
        Solver("pebbles").graph(most=20)
    with pytest.raises(IndexError):
        graph[len(graph)]


def test_nim_values_are_plotted(tmp_path):
    plot = gamesolve.HeapValues("octal", code="0.77").plot(300, tmp_path / "kayles.svg")
    assert plot._repr_svg_() == (tmp_path / "kayles.svg").read_text()
    assert "period 12 from heap 71" in plot and plot.count("<circle") == 301


def test_the_manual_is_true(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (source / "docs/study/drawing.md").read_text()
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S)
    assert {kind for kind, _ in blocks} == {"c", "console", "pycon"}
    for kind, code in blocks:
        if kind == "c":
            assert (
                code.split("\n\n", 1)[1] in (source / "examples/classics/tictactoe.c").read_text()
            )
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, "drawing.md", None, 0)
            assert doctest.DocTestRunner().run(test).failed == 0
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", code, re.M):
                output = subprocess.check_output(command, shell=True, text=True)
                assert output.startswith(shown.removesuffix("...\n"))


def test_the_readmes_picture_is_what_its_command_draws(source, cli):
    command, path = re.search(
        r"`./run (draw .*) -o (.*?)`", (source / "README.md").read_text()
    ).groups()
    assert cli(*shlex.split(command)).stdout == (source / path).read_text()
