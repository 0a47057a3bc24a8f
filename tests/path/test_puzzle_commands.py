"""The five puzzles through the command line, against published and recomputed figures."""

import pytest

long = pytest.mark.long

# Numbers 12 and 79 of Korf's hundred, turned so that the gap ends last.
FIFTEEN = {"1 3 5 6 0 13 14 9 11 4 8 12 10 7 15 2": 45, "1 6 10 8 14 12 4 2 13 11 3 5 9 7 15 0": 42}
SIZE_4 = ("sliding", "rows=4", "cols=4")


def assert_solves(cli_json, game, answer, *options):
    assert len(answer["line"]) == answer["distance"]
    assert answer["line"][0] in answer["best"]
    [end] = cli_json("solve", *game, *options, "--moves", " ".join(answer["line"]))
    assert (end["value"], end["distance"]) == ("win", 0)


@pytest.mark.parametrize(
    ("game", "positions", "solvable", "distance"),
    [
        ("lucas n=1", 6, 6, 3),
        ("lucas n=2", 23, 16, 8),
        ("lucas n=3", 72, 30, 15),
        ("lucas n=4", 195, 48, 24),
        ("lucas n=8", 5093, 160, 80),
        ("reversal n=2", 6, 6, 3),
        ("reversal n=3", 24, 24, 5),
        ("reversal n=4", 120, 120, 10),
        ("reversal n=6", 5040, 5040, 21),
        ("reversal n=8", 362880, 362880, 36),
        ("hanoi disks=3", 27, 27, 7),
        ("hanoi disks=10", 59049, 59049, 1023),
        ("hanoi disks=8 pegs=4", 65536, 65536, 33),
        pytest.param("hanoi disks=10 pegs=4", 1048576, 1048576, 49, marks=long),
        ("sliding rows=2 cols=2", 12, 12, 4),
        ("sliding rows=2 cols=3", 360, 360, 14),
        ("sliding", 181440, 181440, 30),
        pytest.param("peg", 187636299, 13428122, 31, marks=long),
    ],
)
def test_counts_and_distances(cli_json, game, positions, solvable, distance):
    [table] = cli_json("solve", *game.split(), "--solver", "retro", "--no-symmetry")
    assert (table["positions"], table["distance"]) == (positions, distance)
    assert table["counts"] == {"win": solvable, "loss": positions - solvable, "tie": 0, "draw": 0}
    [search] = cli_json("solve", *game.split())
    assert (search["solver"], search["distance"], search["best"]) == (
        "path",
        distance,
        table["best"],
    )
    assert_solves(cli_json, game.split(), search)


@long
def test_peg_solitaire_up_to_symmetry(cli_json):
    [table] = cli_json("solve", "peg", "--solver", "retro")
    assert (table["positions"], table["counts"]["win"]) == (23475688, 1679072)


@pytest.mark.parametrize(
    ("game", "distance"),
    [("lucas n=20", 20 * 22), ("reversal n=20", 210), ("hanoi disks=10 pegs=4", 49), ("peg", 31)],
)
def test_large_starts(cli_json, game, distance):
    [answer] = cli_json("solve", *game.split())
    assert answer["distance"] == distance
    assert_solves(cli_json, game.split(), answer)


@pytest.mark.parametrize("options", [(), ("--cache", "100K", "--threads", "2")])
@pytest.mark.parametrize(("position", "distance"), FIFTEEN.items())
def test_fifteen_puzzle(cli_json, position, distance, options):
    [answer] = cli_json("solve", *SIZE_4, "--position", position, *options)
    assert answer["distance"] == distance
    assert_solves(cli_json, SIZE_4, answer, "--position", position)


@pytest.mark.parametrize(
    "question",
    [
        (*SIZE_4, "--position", "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 _"),
        ("peg", "board=european"),
        ("peg", "finish=d3"),
        ("lucas", "n=2", "--moves", "2 1"),
        ("lucas", "n=2", "--moves", "2 1", "--solver", "retro"),
        ("sliding", "rows=2", "cols=2", "--position", "2 1 3 _", "--solver", "retro"),
    ],
)
def test_no_solution_is_a_loss_with_no_distance(cli, cli_json, question):
    [answer] = cli_json("analyze", *question)
    assert (answer["value"], answer["distance"]) == ("loss", None)
    assert answer["best"] == answer["line"] == []
    assert {(move["value"], move["distance"]) for move in answer["moves"]} <= {("loss", None)}
    assert "There is no solution." in cli("solve", *question).stdout


