"""`solve` and `count`, against brute force and known figures."""

import os
import pty
import random
import re
import subprocess

import pytest
from naive import SURFACES, Board, cells_of, empty_queens, empty_tango, file_of, random_board

KNOWN_COUNTS = {
    ("tango", 4): [90, 90, 90, 46, 46, 46],
    ("tango", 6): [11222, 11222, 11222, 3992, 3992, 3992],
    ("tango", 8): [12413918, 6939758, 4067322, 3275206, 3275206, 2018062],
    ("queens", 8): [5242, 3920, 2832, 3300, 3300, 2520],
    ("queens", 10): [479306, 382740, 299260, 338084, 338084, 272160],
}
DATA = [("queens", "community"), ("queens", "generated"), ("tango", "generated")]


@pytest.fixture
def count(cli_json):
    def run(game, size, surface):
        return cli_json(game, "count", "--size", size, "--surface", surface)[0]["solutions"]

    return run


def skip_if_lacking(method):
    command = ["gamesolve", "queens", "solve", "ABBC AABC DDBC DDBC", "--method", method]
    if "build" in subprocess.run(command, capture_output=True, text=True, check=False).stderr:
        pytest.skip(f"this build has no method {method}")


@pytest.mark.parametrize(
    ("game", "size"),
    [pytest.param(*key, marks=[pytest.mark.long] * (key == ("tango", 8))) for key in KNOWN_COUNTS],
)
def test_empty_boards_have_the_known_counts(count, game, size):
    assert [count(game, size, surface) for surface in SURFACES] == KNOWN_COUNTS[game, size]


@pytest.mark.parametrize(("game", "size"), [*(("queens", n) for n in range(1, 7)), ("tango", 2)])
def test_tiny_boards_where_cells_meet_themselves(count, game, size):
    empty = empty_queens if game == "queens" else empty_tango
    for surface in SURFACES:
        assert count(game, size, surface) == len(empty(surface, size)), surface


def test_torgo_equals_tango_up_to_size_6_and_differs_at_8(cli, cli_json):
    for size in (2, 4, 6):
        listed = [
            sorted(
                cli("tango", "count", "--list", "--size", size, "--surface", name).stdout.split()
            )
            for name in ("Tango", "Torgo")
        ]
        assert listed[0] == listed[1]
    # Its first row has three suns side by side once its ends are joined.
    board = "SSMMSMMS MMSSMSSM SMSMSMSM MSMSMSMS SMSMSMSM MSMSMSMS SMSMSMSM MSMSMSMS"
    assert cli_json("tango", "solve", board)[0]["solutions"] == 1
    assert cli_json("tango", "solve", board, "--surface", "Torgo")[0]["solutions"] == 0


@pytest.mark.parametrize(("game", "sizes"), [("queens", (5, 6, 7)), ("tango", (2, 4, 6))])
def test_random_boards_on_every_surface_agree_with_brute_force(cli_json, game, sizes):
    chance = random.Random(1)
    boards = [random_board(chance, game, s, n) for s in SURFACES for n in sizes for _ in range(4)]
    for board in boards[::3]:
        board.marks[chance.choice(cells_of(board.n))] = True
    text = file_of(boards)
    listed = cli_json(game, "count", "--list", input=text)
    solved = cli_json(game, "solve", "-", input=text)
    assert {line["solutions"] for line in solved} == {0, 1, 2}
    for board, line in zip(boards, solved, strict=True):
        right = {board.answer(solution): solution for solution in board.solutions()}
        *each, total = (other for other in listed if other["name"] == line["name"])
        assert sorted(other["solution"] for other in each) == sorted(right)
        assert (total["solutions"], line["solutions"]) == (len(right), min(len(right), 2))
        assert line["solution"] == (next(iter(right)) if len(right) == 1 else None)
        if len(right) > 1:
            one, other = (right[answer] for answer in line["examples"])
            assert list(map(tuple, line["differ"])) == sorted(one ^ other) != []


@pytest.mark.parametrize(
    ("method", "large"),
    [("search", True), ("sat", False), pytest.param("sat", True, marks=pytest.mark.long)],
)
@pytest.mark.parametrize(("game", "name"), DATA)
def test_the_shared_puzzles_give_their_answers(cli_json, shared_data, game, name, method, large):
    skip_if_lacking(method)

    def parts(suffix, gap):
        text = (shared_data / game / f"{name}.{suffix}").read_text().strip()
        return [part for part in text.split(gap) if large or "q-large" not in part]

    text = "\n\n".join(parts("txt", "\n\n"))
    lines = cli_json(game, "solve", "--method", method, input=text)
    assert [(line["name"], line["solutions"], line["solution"] or "-") for line in lines] == [
        (title, min(int(number), 2), solution)
        for title, number, solution in (answer.split("\t") for answer in parts("answers", "\n"))
    ]


