"""Boards as people have them, and what is said of bad ones."""

import json
import xml.etree.ElementTree as ET

import pytest

ROWS = ["ABBC", "AABC", "DDBC", "DDBC"]
QUEENS = "\n".join(ROWS) + "\n"
TANGO = "S M . .\n- - - -\n. .=. .\n- - - x\n. . . .\n- - - -\n. M M .\n"
SOLVED = "SMSM/MSSM/MSMS/SMMS"
GIVENS = ["S.S.", "M..M", "....", ".MM."]
COLOURS = {"A": "red", "B": "blue", "C": "light green", "D": "onyx"}
SQUARES = {"A": "🟥", "B": "🟦", "C": "⬜️", "D": "🟩"}
NUMBERS = {"A": 0, "B": 1, "C": 2, "D": 10}


def table(rows, between=",", end="\n", spell=str):
    return "".join(between.join(str(spell(cell)) for cell in row) + end for row in rows)


def nested(rows, spell=str):
    return [[spell(cell) for cell in row] for row in rows]


def floats(row):
    return [float(NUMBERS[label]) for label in row]


def respelled(sun, moon, blank):
    return {"S": sun, "M": moon, ".": blank}.get


QUEENS_SPELLINGS = {
    "no final newline": QUEENS.strip(),
    "either case": "aBbc\nAAbC\nddbc\nDDBC\n",
    "case that counts": "aAAb\naaAb\nBBAb\nBBAb\n",
    "comments": "# one\n\nABBC # two\n  # three\nAABC\nDDBC\nDDBC\n\n\n",
    "spaces": table(ROWS, "  ", " \n"),
    "tabs": table(ROWS, "\t", "\t\n"),
    "excel": "\ufeffsep=;\r\n" + table(ROWS, ";", ";;\r\n", '"{}"'.format) + ";;;;;\r\n",
    "one column": table(ROWS, spell=str, end='"\n"').join('" ')[:-2],
    "words": table(ROWS, spell=lambda label: f'"{COLOURS[label]}"'),
    "words with no quotes": table(ROWS, spell=COLOURS.get),
    "numbered words": ",1,2,3,4\n"
    + table([[i, *map(COLOURS.get, row)] for i, row in enumerate(ROWS, 1)]),
    "a column of floats": table([[*map(NUMBERS.get, r[:1]), *floats(r[1:])] for r in ROWS]),
    "json floats": json.dumps([floats(ROWS[0]), *nested(ROWS[1:], NUMBERS.get)]),
    "json nulls": json.dumps({"name": None, "surface": "", "game": None, "regions": ROWS}),
    "json tags": json.dumps({"tags": ["easy", "mine"], "regions": ROWS}),
    "json emoji": json.dumps({"regions": table(ROWS, "", spell=SQUARES.get).split()}),
    "numbers": table(ROWS, " ", spell=NUMBERS.get),
    "emoji": table(ROWS, "", spell=SQUARES.get).replace("\ufe0f", "", 1),
    "title": "Queens, 17 May\n" + QUEENS,
    "title as wide as the board": "Test\n" + QUEENS,
    "title apart": "My puzzles\n==========\n\nQUEENS\n\n" + QUEENS + "\nMade by me.\n",
    "title in a sheet": "Daily puzzle,,,\n,,,\n" + table(ROWS) + "Exported today,,,\n",
    "unknown headers": "author: me\nDate: 17 May\n" + QUEENS,
    "double spaced": "\n\n".join(ROWS),
    "numbered": ",1,2,3,4\n" + table([f"{i}{row}" for i, row in enumerate(ROWS, 1)]),
    "lettered": "A,B,C,D\n" + table(ROWS),
    "markdown": "| c1 | c2 | c3 | c4 |\n|---|---|---|---|\n" + table(ROWS, " | "),
    "one line": " ".join(ROWS),
    "slashes": "/".join(ROWS),
    "json": json.dumps(nested(ROWS, NUMBERS.get)),
    "json, indented": json.dumps(nested(ROWS, SQUARES.get), indent=2),
    "fenced": f"```json\n{json.dumps(ROWS)}\n```\n",
    "json strings": json.dumps(ROWS),
    "json object": json.dumps({"tags": ["a", "b"], "regions": ROWS, "solution": [[1, 3], [2, 1]]}),
    "python": f"board = {nested(ROWS)!r}  # today's\n",
    "python, rows only": "".join(f"{list(row)},\n" for row in ROWS),
    "javascript": 'import {\n  red,\n  tan,\n} from "../colors";\n\nconst level = {\n  size: 4,\n'
    + "  colorRegions: [ // rows\n"
    + "".join(f"    {json.dumps(list(row))},\n\n" for row in ROWS)
    + "  ],\n  regionColors: {\n    A: red,\n    B: tan,\n  },\n};\n\nexport default level;\n",
}
TANGO_SPELLINGS = {
    "plain": TANGO,
    "packed": TANGO.replace(" ", ""),
    "either case": TANGO.swapcase(),
    "truth values": json.dumps(nested(GIVENS, respelled(True, False, None))),
    "lines left out": TANGO.replace("- - - -\n", ""),
    "emoji": TANGO.replace("S", "☀️").replace("M", "🌙").replace("x", "×"),
    "title": "Tango No. 12\n-----\n" + TANGO + "Have fun!\n",
    "double spaced": TANGO.replace("\n", "\n\n"),
    "commas": TANGO.replace(" ", ",").replace("=", ",=,").replace("-,-,-,x", ",,,,x"),
    "null": json.dumps(nested(GIVENS, respelled("s", "m", None))),
    "words": repr(nested(GIVENS, respelled("Sun", "Moon", None))),
    "one line": " ".join(GIVENS),
    "slashes": "S M . ./. .=. ./- - - x/. . . ./. M M .",
    "numbered": ",A,B,C,D\n" + table([f"{i}{row}" for i, row in enumerate(GIVENS, 1)]),
}
WITH_REMARKS = {
    *(name for name in QUEENS_SPELLINGS if name.startswith("title")),
    *("numbered", "numbered words", "lettered", "markdown", "unknown headers"),
    *("json tags", "json object", "javascript"),
}
INFERRED = {
    "1 as a sun, 0 as a moon and . as": table(GIVENS, "", spell=respelled(1, 0, ".")),
    "1 as a sun, 2 as a moon and 0 as": json.dumps(nested(GIVENS, respelled(1, 2, 0))),
    "1 as a sun, 0 as a moon and x as": json.dumps(nested(GIVENS, respelled("1", "0", "x"))),
    "X as a sun, Y as a moon": TANGO.replace("S", "X").replace("M", "Y"),
    "and 0 as open": "S|M|0|0\n-------\n0|0=0|0\n------x\n0|0|0|0\n-------\n0|M|M|0\n",
    "read empty fields": table(GIVENS, spell=respelled("S", "M", "")),
    "1 as a sun, 2 as a moon": table(GIVENS, spell=respelled(1.0, 2.0, 0.0)),
    "1 as a sun, 2 as": table(GIVENS, " ", spell=respelled(*(f"{x:.18e}" for x in (1, 2, 0)))),
    "1 as a sun, 0 as": json.dumps(nested(GIVENS, respelled(1.0, 0.0, float("nan")))),
    "empty fields": "Daily puzzle,,,\n,,,\n" + table(GIVENS, spell=respelled("S", "M", "")),
    "as open cells": table(GIVENS, end=",\n", spell=respelled("S", "M", "")),
    "fields as open": "S,,M,,,,\n,,,,,,\n,,,=,,,\n,,,,,,x\n,,,,,,\n,,,,,,\n,,M,,M,,\n",
}


