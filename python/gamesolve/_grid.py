"""Queens and Tango. A cell is (row, column), both counted from 1."""

from __future__ import annotations

import ctypes
import json
import os
import random
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from . import _abi
from ._calls import Handle, call, call_for_text, in_range, to_c_path, to_c_text
from ._errors import InputError
from ._ideal import Ideal
from ._library import lib
from ._options import UINT64_MAX, Options, Work
from ._outputs import to_c_output
from ._puzzle import Puzzle, choose, names_of
from ._results import to_text

HINT_KINDS = ["forced", "wrong", "solved", "choice", "unsolvable"]
MARKS = {None: _abi.GS_MARK_OPEN, True: _abi.GS_MARK_TRUE, False: _abi.GS_MARK_FALSE}

Cell = tuple[int, int]
OnError = Callable[[InputError], object]


@dataclass(frozen=True)
class Hint:
    """A wrong mark or the easiest next deduction. As text, it is the reason."""

    kind: str
    """One of "forced", "wrong", "solved", "choice" and "unsolvable"."""
    cells: dict[Cell, bool]
    """The value that each cell must take, or wrongly has."""
    difficulty: str | None
    reason: str

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True, repr=False)
class BoardSolution:
    """A solution of a board. It prints, and draws itself in a notebook."""

    board: Board
    cells: frozenset[Cell]
    """The queens, or the suns."""

    @property
    def answer(self) -> str:
        """On one line: the column of each row's queen, or Tango's rows joined by slashes."""
        return call_for_text(lib.gs_grid_answer, self.board._handle, self.board._bytes(self.cells))

    def svg(self, highlight: Iterable[Cell] = ()) -> str:
        """A picture, with rings round the cells of `highlight`."""
        return self.board._show(lib.gs_grid_svg, self.cells, highlight)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.board._show(lib.gs_grid_diagram, self.cells, ()).rstrip("\n")

    def __repr__(self) -> str:
        return f"<BoardSolution {self.answer}>"


def _to_surface(name: str) -> int:
    surface = ctypes.c_int32()
    call(lib.gs_grid_surface_parse, to_c_text(name), ctypes.byref(surface))
    return surface.value


def _to_size(size: int) -> int:
    return in_range("size", size, 1, _abi.GS_GRID_MAX_SIZE)


def _names_file(text: str) -> bool:
    return text.lower().endswith((".txt", ".csv", ".tsv", ".json")) and "\n" not in text


def _new_handle() -> Handle:
    return Handle(_abi.GRID(), lib.gs_grid_free)


