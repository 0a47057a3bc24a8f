"""Signs beside the grid, Takuzu's rule, Unruly's IDs, and that no clue is dropped in silence."""

import contextlib
import json
import random
import warnings

import pytest

from gamesolve import Board, InputError, Tango

GRID = "S...\n....\n....\n....\n"
SIGNED = "S=...\n.x...\n....\n....\n"
TAKUZU = "SMSM\nMSMS\nS..M\nM..S\n"
ROWS = [list(row) for row in GRID.split()]


def in_json(**keys):
    return json.dumps({"grid": ROWS, **keys})


def lines_differ(board, suns):
    span = range(1, board.size + 1)
    rows = {tuple((i, j) in suns for j in span) for i in span}
    columns = {tuple((i, j) in suns for i in span) for j in span}
    return len(rows) == len(columns) == board.size


@pytest.mark.parametrize(
    "text",
    [
        GRID + "(0,0) = (0,1)\n(1,0) x (1,1)\n",
        GRID + "\nSigns:\n0 0 0 1 =\n1,1,1,0,opposite\n",
        GRID + "0,0,0,1,equal\n1,0,1,1,opposite\n",
        GRID + "\nr1c1 = r1c2, R2C1 × R2C2 # two\n",
        "numbering: 1\n" + GRID + "equal: (1,1) (1,2)\ndifferent:\n(2,1) (2,2)\n",
        f"grid = {ROWS}\nsigns = [((0, 0), (0, 1), '='),\n  ((1, 0), (1, 1), 'x')]\n",
        in_json(
            constraints=[
                {"a": [0, 0], "b": [0, 1], "type": "="},
                {"type": "x", "a": {"row": 1, "col": 0}, "b": {"row": 1, "col": 1}},
            ]
        ),
        in_json(equal=[[[1, 1], [1, 2]]], opposite=[[2, 1, 2, 2]], numbering=1),
    ],
)
def test_listed_signs_are_those_of_the_grid(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Tango(text) == Tango(SIGNED)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GRID + "(1,1) = (1,2)", "may count from 0 or from 1"),
        (GRID + "(0,0) = (0,2)", "not neighbours"),
        (GRID + "(0,3) = (0,4)", "off the board"),
        (SIGNED + "(0,0) x (0,1)", "have a sign already"),
        (GRID + "\n(0,0) is like (0,1)", "line 6, column 7: expected signs"),
        (GRID + "A1 = A2", "expected signs"),
        ("A1 equals B1\n" + GRID, "expected signs"),
        (in_json(signs=[{"x1": 0, "y1": 0, "x2": 1, "y2": 0, "type": "="}]), "expected signs"),
        (in_json(links=[{"a": [0, 0], "b": [0, 1]}]), "may be part of the puzzle"),
        (in_json(suns=[[1, 1], [2, 2]]), "may be part of the puzzle"),
        (in_json(horizontal=[["=", "", ""]] * 4), "may be part of the puzzle"),
        (in_json(vSigns=["x...", "....", "...."]), "may be part of the puzzle"),
        (in_json(takuzu=True), "may be part of the puzzle"),
        (in_json(clues="a1=b1"), "may be part of the puzzle"),
        (in_json(extra="r1c1 x r1c2"), "may be part of the puzzle"),
        (in_json(extra=["a1=b1"]), "may be part of the puzzle"),
        (in_json(starsPerRow=2), "may be part of the puzzle"),
        ("stars: 2\n" + GRID, "may be part of the puzzle"),
        (GRID + "moons: b2\n", "may be part of the puzzle"),
        ("rules: Takuzu\n" + GRID, "did you mean 'game: takuzu'"),
        ("4x4:aAa", "does not describe 4x4 cells"),
        ("4x2:i", "must be square"),
        ("game: takuzu\n" + ("." * 18 + "\n") * 18, "at most 16"),
    ],
)
def test_a_clue_that_is_unclear_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        Tango(text)


@pytest.mark.parametrize(
    "clean",
    [
        "ABBC\nAABC\nDDBC\nDDBC\nmarks:\nx.Q.\n....\n....\n....\n",
        "A,B,B,C\nA,A,B,C\nD,D,B,C\nD,D,B,C\n",
        "S M . .\n- - x -\n. .=. .\n. . . .\n. M M .\n",
        GRID + "(0,0) = (0,1)\n(1,0) x (1,1)\n",
        in_json(signs=[[0, 0, 0, 1, "="]]),
        "4x4u:aAaAAaAaaCAca",
    ],
)
def test_no_added_token_leaves_the_same_board_in_silence(clean):
    draw, board = random.Random(1), Board(clean)
    for _ in range(300):
        at = draw.randint(0, len(clean))
        token = draw.choice(
            ["S", "M", "Q", "7", " 2 ", "\nSM.Z\n", "\n(2,0) x (3,0)\n", "\nab cd\n"]
        )
        if 0 < at <= clean.find('":'):
            continue  # the key of the board itself may be any word
        text = clean[:at] + token + clean[at:]
        with warnings.catch_warnings(record=True) as notes:
            warnings.simplefilter("always")
            with contextlib.suppress(InputError):
                assert Board.read(text) != [board] or notes, text


def test_the_ids_of_unruly(cli_json):
    assert Tango("4x4u:aAaAAaAaaCAca") == Tango(TAKUZU).with_takuzu()
    assert Tango("6x6dn:zBj").marks == {(5, 3): False}
    assert cli_json("tango", "count", "4x4u:aAaAAaAaaCAca")[0]["solutions"] == 1


@pytest.mark.parametrize("method", ["auto", "search", "sat", "algebra"])
def test_every_method_keeps_takuzu_s_rule(cli_json, method):
    """The empty boards' counts are OEIS A253316."""

    def count(*words):
        return cli_json("tango", "count", *words, "--method", method)[0]["solutions"]

    assert (count(TAKUZU), count(TAKUZU, "--takuzu")) == (2, 1)
    assert [count("--size", size, "--takuzu") for size in (2, 4)] == [2, 72]
    assert method != "auto" or count("--size", 6, "--takuzu") == 4140


def test_hints_use_takuzu_s_rule():
    board = Tango(TAKUZU).with_takuzu()
    assert "would make row 3 the same as row 1" in board.hint().reason
    wrong = board.with_marks({(3, 2): False, (3, 3): True}).hint()
    assert wrong.kind == "wrong" and "Rows 1 and 3 are the same" in wrong.reason


@pytest.mark.parametrize(
    ("size", "surface"), [(4, "plane"), (6, "plane"), (6, "klein"), (8, "torus")]
)
def test_a_generated_takuzu_has_one_solution_which_hints_reach(size, surface):
    for seed in range(3):
        board = Tango.generate(size, surface, seed=seed, takuzu=True)
        assert board.takuzu and Tango(board.text) == board
        as_tango = board.with_takuzu(False).solutions()
        [suns] = [each.cells for each in as_tango if lines_differ(board, each.cells)]
        while (hint := board.hint()).kind == "forced":
            assert hint.difficulty in ("easy", "medium")
            board = board.with_marks(hint.cells)
        assert {cell for cell, sun in board.marks.items() if sun} == suns


def test_keys_that_only_describe_a_board_are_passed_over():
    keys = {"title": "B2", "date": "2024-05-17", "author": "R2", "id": "a1", "stars": 1, "par": 3}
    for text in in_json(**keys), "".join(f"{k}: {v}\n" for k, v in keys.items()) + GRID:
        with pytest.warns(UserWarning, match="passed over"):
            assert str(Tango(text)) == str(Tango(GRID))