@pytest.fixture
def solve(cli, tmp_path):
    """The lines of JSON, and what was said."""

    def run(game, text, *options, status=0):
        (tmp_path / "in").write_bytes(text if isinstance(text, bytes) else text.encode())
        done = cli(game, "solve", "in", "--json", *options, status=status, cwd=tmp_path)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    return run


def answers(lines):
    return [line.get("solution", "error") for line in lines]


@pytest.mark.parametrize("name", QUEENS_SPELLINGS)
def test_queens_reads_the_same_in_every_spelling(solve, name):
    lines, said = solve("queens", QUEENS_SPELLINGS[name])
    assert answers(lines) == ["3,1,4,2"]
    assert said.count("passed over") == len(said.splitlines()) == (name in WITH_REMARKS)


@pytest.mark.parametrize("name", TANGO_SPELLINGS)
def test_tango_reads_the_same_in_every_spelling(solve, name):
    lines, said = solve("tango", TANGO_SPELLINGS[name])
    assert answers(lines) == [SOLVED]
    assert said.count("passed over") == len(said.splitlines()) == (name in WITH_REMARKS)


@pytest.mark.parametrize("note", INFERRED)
def test_a_spelling_that_was_inferred_is_stated(solve, note):
    lines, said = solve("tango", INFERRED[note])
    assert answers(lines) == [SOLVED] and note in said


