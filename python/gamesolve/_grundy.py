"""Sprague-Grundy theory: sums of positions of different games, and the values of heaps."""

from __future__ import annotations

import ctypes
import os
from array import array
from collections.abc import Hashable
from ctypes import c_uint64
from dataclasses import dataclass
from typing import Any, NamedTuple, overload

from . import _abi
from ._calls import call, call_for_text, in_range, to_c_path, to_c_text
from ._catalog import GameSource
from ._draw import Svg
from ._errors import InputError, UnsupportedError
from ._library import lib
from ._options import UINT64_MAX, Options, Subject, count, resolve
from ._outputs import files_of, to_c_output
from ._results import Result, Stats, to_result, to_stats
from ._rules import Position, Rules
from ._worker import Worker


@dataclass(frozen=True)
class Infinite:
    """The nim-value of a position that equals no nim heap, because play can go round for ever."""

    exits: frozenset[int]
    """The finite values that one move reaches. The mover wins if 0 is one, and otherwise draws."""


class Sum(Worker):
    """Positions of impartial games, side by side. A move is made in any one of them.

    A term is a `Position`, or a game, which stands for its start. With `misere`, whoever makes the
    last move of all loses. The other keywords are `Options`.
    """

    def __init__(self, *terms: Subject, misere: bool = False, **options: Any) -> None:
        self._positions = [resolve(term, None, {})[0] for term in terms]
        rules = [position.rules for position in self._positions]
        handle = self._prepare(Options(**options), _abi.SUM(), lib.gs_sum_free, rules)
        call(lib.gs_sum_new, _abi.GS_SUM_MISERE if misere else 0, self._work.struct, handle.out)
        for position in self._positions:
            call(lib.gs_sum_add, handle, position.rules._handle, position._data)

    @property
    def positions(self) -> tuple[Position, ...]:
        """Each term as it stands."""
        return tuple(self._positions)

    @property
    def stats(self) -> Stats:
        """The work behind the last answer."""
        stats = _abi.GsStats()
        with self._lock:
            lib.gs_sum_stats(self._idle(), stats)
        return to_stats(stats)

    def solve(self) -> Result:
        """A win, loss or draw, with the nim-value if play is normal and it is finite."""
        result = _abi.GsResult()
        self._call(lib.gs_sum_solve, result)
        return to_result(result)

    def nim_value(self, term: int | None = None) -> int | Infinite:
        """The nim-value of the whole sum, or of the term at this index."""
        index, value = _abi.GS_WHOLE_SUM if term is None else self._index(term), _abi.GsNimValue()
        with self._lock:
            _owner_of_exits = self._idle()
            self._call(lib.gs_sum_nim_value, index, value)
            if value.infinite:
                return Infinite(frozenset(value.exits[i] for i in range(value.exit_count)))
        return int(value.value)

    def winning_moves(self, most: int | None = None) -> list[tuple[int, str]]:
        """Up to a million winning moves, with their terms. None of them can go round for ever."""
        moves, length = ctypes.POINTER(_abi.GsSumMove)(), c_uint64()
        with self._lock:
            _owner_of_moves = self._idle()
            self._call(lib.gs_sum_winning_moves, count("most", most), ctypes.byref(moves), length)
            found = (moves[index] for index in range(length.value))
            return [(item.term, self._positions[item.term]._name(item.move)) for item in found]

    def play(self, term: int, move: Hashable) -> None:
        """Make a move in one term, and keep what has been computed."""
        index = self._index(term)
        with self._lock:
            position = self._positions[index].play(move)
            self._call(lib.gs_sum_set_position, index, position._data)
            self._positions[index] = position

    def __repr__(self) -> str:
        return f"<Sum {' + '.join(f'{item.rules.name} {item}' for item in self._positions)}>"

    def _index(self, term: int) -> int:
        if not 0 <= term < len(self._positions):
            raise InputError(f"there is no term {term}: the sum has {len(self._positions)}, from 0")
        return term


class Period(NamedTuple):
    """From heap `preperiod` on, nim-values repeat every `period` heaps."""

    period: int
    preperiod: int


