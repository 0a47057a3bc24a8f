"""`hint` and `generate`, against brute force."""

import itertools
import random

import pytest
from naive import SIDES, SURFACES, cells_of, file_of, parse, random_board

LEVELS = ["easy", "medium", "hard", "expert"]
GAMES = [("queens", (5, 6, 7)), ("tango", (2, 4, 6))]


def cells_in(hint):
    values = (value in ("queen", "sun") for value in hint["values"])
    return dict(zip(map(tuple, hint["cells"]), values, strict=True))


def walks(cli_json, game, text):
    lines = cli_json(game, "hint", "--all", input=text)
    return [list(steps) for _, steps in itertools.groupby(lines, lambda line: line["name"])]


@pytest.mark.parametrize(("game", "sizes"), GAMES)
def test_hints_find_just_the_cells_that_all_solutions_share(cli_json, game, sizes):
    chance = random.Random(2)
    boards = [random_board(chance, game, s, n) for s in SURFACES for n in sizes for _ in range(8)]
    seen = set()
    for board, (*steps, last) in zip(boards, walks(cli_json, game, file_of(boards)), strict=True):
        solutions, known = board.solutions(), dict(board.marks)
        for step in steps:
            assert step["hint"] == "forced" and not cells_in(step).keys() & known.keys()
            known |= cells_in(step)
            seen.add(step["difficulty"])
        assert board.solutions(known) == solutions
        assert last["hint"] == ("solved" if len(solutions) == 1 else "choice")
        if len(solutions) > 1:
            varying = frozenset.union(*solutions) - frozenset.intersection(*solutions)
            assert set(cells_of(board.n)) - known.keys() == varying
            assert board.solutions(known | cells_in(last))
    assert seen >= set(LEVELS)


@pytest.mark.parametrize(("game", "sizes"), GAMES)
def test_wrong_marks_are_found_and_blamed_rightly(cli_json, game, sizes):
    chance = random.Random(3)
    boards = [random_board(chance, game, s, n) for s in SURFACES for n in sizes for _ in range(4)]
    for board in boards:
        while board.solutions():
            for cell in chance.sample(cells_of(board.n), chance.randint(1, 3)):
                board.marks[cell] = chance.random() < 0.5
    seen = set()
    for board, hint in zip(boards, cli_json(game, "hint", input=file_of(boards)), strict=True):
        blamed = cells_in(hint)
        assert hint["hint"] == "wrong" and blamed and blamed.items() <= board.marks.items()

        def without(cells, board=board):
            return board.solutions({c: v for c, v in board.marks.items() if c not in cells})

        keys = {cell for cell in board.marks if without({cell})}
        if "no solution has it" in hint["reason"]:
            seen.add("alone")
            assert not board.solutions(blamed)
        elif keys:
            seen.add("each")
            assert blamed.keys() == keys
        else:
            seen.add("all")
            assert without(blamed)
    assert seen >= ({"alone"} if game == "queens" else {"each", "all"})


@pytest.mark.parametrize(
    ("game", "board", "reason"),
    [
        ("tango", "SS.. .... .... ....", "Row 1 has two suns side by side, so column 3 is a moon."),
        (
            "tango",
            "M... .... M... ....",
            "Column 1 has two moons with one cell between them, so row 2 is a sun.",
        ),
        (
            "tango",
            "S..S .... .... ....",
            "Row 1 already has all its suns, so columns 2 and 3 are moons.",
        ),
        (
            "tango",
            "surface: moebius\n...Sx\n....\n....\n....",
            "Row 1, column 4 is a sun and has an x sign across the border, so row 4, column 1 is "
            "a moon.",
        ),
        (
            "tango",
            "S.=..\n....\n....\n....",
            "Suppose that (1,2) is a sun. Then (1,3) is a moon to balance row 1. But then (1,2) "
            "and (1,3) break their = sign. So row 1, column 2 is a moon.",
        ),
        (
            "queens",
            "ABBC AABC DDBC DDBC",
            "The open cells of column 3 all lie in region B, which then has no other queen, so "
            "row 1, column 2 is crossed out.",
        ),
        (
            "queens",
            "BABB BBBC DBBC DDBC",
            "Region A has only one cell, so row 1, column 2 is a queen.",
        ),
        (
            "queens",
            "ABBC AABC DDBC DDBC\nmarks:\nQ... .... .... ....",
            "The queen at row 1, column 1 is wrong: no solution has it.",
        ),
        ("queens", "AB AB", "This board has no solution, whatever is marked on it."),
        ("tango", "SM MS", "The board is solved."),
    ],
)
def test_reasons_are_in_plain_words(cli_json, game, board, reason):
    assert cli_json(game, "hint", board)[0]["reason"] == reason