def test_an_ambiguous_spelling_needs_the_option(solve):
    text = "1001\n0110\n1001\n0110\n"
    assert "--cells 120 or --cells 10." in solve("tango", text, status=2)[1]
    assert solve("tango", text, "--cells", "01.")[0][0]["solution"] == "MSSM/SMMS/MSSM/SMMS"
    lines, said = solve("tango", table(GIVENS, spell=respelled(1, -1, 0)), "--cells", "1,-1,0")
    assert (answers(lines), said) == ([SOLVED], "")
    assert answers(solve("tango", table(GIVENS, spell=respelled(*"SMx")), "--cells", "SMx")[0]) == [
        SOLVED
    ]
    assert "three different symbols" in solve("tango", text, "--cells", "11.", status=2)[1]


@pytest.mark.parametrize(
    "text",
    [
        "AAAA\nBBBB\nCCCC\nDDDD\nMarks:\nX.q.\n....\n....\n....\n",
        "AAAA\nBBBB\nCCCC\nDDDD\n\nmarks:\n.x..\n....\n....\n....\n",
        "A,A,A,A\nB,B,B,B\nC,C,C,C\nD,D,D,D\nmarks:,,,\n,,,\n,,,\n,,,👑\n,,,\n",
        "[['a','ax','a','a'],['b','b','b','b'],['c','c','c','c'],['d','d','d','d']]",
        "1 1 1q 1\n2 2 2 2\n3 3 3 3\n4 4 4 4\n",
        '{"board": ["AAAA", "BBBB", "CCCC", "DDDD"], "marks": ["..Q.", "....", "....", "...."]}',
    ],
)
def test_marks_settle_a_board_with_two_solutions(solve, text):
    assert answers(solve("queens", text)[0]) == ["3,1,4,2"]


@pytest.mark.parametrize(
    "text",
    [
        "Name: a b\nSURFACE: Torque # glued\n" + QUEENS,
        "name: a b\n\nsurface = torus\n\n" + QUEENS,
        "sep=,\nname:,a b,,\nsurface,torus,,\n" + table(ROWS),
        '"name: a b";;;\n"surface: torus";;;\n' + table(ROWS, ";"),
        json.dumps({"name": "a b", "regions": nested(ROWS), "surface": "torus"}),
    ],
)
def test_headers_are_found_in_every_spelling(solve, text):
    line = solve("queens", text)[0][0]
    assert (line["name"], line["solutions"]) == ("a b", 0)
    assert solve("queens", text, "--surface", "plane")[0][0]["solutions"] == 1