class HeapValues(Worker):
    """The nim-values of single heaps of a take-and-break game, computed as they are asked for.

    `values[n]` is that of a heap of n, and `values[a:b]` an array that NumPy can wrap. Once a
    period is proved, any heap is answered at once. The keywords are the game's parameters and the
    `Options`; with `save`, the work goes on from that file and is kept there.
    """

    rules: Rules

    def __init__(self, game: GameSource | Rules, /, **keywords: Any) -> None:
        start, options = resolve(game, None, keywords)
        self.rules = start.rules
        descriptor = lib.gs_rules_game(self.rules._handle)[0]
        rule = descriptor.heap_rule
        if not rule:
            raise UnsupportedError(f"{self.rules.name} is not a heap game; use Sum for nim-values")
        if descriptor.flags & _abi.GS_GAME_MISERE:
            raise UnsupportedError(
                f"{self.rules.name} is a misere game, and nim-values hold only under normal play"
            )
        handle = self._prepare(options, _abi.SEQUENCE(), lib.gs_sequence_free)
        call(lib.gs_sequence_new, rule, self._work.struct, handle.out)

    @overload
    def __getitem__(self, heaps: int) -> int: ...

    @overload
    def __getitem__(self, heaps: slice) -> array[int]: ...

    def __getitem__(self, heaps: int | slice) -> int | array[int]:
        if not isinstance(heaps, slice):
            return self._values(_heap(heaps), 1)[0]
        if heaps.stop is None:
            raise InputError("heaps go on for ever, so a slice of them needs an end")
        first = _heap(heaps.start or 0)
        values = self._values(first, max(0, _heap(heaps.stop) - first))
        return values if heaps.step is None else values[:: count("a slice's step", heaps.step)]

    @property
    def computed(self) -> int:
        """Heaps below this have been computed."""
        return int(self._info().count)

    def period(self, upto: int) -> Period | None:
        """The least period, if it is proved already or by computing the heaps up to `upto`."""
        self._values(_heap(upto), 1)
        info = self._info()
        return Period(info.period, info.preperiod) if info.period else None

    def largest(self, upto: int) -> tuple[int, int]:
        """The largest value of the heaps up to `upto`, and the first heap that has it."""
        value, heap = c_uint64(), c_uint64()
        self._call(lib.gs_sequence_largest, _heap(upto), value, heap)
        return value.value, heap.value

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write what has been computed. The file appears whole or not at all."""
        self._call(lib.gs_sequence_save, to_c_path(path))

    def load(self, path: str | os.PathLike[str]) -> None:
        """Go on from a saved file, if it has more values."""
        self._call(lib.gs_sequence_load, to_c_path(path))

    def export(self, path: str | os.PathLike[str], upto: int) -> None:
        """Write an OEIS b-file of the heaps up to `upto`."""
        self._call(lib.gs_sequence_export, _heap(upto), self._output(path))

    def plot(self, upto: int, path: str | os.PathLike[str] | None = None) -> Svg:
        """A plot of the heaps up to `upto`, which is also written to any `path`."""
        arguments = _heap(upto), to_c_text(self.rules.name)
        if path is not None:
            self._call(lib.gs_sequence_plot, *arguments, self._output(path))
        return Svg(call_for_text(lib.gs_sequence_svg, *arguments, caller=self._call))

    def __repr__(self) -> str:
        return f"<HeapValues of {self.rules!r}>"

    def _output(self, path: str | os.PathLike[str]) -> bytes:
        return to_c_output(path, files_of(self.rules), self.options.force)

    def _values(self, first: int, length: int) -> array[int]:
        values = array("Q", [0]) * length
        if length:
            self._call(lib.gs_sequence_values, first, length, c_uint64.from_buffer(values))
        return values

    def _info(self) -> _abi.GsSequenceInfo:
        info = _abi.GsSequenceInfo()
        with self._lock:
            lib.gs_sequence_info(self._idle(), info)
        return info


def _heap(size: int) -> int:
    return in_range("a heap", size, 0, UINT64_MAX)
