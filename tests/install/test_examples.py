"""Each example builds away from the checkout, from the installed headers and kit alone."""

import json
import shutil

import pytest
from support.outside import SOURCE, answer, run

EXAMPLES = {
    path.stem: path
    for path in sorted(SOURCE.glob("examples/*/*"))
    if path.suffix == ".c" or any(path.glob("*.c"))
}


def contents(paths):
    return sorted(path.read_text() for path in paths if path.suffix in (".c", ".h"))


def test_the_examples_are_the_installed_games(env, tmp_path):
    listed = run("gamesolve list --json", tmp_path, **env).splitlines()
    assert {json.loads(line)["game"] for line in listed} == set(EXAMPLES)


@pytest.mark.parametrize("game", EXAMPLES)
def test_a_copy_of_an_example_builds_and_is_the_same_game(env, tmp_path, game):
    example = EXAMPLES[game]
    original = contents(example.iterdir() if example.is_dir() else [example])
    run(f"gamesolve new mine --from {game}", tmp_path, **env)
    renamed = [
        text.replace('.name = "mine"', f'.name = "{game}"')
        for text in contents((tmp_path / "mine").iterdir())
    ]
    assert sorted(renamed) == original
    flags = "-O0 -Wall -Werror"
    copy = answer("gamesolve", "info ./mine", tmp_path, CFLAGS=flags, **env)
    assert copy == answer("gamesolve", f"info {game}", tmp_path, **env) | {"game": "mine"}


def test_pkg_config_gives_all_that_a_plugin_needs(env, tmp_path):
    shutil.copy(EXAMPLES["war"], tmp_path)
    kit = "$(pkg-config --cflags --libs gamesolve-kit)"
    run(f"cc -std=c11 -shared -fPIC -Wl,--no-undefined war.c {kit} -o war.so", tmp_path, **env)
    assert answer("gamesolve", "solve ./war.so", tmp_path, **env)["value"] == "win"


@pytest.mark.parametrize("compiler", ["cc -std=c11", "c++ -x c++"])
def test_each_header_of_the_kit_compiles_alone(prefix, env, tmp_path, compiler):
    for header in (prefix / "include/gamesolve/kit").glob("*.h"):
        (tmp_path / f"{header.stem}.c").write_text(2 * f"#include <gamesolve/kit/{header.name}>\n")
    flags = "-fsyntax-only -Wall -Werror $(pkg-config --cflags gamesolve-kit)"
    run(f"{compiler} {flags} *.c", tmp_path, **env)