@pytest.mark.parametrize(
    "text",
    [
        f"name: a\n{QUEENS}name: b\n{QUEENS}",
        table(ROWS) + ",,,\n" + table(ROWS),
        table([ROWS, ROWS], " "),
        json.dumps([nested(ROWS)] * 2),
        json.dumps([ROWS] * 2),
        json.dumps({"levels": [{"name": name, "regions": ROWS} for name in "ab"]}),
        json.dumps({"easy": nested(ROWS), "hard": nested(ROWS)}),
        json.dumps({"easy": ROWS, "hard": ROWS}),
        f"{json.dumps(nested(ROWS))}\n" * 2,
    ],
)
def test_several_boards_are_told_apart(solve, text):
    assert answers(solve("queens", text)[0]) == ["3,1,4,2"] * 2


BAD = [
    ("queens", "ABBC\nAAB\nDDBC\nDDBC", 2, 4, "too few cells: 3, where the board is 4 wide"),
    ("queens", "AAAAA\nBBBC\nDDBC\nDDBC", 1, 5, "too many cells"),
    ("queens", "🟥🟦🟦🟩\n🟥🟥🟦🟩🟩\n🟨🟨🟦🟩\n🟨🟨🟦🟩", 2, 5, "too many cells"),
    ("queens", "ABBC\nAABC\nDDBC", 1, 1, "4 wide and 3 high"),
    ("queens", "ABBC\nAABC\nDDBC\nDDBC\nDDBC", 5, 1, "4 wide and 5 high"),
    (
        "queens",
        "ABBC\nAABC\nDDBC\nDOBC",
        4,
        2,
        "needs 4 regions, but this has 5; the smallest is 'O'",
    ),
    ("queens", "abbc\naabc\naabc\naabc", 1, 1, "needs 4 regions, but this has 3"),
    ("queens", "ABBC\nA.BC\nDDBC\nDDBC", 2, 2, "'.' is no region's label"),
    ("queens", QUEENS + "marks:\n....\n..k.\n....\n....", 7, 3, "'k' is no mark"),
    ("queens", QUEENS + "marks:\n....", 5, 1, "its marks have 1"),
    ("queens", "surface: sphere\n" + QUEENS, 1, 10, "no surface 'sphere'"),
    ("queens", "surfce: torus\n" + QUEENS, 1, 1, "did you mean 'surface: torus'"),
    ("queens", "game: chess\n" + QUEENS, 1, 7, "queens or tango"),
    ("queens", f"name: {'n' * 256}\n" + QUEENS, 1, 7, "at most 255 bytes"),
    ("queens", f"A {'B' * 32}\nA A", 1, 3, "at most 31 bytes"),
    ("queens", "A \x1bB\nA A", 1, 3, "no control character"),
    ("queens", '{"regions": ["ABBCC", "AABC", "DDBC", "DDBC"]}', 1, 19, "too many cells"),
    ("queens", "[[1,2],[1,2]", 1, 1, "never closed"),
    ("queens", "[[1,2,\n[1,2]]", 1, 3, "no closing bracket"),
    ("queens", ("A" * 65 + "\n") * 65, 1, 1, "larger than the limit of 64x64"),
    ("queens", ("A," * 999 + "\n") * 999, 1, 1, "larger than the limit of 64x64"),
    ("queens", TANGO, 1, 1, "this is a Tango board"),
    ("tango", QUEENS, 1, 1, "this is a Queens board"),
    ("tango", "S..\n...\n..M", 1, 1, "must be even"),
    ("tango", "S...\n...\n....\n....", 2, 4, "too few cells"),
    ("tango", "S...\n- x -\n....\n....\n....", 2, 6, "too few signs"),
    ("tango", "S...\n.O..\n....\n....", 2, 2, "'O' is no cell or sign"),
    ("tango", "S . . .x\n....\n....\n....", 1, 8, "crosses the right border"),
    ("tango", "surface: moebius\n..\n..\n- =", 4, 3, "crosses the bottom border"),
    ("tango", "x..\n..", 1, 1, "cannot begin with a sign"),
    ("tango", ".x=.\n..", 1, 3, "have a sign already"),
    ("tango", "..\nx -\n- x\n..", 3, 1, "must follow a line of cells"),
    ("tango", ("." * 66 + "\n") * 66, 1, 1, "larger than the limit of 64x64"),
]


