"""The folders depend on each other only as the table in docs/contribute/architecture.md says."""

import graphlib
import re
from functools import cache
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
LIBRARY = SOURCE / "libgamesolve"
PLATFORM = LIBRARY / "platform"
PUBLIC = SOURCE / "include"
DEFINITION = re.compile(r"^(?!static|typedef)\w[^;{}=#]*?\b(gs_\w+)\([^;{}]*\)\n\{", re.M)
ANY_DEFINITION = re.compile(r"^(?!static|typedef)\w[^;{}=#]*?\b(\w+)\([^;{}]*\)\n\{", re.M)
BODY = re.compile(r"^\{$.*?^\}$", re.M | re.S)
STRING = re.compile(r"""'(?:[^'\\\n]|\\.)+'|"(?:[^"\\\n]|\\.)*\"""")


def sources(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".cc", ".h"))


@cache
def code(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)


def includes(path):
    return re.findall(r'^#include ["<](.*)[">]', code(path), re.M)


def folder_of(path):
    """The folder that the table names: the longest of them that holds the file."""
    folder = path.parent.relative_to(LIBRARY)
    return next((str(each) for each in [folder, *folder.parents] if str(each) in rows()), None)


@cache
def rows():
    """Each folder of the library, with the number of its row."""
    page = (SOURCE / "docs/contribute/architecture.md").read_text()
    table = page.split("| In `libgamesolve` |")[1].split("\n\n")[0].splitlines()[2:]
    cells = (re.findall(r"`([\w/]+)`", line.split("|")[1]) for line in table)
    return {folder: row for row, folders in enumerate(cells) for folder in folders}


@cache
def uses():
    """Each file with the files that it includes or calls, through public headers too."""
    files = sources(LIBRARY)
    homes = {name: path for path in files for name in DEFINITION.findall(code(path))}
    return {
        path: {LIBRARY / name for name in includes(path) if (LIBRARY / name).is_file()}
        | {homes[name] for name in re.findall(r"\bgs_\w+", code(path)) if name in homes}
        for path in files
    }


def used_by(folder):
    return {used for path in sources(LIBRARY / folder) for used in uses()[path]}


def test_the_table_names_every_folder():
    assert set(rows()) == {folder_of(path) for path in sources(LIBRARY)}


def test_calls_through_public_headers_are_seen():
    assert LIBRARY / "check/strategy.c" in used_by("present/playbook")


def test_a_folder_uses_only_the_rows_below_it():
    upward = [
        f"{path.relative_to(LIBRARY)} uses {other.relative_to(LIBRARY)}"
        for path, used in uses().items()
        for other in used
        if folder_of(other) != folder_of(path)
        and rows()[folder_of(other)] <= rows()[folder_of(path)]
    ]
    assert upward == []


def calls_within(folder):
    """Each file of a folder with those there that it calls. A header counts with its .c file."""
    files = [path for path in sources(folder) if path.parent == folder]
    homes = {name: path.stem for path in files for name in ANY_DEFINITION.findall(code(path))}
    calls = {path.stem: set() for path in files}
    for path in files:
        own = set(re.findall(r"^static [^;{}=]*?(\w+)\([^;{}]*\)\n\{", code(path), re.M))
        body = code(path) if path.suffix != ".h" else "".join(BODY.findall(code(path)))
        names = set(re.findall(r"(?<![.>\w])\w+", STRING.sub("", body))) - own
        calls[path.stem] |= {homes[name] for name in names if name in homes} - {path.stem}
    return calls


def test_calls_within_a_folder_are_seen():
    assert "explorer" in calls_within(LIBRARY / "game")["retrograde"]
    assert "request" in calls_within(SOURCE / "cli")["solve"]


@pytest.mark.parametrize(
    "folder",
    sorted({path.parent for root in (LIBRARY, SOURCE / "cli") for path in sources(root)}),
    ids=lambda folder: str(folder.relative_to(SOURCE)),
)
def test_no_files_of_a_folder_call_each_other_in_a_circle(folder):
    graphlib.TopologicalSorter(calls_within(folder)).prepare()  # raises with the circle


@pytest.mark.parametrize("judge", ["check", "check/table"])
def test_the_judges_share_nothing_with_the_solvers(judge):
    assert rows()[judge] > rows()["solvers/retro"]


def test_the_puzzle_libraries_need_only_the_base():
    used = {name for path in sources(SOURCE / "puzzles") for name in includes(path)}
    folders = {folder_of(LIBRARY / name) for name in used if (LIBRARY / name).is_file()}
    assert folders == {"base", "platform"}


@pytest.mark.parametrize("client", ["cli", "examples", "samples", "studies", "bench"])
def test_clients_see_no_private_header(client):
    for path in sources(SOURCE / client):
        for name in includes(path):
            assert not (path.parent / name).resolve().is_relative_to(LIBRARY), path
            shared = client == "cli" and name == "platform/platform.h"
            if client in ("cli", "studies"):
                shared |= name.startswith("base/text/") or name == "game/result_json.h"
            assert shared or not (LIBRARY / name).is_file(), path
    for script in (SOURCE / client).rglob("meson.build"):
        assert "private_" not in script.read_text(), script


def test_only_the_platform_reaches_beyond_posix():
    """The compiler refuses the calls; these are the ways round it."""
    beyond = (
        r"_(GNU|DEFAULT|BSD)_SOURCE|__linux|__GLIBC|\"/(proc|sys)\b|g_get_num_processors"
        r"|<(linux/\w+|link|g?elf|malloc|dlfcn|sys/(auxv|file|ioctl|prctl|syscall|sysinfo))\.h>"
    )
    product = ["libgamesolve", "include", "cli", "puzzles", "examples", "studies"]
    for path in (path for folder in product for path in sources(SOURCE / folder)):
        assert path.parent == PLATFORM or not re.search(beyond, code(path)), path
    for script in (path for folder in product for path in (SOURCE / folder).rglob("meson.build")):
        extended = re.search(r"\bextensions\b|_SOURCE\b", script.read_text())
        assert script.parent == PLATFORM or not extended, script


def test_the_posix_path_names_nothing_of_linux():
    linux = (
        r"/proc|/sys/|mremap|madvise|\bflock\(|O_TMPFILE|fopencookie|sched_getaffinity|getauxval"
    )
    for path in sources(PLATFORM):
        assert path.name.startswith("linux") or not re.search(linux, code(path)), path


def test_the_library_and_the_command_know_no_example():
    for path in sources(LIBRARY) + sources(SOURCE / "cli") + sources(SOURCE / "include"):
        for name in includes(path):
            assert not any((SOURCE / root / name).is_file() for root in ["examples", "puzzles"])


def test_public_headers_need_only_each_other_and_the_compiler():
    standard = r"(std\w+|string|immintrin)\.h"
    for path in sources(PUBLIC):
        for name in includes(path):
            assert (PUBLIC / name).is_file() or re.fullmatch(standard, name), path
