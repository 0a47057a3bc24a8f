"""Saved work never outlives its rules. The game is edited.c.

Taking up to k, the multiples of k + 1 are lost, so 60,000 is lost for k = 2 and 3, and won for
k = 6. A fourth counter at the heap of 8 wins there, and moves every later loss up by one.
"""

import ctypes
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from table_file import TableFile

HERE = Path(__file__).parent
BUILD = Path(os.environ["GAMESOLVE_BUILD"])
unsanitized = pytest.mark.skipif(
    os.environ["GAMESOLVE_SANITIZE"] != "none", reason="it loads the library into a plain program"
)
KINDS = pytest.mark.parametrize("kind", ["", "-DDENSE"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def cc(words):
    include = f"-I{HERE.parents[1]}/include"
    subprocess.run([*os.environ.get("CC", "cc").split(), include, *words.split()], check=True)


def build(flags="", output="game.so"):
    cc(f"-shared -fPIC {HERE}/edited.c -o {output} {flags}")


def records():
    return len(list(Path("cache").glob("gamesolve/verified/*")))


@pytest.fixture
def save(cli):
    return lambda *more, **options: cli("solve", "./game.so", "--save", "t.gst", *more, **options)


@pytest.fixture
def value(cli_json):
    return lambda *more: cli_json("query", "t.gst", "--game", "./game.so", *more)[0]["value"]


@pytest.fixture
def refused(cli):
    def check():
        for command in ("query t.gst --game ./game.so", "solve ./game.so --table t.gst"):
            done = cli(*command.split(), status=2)
            assert "made with other rules" in done.stderr
            assert done.stdout == ""

    return check


@KINDS
@pytest.mark.parametrize("edit", ["-DMOST=6", "-DRARE=8", "-DEND=GS_WIN"])
def test_an_edit_is_noticed_and_the_table_can_be_made_again(save, value, refused, kind, edit):
    build(kind)
    save()
    assert value() == "loss"
    build(f"{kind} {edit}")
    refused()
    save()
    assert value() == "win"
    assert records() == 0


@pytest.mark.parametrize("before, after", [("", "-DSHIFT=8"), ("-DDENSE", "-DDENSE -DFLIP=1")])
def test_other_bytes_or_codes_are_noticed_and_crash_no_hook(save, refused, before, after):
    build(before)
    save()
    build(after)
    refused()


@KINDS
def test_unchanged_rules_are_verified_once_wherever_the_table_is(cli, save, kind):
    def looked_at(path):
        printed = cli("query", path, "--game", "./game.so", "--json").stdout
        assert '"loss"' in printed
        return printed.count(".")

    build(kind)
    save()
    build(f"{kind} -DLOUD")
    Path("disc").mkdir()
    shutil.copy("t.gst", "disc/copy.gst")
    Path("disc").chmod(0o555)
    assert looked_at("disc/copy.gst") > 60000
    assert looked_at("disc/copy.gst") == looked_at("t.gst") < 6000
    assert os.listdir("disc") == ["copy.gst"]
    Path("disc").chmod(0o755)


def test_a_limit_stops_the_proof_and_gives_no_answer(cli, save):
    build()
    save()
    build("-O2")
    done = cli("query", "t.gst", "--game", "./game.so", "--memory", "600K", status=3)
    assert "must be verified" in done.stderr
    assert done.stdout == ""


def test_a_record_serves_one_table_and_one_build(cli, save, value, refused):
    build()
    save()
    build("-O2")
    cli("verify", "t.gst", "--game", "./game.so")
    assert records() == 1
    build("-O2 -DRARE=8")
    refused()
    save()
    build("-O2")
    refused()


def test_a_table_opens_with_no_cache(save, value, monkeypatch):
    build()
    save()
    build("-O2")
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null/cache")
    assert value() == "loss"


def test_trust_skips_the_proof_and_is_not_remembered(save, value, refused):
    build()
    save()
    build("-DRARE=8")
    assert value("--trust") == "loss"
    refused()


def test_a_table_of_format_1_is_verified(save, value, refused):
    build()
    save()
    table = TableFile(Path("t.gst"))
    table.version, table.header = 1, table.header[: -(4 + 65 + 4)]
    table.write(Path("t.gst"))
    assert (value(), records()) == ("loss", 1)
    build("-DRARE=8")
    refused()


def build_helper(body, output="libhelper.so"):
    headers = "#include <stdlib.h>\n#include <dlfcn.h>\n"
    Path("helper.c").write_text(f"{headers}unsigned rare_heap(void) {{ return {body}; }}\n")
    cc(f"-shared -fPIC helper.c -o {output}")


def test_a_helper_library_counts(save, value, refused):
    build_helper("0")
    build("-DHELPED -L. -lhelper -Wl,-rpath,$ORIGIN")
    save()
    assert (value(), records()) == ("loss", 0)
    build_helper("8")
    refused()


@unsanitized
def test_a_library_that_is_loaded_later_counts(save, value, refused):
    build_helper("0", "later.so")
    build_helper('((unsigned (*)(void))dlsym(dlopen("./later.so", RTLD_NOW), "rare_heap"))()')
    build("-DHELPED -L. -lhelper -Wl,-rpath,$ORIGIN")
    save("n=2000")
    build_helper("8", "later.so")
    with pytest.raises(AssertionError, match="made with other rules"):
        value()


def test_rules_from_the_environment_count(save, value, refused, monkeypatch):
    build_helper('atoi(getenv("RARE"))')
    build("-DHELPED -L. -lhelper -Wl,-rpath,$ORIGIN")
    monkeypatch.setenv("RARE", "0")
    save()
    assert value() == "loss"
    monkeypatch.setenv("RARE", "8")
    refused()


@unsanitized
def test_a_game_in_a_program():
    def link(flags=""):
        library = f"-L{BUILD}/libgamesolve -lgamesolve -Wl,-rpath,{BUILD}/libgamesolve"
        cc(f"-DPROGRAM {HERE}/edited.c -o game {library} {flags}")

    def run(words):
        return subprocess.run(["./game", *words.split()], capture_output=True, text=True).stdout

    link()
    assert run("save t.gst") == run("open t.gst") == "loss\n"
    assert records() == 0
    assert run("save data.gst 0") == run("open data.gst 0") == "loss\n"
    assert "other rules" in run("open data.gst 8")
    link("-DRARE=8")
    assert "other rules" in run("open t.gst")
    for strip in ("", "-s"):
        link(f"-DVARIABLE {strip}")
        assert run("save t.gst 0") == run("open t.gst 0") == "loss\n"
        assert "other rules" in run("open t.gst 8")


@unsanitized
def test_a_variable_of_a_plugin_that_the_host_sets(save):
    import gamesolve

    build("-DVARIABLE", "variable.so")
    gamesolve.solve("./variable.so", save="t.gst")
    ctypes.CDLL("./variable.so").set_rare_heap(8)
    with pytest.raises(gamesolve.InputError, match="other rules"):
        gamesolve.Table("t.gst", "./variable.so")


def test_a_variable_that_no_host_can_reach_costs_no_proof(cli, save):
    build("-DVARIABLE -fvisibility=hidden")
    save()
    cli("query", "t.gst", "--game", "./game.so", "--memory", "600K")


@unsanitized
def test_python_checks_tables_in_memory_and_plugins_that_were_rebuilt_meanwhile(refused):
    import gamesolve

    build()
    build("-O2", "same.so")
    build("-DRARE=8", "other.so")
    table = gamesolve.Solver("./game.so").table()
    assert gamesolve.solve("./same.so", table=table).solver == "table"
    with pytest.raises(gamesolve.InputError, match="other rules"):
        gamesolve.solve("./other.so", table=table)

    build("", "loaded.so")
    rules = gamesolve.Rules("./loaded.so")
    build("-DRARE=8", "loaded.so")
    gamesolve.solve(rules, save="t.gst")
    shutil.copy("loaded.so", "new.so")
    os.rename("new.so", "game.so")
    refused()
    with pytest.raises(gamesolve.InputError, match="other rules"):
        gamesolve.Table("t.gst", "./other.so")
    gamesolve.Table("t.gst", "./other.so", trust=True).save("copy.gst")
    with pytest.raises(gamesolve.InputError, match="other rules"):
        gamesolve.Table("copy.gst", "./other.so")


@pytest.fixture
def interrupted(save):
    """Leaves the first tiers of a save, as a full disk does."""
    build("-DDENSE")
    save(status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000)))
    assert len(list(Path().glob("*.part"))) == 1


