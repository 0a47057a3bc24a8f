"""Programs in C and C++ built on a moved prefix: by hand, with CMake and with Meson."""

import re
import shutil
from collections import Counter

import pytest
from support.outside import (
    GUIDE,
    LOADER,
    LOSSES,
    MESON,
    SOURCE,
    guide_block,
    run,
    write_tutorial_files,
)

STRICT = "-pedantic -Wall -Wextra -Wshadow -Wundef -Werror"
LIBRARIES = ["gamesolve", "gamesolve-puzzle", "gamesolve-chessboard", "gamesolve-grid"]

EIGHT_QUEENS = """
#include <gamesolve/chessboard.h>
int main(void)
{
    GsPlacing placing = {.struct_size = sizeof placing, .rows = 8, .cols = 8};
    GsPlacingResult result = {.struct_size = sizeof result};
    return gs_chessboard_place(&placing, 0, 0, &result, 0) || result.count != 92;
}
"""
# There are 90 ways to put two ones in each line of a 4x4 matrix: OEIS A001499.
EMPTY_TANGO = """
#include <gamesolve/grid.h>
int main(void)
{
    GsGrid *grid;
    GsPuzzle *puzzle;
    GsPuzzleMethod methods[] = {GS_PUZZLE_SEARCH, GS_PUZZLE_SAT, GS_PUZZLE_ALGEBRA};
    GsPuzzleResult result = {.struct_size = sizeof result};
    int failed = gs_grid_new(GS_GRID_TANGO, 4, GS_SURFACE_PLANE, &grid, 0) ||
                 gs_grid_puzzle(grid, &puzzle, 0);
    for (int i = 0; i < 3 && !failed; i++) {
        failed = gs_puzzle_count(puzzle, methods[i], 0, &result, 0) || result.count != 90;
    }
    return failed;
}
"""


@pytest.fixture
def shell(env, tmp_path):
    write_tutorial_files(tmp_path)
    return lambda command, **options: run(command, tmp_path, **env | options)


@pytest.fixture
def archives(libdir):
    if not (libdir / "libgamesolve.a").exists():
        pytest.skip("built without -Ddefault_library=both")


@pytest.fixture(params=["shared", "static"])
def link(request, shell):
    """Link sources with one library, and with just what its pkg-config file says."""
    how = ("", "")
    if request.param == "static":
        request.getfixturevalue("archives")
        how = ("-static", "--static")
    return lambda sources, library, **options: shell(
        f"cc {how[0]} {sources} $(pkg-config {how[1]} --cflags --libs {library})", **options
    )


@pytest.mark.parametrize(
    "compiler",
    [
        "gcc -x c -std=c99 -Wpadded -Wstrict-prototypes",
        "g++ -x c++ -std=c++11",
        "clang -x c -std=c11 -Wpadded",
        "clang++ -x c++ -std=c++20",
    ],
)
def test_each_header_compiles_alone_and_has_no_hidden_padding(prefix, compiler, tmp_path):
    if not shutil.which(compiler.split()[0]):
        pytest.skip("that compiler is absent")
    for header in (prefix / "include" / "gamesolve").glob("*.h"):
        include = f"#include <gamesolve/{header.name}>\n"
        (tmp_path / f"use-{header.stem}.c").write_text(2 * include + "int used;\n")
    run(f"{compiler} {STRICT} -fsyntax-only -I{prefix / 'include'} use-*.c", tmp_path)


def test_a_game_that_is_compiled_in(link, shell):
    link("losses.c squares.c", "gamesolve")
    assert shell("./a.out").startswith(LOSSES)


