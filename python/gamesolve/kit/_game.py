"""The base class of games on a described board."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .. import _abi
from .._contract import flags_of
from .._draw import Canvas
from .._game import Game, Step
from ._board import Board
from ._position import Arrangement, BoardMove, Layout


class BoardGame(Game[Arrangement, BoardMove]):
    """Subclass this, give it a `board`, and write `moves`. The board supplies all else.

    A position is an `Arrangement`. A move is a cell, a pair of cells, a `Move` or `PASS`. Any
    method may be overridden as in a `Game`; most games also write `status`.
    """

    board: Board
    """Set it on the class, or in the constructor if it depends on the parameters."""
    _has_mover = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._has_mover = not flags_of(cls) & (_abi.GS_GAME_IMPARTIAL | _abi.GS_GAME_ONE_PLAYER)
        if not cls._has_mover and cls.to_move is BoardGame.to_move:
            setattr(cls, "to_move", Game.to_move)  # noqa: B010  (as mypy forbids the assignment)

    @property
    def _layout(self) -> Layout:
        return self.board._layouts[self._has_mover]

    def start(self) -> Arrangement:
        return self._layout.position(self._layout.native.start())

    def play(self, position: Arrangement, move: BoardMove) -> Arrangement | Step[Arrangement]:
        return position.after(move)

    def format(self, position: Arrangement) -> str:
        return self._layout.native.format(position)

    def parse(self, text: str) -> Arrangement:
        return self._layout.position(self._layout.native.parse(text))

    def diagram(self, position: Arrangement) -> str:
        return self._layout.native.diagram(position)

    def move_name(self, position: Arrangement, move: BoardMove) -> str:
        return self._layout.native.move_name(self._layout.number(move))

    def to_move(self, position: Arrangement) -> int:
        return position.mover

    def fields(self, position: Arrangement) -> Mapping[str, int]:
        pieces = self.board.pieces
        counts = {piece.name or "": position[kind].bit_count() for kind, piece in enumerate(pieces)}
        return {} if "" in counts else counts

    def canonical(self, position: Arrangement) -> Arrangement:
        return self._layout.position(self._layout.native.canonical(position))

    def draw(self, position: Arrangement, canvas: Canvas) -> None:
        self._layout.native.draw(position, canvas)

    def draw_move(self, position: Arrangement, move: BoardMove, canvas: Canvas) -> None:
        self._layout.native.draw_move(position, self._layout.number(move), canvas)
