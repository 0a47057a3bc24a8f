"""What a newcomer meets in a moved prefix: a new project, the manual page and completion."""

import json
import re
import subprocess

import pytest

BARE = {"PATH": "/usr/local/bin:/usr/bin:/bin", "LC_ALL": "C.UTF-8"}


@pytest.fixture
def shell(prefix, env, tmp_path):
    """Run Bash where `gs` is the installed program, which is not on the path."""
    variables = BARE | {"XDG_CACHE_HOME": env["XDG_CACHE_HOME"]}

    def run(script, status=0):
        command = ["bash", "-c", f"gs={prefix}/bin/gamesolve\n{script}"]
        done = subprocess.run(command, env=variables, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.mark.parametrize("arguments", ["my-game", "test", "none --python"])
def test_a_new_project_works_by_the_steps_that_are_printed(shell, tmp_path, arguments):
    steps = re.findall(r"^  (.*)", shell(f"$gs new {arguments}"), re.M)
    output = shell("set -e; export CFLAGS='-Wall -Wpedantic -Werror'\n" + "\n".join(steps))
    assert "passes" in output and "Wrote board.svg" in output
    # Treblecross on n cells is the octal game 0.007 on n + 2, where these heaps have value 0.
    game = steps[-1].split()[2]
    rows = shell(f"{steps[0]}; $gs sweep {game} n=3..12 --json").splitlines()[:10]
    assert [row["params"]["n"] for row in map(json.loads, rows) if row["value"] == "loss"] == [
        6,
        12,
    ]


@pytest.mark.parametrize("arguments", ["test", "chase --from War", "boxes --from dots"])
def test_meson_makes_a_plugin_of_a_new_project(shell, arguments):
    name = arguments.split()[0]
    shell(f"$gs new {arguments} && cd {name} && meson setup build -Doptimization=0")
    assert shell(f"ninja -C {name}/build >log && $gs info {name}/build/*.so").startswith(f"{name}:")


def test_new_from_a_game_that_is_not_shipped_makes_nothing(shell, tmp_path):
    assert "did you mean 'nim'" in shell("$gs new mine --from nimm", status=2)
    for wrong in ("boards", "meson", "../classics/dots", "''", "nim --python"):
        shell(f"$gs new mine --from {wrong}", status=2)
    assert not any(tmp_path.iterdir())


def test_new_overwrites_nothing(shell, tmp_path):
    shell("mkdir empty full; echo mine > full/notes; echo mine > file; $gs new empty")
    for name in ("full", "file", "empty"):
        assert "left as it is" in shell(f"$gs new {name}", status=2)
    for name in ("9lives", "'a b'", "..", '"a\'b"', "no/folder", ""):
        shell(f"$gs new {name}", status=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty", "file", "full"]
    assert shell("ls full; cat file") == "notes\nmine\n"


def complete(shell, prefix, line):
    script = f"""source {prefix}/share/bash-completion/completions/gamesolve
        COMP_LINE='gamesolve {line}' COMP_POINT=999; _gamesolve $gs; echo "${{COMPREPLY[*]}}" """
    return shell(script).split()


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("sol", "solve"),
        ("dud", "dudeney"),
        ("help exp", "export"),
        ("solve tict", "tictactoe"),
        ("solve --time 5 pebbles ", "n= take="),
        ("solve pebbles --no-s", "--no-symmetry"),
        ("solve pebbles --solver re", "retro"),
        ("solve pebbles --solver=re", "retro"),
        ("solve pebbles --time ", ""),
        ("solve puss board=", "corrected printed"),
        ("solve war map=", "dudeney"),
        ("solve octal code=", ""),
        ("solve ./game.py ", ""),
        ("grundy nim + octal c", "code="),
        ("export nim --format ", "csv jsonl"),
        ("chessboard ind", "independent"),
        ("chessboard independent piece", "piece= pieces="),
        ("chessboard dominate piece=k", "knight king"),
        ("tango page --surface m", "moebius moebius-v"),
        ("queens solve --meth", "--method"),
        ("nonsense ", ""),
    ],
)
def test_completion(shell, prefix, line, offers):
    assert complete(shell, prefix, line) == offers.split()


def test_completion_of_verbs_in_a_usage_line(shell, prefix):
    if not (prefix / "bin/gamesolve-mpi").exists():
        pytest.skip("built without MPI")
    assert complete(shell, prefix, "mpi an") == ["analyze"]
    assert complete(shell, prefix, "mpi solve connect4 c") == ["cols="]


def test_the_manual_page_has_every_command_option_and_game(shell, prefix):
    page = shell(f"MANWIDTH=200 man --warnings -l {prefix}/share/man/man1/gamesolve.1 2>warnings")
    assert shell("cat warnings") == ""
    sections = dict(re.findall(r"^   gamesolve (.*)\n((?:(?:    .*)?\n)+)", page, re.M))
    commands = {word for word in complete(shell, prefix, "") if not word.startswith("-")}
    assert commands >= {"solve", "new", "dudeney"} and commands | {"queens solve"} <= set(sections)
    for name, section in sections.items():
        assert set(re.findall(r"--[\w-]+", shell(f"$gs {name} --help"))) <= set(
            re.findall(r"--[\w-]+", section)
        )
    games = page[page.index("\nGAMES") :].split()
    assert all(json.loads(line)["game"] in games for line in shell("$gs list --json").splitlines())