def test_every_shared_puzzle_is_led_to_its_solution(cli_json, shared_data):
    text = (shared_data / "tango" / "generated.txt").read_text()
    answers = (shared_data / "tango" / "generated.answers").read_text().splitlines()
    seen = set()
    for (*steps, last), answer in zip(walks(cli_json, "tango", text), answers, strict=True):
        _, count, solution = answer.split("\t")
        assert last["hint"] in {"0": "wrong unsolvable", "1": "solved"}.get(count, "choice")
        for step in steps if count == "1" else []:
            seen.add(step["difficulty"])
            for (row, column), value in cells_in(step).items():
                assert solution.split("/")[row - 1][column - 1] == "MS"[value]
    assert "search" in seen


def regions_are_connected(board):
    groups = {cell: {cell} for cell in board.regions}
    for cell, side in itertools.product(board.regions, SIDES):
        other = board.beside(cell, side)
        if other and board.regions[other] == board.regions[cell]:
            joined = groups[cell] | groups[other]
            groups.update(dict.fromkeys(joined, joined))
    return len(set(map(frozenset, groups.values()))) == board.n


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("game", "size"), [("queens", 7), ("tango", 6)])
def test_generated_puzzles_are_unique_connected_and_as_hard_as_asked(cli_json, game, size, level):
    order = ["--size", size, "--difficulty", level, "--seed", 1, "--count", 2]
    texts = [
        line["puzzle"]
        for surface in SURFACES
        for line in cli_json(game, "generate", *order, "--surface", surface)
    ]
    assert len({text.split("\n", 1)[1] for text in texts}) == 2 * len(SURFACES)
    for text, steps in zip(texts, walks(cli_json, game, "\n".join(texts)), strict=True):
        board = parse(game, text)
        assert len(board.solutions()) == 1
        assert game == "tango" or regions_are_connected(board)
        assert max(LEVELS.index(step["difficulty"]) for step in steps[:-1]) == LEVELS.index(level)


@pytest.mark.parametrize("size", [28, pytest.param(64, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", ["queens", "tango"])
def test_large_puzzles_can_be_made_and_read_back(cli, cli_json, game, size):
    order = ["--size", size, "--difficulty", "easy", "--seed", 1, "--surface", "klein"]
    text = cli(game, "generate", *order).stdout
    assert cli_json(game, "solve", input=text)[0]["solutions"] == 1
    assert game == "tango" or regions_are_connected(parse(game, text))


@pytest.mark.parametrize("game", ["queens", "tango"])
def test_a_seed_gives_the_same_puzzle_as_on_the_machine_that_made_the_samples(cli, source, game):
    samples = (source / "puzzles" / "grid" / "samples" / f"{game}.txt").read_text()
    for threads, text in enumerate(samples.split("\n\n")[1:], 1):
        surface, size, level, _, seed = text.split()[1].rsplit("-", 4)
        order = ["--size", size, "--difficulty", level, "--seed", seed, "--surface", surface]
        assert cli(game, "generate", *order, "--threads", threads).stdout.strip() == text.strip()


def test_with_no_seed_the_name_tells_how_to_repeat_it(cli):
    text = cli("queens", "generate").stdout
    assert cli("queens", "generate", "--seed", text.split()[1].split("-")[-1]).stdout == text


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("queens generate --size 3", 2, "no puzzle of size 3 exists on the plane"),
        ("queens generate --size 4 --surface torus", 2, "no puzzle of size 4 exists on a torus"),
        ("queens generate --size 1 --difficulty hard", 3, "no hard puzzle of size 1"),
        ("queens generate --size 65", 2, "64"),
        ("tango generate --size 7", 2, "must be even"),
        ("queens generate --size 64 --time 0.05", 3, "out of time"),
        ("tango generate --size 64 --time 0.05", 3, "out of time"),
        ("tango generate --size 64 --memory 64K", 3, "the budget is"),
    ],
)
def test_what_cannot_be_generated_is_explained(cli, words, status, message):
    done = cli(*words.split(), status=status)
    assert message in done.stderr and not done.stdout
