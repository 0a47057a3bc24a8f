"""For game authors: describe a board once, and write only the rules."""

from ._board import Board
from ._description import Direction, Look, Piece, Symmetry
from ._game import BoardGame
from ._position import PASS, Arrangement, Move

__all__ = [
    "PASS",
    "Arrangement",
    "Board",
    "BoardGame",
    "Direction",
    "Look",
    "Move",
    "Piece",
    "Symmetry",
]
