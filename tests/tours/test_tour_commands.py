"""gamesolve chessboard tour and values, against published counts and naive checkers."""

import json
from fractions import Fraction
from itertools import pairwise, permutations, product

import pytest

BEVERLEY = """\
1 30 47 52 5 28 43 54
48 51 2 29 44 53 6 27
31 46 49 4 25 8 55 42
50 3 32 45 56 41 26 7
33 62 15 20 9 24 39 58
16 19 34 61 40 57 10 23
63 14 17 36 21 12 59 38
18 35 64 13 60 37 22 11
"""
GRID = [[int(word) for word in line.split()] for line in BEVERLEY.splitlines()]


def route_of(grid):
    return sorted(product(range(len(grid)), range(len(grid[0]))), key=lambda p: grid[p[0]][p[1]])


def is_leap(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


NAMES = [f"{'abcdefgh'[col]}{8 - row}" for row, col in route_of(GRID)]


@pytest.fixture
def tour(cli_json):
    def run(rows, cols, *words, **options):
        return cli_json("chessboard", "tour", f"rows={rows}", f"cols={cols}", *words, **options)[0]

    return run


def assert_tour(answer, start, closed):
    grid = answer["tour"]
    assert sorted(n for row in grid for n in row) == [
        *range(1, answer["rows"] * answer["cols"] + 1)
    ]
    route = route_of(grid)
    assert route[0] == start
    assert all(is_leap(a, b) for a, b in pairwise(route))
    assert is_leap(route[0], route[-1]) == answer["is_closed"] >= closed


@pytest.mark.parametrize(
    ("rows", "cols", "closed"),
    [(8, 8, 1), (100, 100, 1), (99, 99, 0), (3, 100, 1), (99, 3, 0), (100, 4, 0), (5, 100, 1)],
)
def test_large_and_thin_boards(tour, rows, cols, closed):
    assert_tour(tour(rows, cols, f"closed={closed}", "start=3,1"), (2, 0), closed)


@pytest.mark.parametrize(
    ("rows", "cols", "paths", "cycles"),
    [
        (1, 1, 1, 0),
        (3, 4, 16, 0),
        (4, 4, 0, 0),
        (4, 5, 164, 0),
        (5, 5, 1728, 0),
        (3, 10, 6096, 16),
        (6, 5, 37568, 8),
        (6, 6, 6637920, 9862),
    ],
)
def test_counts(tour, rows, cols, paths, cycles):
    assert tour(rows, cols, "--count")["count"] == paths
    assert tour(rows, cols, "closed=1", "--count")["count"] == cycles


def test_a_count_may_be_wider_than_a_word(tour):
    """Each further column of a long board multiplies the count by about the same number."""
    counts = [tour(3, cols, "closed=1", "--count")["count"] for cols in (30, 32, 98, 100)]
    assert counts[1] < 2**63 < 2**128 < counts[2]
    assert counts[3] / counts[2] == pytest.approx(counts[1] / counts[0], rel=0.02)


@pytest.mark.parametrize(
    ("rows", "cols", "word", "reason"),
    [
        (1, 9, "closed=0", "no move"),
        (9, 2, "closed=0", "2 wide"),
        (3, 3, "closed=0", "centre"),
        (99, 99, "closed=1", "even number"),
        (99, 99, "start=b1", "colour"),
        (4, 100, "closed=1", "4 wide"),
        (100, 4, "start=b7", "inner line"),
        (3, 8, "closed=1", "search of every way"),
    ],
)
def test_reasons(cli, tour, rows, cols, word, reason):
    answer = tour(rows, cols, word)
    assert answer["tour"] is None
    assert reason in answer["reason"]
    assert "There is no" in cli("chessboard", "tour", f"rows={rows}", f"cols={cols}", word).stdout


@pytest.mark.parametrize(("word", "start"), [("start=a1", (7, 0)), ("closed=1", (3, 3))])
def test_semi_magic(tour, word, start):
    answer = tour(8, 8, word, "--semi-magic")
    assert_tour(answer, start, word == "closed=1")
    grid = answer["tour"]
    assert {*map(sum, grid), *map(sum, zip(*grid, strict=True))} == {260}
    assert answer["diagonals"] == [
        sum(grid[i][i] for i in range(8)),
        sum(grid[i][~i] for i in range(8)),
    ]
    assert not answer["magic"]


@pytest.mark.parametrize(
    "words",
    ["n=7 --count --time 0.05", "n=7 --count --memory 1M", "n=8 --count", "n=1000 --time 0.001"],
)
def test_a_limit_gives_unknown(cli_json, words):
    [answer] = cli_json("chessboard", "tour", *words.split(), status=3)
    assert answer["value"] == "unknown"
    assert answer.get("count") is answer.get("tour") is None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("start=i1", "no square of the 8x8 board"),
        ("start=0,1", "no square"),
        ("n=1001", "1 to 1000"),
        ("n=12 --semi-magic", "8x8"),
        ("--semi-magic --count", "cannot be counted"),
    ],
)
def test_refusals(cli, words, message):
    assert message in cli("chessboard", "tour", *words.split(), status=2).stderr


