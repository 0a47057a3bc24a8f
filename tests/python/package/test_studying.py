"""Traces, pages and play, from Python and for games written in it."""

import doctest
import re
from pathlib import Path

import pytest
from sample_games import Pebbles

import gamesolve

SAMPLES = Path(__file__).with_name("sample_games.py")


def test_examples_in_the_manual(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "".join(
        (source / "docs/study" / page).read_text() for page in ("playing.md", "worked.md")
    )
    code = "".join(re.findall(r"^```pycon\n(.*?)^```", text, re.M | re.S))
    test = doctest.DocTestParser().get_doctest(code, {"gamesolve": gamesolve}, "studying", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 0) == (0, True)


def test_a_trace_prints_as_the_command_does(cli):
    trace = gamesolve.trace("pebbles", n=7, solver="search")
    printed = cli("solve", "pebbles", "n=7", "--solver", "search", "--trace").stdout
    assert (str(trace), trace.cut) == (printed.split("\n\n")[0], None)


def test_a_python_game_is_traced():
    trace = gamesolve.trace(Pebbles(n=13))
    assert (trace.result.value, trace.result.solver) == (gamesolve.Value.LOSS, "retro")
    assert trace.steps[-1].kind == "label"
    cut = gamesolve.trace(Pebbles(n=13), solver="search", steps=5)
    assert (len(cut.steps), "cut after 5 steps" in cut.cut) == (5, True)


def test_a_python_game_is_played(cli):
    out = cli("play", f"{SAMPLES}:Pebbles", "--second", input="hint\n").stdout
    assert "The solver plays 2." in out
    assert out.count("loss") == 3


def test_a_page_is_the_commands(cli, tmp_path):
    cli("page", "pebbles", "n=7", "--depth", 2, "-o", tmp_path / "theirs.html")
    page = gamesolve.Page("pebbles", n=7, depth=2)
    page.save(tmp_path / "ours.html")
    assert (tmp_path / "ours.html").read_text() == (tmp_path / "theirs.html").read_text()
    assert (page.cut, page._repr_html_().count("<")) == (2, 2)


def test_a_page_of_a_python_game_shows_its_text():
    page = gamesolve.Page(Pebbles(n=5), element_id="mine")
    assert page.html.startswith('<div class="gs-game">')
    assert "(5, 0)" in page.html
    with pytest.raises(gamesolve.InputError, match="an element's name"):
        gamesolve.Page("pebbles", element_id='"><')
    with pytest.raises(gamesolve.LimitError, match="too large for a page"):
        gamesolve.Page("tictactoe", most=10)