def test_sudoku_on_the_puzzle_library(link, shell):
    link(SOURCE / "samples" / "sudoku.c", "gamesolve-puzzle")
    rows = ["".join(str((3 * r + r // 3 + c) % 9 + 1) for c in range(9)) for r in range(9)]
    full = "".join(rows)

    def solve(clues):
        return shell(f"./a.out {clues}").splitlines()

    # A missing row and a missing digit can be put back, but two missing digits can be swapped.
    assert solve("." * 9 + full[9:].replace("1", ".")) == ["One solution:", *rows]
    assert solve(re.sub("[12]", ".", full))[0].startswith("Several")
    assert solve("11" + "." * 79) == ["No solution."]


@pytest.mark.parametrize(
    ("library", "program"),
    [("gamesolve-chessboard", EIGHT_QUEENS), ("gamesolve-grid", EMPTY_TANGO)],
    ids=["chessboard", "grid"],
)
def test_a_program_on_a_library_of_the_examples(link, shell, library, program):
    link("-x c -", library, stdin=program)
    shell("./a.out")


def test_cpp_links_with_every_function_of_every_library(link, prefix):
    headers = list((prefix / "include" / "gamesolve").glob("*.h"))
    text = "".join(header.read_text() for header in headers)
    names = re.findall(r"^GS_API\b[^;(]*\b(gs_\w+)\(", text, re.M)
    assert len(names) > 100
    program = "".join(f"#include <gamesolve/{header.name}>\n" for header in headers)
    program += "".join(f"auto use_{name} = {name};\n" for name in names) + "int main() {}\n"
    link("-x c++ -", " ".join(LIBRARIES), stdin=program)


def test_each_name_in_the_archives_has_the_prefix_and_one_definition(archives, libdir):
    """Hidden names still meet in a static link: each other, and those of the user's program."""
    listing = run("nm -g --defined-only libgamesolve*.a", libdir)
    # Several archives hold a copy of the plumbing. The linker takes only one, if each copy of a
    # file defines the same names. Meson puts folders before a file's name; weak symbols are C++'s.
    sources = {
        (member.split("_")[-1], frozenset(re.findall(r" [^WV] (\S+)\n", symbols)))
        for member, symbols in re.findall(r"^(\S+\.o):\n((?:.+\n)*)", listing, re.M)
    }
    names = Counter(name for _, own in sources for name in own)
    assert len(names) > 500
    assert [name for name, count in names.items() if count > 1 or name[:3] != "gs_"] == []


def test_a_program_with_the_archive_in_it_loads_plugins(archives, libdir, shell, tmp_path):
    (tmp_path / "losses.c").write_text(LOADER)
    (tmp_path / "squares.c").rename(tmp_path / "plugin.c")
    (tmp_path / "squares.c").write_text("")
    (command,) = re.findall(r"^cc .*-l:libgamesolve\.a.*", GUIDE.replace("|\n", "|"), re.M)
    shell(f"mkdir bin; {command}; mv losses bin")
    assert "libgamesolve" not in shell("readelf -d bin/losses")
    shell("cc -shared -fPIC plugin.c $(pkg-config --cflags gamesolve) -o squares.so")
    shell("bin/losses ./squares.so")
    assert "GAMESOLVE_PATH" in shell("bin/losses pebbles", status=2)
    shell("bin/losses pebbles", GAMESOLVE_PATH=str(libdir / "gamesolve"))
    # Beside the program, however it is called.
    shell("mkdir bin/gamesolve; mv squares.so bin/gamesolve; PATH=bin losses squares")


def test_cmake_builds_a_program_and_a_plugin(prefix, tmp_path):
    write_tutorial_files(tmp_path)
    (tmp_path / "CMakeLists.txt").write_text(guide_block("cmake"))
    run(f"cmake -G Ninja -B build -DCMAKE_PREFIX_PATH={prefix} && cmake --build build", tmp_path)
    assert run("build/losses", tmp_path).startswith(LOSSES)
    run([prefix / "bin" / "gamesolve", "check", "build/squares.so"], tmp_path)


def test_meson_finds_the_installed_library(libdir, tmp_path):
    write_tutorial_files(tmp_path)
    (tmp_path / "meson.build").write_text(guide_block("meson"))
    run(f"{MESON} setup build --pkg-config-path={libdir}/pkgconfig && ninja -C build", tmp_path)
    assert run("build/losses", tmp_path).startswith(LOSSES)
