"""`auto` beside each named solver that applies, in CPU time and memory on one thread.

`--peer plain=FOLDER` adds games with only the required hooks: the plug-ins breakthrough.so,
c4plain.so, chess.so and domineering.so, and domineering.py. Those that are absent are left out.
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Measurement, print_table

SPARE_SECONDS = 0.01
TARGET = 1.5
# A named solver is stopped once it has taken this many times the wall time of `auto`.
PATIENCE = 2.0


@dataclass(frozen=True)
class Work:
    """One row: a game with its parameters, and the named solvers that apply to it."""

    words: str
    solvers: str
    command: str = "solve"
    positions: str = ""
    slow: bool = False


def heap_batch() -> str:
    chooser = random.Random(1)
    heaps = ([chooser.randint(1, 40) for _ in range(3)] for _ in range(1000))
    return "".join(",".join(map(str, row)) + "\n" for row in heaps)


ACYCLIC, IMPARTIAL, CYCLIC = "retro search proof", "retro search grundy", "retro search"
SHIPPED = [
    Work("tictactoe", ACYCLIC),
    Work("connect4 cols=5 rows=4", ACYCLIC),
    Work("connect4 cols=6 rows=5", ACYCLIC),
    Work("domineering rows=6 cols=6", ACYCLIC),
    Work("breakthrough cols=3 rows=6", ACYCLIC),
    Work("fox-and-hounds", ACYCLIC, slow=True),
    Work("pebbles n=100001", ACYCLIC),
    Work("mnk rows=4 cols=7 k=4", ACYCLIC),
    Work("mnk rows=7 cols=6 k=5", ACYCLIC),
    Work("cube side=3", ACYCLIC),
    Work("cube", ACYCLIC, slow=True),
    Work("hex size=6", ACYCLIC),
    Work("hex size=7", ACYCLIC),
    Work("chomp rows=8 cols=10", IMPARTIAL),
    Work("wythoff a=120 b=150", IMPARTIAL),
    Work("cram rows=5 cols=6", IMPARTIAL),
    Work("nim heaps=20,30,40", IMPARTIAL),
    Work("nim heaps=40,40,40", IMPARTIAL, positions=heap_batch()),
    Work("octal n=1..300", IMPARTIAL, command="sweep"),
    Work("matches", CYCLIC),
    Work("war", CYCLIC),
    Work("puss", CYCLIC),
    Work("rooks rows=20 cols=20", CYCLIC),
    Work("slide size=4 counters=4", CYCLIC),
    Work("morris men=6", CYCLIC),
    Work("quixo size=4", CYCLIC, slow=True),
]
PLAIN = [
    Work("domineering.so rows=5 cols=5", ACYCLIC),
    Work("domineering.so rows=6 cols=6", ACYCLIC),
    Work("domineering.so rows=7 cols=7 --weak", ACYCLIC, slow=True),
    Work("domineering.so rows=2..5 cols=2..6", ACYCLIC, command="sweep"),
    Work("breakthrough.so cols=4 rows=5", ACYCLIC),
    Work("breakthrough.so cols=3 rows=7 --weak", ACYCLIC, slow=True),
    Work("chess.so white=R", CYCLIC),
    Work("chess.so white=Q black=R", CYCLIC, slow=True),
    Work("domineering.py rows=4 cols=5", ACYCLIC),
    Work("domineering.py rows=5 cols=5", ACYCLIC),
]


def plain_works(bench: Bench) -> list[Work]:
    """The plain rows, with a batch of Connect Four positions if their file is there."""
    test_set = bench.shared_data / "connect4" / "Test_L3_R1"
    if not test_set.exists():
        return PLAIN
    moves = "".join(" ".join(line.split()[0]) + "\n" for line in test_set.read_text().splitlines())
    return [*PLAIN, Work("c4plain.so", ACYCLIC, positions=moves)]


def measure(
    bench: Bench, work: Work, folder: Path | None, solver: str, stop_after: float | None
) -> Measurement:
    game, *words = work.words.split()
    command = ["gamesolve", work.command, folder / game if folder else game, *words]
    command += ["--solver", solver, "--threads", "1", "--value-only", "--json"]
    command += ["--batch", "-"] if work.positions else []
    first = bench.measure(*command, stdin=work.positions, stop_after=stop_after)
    if first.stopped or first.cpu > 1:
        return first
    return min(first, bench.measure(*command, stdin=work.positions, repeat=3), key=lambda m: m.cpu)


def row(bench: Bench, work: Work, folder: Path | None) -> list[str]:
    auto = measure(bench, work, folder, "auto", None)
    patience = PATIENCE * auto.wall + 0.2
    named = {name: measure(bench, work, folder, name, patience) for name in work.solvers.split()}
    finished = {name: run for name, run in named.items() if not run.stopped}
    name = work.words + (
        f", {len(work.positions.splitlines())} positions" if work.positions else ""
    )
    times = (f"{name} {'over ' if run.stopped else ''}{run.cpu:.3f}" for name, run in named.items())
    cells = [name, f"{auto.cpu:.3f}", ", ".join(times)]
    if not finished:
        return [*cells, "", ""]
    best = min(finished.values(), key=lambda run: run.cpu)
    missed = auto.cpu > TARGET * best.cpu + SPARE_SECONDS
    ratio = f"{auto.cpu / best.cpu:.2f}{' (missed)' if missed else ''}"
    return [*cells, ratio, f"{(auto.peak_bytes - best.peak_bytes) / 2**20:.0f}"]


def run(bench: Bench) -> None:
    works: list[tuple[Work, Path | None]] = [(work, None) for work in SHIPPED]
    if folder := bench.peer("plain"):
        works += [(w, folder) for w in plain_works(bench) if (folder / w.words.split()[0]).exists()]
    rows = [row(bench, work, path) for work, path in works if bench.full or not work.slow]
    print_table(["Work", "`auto`, s", "Named solvers, s", "Ratio to the best", "More MiB"], rows)
    print(f"A row has missed if `auto` takes over {TARGET} times the best, plus {SPARE_SECONDS} s.")