def test_a_solution_is_printed_move_by_move(cli):
    lines = [line.split() for line in cli("solve", "hanoi", "disks=2").stdout.splitlines()]
    first = lines.index(["Step", "Move", "Position"]) + 1
    assert lines[first : first + 3] == [["1", "A-B", "BA"], ["2", "A-C", "BC"], ["3", "B-C", "CC"]]
    text = cli("solve", "hanoi", "disks=14").stdout
    assert "16,383 moves" in text
    assert sum(word[1:2] == "-" for word in text.split()) == 16383 + 1  # and the best first move


@pytest.mark.parametrize(("rows", "cols", "longest"), [(2, 2, 6), (2, 3, 21), (3, 3, 31)])
def test_hardest(cli_json, rows, cols, longest):
    [answer] = cli_json("solve", "sliding", f"rows={rows}", f"cols={cols}", "--hardest")
    assert (answer["longest"], answer["hardest_count"]) == (longest, len(answer["hardest"]))
    if rows == 3:
        assert answer["hardest"] == ["6 4 7 / 8 5 _ / 3 2 1", "8 6 7 / 2 5 4 / 3 _ 1"]


@pytest.mark.parametrize(("position", "longest", "count"), [("WW_BB", 0, 1), ("_BBWW", None, 0)])
def test_hardest_where_there_is_nothing_to_do(cli_json, position, longest, count):
    [answer] = cli_json("solve", "lucas", "n=2", "--position", position, "--hardest")
    assert (answer["longest"], answer["hardest_count"]) == (longest, count)


@pytest.mark.parametrize("other", [("--weak",), ("--solver", "path"), ("--batch", "-")])
def test_hardest_refuses_what_it_cannot_go_with(cli, other):
    assert "--hardest" in cli("solve", "lucas", "--hardest", *other, status=2).stderr


def test_hardest_stopped_by_a_limit(cli_json):
    [answer] = cli_json("solve", "sliding", "--hardest", "--nodes", 1000, status=3)
    assert answer["value"] == "unknown"
    assert "hardest" not in answer


def test_save_query_and_verify(cli, cli_json, tmp_path):
    path = tmp_path / "lucas.gst"
    cli("solve", "lucas", "n=4", "--save", path)
    assert cli_json("verify", path)[0]["counts"] == {"win": 48, "loss": 147, "tie": 0, "draw": 0}
    assert len(cli_json("query", path)[0]["line"]) == 24
    [lost] = cli_json("query", path, "--moves", "4 3")
    assert (lost["value"], lost["distance"]) == ("loss", None)
    assert cli_json("query", path, "--hardest")[0]["hardest"] == ["BBBB_WWWW"]


def test_batch_and_sweep(cli_json):
    spellings = ["867254301", "8,6,7;2,5,4;3,_,1", "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]", "21345678_"]
    answers = cli_json("solve", "sliding", "--batch", "-", input="\n".join(spellings))
    assert [answer["distance"] for answer in answers] == [31, 31, 31, None]
    rows = cli_json("sweep", "lucas", "n=1..12")[:12]
    assert [row["distance"] for row in rows] == [n * (n + 2) for n in range(1, 13)]


@pytest.mark.parametrize("limit", [("--nodes", "300"), ("--depth", "20"), ("--memory", "20K")])
def test_a_limit_gives_a_bound(cli_json, limit):
    [answer] = cli_json("solve", "hanoi", "disks=10", "pegs=4", *limit, status=3)
    assert (answer["value"], answer["distance"], answer["line"]) == ("unknown", None, [])
    assert 1 < answer["least_distance"] <= 49


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve lucas --solver search", "one-player puzzle"),
        ("solve lucas --solver proof", "one-player puzzle"),
        ("solve lucas --solver grundy", "one-player puzzle"),
        ("solve lucas --solver chance", "one-player puzzle"),
        ("solve tictactoe --solver path", "two players"),
        ("solve lucas --position BBB_WWB", "3 of B, 3 of W"),
        ("solve hanoi --position AAD", "A to C"),
        ("solve sliding --position 123456788", "8 is there twice"),
        ("solve sliding --position 1234_", "expected 9 cells"),
        ("solve sliding --position 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,_", "there are 16"),
        ("solve sliding rows=9 cols=8", "at most 64"),
        ("solve peg hole=a1", "no hole 'a1'"),
        ("solve peg board=9x9", "at most 64"),
        ("solve peg --position ooo", "33 cells"),
    ],
)
def test_refusals(cli, words, message):
    assert message in cli(*words.split(), status=2).stderr


@pytest.mark.parametrize(
    "game",
    [
        "lucas n=30",
        "reversal n=63",
        "hanoi disks=64",
        "hanoi disks=6 pegs=16",
        "sliding rows=4 cols=4",
        "sliding rows=2 cols=32",
        "peg",
        "peg board=european hole=c1 finish=any",
        "peg board=1x21",
    ],
)
def test_check_passes(cli_json, game):
    assert cli_json("check", *game.split(), "--nodes", 1000)[0]["passed"]
