"""A game given as C source is compiled when anything that it is made from changes."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

# Take 1 to TAKE counters from 12. The mover loses just when TAKE + 1 divides the heap.
GAME = """
#include <gamesolve/game.h>
#ifndef TAKE
#include "take.h"
#endif
static void start(GsContext *ctx, void *at) { *(uint8_t *)at = 12; }
static GsOutcome status(GsContext *ctx, const void *at) { return GS_PLAYING; }
static void moves(GsContext *ctx, const void *at, GsMoveList *list)
{
    gs_add_moves(list, 1, *(const uint8_t *)at < TAKE ? *(const uint8_t *)at : TAKE);
}
static GsTurn play(GsContext *ctx, void *at, GsMove move)
{
    *(uint8_t *)at -= move;
    return GS_TURN_PASSES;
}
#define GAME(NAME) {.struct_size = sizeof(GsGame), .name = NAME, .position_size = 1, \\
    .flags = GS_GAME_IMPARTIAL, .start = start, .status = status, .moves = moves, .play = play}
static const GsGame first = GAME("first"), second = GAME("second");
GS_PLUGIN(&first, &second)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Work beside game.c, with a cache of its own and a compiler that notes each call."""
    compiler = tmp_path / "noting-cc"
    compiler.write_text(f'#!/bin/sh\necho "$*" >> "{tmp_path}/calls"\nexec cc "$@"\n')
    compiler.chmod(0o755)
    (tmp_path / "calls").touch()
    (tmp_path / "game.c").write_text(GAME)
    (tmp_path / "take.h").write_text("#define TAKE 3\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("CC", str(compiler))
    monkeypatch.delenv("CFLAGS", raising=False)
    monkeypatch.delenv("LDFLAGS", raising=False)


@pytest.fixture
def value(cli_json):
    return lambda game="game.c", **options: cli_json("solve", game, **options)[0]["value"]


def calls():
    return Path("calls").read_text().splitlines()


def builds():
    return sum("-shared" in call for call in calls())


def plugins():
    return list(Path("cache/gamesolve/games").glob("*.so"))


def test_a_second_run_starts_no_compiler_from_any_folder_and_whatever_the_dates(value, tmp_path):
    assert value() == "loss"
    before = calls()
    os.utime("game.c", (0, 0))
    assert value("./game.c") == value(tmp_path / "game.c", cwd="/") == "loss"
    assert calls() == before and builds() == 1


@pytest.mark.parametrize("file", ["game.c", "take.h"])
def test_a_change_is_seen_though_size_and_date_stay(value, file):
    path = Path(file)
    old, new = ("TAKE 3", "TAKE 4") if file == "take.h" else ("= 12", "= 13")
    facts, text = path.stat(), path.read_text()
    answers = []
    for contents in (text, text.replace(old, new), text):
        path.write_text(contents)
        os.utime(path, ns=(facts.st_atime_ns, facts.st_mtime_ns))
        answers.append(value())
    assert (answers, builds()) == (["loss", "win", "loss"], 2)


def test_a_header_that_is_included_later_counts_too(value):
    assert value() == "loss"
    Path("take.h").write_text('#include "more #1 $.h"\n')
    for take, expected in ((4, "win"), (5, "loss"), (5, "loss")):
        Path("more #1 $.h").write_text(f"#define TAKE {take}\n")
        assert value() == expected
    assert builds() == 3


def test_flags_and_the_compiler_count(value, monkeypatch):
    assert value() == "loss"
    monkeypatch.setenv("CFLAGS", "-O0 '-DTAKE=(2 + 2)'")
    assert value() == "win"
    Path("noting-cc").write_text('#!/bin/sh\nexec cc "$@" -UTAKE -DTAKE=5\n')
    assert value() == "loss"
    monkeypatch.setenv("CC", "cc -Wall")
    assert value() == "win"


def test_a_file_that_changes_during_the_compilation_is_not_remembered(value):
    edit = 'case "$*" in *-shared*) [ -e next.h ] && mv next.h take.h;; esac'
    Path("noting-cc").write_text(f'#!/bin/sh\n{edit}\nexec cc "$@"\n')
    Path("next.h").write_text("#define TAKE 4\n")
    assert value() == "win"
    Path("take.h").write_text("#define TAKE 3\n")
    assert value() == "loss"


def test_a_folder_is_all_its_c_files_and_a_colon_picks_a_game(cli, cli_json):
    Path("second").mkdir()
    Path("second/take.h").write_text("int most(void);\n#define TAKE most()\n")
    Path("second/most.c").write_text("int most(void) { return 4; }\n")
    shutil.copy("game.c", "second")
    for name, game in (("second/", "second"), ("./second:first", "first")):
        answer = cli_json("solve", name)[0]
        assert (answer["game"], answer["best"]) == (game, ["2"])
    assert cli_json("solve", ".", cwd="second")[0]["game"] == "second"
    assert cli_json("solve", "game.c:second")[0]["game"] == "second"
    assert "write ./second/" in cli("solve", "second", status=2).stderr
    assert "write ./game.c" in cli("solve", "game", status=2).stderr


@pytest.mark.parametrize(
    "name", ["a b; touch made $(touch made) `touch made`'\".c", "-o.c", "é:x\\ y.c", "a\nb.c"]
)
def test_a_name_stays_text(value, name):
    Path(name).write_text(GAME)
    assert value(f"./{name}") == "loss"
    Path(name).write_text(GAME.replace("= 12", "= 13"))
    assert value(f"./{name}") == "win"
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("= 12;", "= twelve;", "game.c:6:"),
        ("take.h", "absent.h", "absent.h"),
        ("return GS_TURN_PASSES;", "", "return"),
        (".play = play", ".play = start", "incompatible"),
        ("GS_PLUGIN(&first, &second)", "", "game.c is not a game plug-in: it has no gs_plugin_v1"),
        ("= 12;", "= ({ int missing(void); missing(); });", "missing"),
    ],
)
def test_a_fault_is_shown_and_no_older_plugin_answers(cli, value, old, new, message):
    assert value() == "loss"
    Path("game.c").write_text(GAME.replace(old, new))
    for _ in range(2):
        done = cli("solve", "game.c", status=2)
        assert message in done.stderr and done.stdout == ""
    assert not list(Path("cache").rglob("*.new-*"))


def test_of_many_messages_the_first_error_is_shown_and_all_are_kept(cli):
    warnings = "#warning a remark that is in the way\n" * 30
    Path("game.c").write_text(warnings + "".join(f"int a{i} = b{i};\n" for i in range(15)))
    shown = cli("solve", "game.c", status=2).stderr
    assert "b0" in shown and "b14" in Path(shown.split(" are in ")[1].strip()).read_text()


def test_what_is_missing_is_named(cli, monkeypatch):
    Path("empty").mkdir()
    assert "no source file absent.c" in cli("solve", "absent.c", status=2).stderr
    assert "no C file" in cli("solve", "empty/", status=2).stderr
    Path("cache").touch()
    assert "XDG_CACHE_HOME" in cli("solve", "game.c", status=1).stderr
    monkeypatch.setenv("CFLAGS", "'-O2")
    assert "cannot read $CFLAGS" in cli("solve", "game.c", status=2).stderr
    monkeypatch.setenv("CFLAGS", " ")
    monkeypatch.setenv("CC", "no-such-compiler")
    assert "no-such-compiler" in cli("solve", "game.c", status=2).stderr


def test_many_runs_at_once_leave_one_plugin():
    command = ["gamesolve", "solve", "game.c", "--json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(6)]
    assert [json.loads(run.communicate()[0])["value"] for run in runs] == ["loss"] * 6
    assert len(plugins()) == 1 and not list(Path("cache").rglob("*.new-*"))


def test_a_damaged_cache_is_mended(value):
    assert value() == "loss"
    plugins()[0].write_bytes(b"junk")
    assert value() == "loss"
    next(Path("cache").rglob("*.inputs")).write_bytes(b"\xff\n\n")
    assert (value(), builds()) == ("loss", 2)


def test_only_plugins_that_are_long_unused_are_removed(value):
    assert value() == "loss"
    [old] = plugins()
    stranger = old.with_name("notes.txt")
    stranger.touch()
    for path in (old, stranger):
        os.utime(path, (0, time.time() - 40 * 86400))
    Path("take.h").write_text("#define TAKE 4\n")
    assert value() == "win"
    assert stranger.exists() and not old.exists()


def test_other_commands_and_python_take_source_too(cli, cli_json, source, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(source / "python"))
    cli("check", "game.c")
    assert cli_json("grundy", "game.c", "+", "nim", "heaps=5")[0]["grundy"] == 5
    cli("solve", "game.c", "--save", "saved.gst")
    assert cli_json("query", "saved.gst", "--game", "game.c")[0]["value"] == "loss"
    cli("verify", "saved.gst", "--game", "game.c")
    script = "import gamesolve, pathlib; print(gamesolve.solve(pathlib.Path('game.c')).value)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.strip(), builds()) == ("loss", 1), done.stderr
