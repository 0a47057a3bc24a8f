"""The parts of a board's description, and the C structs of `kit/board.h` that hold them."""

from __future__ import annotations

import enum
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_char_p,
    c_int,
    c_size_t,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)
from dataclasses import KW_ONLY, dataclass

from .. import _abi

MOST_KINDS = 16
MOST_LAYERS = 7
NOBODY = 2
OBJECTION = CFUNCTYPE(c_void_p, _abi.CONTEXT, POINTER(c_uint64))


class Look(enum.IntEnum):
    """How a kind of piece is drawn."""

    DISC = 0
    """A disc, which shows its letter if its player has several kinds."""
    MARK = 1
    """The first player's cross, or the second's nought."""
    BLOCK = 2
    """The whole cell is filled."""


class Direction(enum.IntEnum):
    """A way to step, with north at the top. Hexagons have no north or south."""

    NORTH = 0
    NORTH_EAST = 1
    EAST = 2
    SOUTH_EAST = 3
    SOUTH = 4
    SOUTH_WEST = 5
    WEST = 6
    NORTH_WEST = 7


class Symmetry(enum.IntFlag):
    """Turns and reflections of a board. Join several with `|`."""

    NONE = 0
    IDENTITY = 1
    MIRROR_COLUMNS = 2
    MIRROR_ROWS = 4
    HALF_TURN = 8
    TRANSPOSE = 16
    LEAST_TURN = 32
    """A quarter of a turn for squares, and a sixth for hexagons."""
    ALL = 63


@dataclass(frozen=True)
class Piece:
    """One kind of piece."""

    letters: str
    """Its letter, and then any others that a text may use instead."""
    name: str | None = None
    """As in "hounds". If every kind has one, their numbers are the game's fields."""
    _: KW_ONLY
    player: int | None = 0
    """Whose it is: 0, 1, or None for neither."""
    least: int = 0
    """The fewest that are ever on the board."""
    most: int = 0
    """The most that are ever on the board, or 0 for any number."""
    hand: int = 0
    """The most that are ever in hand, waiting to be placed."""
    look: Look = Look.DISC


class GsPieceKind(Structure):
    _fields_ = [
        ("letters", c_char_p),
        ("name", c_char_p),
        ("player", c_int),
        ("least", c_int),
        ("most", c_int),
        ("hand", c_int),
        ("look", c_int),
    ]


class GsBoardSpec(Structure):
    _fields_ = [
        ("rows", c_int),
        ("cols", c_int),
        ("flags", c_uint32),
        ("stride", c_int),
        ("map", c_char_p),
        ("lines", c_char_p),
        ("layers", c_int * MOST_LAYERS),
        ("pieces", GsPieceKind * MOST_KINDS),
        ("start", c_char_p),
        ("empty", c_char_p),
        ("movers", c_char_p),
        ("objection", OBJECTION),
        ("growth", c_int),
        ("symmetries", c_uint32),
        ("exchange", c_uint32),
        ("map_count", c_int),
        ("fixed", c_uint64),
        ("maps", POINTER(c_uint16)),
        ("rules_size", c_size_t),
        ("unpack", c_void_p),
        ("pack", c_void_p),
    ]


class GsBoard(Structure):
    _fields_ = [
        ("rows", c_int),
        ("cols", c_int),
        ("stride", c_int),
        ("cell_count", c_int),
        ("features", c_uint32),
        ("line_count", c_int),
        ("all", c_uint64),
        ("can_step", c_uint64 * len(Direction)),
        ("shifts", c_uint64 * len(Direction)),
        ("row_cells", c_uint64 * 64),
        ("col_cells", c_uint64 * 64),
        ("neighbours", c_uint64 * 64),
        ("rays", c_uint64 * len(Direction) * 64),
        ("lines", c_uint64 * 64),
        ("own", c_void_p),
    ]
