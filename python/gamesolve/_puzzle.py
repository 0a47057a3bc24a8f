"""Puzzles of cells and constraints."""

from __future__ import annotations

import ctypes
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from . import _abi
from ._calls import Closable, Handle, call, guard, in_range, to_c_text
from ._errors import InputError, StoppedError
from ._ideal import Ideal
from ._library import lib
from ._locks import new_lock
from ._options import UINT32_MAX, Options, Work
from ._results import to_text

SURFACES = ["plane", "cylinder", "torus", "moebius", "moebius-v", "klein"]

Cells = frozenset[Any]
"""A solution: the cells that are true."""


@dataclass(frozen=True)
class Not:
    """In a constraint, counts a cell when it is false."""

    cell: Hashable


@dataclass(frozen=True)
class Count:
    """The number of a puzzle's solutions."""

    all: int
    distinct: int
    """Up to the symmetries that were declared."""


@dataclass(frozen=True)
class Optimum:
    """The best number of true cells. The bounds are equal unless a limit stopped the work."""

    lower: int
    upper: int
    solution: Cells | None
    """The best that was found."""


def names_of(name: Callable[[int], bytes | None]) -> list[str]:
    """The names that a C function gives to 0, 1, 2 and so on."""
    return [to_text(text) for text in itertools.takewhile(bool, map(name, itertools.count()))]


def choose(what: str, name: str, names: list[str]) -> int:
    """The place of a name among those allowed."""
    if name not in names:
        raise InputError(f"there is no {what} {name!r}; there are: {', '.join(names)}")
    return names.index(name)


def to_method(name: str) -> int:
    """A method's name as a GsPuzzleMethod."""
    return choose("method", name, names_of(lib.gs_puzzle_method_name))


def surface_cell(surface: str, rows: int, cols: int, row: int, col: int) -> tuple[int, int] | None:
    """The (row, col), from 0, of a place that may lie beyond a glued border; None if unglued."""
    cell = lib.gs_surface_cell(
        choose("surface", surface, SURFACES),
        in_range("rows", rows, 1, 2**15),
        in_range("cols", cols, 1, 2**15),
        in_range("row", row, -(2**31), 2**31 - 1),
        in_range("col", col, -(2**31), 2**31 - 1),
    )
    return None if cell < 0 else divmod(cell, cols)


