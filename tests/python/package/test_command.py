"""`gamesolve` on games written in Python."""

import signal
import subprocess
from pathlib import Path

import pytest

SAMPLES = Path(__file__).with_name("sample_games.py")
COUNTDOWN = """
import gamesolve
from beside import FIRST

class Countdown(gamesolve.Game):
    def start(self):
        print("starting")
        return FIRST

    def moves(self, left):
        return [1] if left else []

    def play(self, left, move):
        return left - move
"""


@pytest.fixture
def game_file(tmp_path):
    (tmp_path / "beside.py").write_text("FIRST = 3")
    path = tmp_path / "my game.py"
    path.write_text(COUNTDOWN)
    return path


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_output_is_that_of_the_plugin(cli_json, command):
    (ours,) = cli_json(command, f"{SAMPLES}:Pebbles", "n=15")
    (theirs,) = cli_json(command, "pebbles", "n=15")
    assert ours.keys() == theirs.keys()
    for key in ("game", "params", "value", "distance", "best"):
        assert ours[key] == theirs[key]


def test_other_commands_take_a_python_game(cli, cli_json):
    rows = cli_json("sweep", f"{SAMPLES}:Pebbles", "n=1..21:2")
    assert [row["params"]["n"] for row in rows if row.get("value") == "loss"] == [5, 13, 21]
    assert "pebbles, an odd number" in cli("info", f"{SAMPLES}:Pebbles").stdout
    cli("check", f"{SAMPLES}:Nim")
    (row,) = cli_json("grundy", f"{SAMPLES}:Kayles", "n=11", "+", "nim", "heaps=1")
    assert row["grundy"] == 6 ^ 1


def test_move_and_strategy_take_a_python_game(cli, cli_json, tmp_path):
    assert cli_json("move", f"{SAMPLES}:Pebbles")[0]["move"] == "2"
    cli("strategy", f"{SAMPLES}:Pebbles", "-o", tmp_path / "pebbles.csv")
    cli("strategy", "pebbles", "--check", tmp_path / "pebbles.csv")


def test_batch_comes_from_standard_input(cli_json):
    rows = cli_json("solve", f"{SAMPLES}:Pebbles", "--batch", "-", input="(15, 0)\n(13, 0)\n")
    assert [row["value"] for row in rows] == ["win", "loss"]


def test_only_game_needs_no_name_and_its_prints_stay_out_of_the_results(cli_json, game_file):
    (game_file.parent / "dataclasses.py").write_text("raise SystemExit('the wrong module')")
    (row,) = cli_json("solve", game_file.name, cwd=game_file.parent)
    assert (row["game"], row["distance"]) == ("countdown", 3)


def test_file_may_have_a_byte_order_mark_and_crlf(cli_json, game_file):
    game_file.write_text(COUNTDOWN, encoding="utf-8-sig", newline="\r\n")
    assert cli_json("solve", game_file)[0]["distance"] == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.py"], "cannot read missing.py"),
        ([SAMPLES], "with one of: Pebbles, Nim"),
        ([f"{SAMPLES}:Chess"], "has no game Chess"),
        ([f"{SAMPLES}:Pebbles", "n=4"], "n must be odd"),
        ([f"{SAMPLES}:Pebbles", "tke=4"], "did you mean 'take'"),
    ],
)
def test_bad_input_has_a_message_and_no_traceback(cli, words, message):
    errors = cli("solve", *words, status=2).stderr
    assert message in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize(
    ("old", "new", "shown", "status"),
    [
        ("left - move", "left / 0", "line 14, in play", 1),
        ("import FIRST", "import LAST", "ImportError", 2),
        ("class Countdown", "clas Countdown", "SyntaxError", 2),
        ("def play", "def ply", "abstract method", 2),
    ],
)
def test_fault_in_the_file_shows_where(cli, game_file, old, new, shown, status):
    game_file.write_text(COUNTDOWN.replace(old, new))
    done = cli("solve", game_file, status=status)
    assert (shown in done.stderr, "_hooks.py" in done.stderr, done.stdout) == (True, False, "")


def test_limit_is_status_three(cli_json):
    (row,) = cli_json("solve", f"{SAMPLES}:Endless", "--time", "0.1", status=3)
    assert row["value"] == "unknown"


def test_ctrl_c_is_status_130(game_file):
    game_file.write_text(COUNTDOWN.replace("left - move", "print(flush=True) or left + move"))
    with subprocess.Popen(["gamesolve", "solve", game_file], stderr=subprocess.PIPE) as process:
        while process.stderr.readline() not in (b"\n", b""):
            pass
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130


def test_missing_python_is_named(cli, game_file, monkeypatch):
    monkeypatch.setenv("GAMESOLVE_PYTHON", "no-such-python")
    assert "no-such-python" in cli("solve", game_file, status=2).stderr


def test_a_broken_contract_is_one_line_of_words(cli, game_file):
    game_file.write_text(COUNTDOWN.replace("[1] if", "[1, True] if"))
    errors = cli("solve", game_file, status=1).stderr.replace("starting\n", "")
    assert errors.startswith("gamesolve: countdown: ")
    assert "equal" in errors
    assert len(errors.splitlines()) == 1
