"""samples/domineering.c, played through a pipe by a player that keeps its own board."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest

PROGRAM = Path(os.environ["GAMESOLVE_BUILD"]) / "samples/domineering"
CELLS = {(column, row) for column in range(5) for row in range(5)}


def play(seed, *args):
    """Play random legal moves, check the computer's, and return whether the computer won."""
    rng = random.Random(seed)
    free = set(CELLS)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([PROGRAM, *map(str, args)], **pipes) as game:
        for line in game.stdout:
            if found := re.match(r"I play (\w)(\d)", line):
                column, row = ord(found[1]) - ord("a"), int(found[2]) - 1
                free.remove((column, row))
                free.remove((column + 1, row))
            elif line.startswith("Your move"):
                column, row = rng.choice(sorted((c, r) for c, r in free if (c, r + 1) in free))
                free -= {(column, row), (column, row + 1)}
                print(f"{'abcde'[column]}{row + 1}", file=game.stdin, flush=True)
    assert game.returncode == 0
    won = line == "You cannot move: I win.\n"
    across, down = (0, 1) if won else (1, 0)
    assert not any((c + across, r + down) in free for c, r in free)
    return won


@pytest.mark.parametrize("seed", range(4))
def test_the_second_player_wins_on_five_by_five(seed):
    # Berlekamp, Conway and Guy give the 5x5 board the value 0.
    assert play(seed, 10, seed)


def test_a_careless_level_can_be_beaten():
    assert not all(play(seed, 1, seed) for seed in range(30))


def test_a_mistyped_move_lists_the_legal_ones():
    done = subprocess.run([PROGRAM], input="a5\n", capture_output=True, text=True, check=False)
    assert "'a5' is not a legal move; the legal moves are: a1 b1" in done.stdout
    assert (done.returncode, done.stderr) == (1, "Game abandoned.\n")


def test_the_guide_quotes_the_example(source):
    def squeezed(text):
        return " ".join(text.split())

    example = squeezed((source / "samples/domineering.c").read_text())
    blocks = re.findall(r"```c\n(.*?)```", (source / "docs/c/embedding.md").read_text(), re.S)
    assert blocks
    for block in blocks:
        assert squeezed(block) in example