@pytest.mark.parametrize(("game", "name"), DATA)
def test_the_shared_puzzles_have_their_listed_counts(cli_json, shared_data, game, name):
    answers = (shared_data / game / f"{name}.answers").read_text().splitlines()
    lines = cli_json(game, "count", shared_data / game / f"{name}.txt")
    assert [line["solutions"] for line in lines] == [int(a.split("\t")[1]) for a in answers]


@pytest.mark.parametrize("game", ["queens", "tango"])
def test_the_sample_puzzles_have_one_solution_each(cli_json, source, game):
    lines = cli_json(game, "solve", source / "puzzles" / "grid" / "samples" / f"{game}.txt")
    assert [line["solutions"] for line in lines] == [1] * 7


@pytest.mark.parametrize(
    ("surface", "names"),
    [
        ("torus", ["Torque", "TORGO"]),
        ("moebius", ["Twango", "Möbius", "Mo\u0308bius strip", "mobius"]),
        ("moebius-v", ["Möbius-V", "moebius_v"]),
        ("klein", ["Kleens", "kleingo", "Klein bottle"]),
    ],
)
def test_surfaces_go_by_their_variants_names(cli_json, surface, names):
    for name in names:
        made = cli_json("tango", "generate", "--size", 2, "--difficulty", "easy", "--surface", name)
        assert f"surface: {surface}\n" in made[0]["puzzle"]


def test_an_unknown_surface_is_refused_with_the_choices(cli):
    assert "klein (Kleens" in cli("queens", "count", "--size", 5, "--surface", "x", status=2).stderr


@pytest.mark.parametrize("method", ["auto", "search", "sat", "algebra"])
@pytest.mark.parametrize("limit", [("--time", 0.05), ("--memory", "16K")])
def test_a_limit_gives_unknown(cli_json, method, limit):
    skip_if_lacking(method)
    line = cli_json("tango", "count", "--size", 20, "--method", method, *limit, status=3)[0]
    assert line["solutions"] == "unknown"


@pytest.mark.parametrize("verb", ["solve", "hint", "page", "draw --solved"])
@pytest.mark.parametrize("limit", [("--time", "1e-9"), ("--memory", "1K")])
def test_every_verb_obeys_the_limits(cli, verb, limit):
    text = Board("tango", "klein", 40).text("large")
    done = cli("tango", *verb.split(), *limit, input=text, status=3)
    assert re.search("time|memory", done.stderr)
    assert "unknown" in done.stdout or verb in ("page", "draw --solved")


def test_two_solutions_are_shown_with_their_differences(cli):
    shown = cli("queens", "solve", "AAAA BBBB CCCC DDDD").stdout
    assert "2,4,1,3" in shown and "3,1,4,2" in shown and "differ in the 8 cells" in shown
    assert shown.count("[♛]") == 8 and "\033" not in shown


def test_a_diagram_shows_signs_and_what_lies_beyond_a_twist(cli):
    text = "surface: klein\nS . . .x\n. .=. .\n- - - x\n. . . .\n. . . .\n- = - -\n"
    assert cli("tango", "solve", input=text).stdout == (
        "\n      1   2   3   4\n"
        "    ┌┄┄┄┄┄=┄┄┄┄┄┄┄┄┄┐\n"
        "  1 ┊ S   M   S   M x 4\n"
        "    ┊               ┊\n"
        "  2 ┊ M   S = S   M ┊ 3\n"
        "    ┊             x ┊\n"
        "  3 ┊ M   S   M   S ┊ 2\n"
        "    ┊               ┊\n"
        "  4 x S   M   M   S ┊ 1\n"
        "    └┄┄┄┄┄=┄┄┄┄┄┄┄┄┄┘\n"
        "      1   2   3   4\n"
        "\nThere is exactly one solution: SMSM/MSSM/MSMS/SMMS\n"
    )


@pytest.mark.parametrize(("no_colour", "colours"), [("", 4), ("1", 0)])
def test_a_terminal_gets_a_colour_for_each_region(no_colour, colours):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_colour}
    command = ["gamesolve", "queens", "solve", "ABBC AABC DDBC DDBC"]
    subprocess.run(command, stdout=theirs, env=env, check=True)
    shown = b""
    while b"3,1,4,2" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert len(set(re.findall(rb"48;5;(\d+)", shown))) == colours