@pytest.mark.parametrize(("game", "text", "line", "column", "words"), BAD, ids=range(len(BAD)))
def test_a_bad_board_is_placed_and_loses_no_other(solve, game, text, line, column, words):
    good, answer = (QUEENS, "3,1,4,2") if game == "queens" else (TANGO, SOLVED)
    lines, said = solve(game, f"{good}\n{text}\n\n{good}", status=2)
    line += good.count("\n") + 1
    assert said.startswith(f"gamesolve: in, line {line}, column {column}: ") and words in said
    assert answers(lines) == [answer, "error", answer]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "in holds no board"),
        ("# a comment\n", "in holds no board"),
        ("Dear Sir,\nno puzzle today.\n", "found no board"),
        ("A\nshort note\n", "there is no board here"),
        ("name: alone\n", "must be followed by its board"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x01\x02", "not UTF-8 text"),
    ],
)
def test_a_file_without_a_board_is_refused(solve, text, words):
    lines, said = solve("queens", text, status=2)
    assert not lines and words in said


def test_a_header_below_its_board_is_not_given_to_the_next(solve):
    lines, said = solve("queens", f"{QUEENS}surface: torus\n\n{QUEENS}", status=2)
    assert answers(lines) == ["3,1,4,2", "error", "3,1,4,2"] and "line 5" in said


def test_a_board_can_be_an_argument_or_standard_input(cli, cli_json):
    for words in ([" ".join(ROWS)], ROWS, [QUEENS], ["/".join(ROWS)], [repr(ROWS)], ["-"], []):
        assert answers(cli_json("queens", "solve", *words, input=QUEENS)) == ["3,1,4,2"]
    assert answers(cli_json("tango", "solve", "/".join(GIVENS))) == [SOLVED]
    for path in ("my puzzles.txt", "no/such", "missing"):
        assert "No such file" in cli("queens", "solve", path, status=2).stderr


def test_one_puzzle_can_be_chosen(cli, cli_json):
    text = f"name: a\n{QUEENS}\nname: b\n{QUEENS}"
    for wanted in ("b", 2):
        assert [x["name"] for x in cli_json("queens", "solve", "--puzzle", wanted, input=text)] == [
            "b"
        ]
    assert "no puzzle 'c'" in cli("queens", "solve", "--puzzle", "c", input=text, status=2).stderr
    refused = cli("queens", "draw", input=text, status=2)
    assert "--puzzle" in refused.stderr and not refused.stdout


def test_names_and_labels_stay_text_in_a_picture(cli, tmp_path):
    labels = {"A": "<script>", "B": "]]>&", "C": "=1+1", "D": "a"}
    text = "name: </svg><script>\n" + table(ROWS, spell=lambda label: f'"{labels[label]}"')
    cli("queens", "draw", "--solved", "-o", tmp_path / "out.svg", input=text)
    picture = ET.parse(tmp_path / "out.svg").getroot()
    texts = {element.text for element in picture.iter()}
    assert texts >= {"<script>", "]]>&", "=1+1", "</svg><script>: Queens on the plane"}
    assert not picture.findall(".//{*}script")
    assert len(picture.findall(".//{*}use[@href='#gq-queen']")) == 4
    assert "\x1b" not in cli("queens", "solve", input=f"name: \x1b[2J\n{QUEENS}").stdout


def test_a_failure_leaves_the_old_output(cli, tmp_path):
    path = tmp_path / "out.html"
    path.write_text("old")
    cli("queens", "page", "-o", path, input="AB\nA", status=2)
    assert path.read_text() == "old"
    cli("queens", "page", "-o", tmp_path / "no" / "such.html", input=QUEENS, status=1)
