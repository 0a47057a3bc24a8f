"""Knight's tours, and the values of the pieces."""

from __future__ import annotations

import ctypes
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar

from .. import _abi
from .._calls import Handle, call, in_range, to_c_text
from .._library import lib
from .._options import Options, Work
from .._puzzle import names_of
from .._results import to_text

Answer = TypeVar("Answer")
Square = str | tuple[int, int]
"""A name such as "b1", or a (row, col) from 0 at the top left."""


@dataclass(frozen=True, repr=False)
class Tour:
    """A knight's tour; or, with a false truth value, the reason that there is none."""

    rows: int
    cols: int
    numbers: tuple[tuple[int, ...], ...]
    """When each square is visited, from 1, row by row from the top."""
    route: tuple[str, ...]
    """The squares' names in turn, with a1 at the bottom left."""
    closed: bool
    semi_magic: bool
    magic: bool
    diagonals: tuple[int, int] | None
    """On a square board, their sums: from the top left, and from the top right."""
    reason: str | None

    @property
    def squares(self) -> tuple[tuple[int, int], ...]:
        """The (row, col) of each square in turn, from 0 at the top left."""
        places = ((row, col) for row in range(len(self.numbers)) for col in range(self.cols))
        return tuple(sorted(places, key=lambda place: self.numbers[place[0]][place[1]]))

    def __bool__(self) -> bool:
        return self.reason is None

    def __str__(self) -> str:
        width = len(str(self.rows * self.cols))
        lines = (" ".join(f"{number:{width}}" for number in row) for row in self.numbers)
        return self.reason or "\n".join(lines)

    def __repr__(self) -> str:
        about = self.reason or f"{self.route[0]} to {self.route[-1]}"
        return f"<Tour {self.rows}x{self.cols}: {about}>"


@dataclass(frozen=True)
class PieceValue:
    """The ways to put a piece and an enemy king on an empty board."""

    checks: int
    """Those in which the piece attacks the king."""
    safe_checks: int
    """Those in which the king is also not next to the piece."""
    mobility: Fraction
    """The piece's mean number of moves."""
    check_chance: Fraction
    safe_check_chance: Fraction


def tour(
    n: int = 8,
    *,
    rows: int | None = None,
    cols: int | None = None,
    closed: bool = False,
    start: Square | None = None,
    semi_magic: bool = False,
    **options: Any,
) -> Tour:
    """A knight's tour, or the reason that there is none. The other keywords are `Options`."""
    problem, work = _problem(n, rows, cols, closed, start, semi_magic), Work(Options(**options))
    return _ask(_to_tour, lib.gs_tour_find, problem, work.struct)


def count_tours(
    n: int = 6,
    *,
    rows: int | None = None,
    cols: int | None = None,
    closed: bool = False,
    start: Square | None = None,
    **options: Any,
) -> int:
    """How many tours there are: open ones as directed paths, closed ones as undirected cycles."""
    problem, work = _problem(n, rows, cols, closed, start, False), Work(Options(**options))
    # int() refuses a text of thousands of digits.
    return int(
        Decimal(_ask(lambda found: to_text(found.count), lib.gs_tour_count, problem, work.struct))
    )


def check_tour(
    given: Tour | str | Iterable[str] | Iterable[int] | Iterable[Iterable[int]],
    *,
    rows: int | None = None,
    cols: int | None = None,
    closed: bool = False,
    start: Square | None = None,
    semi_magic: bool = False,
) -> Tour:
    """Check a grid of numbers, or squares in turn, or the text of either.

    The keywords say what it must be. If it is not, the result's `reason` names the first fault.
    A warning names the first title or remark that was passed over.
    """
    if not isinstance(given, str):
        given = "\n".join(map(_line, given.route if isinstance(given, Tour) else given))
    problem = _problem(None, rows, cols, closed, start, semi_magic)
    tour, note = _ask(
        lambda found: (_to_tour(found), to_text(found.note)),
        lib.gs_tour_check,
        problem,
        to_c_text(given),
    )
    if note:
        warnings.warn(note, stacklevel=2)
    return tour


def values(
    n: int = 8, *, rows: int | None = None, cols: int | None = None
) -> dict[str, PieceValue]:
    """Each piece's value, by its name."""
    height, width = _sides(n, rows, cols, _abi.GS_VALUES_MAX_SIDE)
    found, value = {}, _abi.GsPieceValue()
    for piece, name in enumerate(names_of(lib.gs_piece_name)):
        call(lib.gs_chessboard_value, piece, height, width, value)
        found[name] = PieceValue(
            checks=value.checks,
            safe_checks=value.safe_checks,
            mobility=Fraction(value.checks, value.squares),
            check_chance=Fraction(value.checks, value.pairs or 1),
            safe_check_chance=Fraction(value.safe_checks, value.pairs or 1),
        )
    return found


def _line(item: object) -> str:
    if isinstance(item, Iterable) and not isinstance(item, str):
        return " ".join(map(str, item))
    return str(item)


def _sides(n: int | None, rows: int | None, cols: int | None, most: int) -> tuple[int, int]:
    """0 for a side that is not given."""
    side = 0 if n is None else in_range("n", n, 1, most)
    return (
        side if rows is None else in_range("rows", rows, 1, most),
        side if cols is None else in_range("cols", cols, 1, most),
    )


def _problem(
    n: int | None,
    rows: int | None,
    cols: int | None,
    closed: bool,
    start: Square | None,
    semi_magic: bool,
) -> _abi.GsTourProblem:
    height, width = _sides(n, rows, cols, _abi.GS_TOUR_MAX_SIDE)
    if start is not None and not isinstance(start, str):
        row, col = start
        in_range("the start's row", row, 0, (height or _abi.GS_TOUR_MAX_SIDE) - 1)
        in_range("the start's column", col, 0, (width or _abi.GS_TOUR_MAX_SIDE) - 1)
        start = f"{row + 1},{col + 1}"
    return _abi.GsTourProblem(
        flags=_abi.GS_TOUR_CLOSED * bool(closed) | _abi.GS_TOUR_SEMI_MAGIC * bool(semi_magic),
        rows=height,
        cols=width,
        start=None if start is None else to_c_text(start),
    )


def _ask(read: Callable[[_abi.GsTour], Answer], function: Any, *arguments: Any) -> Answer:
    handle = Handle(ctypes.POINTER(_abi.GsTour)(), lib.gs_tour_free)
    call(function, *arguments, handle.out)
    return read(handle._as_parameter_[0])


def _to_tour(found: _abi.GsTour) -> Tour:
    rows, cols, flags = found.rows, found.cols, found.flags if found.numbers else 0
    starts = range(0, rows * cols if found.numbers else 0, cols)
    return Tour(
        rows=rows,
        cols=cols,
        numbers=tuple(tuple(found.numbers[first : first + cols]) for first in starts),
        route=tuple(to_text(found.route).split()),
        closed=bool(flags & _abi.GS_TOUR_CLOSED),
        semi_magic=bool(flags & _abi.GS_TOUR_SEMI_MAGIC),
        magic=bool(flags & _abi.GS_TOUR_MAGIC),
        diagonals=(found.diagonals[0], found.diagonals[1]) if starts and rows == cols else None,
        reason=to_text(found.reason) or None,
    )
