"""--batch: one answer a line, from files as people save them and from pipes."""

import json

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
