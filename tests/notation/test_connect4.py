"""Connect Four's notations."""

import pytest

import gamesolve

pytestmark = pytest.mark.filterwarnings("ignore:connect4")
UCI = ",".join("xxxbbb" + "oobbbb" + "obbbbb" + "b" * 24)
GRID = ". . . . . . .\n" * 3 + "X . . . . . .\nX O . . . . .\nX O O . . . ."


@pytest.mark.parametrize(
    ("text", "params"),
    [
        ("121213 18", {}),
        ("121213,-3", {}),
        ("121213 2 win", {}),
        ("12 12 13", {}),
        ("1 2 1 2 1 3", {}),
        ("1 2 1 2 1 3 4", {"scores": "yes"}),
        ("1212 13", {"scores": "no"}),
        ("121213\tWin", {}),
        ("010102", {"first_column": 0}),
        (UCI + ",win", {}),
        (GRID, {}),
        (GRID.lower().replace("\n", "\r\n") + "\n1 2 3 4 5 6 7", {}),
    ],
)
def test_one_position_in_every_notation(text, params):
    assert str(gamesolve.Rules("connect4", notation="uci", **params).position(text)) == UCI


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4", "scores=yes"),
        ("44 53", "scores=no"),
        ("4453 1 1234 56", "scores=no"),
        ("3304", "first_column=0"),
        (UCI + ",b", "field 43"),
        (UCI[2:], "field 42"),
        (GRID + " .", "row 6"),
        (GRID + "\nO", "goes on"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(gamesolve.InputError, match=cause):
        gamesolve.Rules("connect4").position(text)


def test_a_notation_shares_the_tables_of_the_plain_game(cli, cli_json, tmp_path):
    small = ["solve", "connect4", "cols=4", "rows=3"]
    cli(*small, "--save", tmp_path / "t.gst")
    [plain] = cli_json(*small, "--position", "1122")
    [other] = cli_json(
        *small, "first_column=0", "--position", "0011", "--table", tmp_path / "t.gst"
    )
    assert (other["value"], other["distance"]) == (plain["value"], plain["distance"])


def test_a_batch_mentions_scores_once(cli):
    done = cli("solve", "connect4", "--batch", "-", input="121213 18\n1212134 18\n")
    assert done.stderr.count("score (") == 1


def test_the_sets_of_pons(shared_data):
    rules = gamesolve.Rules("connect4", scores="yes")
    guessing = gamesolve.Rules("connect4")
    lines = [
        line
        for path in sorted(shared_data.glob("connect4/Test_*"))
        for line in path.read_text().splitlines()
    ]
    assert len(lines) == 6000
    for line in lines:
        position = rules.start.play(*line.split()[0])
        assert rules.position(line) == position
        assert line == "7 2" or guessing.position(line) == position


def test_the_scores_of_the_quickest_set(shared_data, cli_json):
    path = shared_data / "connect4/Test_L3_R1"
    answers = cli_json("solve", "connect4", "--batch", path, "--value-only")
    for line, answer in zip(path.read_text().splitlines(), answers, strict=True):
        moves, score = line.split()
        sign = {"win": 1, "loss": -1, "tie": 0}[answer["value"]]
        assert int(score) == (sign and sign * ((44 - len(moves) - answer["distance"]) // 2))
