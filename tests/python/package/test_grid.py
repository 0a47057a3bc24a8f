"""Queens and Tango from Python, and the manual's C program."""

import doctest
import os
import pickle
import re
import subprocess
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import pytest

import gamesolve
from gamesolve import Board, InputError, LimitError, Queens, Tango

ROWS = ["ABBC", "AABC", "DDBC", "DDBC"]
TWISTED = "name: twisted\nsurface: klein\nS . . .x\n. .=. .\n- - - x\n. . . .\n. . . .\n- = - -\n"


def test_a_board_comes_from_text_or_rows():
    board = Queens("\n".join(ROWS))
    assert board == Queens(ROWS) == Queens([list(row) for row in ROWS]) == Board(" ".join(ROWS))
    assert board == Queens("\r\n".join(ROWS).encode("utf-8-sig")) != Queens(ROWS, surface="Torque")
    assert (board.name, board.size, board.surface, board.regions[1, 2]) == (None, 4, "plane", "B")
    assert board.solve().cells == {(1, 3), (2, 1), (3, 4), (4, 2)}
    assert Tango([["s", None], [None, None]]).solve(method="search").answer == "SM/MS"


def test_tango_shows_its_clues():
    board = Board(TWISTED)
    assert (type(board), board.name, board.marks) == (Tango, "twisted", {(1, 1): True})
    assert board.signs == {
        ((1, 4), "right"): "x",
        ((2, 2), "right"): "=",
        ((2, 4), "below"): "x",
        ((4, 2), "below"): "=",
    }
    assert [solution.answer for solution in board.solutions()] == ["SMSM/MSSM/MSMS/SMMS"]


@pytest.mark.parametrize(
    "labels", ["ABCD", "SMsm", ["name", "marks", "a: b", "[#\"']"], range(9, 13)]
)
def test_a_board_is_written_so_that_it_reads_the_same(labels):
    board = Queens([[labels["ABCD".index(cell)] for cell in row] for row in ROWS])
    board = board.with_marks({(1, 1): False, (2, 1): True})
    again = pickle.loads(pickle.dumps(board))
    assert (again.regions, again.marks) == (board.regions, board.marks)
    assert Board(board.text) == board and len({board, again}) == 1


def test_marks_make_a_new_board():
    board = Queens.empty(4)
    marked = board.with_marks({(1, 2): True})
    assert (board.count(), marked.count(), marked.with_marks({(1, 2): None}).count()) == (2, 1, 2)
    assert board.with_marks({(1, 1): True}).solve() is None
    for marks in ({(0, 1): True}, {(1, 5): True}, {(1, 1): "Q"}):
        with pytest.raises(InputError):
            board.with_marks(marks)


def test_hints_lead_to_the_solution():
    board = Tango.generate(6, "Twango", difficulty="hard", seed=1)
    solution, levels = board.solve(), set()
    while (hint := board.hint()).kind == "forced":
        board = board.with_marks(hint.cells)
        levels.add(hint.difficulty)
    assert str(hint) == "The board is solved." and "hard" in levels and "expert" not in levels
    assert {cell for cell, sun in board.marks.items() if sun} == solution.cells


def test_a_seed_gives_one_puzzle_on_any_thread(cli):
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(lambda _: Queens.generate(9, "klein", seed=7).text, range(8)))
    words = ["--size", 9, "--surface", "klein", "--seed", 7]
    assert texts == {cli("queens", "generate", *words).stdout}


def test_a_bad_board_raises_or_is_passed_over(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_text(f"{' '.join(ROWS)}\n\nAB\nA\n\n{TWISTED}")
    with pytest.raises(InputError, match=r"mixed\.txt, line 4, column 2"):
        Board.load(path)
    errors = []
    assert [type(board) for board in Board.load(path, on_error=errors.append)] == [Queens, Tango]
    assert len(errors) == 1
    with pytest.raises(InputError, match="2 boards"):
        Tango(f"{TWISTED}\n{TWISTED}")


def test_an_inferred_spelling_gives_a_warning():
    with pytest.warns(UserWarning, match="1 as a sun, 2 as a moon") as caught:
        assert Tango([[2, 0], [0, 0]]).marks == {(1, 1): False}
    assert caught[0].filename == __file__
    assert Tango([[2, 0], [0, 0]], cells="210").marks == {(1, 1): True}


def test_limits_and_a_raising_callback_stop_the_work():
    def stop(progress):
        raise KeyError(progress.phase)

    with pytest.raises(KeyError, match="generating"):
        Queens.generate(64, difficulty="expert", progress=stop)
    for limit in ({"time": 0.01}, {"nodes": 10}, {"memory": "64K"}):
        with pytest.raises(LimitError):
            Tango.generate(64, **limit)


def test_boards_draw_and_save_themselves(tmp_path):
    board = Queens(ROWS)
    for shown, queens in [(board, 0), (board.solve(), 4)]:
        picture = ET.fromstring(shown._repr_svg_())
        assert (
            len(picture.findall(".//{*}use[@href='#gq-queen']")) == str(shown).count("♛") == queens
        )
    assert "[B]" in board.diagram([(1, 2)]) and "\033[" in board.diagram(colour=True)
    for name, start in [("a.svg", "<svg"), ("a.HTML", "<!DOCTYPE html>"), ("a.txt", "ABBC\n")]:
        board.save(tmp_path / name)
        assert (tmp_path / name).read_text().startswith(start)


def test_examples_in_the_module():
    assert doctest.testmod(gamesolve._grid) == (0, 2)


def test_the_c_program_in_the_manual(source, tmp_path):
    code = re.search(r"^```c\n(.*?)^```", (source / "docs/study/grid.md").read_text(), re.M | re.S)
    (tmp_path / "main.c").write_text(code[1])
    build = os.environ["GAMESOLVE_BUILD"]
    folders = ["puzzles/grid", "puzzles/constraints", "libgamesolve"]
    env = os.environ | {
        "PKG_CONFIG_PATH": f"{build}/meson-uninstalled",
        "LD_LIBRARY_PATH": ":".join(f"{build}/{folder}" for folder in folders),
    }
    command = (
        "cc -std=c99 -Wall -Werror main.c $(pkg-config --cflags --libs gamesolve-grid) && ./a.out"
    )
    shown = subprocess.check_output(command, shell=True, cwd=tmp_path, env=env, text=True)
    assert shown.startswith("The open cells of column 3") and shown.endswith("\nsolutions: 1\n")


def test_a_path_is_not_taken_for_a_board(tmp_path):
    for path in ("boards.txt", tmp_path / "boards"):
        with pytest.raises(InputError, match=r"Queens\.load reads a file"):
            Queens(path)