class Board:
    """A board of Queens or Tango, which never changes. Reading through this class takes either.

    The calls that compute take the keywords of `Options`, and those that solve also a `method`.
    """

    _game: ClassVar[int] = _abi.GS_GRID_EITHER
    _handle: Handle
    _inputs: tuple[str, ...] = ()  # the file that it was loaded from

    def __new__(cls, board: Any, *, surface: str | None = None, cells: str | None = None) -> Self:
        """`board` is text in any spelling, or a list of rows. The keywords are as for `read`."""
        if isinstance(board, os.PathLike) or (isinstance(board, str) and _names_file(board)):
            raise InputError(f"'{board}' is a path; {cls.__name__}.load reads a file")
        if not isinstance(board, str | bytes):
            rows = board.tolist() if hasattr(board, "tolist") else list(board)
            lines = all(isinstance(row, str) for row in rows)
            board = "\n".join(rows) if lines else json.dumps([list(row) for row in rows])
        boards = cls._read(board, surface, cells, None, None)
        if len(boards) > 1:
            raise InputError(f"the text has {len(boards)} boards; {cls.__name__}.read gives all")
        return boards[0]

    @classmethod
    def _around(cls, handle: Handle) -> Self:
        kinds: dict[int, Any] = {_abi.GS_GRID_QUEENS: Queens, _abi.GS_GRID_TANGO: Tango}
        made: Self = object.__new__(cls if cls._game else kinds[lib.gs_grid_game(handle)])
        made._handle = handle
        return made

    @classmethod
    def _read(
        cls,
        text: str | bytes,
        surface: str | None,
        cells: str | None,
        source: str | None,
        on_error: OnError | None,
    ) -> list[Self]:
        names = {"surface": surface, "cells": cells, "source": source}
        given = {key: to_c_text(name) for key, name in names.items() if name is not None}
        data = to_c_text(text) if isinstance(text, str) else text
        reader = Handle(_abi.GRID_READER(), lib.gs_grid_reader_free)
        reading = _abi.GsGridReading(game=cls._game, **given)
        call(lib.gs_grid_reader_new, data, len(data), reading, reader.out)
        boards: list[Self] = []
        while True:
            handle = _new_handle()
            try:
                call(lib.gs_grid_reader_next, reader, handle.out)
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if note := lib.gs_grid_reader_note(reader):
                warnings.warn(to_text(note), stacklevel=3)
            if not handle._as_parameter_:
                return boards
            boards.append(cls._around(handle))

    @classmethod
    def read(
        cls,
        text: str | bytes,
        *,
        surface: str | None = None,
        cells: str | None = None,
        on_error: OnError | None = None,
    ) -> list[Self]:
        """All the boards of a text.

        `surface` overrides the text's. `cells` names Tango's symbols for sun, moon and open, as
        "10x"; without it, a spelling that had to be inferred gives a warning. A bad board raises
        `InputError`, or is passed over after a call of `on_error`.
        """
        return cls._read(text, surface, cells, None, on_error)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        surface: str | None = None,
        cells: str | None = None,
        on_error: OnError | None = None,
    ) -> list[Self]:
        """All the boards of a file, as by `read`."""
        text = call_for_text(lib.gs_text_load, to_c_path(path))
        boards = cls._read(text, surface, cells, os.fspath(path), on_error)
        for board in boards:
            board._inputs = (os.path.abspath(path),)
        return boards

    @classmethod
    def empty(cls, size: int, surface: str = "plane") -> Self:
        """Tango with no clues, or Queens with each row as a region."""
        handle = _new_handle()
        call(lib.gs_grid_new, cls._game, _to_size(size), _to_surface(surface), handle.out)
        return cls._around(handle)

    @classmethod
    def generate(
        cls,
        size: int,
        surface: str = "plane",
        *,
        difficulty: str = "any",
        seed: int | None = None,
        takuzu: bool = False,
        **options: Any,
    ) -> Self:
        """A puzzle with one solution: "easy", "medium", "hard" or "expert"."""
        levels = names_of(lib.gs_grid_difficulty_name)[: _abi.GS_GRID_SEARCH]
        seed = random.randrange(10**6) if seed is None else seed
        recipe = _abi.GsGridRecipe(
            game=cls._game,
            size=_to_size(size),
            surface=_to_surface(surface),
            seed=in_range("seed", seed, 0, UINT64_MAX),
            difficulty=choose("difficulty", difficulty, levels),
            takuzu=bool(takuzu),
        )
        handle, work = _new_handle(), Work(Options(**options))
        call(lib.gs_grid_generate, recipe, work.struct, handle.out)
        return cls._around(handle)

    @property
    def name(self) -> str | None:
        name = lib.gs_grid_name(self._handle)
        return None if name is None else to_text(name)

    @property
    def size(self) -> int:
        return int(lib.gs_grid_size(self._handle))

    @property
    def surface(self) -> str:
        return to_text(lib.gs_grid_surface_name(lib.gs_grid_surface(self._handle)))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """All cells, in reading order."""
        lines = range(1, self.size + 1)
        return tuple((row, col) for row in lines for col in lines)

    @property
    def marks(self) -> dict[Cell, bool]:
        """The cells that are filled in: True for a queen or a sun, False for a cross or a moon."""
        marks = ((cell, lib.gs_grid_mark(self._handle, i)) for i, cell in enumerate(self.cells))
        return {cell: mark == _abi.GS_MARK_TRUE for cell, mark in marks if mark}

    @property
    def text(self) -> str:
        """The board in the puzzle file format."""
        return call_for_text(lib.gs_grid_format, self._handle)

    def _number(self, cell: Cell) -> int:
        row, col = cell
        size = self.size
        return (in_range("row", row, 1, size) - 1) * size + in_range("column", col, 1, size) - 1

    def _bytes(self, cells: Iterable[Cell]) -> ctypes.Array[ctypes.c_uint8]:
        array = (ctypes.c_uint8 * self.size**2)()
        for cell in cells:
            array[self._number(cell)] = 1
        return array

    def with_marks(self, marks: Mapping[Cell, bool | None]) -> Self:
        """A board with these cells filled in too, or with None opened again."""
        handle = _new_handle()
        call(lib.gs_grid_copy, self._handle, handle.out)
        for cell, value in marks.items():
            if value not in MARKS:
                raise InputError(f"a mark must be True, False or None, not {value!r}")
            call(lib.gs_grid_set_mark, handle, self._number(cell), MARKS[value])
        return self._around(handle)

    def puzzle(self) -> Puzzle:
        """The board as cells and constraints."""
        handle = Handle(_abi.PUZZLE(), lib.gs_puzzle_free)
        call(lib.gs_grid_puzzle, self._handle, handle.out)
        puzzle = Puzzle.__new__(Puzzle)
        puzzle._adopt(handle, self.cells)
        return puzzle

    def ideal(self, *, field: str | int = "Q") -> Ideal:
        """The polynomial ideal: cells are 1 and 0 in Queens, and 1 and -1 in Tango."""
        return self.puzzle().ideal(field=field, signs=self._game == _abi.GS_GRID_TANGO)

    def solve(self, **options: Any) -> BoardSolution | None:
        """A solution, or None if there is none."""
        return next(iter(self.solutions(1, **options)), None)

    def solutions(self, limit: int | None = None, **options: Any) -> list[BoardSolution]:
        """All solutions, or the first `limit`. A limit of 2 tells whether there is just one."""
        return [BoardSolution(self, cells) for cells in self.puzzle().solutions(limit, **options)]

    def count(self, **options: Any) -> int:
        """The exact number of solutions."""
        return self.puzzle().count(**options).all

    def hint(self, **options: Any) -> Hint:
        """A wrong mark if there is one, and else the easiest next deduction."""
        work = Work(Options(**options))
        handle = Handle(ctypes.POINTER(_abi.GsGridHint)(), lib.gs_free)
        call(lib.gs_grid_hint, self._handle, work.struct, handle.out)
        hint, cells = handle._as_parameter_[0], self.cells
        literals: list[int] = hint.cells[: hint.count]
        return Hint(
            HINT_KINDS[hint.kind],
            {cells[max(literal, ~literal)]: literal >= 0 for literal in literals},
            to_text(lib.gs_grid_difficulty_name(hint.difficulty)) if hint.difficulty else None,
            to_text(hint.reason),
        )

    def _show(
        self,
        function: Callable[..., int],
        solution: Iterable[Cell] | None,
        highlight: Iterable[Cell],
        flags: int = 0,
    ) -> str:
        filled = None if solution is None else self._bytes(solution)
        view = _abi.GsGridView(flags=flags, solution=filled, highlight=self._bytes(highlight))
        return call_for_text(function, self._handle, view)

    def diagram(self, highlight: Iterable[Cell] = (), *, colour: bool = False) -> str:
        """The board for a terminal, with the cells of `highlight` in brackets."""
        flags = _abi.GS_GRID_VIEW_COLOUR if colour else 0
        return self._show(lib.gs_grid_diagram, None, highlight, flags).rstrip("\n")

    def svg(self, highlight: Iterable[Cell] = ()) -> str:
        """A picture, with rings round the cells of `highlight`."""
        return self._show(lib.gs_grid_svg, None, highlight)

    def page(self, **options: Any) -> str:
        """HTML on which to play the board, with no server and no network."""
        work = Work(Options(**options))
        return call_for_text(lib.gs_grid_page, self._handle, work.struct)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write a picture to a `.svg` file, a page to `.html`, and else a puzzle file."""
        makers: dict[str, Callable[[], str]] = {".svg": self.svg, ".html": self.page}
        text = makers.get(Path(path).suffix.lower(), lambda: self.text)()
        call(lib.gs_text_save, to_c_output(path, self._inputs, force), to_c_text(text))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)


class Queens(Board):
    """One queen in each row, column and region, and no two touching.

    >>> Queens("ABBC AABC DDBC DDBC").solve().answer
    '3,1,4,2'
    """

    _game = _abi.GS_GRID_QUEENS

    @property
    def regions(self) -> dict[Cell, str]:
        """The label of each cell's region."""
        labels = (lib.gs_grid_region(self._handle, i) for i in range(self.size**2))
        return dict(zip(self.cells, map(to_text, labels), strict=True))


class Tango(Board):
    """As many suns as moons in each row and column, and no three alike in a row.

    >>> Tango.empty(4, "Twango").count()
    46
    """

    _game = _abi.GS_GRID_TANGO

    @property
    def takuzu(self) -> bool:
        """Whether Takuzu's rule holds: no two rows are equal, and no two columns."""
        return bool(lib.gs_grid_takuzu(self._handle))

    def with_takuzu(self, takuzu: bool = True) -> Self:
        """The same board with Takuzu's rule, or without it."""
        board = self.with_marks({})
        call(lib.gs_grid_set_takuzu, board._handle, takuzu)
        return board

    @property
    def signs(self) -> dict[tuple[Cell, str], str]:
        """Each clue, "=" or "x", by its cell and the side that it is on: "right" or "below"."""
        return {
            (cell, side): sign.decode()
            for number, cell in enumerate(self.cells)
            for side in ("right", "below")
            if (sign := lib.gs_grid_sign(self._handle, number, side == "below")) != b"\0"
        }
