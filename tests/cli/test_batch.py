"""--batch: one answer a line, from files as people save them and from pipes."""

import csv
import io
import json
import random

import pytest

CLEAN = "1 4 2 5\n5\n5 2\n"
VALUES = ["win", "tie", "win"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.strip().encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        b"# openings\n\n  1 4 2 5\t\n5\n\n5 2\n\n",
        b'Position,,\n"1 4 2 5",,\n,,\n5,,\n5 2;\n',
    ],
)
def test_files_read_alike_however_they_were_saved(cli_json, tmp_path, content):
    path = tmp_path / "positions.txt"
    path.write_bytes(content)
    answers = cli_json("solve", "tictactoe", "--batch", path)
    assert [answer["value"] for answer in answers] == VALUES


@pytest.mark.parametrize("separator", ",;\t")
def test_a_csv_s_other_columns_are_carried_as_text(cli, cli_json, separator):
    notes = ['a, "b"; c', "two\nlines", "007"]
    text = io.StringIO()
    rows = zip(["", "# 2", "1.0"], CLEAN.splitlines(), notes, strict=True)
    csv.writer(text, delimiter=separator).writerows([["", "Position", 'my "value"'], *rows])
    answers = cli_json("solve", "tictactoe", "--batch", "-", input=text.getvalue())
    assert [answer["value"] for answer in answers] == VALUES
    assert [answer["columns"] for answer in answers] == [
        {"1": first, 'my "value"': note}
        for first, note in zip(["", "# 2", "1.0"], notes, strict=True)
    ]
    lines = cli("solve", "tictactoe", "--batch", "-", input=text.getvalue()).stdout.splitlines()
    assert lines[1] == '5 [1="# 2", "my ""value"""="two lines"]: tie in 8; best 1 3 7 9'


def test_another_column_can_be_named(cli_json):
    text = 'heaps,position\n"3,4,5",first\n'
    [line] = cli_json("grundy", "nim", "--batch", "-", "--column", "heaps", input=text)
    assert (line["position"], line["columns"]) == ("3,4,5", {"position": "first"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,position\n1,3,4,5\n", "line 2: this row has 4 cells, and the heading 2"),
        ("id,position\n1,\n", "line 2: this row has no position"),
        ('id,position\n1,"3\n2,4\n', "line 2: a quote here is never closed"),
        ("position,Position\n1,2\n", "line 1: two columns are named"),
        ('"1,2","3"\n', "line 1: "),
    ],
)
def test_a_row_that_could_mean_two_positions_is_refused(cli, text, words):
    assert words in cli("solve", "nim", "--batch", "-", input=text, status=2).stderr


def test_no_heap_of_a_row_is_lost_or_added_however_it_is_saved(cli_json):
    draw = random.Random(1)
    rows = [[draw.randint(1, 3) for _ in range(draw.randint(1, 3))] for _ in range(40)]
    spellings = ["{}", '"{}"', "{}.0", '"{}.0"']
    text = "".join(
        draw.choice(",;\t").join(draw.choice(spellings).format(heap) for heap in row)
        + draw.choice(["\n", ",,\n", "\r\n\n"])
        for row in rows
    )
    answers = cli_json("grundy", "nim", "--batch", "-", input=text)
    read = [[int(heap) for heap in answer["position"].split(",")] for answer in answers]
    assert [[heap for heap in row if heap] for row in read] == rows


def test_a_file_may_hold_one_position_of_several_lines(cli, cli_json, tmp_path):
    path = tmp_path / "board.txt"
    path.write_bytes("1\r\n4\r\n".encode("utf-8-sig"))
    [line] = cli_json("solve", "tictactoe", "--position-file", path, "--moves", "2 5")
    assert (line["value"], line["best"]) == ("win", ["3"])
    path.write_text("\n")
    assert "no position" in cli("solve", "nim", "--position-file", path, status=2).stderr


def test_moves_of_one_character_may_be_packed(cli, cli_json):
    [line] = cli_json("solve", "tictactoe", "--moves", "1425")
    assert (line["value"], line["best"]) == ("win", ["3"])
    for words, cause in [
        (["tictactoe", "--moves", "1421"], "'1' (move 4) is not a legal move"),
        (["tictactoe", "--moves", "142 5"], "'142' (move 1) is not a legal move"),
        (["connect4", "cols=12", "rows=4", "--moves", "112"], "put spaces between them"),
    ]:
        assert cause in cli("solve", *words, status=2).stderr


def test_people_get_one_line_each(cli):
    done = cli("solve", "tictactoe", "--batch", "-", input="1 4 2 5\n5\n")
    assert done.stdout == "1 4 2 5: win in 1; best 3\n5: tie in 8; best 1 3 7 9\n"


def test_a_bad_line_keeps_its_place_and_loses_no_other(cli):
    done = cli("solve", "tictactoe", "--batch", "-", "--json", input="5\n\n5 5\n5 2\n", status=2)
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert (first["value"], last["value"]) == ("tie", "win")
    assert (bad["position"], bad["line_number"]) == ("5 5", 3)
    assert "standard input, line 3: " in done.stderr
    assert bad["error"] in done.stderr


def test_a_spreadsheets_error_or_an_empty_file_does_not_pass_in_silence(cli):
    assert "line 2" in cli("solve", "tictactoe", "--batch", "-", input="5\n#N/A\n", status=2).stderr
    assert "no position" in cli("solve", "tictactoe", "--batch", "-", input="\n").stderr


def test_a_limit_holds_for_each_line(cli_json):
    options = ["--batch", "-", "--nodes", 5000, "--value-only"]
    answers = cli_json("solve", "connect4", *options, input="4\n717171\n", status=3)
    assert [answer["value"] for answer in answers] == ["unknown", "win"]


def test_a_line_is_answered_before_the_next_arrives(start):
    process = start("solve", "tictactoe", "--batch", "-", "--json")
    for line, value in zip(CLEAN.splitlines(), VALUES, strict=True):
        print(line, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["value"] == value
    process.stdin.close()
    assert process.wait() == 0


def test_line_numbers_hold_in_a_long_file(cli, tmp_path):
    path = tmp_path / "long.txt"
    path.write_bytes(b"1 4 2 5\r\n" * 9000 + b"ten\r\n")
    done = cli("solve", "tictactoe", "--value-only", "--batch", path, status=2)
    assert done.stdout == "1 4 2 5: win in 1\n" * 9000 + "ten: error\n"
    assert "line 9001: " in done.stderr


def test_what_is_no_text_file_is_refused(cli, odd, tmp_path):
    for path in (odd, tmp_path, tmp_path / "absent"):
        done = cli("solve", "tictactoe", "--batch", path, status=2)
        assert (done.stdout, str(path) in done.stderr) == ("", True)


@pytest.mark.parametrize("name", ["Test_L3_R1", "Test_L2_R1"])
def test_the_published_connect_four_scores(cli_json, shared_data, name):
    rows = [line.split() for line in (shared_data / "connect4" / name).read_text().splitlines()]
    text = "".join(f"{moves}\n" for moves, _ in rows)
    answers = cli_json("solve", "connect4", "--batch", "-", "--value-only", input=text)
    for (moves, score), answer in zip(rows, answers, strict=True):
        # A score is 22 less the counters that the winner has played at the end.
        sign = {"win": 1, "loss": -1}.get(answer["value"], 0)
        assert sign * (22 - (len(moves) + (answer["distance"] or 0) + 1) // 2) == int(score), moves
