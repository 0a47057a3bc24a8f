"""The README's examples do what it shows."""

import doctest
import re
import shlex

import pytest


@pytest.fixture
def block(source):
    readme = (source / "README.md").read_text()
    return lambda kind: re.search(rf"^```{kind}\n(.*?)^```", readme, re.M | re.S)[1]


def test_the_game_in_c_is_solved_as_shown(block, cli, tmp_path):
    (tmp_path / "game.c").write_text(block("c"))
    command, shown = block("console").removeprefix("$ ./run ").split("\n", 1)
    done = cli(*shlex.split(command), cwd=tmp_path)
    assert done.stdout.startswith(shown.removesuffix("...\n")) and done.stderr == ""
    cli("check", "game.c", cwd=tmp_path)


def test_the_commands_to_try_succeed(block, cli):
    commands = re.findall(r"^\./run (.*)", block("sh"), re.M)
    assert commands
    for command in commands:
        cli(*shlex.split(command, comments=True))


def test_the_python_session_is_true(block):
    test = doctest.DocTestParser().get_doctest(block("pycon"), {}, "README.md", None, 0)
    assert test.examples and doctest.DocTestRunner().run(test).failed == 0