def lines(rows, separator=" "):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        BEVERLEY,
        "\ufeffBeverley's tour, 1848\r\n\r\n" + lines(GRID, ";").replace("\n", "\r\n"),
        "From a8 to c1\n" + BEVERLEY + "8 by 8\n",
        BEVERLEY.replace("\n", " / "),
        BEVERLEY.replace("\n", ","),
        json.dumps(GRID),
        lines([[float(n - 1) for n in row] for row in GRID], "\t"),
        lines([[8 - i, *row] for i, row in enumerate(GRID)]) + "  a b c d e f g h\n",
        lines([["", *range(8)], *([i, *row] for i, row in enumerate(GRID))], ","),
        lines([[*row, 260] for row in GRID]) + "260 " * 8,
        lines([["", *"abcdefgh", ""], ["", *["---"] * 8, ""], *(["", *r, ""] for r in GRID)], "|"),
        " ".join(NAMES),
        " ".join(f"{NAMES[i]}-{NAMES[i + 1]}" for i in range(63)),
        lines(GRID, "-"),
        "Tour: " + " → ".join(NAMES).upper(),
        " ".join(f"{i}. N{name}" for i, name in enumerate(NAMES, 1)),
        "step,square\n" + lines(enumerate(NAMES, 1), ","),
        "step,square,note\n" + lines([(i, name, "so far") for i, name in enumerate(NAMES)], ","),
        str(route_of(GRID)),
        "step,row,col\n"
        + lines([(i, r + 1, c + 1) for i, (r, c) in enumerate(route_of(GRID))], ","),
    ],
    ids=range(20),
)
def test_a_tour_is_read_however_it_is_saved(cli_json, text):
    [answer] = cli_json("chessboard", "tour", "--check", "-", input=text)
    assert (answer["valid"], answer["tour"], answer["squares"]) == (True, GRID, NAMES)
    assert (answer["semi_magic"], answer["is_closed"]) == (True, False)
    assert answer["diagonals"] == [282, 210]


@pytest.mark.parametrize("words", ["closed=1", "rows=3 cols=400 --json", "n=21", "--semi-magic"])
def test_its_own_output_is_read_back(cli, words):
    text = cli("chessboard", "tour", *words.split()).stdout
    cli("chessboard", "tour", *words.split(), "--check", "-", input=text)


@pytest.mark.parametrize(
    ("text", "words", "status", "message"),
    [
        (BEVERLEY.replace("1 30", "30 1", 1), "", 1, "move 1, from b8 to c7"),
        (BEVERLEY.replace("30", "47"), "", 1, "b8 and c8 both have the number 47"),
        (BEVERLEY.replace("30", "300"), "", 1, "b8 has 300"),
        (BEVERLEY.replace("30", "-30"), "", 1, "b8 has -30"),
        (str(route_of(GRID)).replace("(1, 2)", "(-1, 2)"), "", 1, "(-1, 2) is off the board"),
        (BEVERLEY + "Another\n" + BEVERLEY, "", 2, "line 10 begins a second grid"),
        (" ".join(NAMES[:-1]), "", 1, "never visits c1"),
        ("a1 b3 c1 b3 d4", "n=8", 1, "move 3 goes to b3 a second time"),
        (" ".join(NAMES), "n=6", 1, "needs a board of 8x8"),
        (BEVERLEY, "closed=1", 1, "ends at c1"),
        (BEVERLEY, "start=a1", 1, "starts at a8"),
        (BEVERLEY.replace(" 46", ""), "", 2, "line 3 has 7 numbers"),
        (BEVERLEY.replace("46", "4b"), "", 2, "line 3: '4b'"),
        (BEVERLEY.replace("1 30", "1 3o", 1), "", 2, "line 1: '3o'"),
        (" ".join(NAMES).replace("d6", "dd"), "", 2, "'dd' is not a square"),
        (BEVERLEY.replace("1 30 47", "1 3o 4y", 1), "", 2, "line 1: '3o'"),
        ("8a " + " ".join(NAMES[1:]), "", 2, "'8a' is not a square"),
        (" ".join(NAMES[:-1]) + "\nand last c1", "", 2, "line 2: 'c1' is not in the list"),
        ("\n", "", 2, "no tour to read"),
    ],
    ids=range(19),
)
def test_a_fault_is_named(cli, text, words, status, message):
    done = cli("chessboard", "tour", *words.split(), "--check", "-", input=text, status=status)
    assert message in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("text", [BEVERLEY, " ".join(NAMES) + "\n"], ids=["grid", "names"])
def test_what_is_passed_over_is_mentioned_once(cli, text):
    assert cli("chessboard", "tour", "--check", "-", input=text).stderr == ""
    done = cli("chessboard", "tour", "--check", "-", input=f"Tour from a8\n{text}The end\n")
    [note] = done.stderr.splitlines()
    assert "line 1: passed over 'Tour'" in note


ATTACKS = {
    "knight": lambda down, across: down * across == 2,
    "bishop": lambda down, across: down == across,
    "rook": lambda down, across: down * across == 0,
    "queen": lambda down, across: down == across or down * across == 0,
    "king": lambda down, across: max(down, across) == 1,
}


@pytest.mark.parametrize(("rows", "cols"), [(8, 8), (1, 5), (7, 3), (2, 2)])
def test_values_by_trying_every_pair(cli_json, rows, cols):
    [answer] = cli_json("chessboard", "values", f"rows={rows}", f"cols={cols}")
    pairs = permutations(product(range(rows), range(cols)), 2)
    offsets = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairs]
    for piece, attacks in ATTACKS.items():
        checks = [offset for offset in offsets if attacks(*offset)]
        safe = sum(max(offset) > 1 for offset in checks)
        assert answer["values"][piece] == {
            "mobility": str(Fraction(len(checks), rows * cols)),
            "checks": len(checks),
            "check_chance": str(Fraction(len(checks), len(offsets))),
            "safe_checks": safe,
            "safe_check_chance": str(Fraction(safe, len(offsets))),
        }


def test_values_of_the_usual_and_the_largest_board(cli, cli_json):
    text = cli("chessboard", "values").stdout
    assert "3 : 5 : 8 : 13" in text
    assert "12 : 13 : 24 : 37" in text
    [answer] = cli_json("chessboard", "values", "n=65535")
    assert answer["values"]["rook"]["check_chance"] == str(Fraction(2, 65535 + 1))
