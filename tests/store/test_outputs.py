"""Every output is written or refused, and none destroys an input or a table unless it is forced."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

unsanitized = pytest.mark.skipif(
    os.environ["GAMESOLVE_SANITIZE"] != "none", reason="Python cannot load a sanitized library"
)
GAME = """
import gamesolve
class Pile(gamesolve.Game):
    def start(self): return 3
    def moves(self, pile): return [1] if pile else []
    def play(self, pile, move): return pile - move
"""
KAYLES = "grundy octal code=0.77"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("arcs.txt").write_text("a b\nb c\nc d\n")
    Path("queens.txt").write_text("ABBC\nAABC\nDDBC\nDDBC\n")


@pytest.fixture
def run(cli):
    return lambda words, **options: cli(*words.split(), **options)


def files():
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def only_by_force(run):
    def check(words, victim):
        before = files()
        assert "--force" in run(words, status=2).stderr
        assert files() == before
        run(f"{words} --force")
        assert Path(victim).read_bytes() != before[Path(victim)]

    return check


@pytest.mark.parametrize("command", ["solve", "analyze", "solve --value-only"])
def test_a_table_is_saved_though_another_gives_the_answer(run, command):
    run("solve tictactoe --save a.gst")
    assert "Saved" in run(f"{command} tictactoe --table a.gst --save b.gst").stdout
    assert Path("b.gst").read_bytes() == Path("a.gst").read_bytes()


@pytest.mark.parametrize("game", ["nim", "cram", "octal --misere", "nim + cram"])
def test_a_sum_with_nothing_to_save_fails(run, game):
    assert "nothing would be saved" in run(f"grundy {game} --save v", status=2).stderr
    assert not Path("v").exists()


def test_two_outputs_need_two_files(run):
    assert "two outputs" in run(f"{KAYLES} --upto 9 --bfile x --plot ./x", status=2).stderr


@pytest.mark.parametrize("command", ["draw", "graph", "export", "page", "strategy"])
@pytest.mark.parametrize("victim", ["arcs.txt", "link", "t.gst"])
def test_an_output_spares_the_map_and_the_table(run, only_by_force, command, victim):
    Path("link").symlink_to("arcs.txt")
    run("solve graph edges=arcs.txt --save t.gst")
    only_by_force(f"{command} graph edges=arcs.txt -o {victim}", victim)


def test_an_output_spares_the_plugin(only_by_force):
    shutil.copy(Path(os.environ["GAMESOLVE_PATH"]) / "nim.so", "own.so")
    only_by_force("draw ./own.so -o own.so", "own.so")


@unsanitized
def test_an_output_spares_the_source(only_by_force, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['GAMESOLVE_BUILD']}/python", prepend=":")
    Path("game.py").write_text(GAME)
    only_by_force("draw game.py:Pile -o game.py", "game.py")


@pytest.mark.parametrize("verb", ["draw", "page"])
def test_an_output_spares_the_puzzle(run, only_by_force, verb):
    with open("queens.txt") as puzzle:
        run(f"queens {verb} - -o queens.txt", status=2, stdin=puzzle)
    only_by_force(f"queens {verb} queens.txt -o queens.txt", "queens.txt")


def test_an_earlier_output_is_replaced(run):
    run("draw nim -o nim")
    run("draw nim heaps=1 -o nim")
    assert Path("nim").read_text() == run("draw nim heaps=1").stdout


@pytest.mark.parametrize(
    "old, new",
    [
        ("tictactoe", "nim"),
        ("pebbles n=15", "pebbles n=13"),
        ("tictactoe", "tictactoe --moves 5"),
        ("tictactoe --moves 1", "tictactoe --moves 5"),
        ("tictactoe", "tictactoe --weak"),
        ("slide --all", "slide"),
        ("mnk rows=2 cols=3", "mnk rows=2 cols=3 --moves a1"),
    ],
)
def test_a_table_is_not_replaced_by_one_that_lacks_what_it_held(run, only_by_force, old, new):
    run(f"solve {old} --save t.gst")
    only_by_force(f"solve {new} --save t.gst", "t.gst")


def test_a_table_is_not_replaced_by_that_of_another_map(run, only_by_force):
    run("solve graph edges=arcs.txt --save t.gst")
    Path("arcs.txt").write_text("a b\n")
    only_by_force("solve graph edges=arcs.txt --save t.gst", "t.gst")


def test_a_table_is_replaced_by_one_that_holds_as_much(run):
    for more in ["--moves 5 --weak", "--moves 5", "", "", "--explore"]:
        run(f"solve tictactoe {more} --save t.gst")
    assert "5,478 positions" in run("verify t.gst").stdout


def test_nim_values_are_kept(run, only_by_force):
    run(f"{KAYLES} --upto 50 --save v")
    assert "resuming" in run(f"{KAYLES} --upto 60 --save v").stderr
    only_by_force(f"{KAYLES} --upto 9 --bfile v", "v")
    only_by_force("solve nim --save v", "v")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_appended_to(run, name):
    Path("log").write_text("earlier\n")
    with open("log", "a") as log:
        subprocess.run(["gamesolve", "draw", "nim", "-o", name], stdout=log, check=True)
        assert subprocess.run(["gamesolve", "solve", "nim", "--save", name], stdout=log).returncode
    assert Path("log").read_text().startswith("earlier\n" + run("draw nim").stdout)


@pytest.mark.parametrize("command", ["draw nim -o", "solve nim --save", f"{KAYLES} --save"])
def test_a_dangling_link_is_written_through(run, command):
    Path("folder").mkdir()
    Path("folder/link").symlink_to("next")
    Path("folder/next").symlink_to("../target")
    run(f"{command} folder/link")
    assert Path("folder/link").is_symlink()
    assert Path("folder/next").is_symlink()
    assert Path("target").stat().st_size > 0


@unsanitized
def test_python_writes_what_it_is_asked_to_or_raises():
    import gamesolve

    gamesolve.solve("tictactoe", save="a.gst")
    table = gamesolve.Table("a.gst")
    gamesolve.solve("tictactoe", table=table, save="b.gst")
    gamesolve.Solver("tictactoe", level=1, save="c.gst").best_move()
    assert len(gamesolve.Table("b.gst")) == len(gamesolve.Table("c.gst")) == 5478
    for call in (
        lambda: gamesolve.Sum("nim", save="x").solve(),
        lambda: gamesolve.check_game("nim", save="x"),
        lambda: table.verify(save="x"),
    ):
        with pytest.raises(gamesolve.InputError, match="save"):
            call()


@unsanitized
def test_python_spares_inputs_and_tables():
    import gamesolve

    rules = gamesolve.Rules("graph", edges="arcs.txt")
    solver, board = gamesolve.Solver(rules), gamesolve.Queens.load("queens.txt")[0]
    gamesolve.solve("tictactoe", save="t.gst")
    gamesolve.HeapValues("octal", save="values")[50]
    before = files()
    for call in (
        lambda: solver.graph().save("arcs.txt", "dot"),
        lambda: solver.playbook().save("t.gst"),
        lambda: gamesolve.Page(rules).save("arcs.txt"),
        lambda: solver.table().save("t.gst"),
        lambda: board.save("queens.txt"),
        lambda: gamesolve.HeapValues("octal").save("values"),
        lambda: gamesolve.HeapValues("octal").save("t.gst"),
        lambda: gamesolve.HeapValues("octal").export("values", 9),
        lambda: gamesolve.HeapValues("octal").plot(9, "t.gst"),
    ):
        with pytest.raises(gamesolve.InputError, match="force"):
            call()
    assert files() == before
    solver.table().save("t.gst", force=True)
    assert gamesolve.Table("t.gst").rules == rules
