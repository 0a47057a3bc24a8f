"""Runs the manual's examples, and the one that uses no package."""

import doctest
import re
import shlex
import subprocess
import sys

import gamesolve


def test_examples_in_the_manual(source, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    pages = [source / "docs/python" / name for name in ("package.md", "writing-games.md")]
    manual = "".join(page.read_text() for page in pages)
    runner, names, kinds = doctest.DocTestRunner(), {"__name__": __name__}, set()
    for kind, code in re.findall(r"^```(\w+)\n(.*?)^```", manual, re.M | re.S):
        kinds.add(kind)
        if kind == "python":
            exec(code, names)
            (tmp_path / "pebbles.py").write_text(code)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, "docs/python", None, 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
        elif kind == "console":
            for line in code.splitlines():
                cli(*shlex.split(line.removeprefix("$ gamesolve")))
    assert kinds == {"python", "pycon", "console"}


def test_example_in_the_package():
    assert doctest.testmod(gamesolve) == (0, 3)


def test_bare_ctypes(source):
    command = [sys.executable, "-I", source / "samples" / "bare_ctypes.py", "pebbles"]
    assert subprocess.check_output([*command, "n=15"], text=True) == "win in 8 plies\n"
    refused = subprocess.run([*command, "n=14"], capture_output=True, text=True, check=False)
    assert (refused.returncode, "must be odd" in refused.stderr) == (1, True)
