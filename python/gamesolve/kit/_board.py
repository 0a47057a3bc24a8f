"""The description of a board, and the geometry that the C kit works out from it."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Mapping, Sequence

from .. import _abi
from .._calls import in_range, to_c_text
from ._description import (
    MOST_KINDS,
    MOST_LAYERS,
    NOBODY,
    Direction,
    GsBoardSpec,
    GsPieceKind,
    Piece,
    Symmetry,
)
from ._native import NativeBoard, Words
from ._position import Arrangement, Layout, cells_of

INT_MAX = 2**31 - 1


def _text(text: str | None) -> bytes | None:
    return None if text is None else to_c_text(text)


def _number(what: str, number: int) -> int:
    return in_range(what, number, 0, INT_MAX)


def _kind(piece: Piece) -> GsPieceKind:
    player = NOBODY if piece.player is None else in_range("a piece's player", piece.player, 0, 1)
    counts = (_number("a number of pieces", n) for n in (piece.least, piece.most, piece.hand))
    return GsPieceKind(_text(piece.letters), _text(piece.name), player, *counts, piece.look)


class Board:
    """The cells, pieces and symmetries of a `BoardGame`. A faulty description is a ValueError.

    A cell is the number `row * cols + col`, from 0 at the top left, and must be less than 64.
    The arguments are the members and flags of `GsBoardSpec` in C, with these differences: `fixed`
    names its cells, each of `maps` takes the name of a cell that it moves to the name of its image,
    and `objection` is given a position and returns why it cannot occur, or None.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        pieces: Sequence[Piece],
        *,
        start: str | None = None,
        hexagons: bool = False,
        diagonals: bool = False,
        dark_squares: bool = False,
        upward: bool = False,
        mover_optional: bool = False,
        map: str | None = None,
        lines: str | None = None,
        layers: Sequence[int] = (),
        empty: str | None = None,
        movers: str | None = None,
        objection: Callable[[Arrangement], str | None] | None = None,
        symmetries: Symmetry = Symmetry.NONE,
        exchange: Symmetry = Symmetry.NONE,
        fixed: Iterable[str] = (),
        maps: Sequence[Mapping[str, str]] = (),
    ) -> None:
        if len(pieces) > MOST_KINDS or len(layers) > MOST_LAYERS:
            raise ValueError(
                f"a board has up to {MOST_KINDS} kinds of piece and {MOST_LAYERS} sizes of layers"
            )
        self.rows, self.cols, self.pieces = rows, cols, tuple(pieces)
        self._objection = objection
        flags = hexagons, diagonals, dark_squares, upward, mover_optional
        spec = GsBoardSpec(
            rows=_number("rows", rows),
            cols=_number("cols", cols),
            flags=sum(1 << bit for bit, flag in enumerate(flags) if flag),
            map=_text(map),
            lines=_text(lines),
            layers=tuple(_number("a number of layers", size) for size in layers),
            pieces=tuple(_kind(piece) for piece in pieces),
            start=_text(start),
            empty=_text(empty),
            movers=_text(movers),
        )
        self._read_geometry(NativeBoard(spec, 0, lambda _: None))
        images = [cell for each in maps for cell in self._images(each)]
        spec.maps = (ctypes.c_uint16 * len(images))(*images)
        spec.map_count = len(maps)
        spec.fixed = sum({1 << self.cell(name) for name in fixed})
        spec.symmetries = symmetries
        self._layouts = {False: self._lay_out(spec, has_mover=False)}
        spec.exchange = exchange
        self._layouts[True] = self._lay_out(spec, has_mover=True)

    def _read_geometry(self, native: NativeBoard) -> None:
        struct = native.struct
        self._cell_count: int = struct.cell_count
        self.cells = cells_of(struct.all)
        """Every cell, in reading order."""
        self.lines = tuple(cells_of(line) for line in struct.lines[: struct.line_count])
        """The points of each line, on a board of points and lines."""
        self._names = {cell: native.move_name(cell) for cell in self.cells}
        self._numbers = {name: cell for cell, name in self._names.items()}
        self._places = {cell: native.locate(cell) for cell in self.cells}
        self._neighbours = {cell: cells_of(struct.neighbours[cell]) for cell in self.cells}
        self._rays = {
            (cell, way): tuple(
                sorted(
                    cells_of(struct.rays[cell][way]),
                    reverse=not Direction.EAST <= way <= Direction.SOUTH_WEST,
                )
            )
            for cell in self.cells
            for way in Direction
        }

    def _images(self, moved: Mapping[str, str]) -> list[int]:
        images = list(range(self._cell_count))
        for name, image in moved.items():
            images[self.cell(name)] = self.cell(image)
        return images

    def _lay_out(self, spec: GsBoardSpec, *, has_mover: bool) -> Layout:
        def objection(words: Words) -> str | None:
            return self._objection(layout.position(words)) if self._objection else None

        native = NativeBoard(spec, 0 if has_mover else _abi.GS_GAME_IMPARTIAL, objection)
        layout = Layout(native, self.pieces, has_mover=has_mover)
        return layout

    def cell(self, name: str) -> int:
        """The number of the cell that has a name such as "c3"."""
        if name.lower() not in self._numbers:
            raise ValueError(f"the board has no cell {name!r}")
        return self._numbers[name.lower()]

    def name(self, cell: int) -> str:
        """The name of a cell."""
        return self._names[cell]

    def row(self, cell: int) -> int:
        """A cell's row, from 0 at the top."""
        return cell // self.cols % self.rows

    def col(self, cell: int) -> int:
        """A cell's column, from 0 at the left."""
        return cell % self.cols

    def neighbours(self, cell: int) -> tuple[int, ...]:
        """The cells that touch a cell, or that a line joins to it."""
        return self._neighbours[cell]

    def ray(self, cell: int, direction: Direction) -> tuple[int, ...]:
        """The cells beyond a cell in one direction, the nearest first, up to an edge or a hole."""
        return self._rays[cell, direction]

    def step(self, cell: int, direction: Direction) -> int | None:
        """The next cell in a direction, or None if there is none."""
        ray = self._rays[cell, direction]
        return ray[0] if ray else None

    def runs(self, length: int) -> list[tuple[int, ...]]:
        """Every run of so many cells in a straight line, once."""
        ways = [way for way in Direction if Direction.EAST <= way <= Direction.SOUTH_WEST]
        runs = ((cell, *self._rays[cell, way])[:length] for cell in self.cells for way in ways)
        return list(dict.fromkeys(run for run in runs if len(run) == length))

    def locate(self, cell: int) -> tuple[float, float]:
        """Where a cell's centre is drawn."""
        return self._places[cell]