class Puzzle(Closable):
    """Cells that are true or false, and constraints on how many of some cells are true.

    A cell is any hashable value. A solution is the set of the true cells. The calls that compute
    take a `method` ("auto", "search", "sat" or "algebra") and the keywords of `Options`.

    >>> puzzle = Puzzle("abc")
    >>> puzzle.exactly(1, "ab")
    >>> puzzle.at_least(1, [Not("a"), "c"])
    >>> puzzle.count().all
    3
    """

    cells: tuple[Hashable, ...]

    def __init__(self, cells: int | Iterable[Hashable]) -> None:
        """`cells` are the cells themselves, or how many to number from 0."""
        most = _abi.GS_PUZZLE_MAX_CELLS
        listed = range(in_range("cells", cells, 1, most)) if isinstance(cells, int) else cells
        labels = tuple(itertools.islice(listed, most + 1))
        if len(labels) > most:
            raise InputError(f"a puzzle has at most {most} cells")
        handle = Handle(_abi.PUZZLE(), lib.gs_puzzle_free)
        call(lib.gs_puzzle_new, len(labels), handle.out)
        self._adopt(handle, labels)

    def _adopt(self, handle: Handle, cells: tuple[Hashable, ...] | None = None) -> None:
        """Take over a GsPuzzle, whose cells have these labels, or else numbers."""
        self.cells = cells or tuple(range(lib.gs_puzzle_cells(handle)))
        self._numbers = {cell: number for number, cell in enumerate(self.cells)}
        for number, cell in enumerate(self.cells):
            if self._numbers[cell] != number:
                raise InputError(f"the cell {cell!r} is given twice")
        self._lock = new_lock()
        self._busy = False
        self._open_handle = handle

    @contextmanager
    def _using(self) -> Iterator[Handle]:
        """The handle, which threads take in turns."""
        with self._lock:
            if self._busy:
                raise RuntimeError(
                    "a Puzzle cannot be used from its own callback, or in a process "
                    "that was forked while it was at work"
                )
            try:
                self._busy = True
                yield self._handle
            finally:
                self._busy = False

    def _call(self, function: Callable[..., int], *args: Any) -> None:
        with self._using() as handle:
            call(function, handle, *args)

    def _number(self, cell: Hashable) -> int:
        try:
            return self._numbers[cell]
        except KeyError:
            raise InputError(f"the puzzle has no cell {cell!r}") from None

    def _true_cells(self, solution: Iterable[int]) -> Cells:
        return frozenset(itertools.compress(self.cells, solution))

    def between(self, lo: int, hi: int, cells: Iterable[Hashable]) -> None:
        """Require that from `lo` to `hi` of these cells are true. `Not(cell)` counts if false."""
        literals: dict[int, int] = {}
        for given in cells:
            cell = given.cell if isinstance(given, Not) else given
            number = self._number(cell)
            if number in literals:
                raise InputError(f"the cell {cell!r} is twice in one constraint")
            literals[number] = ~number if isinstance(given, Not) else number
        self._call(
            lib.gs_puzzle_add,
            (ctypes.c_int32 * len(literals))(*literals.values()),
            len(literals),
            in_range("lo", lo, 0, UINT32_MAX),
            in_range("hi", hi, 0, UINT32_MAX),
        )

    def exactly(self, count: int, cells: Iterable[Hashable]) -> None:
        """Require that just `count` of these cells are true."""
        self.between(count, count, cells)

    def at_most(self, count: int, cells: Iterable[Hashable]) -> None:
        """Require that no more than `count` of these cells are true."""
        self.between(0, count, cells)

    def at_least(self, count: int, cells: Iterable[Hashable]) -> None:
        """Require that `count` or more of these cells are true."""
        self.between(count, UINT32_MAX, cells)

    def mark(self, cell: Hashable, value: bool | None = True) -> None:
        """Fix a cell, or open it again with None. Solving again after that is cheap."""
        mark = _abi.GS_MARK_TRUE if value else _abi.GS_MARK_FALSE
        self._call(
            lib.gs_puzzle_mark, self._number(cell), _abi.GS_MARK_OPEN if value is None else mark
        )

    def name(self, cell: Hashable, name: str) -> None:
        """Name a cell for polynomials: letters, digits and underscores, with a letter first."""
        self._call(lib.gs_puzzle_name, self._number(cell), to_c_text(name))

    def add_symmetry(self, image: Callable[[Any], Hashable] | Mapping[Any, Hashable]) -> None:
        """Declare where a symmetry takes each cell. A mapping may omit those that stay."""
        if isinstance(image, Mapping):
            moved = {self._number(cell): self._number(to) for cell, to in image.items()}
            numbers = [moved.get(number, number) for number in range(len(self.cells))]
        else:
            numbers = [self._number(image(cell)) for cell in self.cells]
        self._call(lib.gs_puzzle_add_symmetry, (ctypes.c_uint32 * len(numbers))(*numbers))

    def solve(self, *, method: str = "auto", **options: Any) -> Cells | None:
        """A solution, or None if there is none."""
        return next(iter(self.solutions(1, method=method, **options)), None)

    def solutions(
        self, limit: int | None = None, *, method: str = "auto", **options: Any
    ) -> list[Cells]:
        """All solutions, or the first `limit`. A limit of 2 tells whether there is just one."""
        if limit is None or limit * len(self.cells) > 2**20:
            found: list[Cells] = []

            def keep(solution: Cells) -> bool:
                found.append(solution)
                return len(found) != limit

            self.each(keep, method=method, **options)
            return found
        size = len(self.cells)
        buffer = (ctypes.c_uint8 * (in_range("limit", limit, 1, UINT32_MAX) * size))()
        work, result = Work(Options(**options)), _abi.GsPuzzleResult()
        self._call(lib.gs_puzzle_solve, to_method(method), work.struct, limit, buffer, result)
        return [self._true_cells(buffer[i * size : (i + 1) * size]) for i in range(result.count)]

    def each(
        self, visit: Callable[[Cells], object], *, method: str = "auto", **options: Any
    ) -> int:
        """Call `visit` with each solution until it returns False. Returns the number of calls."""

        def relay(solution: Any, data: object) -> bool:
            return visit(self._true_cells(solution[: len(self.cells)])) is not False

        work, result = Work(Options(**options)), _abi.GsPuzzleResult()
        callback = _abi.SOLUTION_FUNC(guard(relay, work.stop))
        self._call(lib.gs_puzzle_list, to_method(method), work.struct, callback, None, result)
        return int(result.count)

    def count(self, *, method: str = "auto", **options: Any) -> Count:
        """The exact number of solutions."""
        work, result = Work(Options(**options)), _abi.GsPuzzleResult()
        self._call(lib.gs_puzzle_count, to_method(method), work.struct, result)
        return Count(result.count, result.distinct)

    def ideal(self, *, field: str | int = "Q", signs: bool = False) -> Ideal:
        """The polynomial ideal over Q or a prime field, with cells 1 and 0 or else 1 and -1."""
        return Ideal(self, field=field, signs=signs)

    def most(self, *, method: str = "auto", **options: Any) -> Cells | None:
        """A solution with as many true cells as can be. A `StoppedError` has the `best` so far."""
        return self._optimize(_abi.GS_PUZZLE_MOST, method, options)

    def fewest(self, *, method: str = "auto", **options: Any) -> Cells | None:
        """A solution with as few true cells as can be. A `StoppedError` has the `best` so far."""
        return self._optimize(_abi.GS_PUZZLE_FEWEST, method, options)

    def _optimize(self, goal: int, method: str, options: Mapping[str, Any]) -> Cells | None:
        work, result = Work(Options(**options)), _abi.GsPuzzleResult()
        buffer = (ctypes.c_uint8 * len(self.cells))()
        try:
            self._call(lib.gs_puzzle_optimize, to_method(method), work.struct, goal, buffer, result)
        except StoppedError as stopped:
            found = self._true_cells(buffer) if result.count else None
            stopped.best = Optimum(result.lower, result.upper, found)
            raise
        return self._true_cells(buffer) if result.count else None
