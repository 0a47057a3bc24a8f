"""list, info, check, --help, other programs, and bad usage."""

import os
import re

import pytest


def test_list_has_a_line_a_game(cli, cli_json):
    names = [game["game"] for game in cli_json("list")]
    assert names == sorted(names)
    assert {"pebbles", "tictactoe", "connect4"} <= set(names)
    assert [line.split()[0] for line in cli("list").stdout.splitlines()] == ["Game", *names]


def test_list_names_a_file_that_it_cannot_load(cli, tmp_path, monkeypatch):
    (tmp_path / "junk.so").write_text("junk")
    monkeypatch.setenv("GAMESOLVE_PATH", f"{tmp_path}:{os.environ['GAMESOLVE_PATH']}")
    done = cli("list")
    assert ("pebbles" in done.stdout, "junk.so" in done.stderr) == (True, True)


def test_info_describes_every_game(cli, cli_json):
    for game in cli_json("list"):
        (info,) = cli_json("info", game["game"])
        assert [param["name"] for param in info["parameters"]] == game["parameters"]
        assert game["summary"] in cli("info", game["game"]).stdout


def test_info_shows_defaults_and_hooks(cli):
    text = cli("info", "pebbles").stdout
    assert re.search(r"^take +3 +1 to ", text, re.M)
    assert "Hooks: start, status, moves, play" in text


def test_info_needs_no_parameter_but_checks_any(cli, odd):
    assert "(required)" in cli("info", f"{odd}:awkward").stdout
    assert "out of range" in cli("info", "pebbles", "n=-1", status=2).stderr


def test_check_passes_a_sound_game(cli, cli_json):
    assert "passes: no fault in 5,478 positions" in cli("check", "tictactoe").stdout
    (report,) = cli_json("check", "connect4", "--nodes", 100, "--seed", 7)
    assert (report["passed"], report["complete"]) == (True, False)


def test_a_check_that_is_stopped_neither_passes_nor_fails(cli, cli_json):
    endless = ["check", "connect4", "--nodes", "1e9", "--time", "0.05"]
    (report,) = cli_json(*endless, status=3)
    assert (report["passed"], "out of time" in report["stopped"]) == (None, True)
    assert "; try " in cli(*endless, status=3).stderr


def test_check_shows_where_a_game_breaks(cli, cli_json, odd):
    (report,) = cli_json("check", f"{odd}:broken", "n=4", status=1)
    assert (report["passed"], "status" in report["fault"]) == (False, True)
    assert report["fault"] in cli("check", f"{odd}:broken", "n=4", status=1).stdout


def test_solving_a_broken_game_gives_no_answer(cli, odd):
    done = cli("solve", f"{odd}:broken", "n=4", status=1)
    assert (done.stdout, "status" in done.stderr) == ("", True)


def test_the_manual_has_every_command_and_option(cli, source):
    manual = (source / "docs/reference/cli.md").read_text()
    listing = cli("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    for command in (line.split()[0] for line in listing.splitlines()):
        assert f"`{command}" in manual
        assert cli("help", command).stdout.startswith(f"Usage: gamesolve {command}")
    for command in ("solve", "analyze", "move", "sweep", "check"):
        for option in re.findall(r"^  (?:-\w, )?(--[\w-]+)", cli(command, "-h").stdout, re.M):
            assert f"`{option}" in manual


def test_version(cli):
    assert re.fullmatch(r"gamesolve \d+\.\d+\.\d+\n", cli("--version").stdout)


def test_another_program_becomes_a_command(cli, tmp_path, monkeypatch):
    program = tmp_path / "gamesolve-greet"
    program.write_text('#!/bin/sh\nprintf "[%s]" "$@"\nexit 7\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}::")
    assert "unknown command" in cli("greet", cwd=tmp_path, status=2).stderr
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{tmp_path}")
    assert cli("greet", "a b", "--json", status=7).stdout == "[a b][--json]"
    assert "greet" in cli("--help").stdout
    assert "did you mean 'greet'?" in cli("gret", status=2).stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "name a command"),
        ("analyse pebbles", "did you mean 'analyze'?"),
        ("--json solve", "a command must come first"),
        ("list pebbles", "unexpected argument 'pebbles'"),
        ("solve", "name a game"),
        ("info", "name a game"),
        ("sweep", "name a game"),
        ("solve pebles", "did you mean 'pebbles'?"),
        ("solve ./absent.so", "absent.so"),
        ("solve pebbles tak=2", "did you mean 'take'?"),
        ("sweep pebbles tak=1..9", "did you mean 'take'?"),
        ("solve pebbles 15", "key=value"),
        ("solve pebbles n=0", "out of range"),
        ("solve pebbles --moves 4", "the legal moves are: 1 2 3"),
        ("solve connect4 --position 48", "8"),
        ("solve pebbles --solver grundy", "impartial"),
        ("solve pebbles --solver retr", "did you mean 'retro'?"),
        ("solve pebbles --thread 2", "did you mean '--threads'?"),
        ("solve pebbles --threads 0", "from 1 to 256"),
        ("solve pebbles --nodes 1,5", "whole number"),
        ("solve pebbles --nodes 99999999999999999999", "whole number"),
        ("solve pebbles --memory lots", "such as 512M"),
        ("solve pebbles --memory 0", "such as 512M"),
        ("solve pebbles --time -1", "above 0"),
        ("solve pebbles --time nan", "above 0"),
        ("solve pebbles --time", "needs a value"),
        ("solve pebbles --weak=yes", "takes no value"),
        ("solve pebbles --batch - --moves 1", "cannot go with --moves"),
        ("solve pebbles --batch - --save x", "cannot go with --batch"),
        ("solve pebbles --table absent.gst", "absent.gst"),
        ("move pebbles --level 11", "from 1 to 10"),
    ],
)
def test_bad_input_names_its_cause(cli, line, words):
    assert words in cli(*line.split(), status=2).stderr


def test_a_file_that_is_no_plug_in_is_refused(cli, source):
    assert "not a game plug-in" in cli("solve", source / "LICENSE", status=2).stderr
