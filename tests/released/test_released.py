"""What follows an earlier release's manual, and what that release saved, works with this one."""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BUILT = Path(os.environ["GAMESOLVE_BUILD"]) / "tests" / "released"
RELEASES = sorted(path.parent for path in HERE.glob("*/samples.jsonl"))
SANITIZED = os.environ["GAMESOLVE_SANITIZE"] != "none"
STOPPED = 3  # the exit status at a limit


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


def json_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_headers_keep_the_names_that_the_manual_showed(release, source):
    headers = "".join(path.read_text() for path in (source / "include").rglob("*.h"))
    code = re.sub(r"/\*.*?\*/", "", headers, flags=re.S)
    assert set((release / "names.txt").read_text().split()) - set(re.findall(r"\w+", code)) == set()


def test_the_commands_keep_the_json_keys_that_the_manual_showed(release, cli_json, tmp_path):
    shutil.copytree(release / "saved", tmp_path, dirs_exist_ok=True)
    for command in json_lines(release / "commands.jsonl"):
        status = STOPPED if "--nodes" in command["run"] else 0
        rows = cli_json(*shlex.split(command["run"]), status=status, cwd=tmp_path)
        assert set(command["keys"].split()) - set().union(*rows) == set(), command["run"]


@pytest.mark.skipif(SANITIZED, reason="Python cannot load a sanitized library")
def test_an_old_game_in_python_is_solved(release, source, monkeypatch):
    """The winner leaves a multiple of four, so each further four counters take two plies."""
    monkeypatch.syspath_prepend(source / "python")
    import gamesolve

    answer = gamesolve.solve(runpy.run_path(str(release / "game.py"))["Counters"], n=22)
    assert (answer.value, answer.best, answer.distance) == (gamesolve.Value.WIN, ["2"], 11)


@pytest.fixture(params=["compiled now", "compiled then"])
def binaries(request, release, source, tmp_path):
    """The release's plug-in and program, built with today's headers or with the release's own.

    If only the second fails, a struct's layout has changed, and old binaries would be misread.
    Restore the layout, or have them refused by raising the soname and the plug-in's version.
    """
    if request.param == "compiled now":
        return BUILT / f"plugin-{release.name}.so", BUILT / f"client-{release.name}"
    commit = (release / "commit.txt").read_text().strip()
    export = ["git", "-C", source, "archive", "-o", tmp_path / "headers.tar", commit, "include"]
    if SANITIZED or not shutil.which("git") or subprocess.run(export).returncode != 0:
        pytest.skip("this needs the project's history, and a build without sanitizers")
    shutil.unpack_archive(tmp_path / "headers.tar", tmp_path)
    cc = [*shlex.split(os.environ.get("CC", "cc")), "-I", tmp_path / "include"]
    plugin, client = tmp_path / "plugin.so", tmp_path / "client"
    library = Path(os.environ["GAMESOLVE_LIBRARY"])
    link = [library, f"-Wl,-rpath,{library.parent}"]
    subprocess.run([*cc, "-shared", "-fPIC", release / "plugin.c", "-o", plugin], check=True)
    subprocess.run([*cc, release / "client.c", *link, "-o", client], check=True)
    return plugin, client


def test_an_old_plugin_passes_the_check_and_is_solved(binaries, cli, cli_json):
    """By Bouton's rule the winner evens the heaps, and the loser then takes one at a time."""
    plugin, _ = binaries
    cli("check", plugin)
    for options in ["retro", "retro --explore", "search", "proof", "grundy"]:
        (answer,) = cli_json("solve", plugin, "heaps=5,9", "--solver", *options.split())
        assert (answer["value"], answer["best"]) == ("win", ["37"])
        assert answer["distance"] == (None if options in ("proof", "grundy") else 11)
    assert cli("draw", plugin).stdout.count("<circle") == 14


def test_an_old_program_runs(binaries):
    _, client = binaries
    done = subprocess.run([client], capture_output=True, text=True)
    assert done.stdout == "tie in 9, 5478 positions\n"


def test_every_saved_file_opens_whole(release, cli, cli_json, tmp_path):
    shutil.copytree(release / "saved", tmp_path, dirs_exist_ok=True)
    for sample in json_lines(release / "samples.jsonl"):
        read = shlex.split(sample.get("read", "query"))
        answer = cli_json(*read, sample["file"], cwd=tmp_path)[0]
        assert answer | sample["gives"] == answer, json.dumps(sample)
        if "read" not in sample:
            cli("verify", sample["file"], cwd=tmp_path)
