"""Whatever ends a save, the old file stays whole and nothing else is left."""

import os
import resource
import signal
import stat
import subprocess
from pathlib import Path

import pytest
from commands import PRINTING, SAVING, preloading, run, words_of

BOOK = "dudeney 392 --html ."


def contents():
    """Every file here, but the unfinished table from which a solve resumes."""
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".part"}


@pytest.fixture(params=[*SAVING, BOOK])
def command(request, tmp_path, monkeypatch):
    """A command, in a folder that has older files of the names that it writes."""
    monkeypatch.chdir(tmp_path)
    if "--save" in request.param:
        tables = not request.param.startswith("grundy")
        older = f"{request.param} --weak" if tables else request.param.replace("999", "9")
        assert run(older).returncode == 0
    else:
        assert run(request.param).returncode == 0
        for path in Path().iterdir():
            path.write_text("the old file")
    return request.param


def signalled(command, moment, number):
    """The exit status after a signal at that moment of the save."""
    environment = preloading("freeze", FREEZE_AT=moment)
    with subprocess.Popen(words_of(command), env=environment, stdout=subprocess.PIPE) as process:
        assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        return process.wait()


@pytest.mark.parametrize("moment", ["start", "end"])
def test_a_killed_save_leaves_no_trace(command, moment):
    old = contents()
    for number in (signal.SIGKILL, signal.SIGTERM):
        assert signalled(command, moment, number) == -number
        assert contents() == old
    assert run(command).returncode == 0
    assert contents() != old
    assert sorted(os.listdir()) == sorted(old)


@pytest.mark.parametrize("moment", ["start", "end"])
def test_ctrl_c_leaves_the_old_file_or_the_whole_new_one(command, moment):
    old = contents()
    assert signalled(command, moment, signal.SIGINT) == 130
    left = contents()
    assert run(command).returncode == 0
    new = contents()
    assert left.keys() == old.keys()
    assert all(left[name] in (old[name], new[name]) for name in left)


@pytest.mark.parametrize("room", [0, 64])
def test_a_full_disk_is_reported(command, room):
    old = contents()
    done = run(command, {resource.RLIMIT_FSIZE: room})
    assert (done.returncode, "File too large" in done.stderr) == (1, True), done.stderr
    assert contents() == old
    assert sorted(os.listdir()) == sorted(old)


def test_a_private_file_stays_private(command):
    for path in Path().iterdir():
        path.chmod(0o600)
    assert run(command).returncode == 0
    assert {stat.S_IMODE(path.stat().st_mode) for path in Path().iterdir()} == {0o600}


@pytest.mark.parametrize("job", [job for job in SAVING if "--save" not in job])
def test_a_full_device_is_reported(job):
    done = run(job.replace(" out", " /dev/full"))
    assert (done.returncode, "No space left" in done.stderr) == (1, True), done.stderr


def test_a_name_may_be_as_long_as_the_file_system_allows(tmp_path):
    path = tmp_path / ("n" * os.pathconf(tmp_path, "PC_NAME_MAX"))
    assert run(f"draw pebbles -o {path}").returncode == 0
    assert path.read_text().endswith("</svg>\n")


def test_puzzles_that_were_cut_short_do_not_replace_a_file(tmp_path):
    path = tmp_path / "puzzles"
    path.write_text("the old file")
    words = words_of(f"queens generate --size 5 --count 100000 --json -o {path}")
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert (process.returncode, path.read_text()) == (130, "the old file")


def test_a_project_that_does_not_fit_is_taken_away(tmp_path):
    assert run("new mine", {resource.RLIMIT_FSIZE: 64}, cwd=tmp_path).returncode == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("job", PRINTING)
def test_output_that_is_lost_is_a_failure(job):
    with open("/dev/full", "w") as full:
        done = run(job, stdout=full)
    assert (done.returncode, "No space left" in done.stderr) == (1, True), done.stderr

    reader, writer = os.pipe()
    os.close(reader)
    done = run(job, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")