def test_resuming_is_announced(interrupted, save, value):
    assert "gamesolve: resuming" in save().stderr
    assert value() == "loss"


def test_work_by_other_rules_is_not_resumed(interrupted, cli, save, value):
    build("-DDENSE -DEND=GS_WIN")
    assert "not resuming" in save().stderr
    assert value() == "win"
    cli("verify", "t.gst", "--game", "./game.so")
    assert list(Path().glob("*.part")) == []


def test_work_by_another_build_is_resumed_on_trust(interrupted, save, value):
    build("-DDENSE -O2")
    assert "gamesolve: resuming" in save("--trust").stderr
    assert value() == "loss"


@unsanitized
def test_python_logs_that_it_resumes(interrupted, caplog):
    import gamesolve

    shutil.copy("game.so", "resumed.so")
    assert gamesolve.solve("./resumed.so", save="t.gst").value == gamesolve.Value.LOSS
    assert caplog.messages[0].startswith("resuming")


@unsanitized
def test_a_saved_strategy_is_followed_only_while_it_wins(cli):
    import gamesolve

    build()
    build("-DRARE=8", "other.so")
    cli("strategy", "./game.so", "n=9", "-o", "s.csv")
    shutil.copy("game.so", "same.so")
    assert gamesolve.Playbook("s.csv", "./same.so", n=9)("1 1 1 1") == "1"
    stale = gamesolve.Playbook("s.csv", "./other.so", n=9)
    with pytest.raises(gamesolve.InputError, match="does not win"):
        stale(stale.position)
    assert not stale.check()
