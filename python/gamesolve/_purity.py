"""Catches a game whose positions or moves are not fit to be the keys of a dict.

A solver knows a position by equality, and keeps it. So a position that changes, or that equals a
different one, gives a wrong answer and no other sign.
"""

from __future__ import annotations

import dataclasses
import enum
import marshal
import operator
from array import array
from collections.abc import Hashable
from typing import Any

from ._errors import GameError
from ._game import Game, Step
from ._numbering import USE_VALUES, Numbering

CLOSE_LOOKS = 256
"""How many moves are watched closely in a game whose positions are compared by value."""
DEPTH = 6
PLAIN = (int, float, str, bytes, enum.Enum, type)


def changed(method: str) -> GameError:
    return GameError(
        f"{method} changed the position that it was given, which the solver keeps; "
        "leave it as it is, and make a new position for the result"
    )


def kinds(value: object) -> object:
    """The types in a value, which tell apart values that compare equal, such as 0 and False."""
    if isinstance(value, tuple):
        return type(value), *map(kinds, value)
    if isinstance(value, frozenset):
        return frozenset((item, kinds(item)) for item in value)
    if dataclasses.is_dataclass(value) and type(value).__eq__ is not object.__eq__:
        fields = [field.name for field in dataclasses.fields(value) if field.compare]
        return type(value), *(kinds(getattr(value, name)) for name in fields)
    return type(value)


def _attributes(value: object) -> dict[str, Any]:
    slots = (name for kind in type(value).__mro__ for name in _slots(kind))
    return {name: getattr(value, name, None) for name in slots} | getattr(value, "__dict__", {})


def _slots(kind: type) -> list[str]:
    names = vars(kind).get("__slots__", ())
    return [name for name in ([names] if isinstance(names, str) else names) if name[:2] != "__"]


def _identities(value: object, depth: int = DEPTH) -> list[object]:
    """The objects in a position that are compared by identity, so that no hash shows a change."""
    if value is None or isinstance(value, PLAIN) or depth == 0:
        return []
    if type(value).__eq__ is object.__eq__:
        return [value]
    items = value if isinstance(value, tuple | frozenset) else _attributes(value).values()
    return [found for item in items for found in _identities(item, depth - 1)]


def _contents(value: Any, depth: int = DEPTH) -> Any:
    """A copy of lists, sets and dicts, to compare with later. Other objects are not entered."""
    if isinstance(value, list | tuple) and depth:
        return [_contents(item, depth - 1) for item in value]
    if isinstance(value, dict) and depth:
        return {key: _contents(item, depth - 1) for key, item in value.items()}
    if isinstance(value, set):
        return set(value)
    if isinstance(value, bytearray) or hasattr(value, "__array_interface__"):
        return bytes(value)
    return value


def _snapshot(value: object) -> dict[str, Any]:
    """An attribute that is None or empty may be a cache, which is free to be filled."""
    contents = {name: _contents(item) for name, item in _attributes(value).items()}
    return {name: item for name, item in contents.items() if item is not None and item != {}}


class Purity:
    """`play` is the game's own, watched closely. It is needed until the game is `trusted`."""

    def __init__(self, game: Game[Any, Any], positions: Numbering) -> None:
        self.trusted = False
        self._game = game
        self._positions = positions
        self._looks_left = CLOSE_LOOKS

    def play(self, state: Any, move: Any) -> Any:
        objects = _identities(state)
        before = [_snapshot(item) for item in objects]
        code = hash(state)
        child = self._game.play(state, move)
        if hash(state) != code or any(
            _contents(getattr(item, name, None)) != held
            for item, snapshot in zip(objects, before, strict=True)
            for name, held in snapshot.items()
        ):
            raise changed("play")
        if self._looks_left > 0:
            self._looks_left -= 1
            self._compare(_position(child), _position(self._game.play(state, move)))
        elif not objects:
            self.trusted = True
        return child

    def _compare(self, child: Any, again: Any) -> None:
        """Test the results of making one move twice, and any equal position that came before."""
        number = self._positions.number(child)
        if child is not again and child != again:
            made = (item for item in _identities(child) if item not in _identities(again))
            if (new := next(made, None)) is not None:
                raise GameError(
                    f"{type(new).__name__} objects are compared by identity, so a position is "
                    f"never recognised again; give the class __eq__ and __hash__, or {USE_VALUES}"
                )
            raise GameError(
                f"play gave {child!r} and then {again!r} for the same move; it must depend on "
                "its arguments alone, and dice are CHANCE positions"
            )
        known = self._positions.values[number]
        if kinds(known) != kinds(child) and self._outlook(known) != self._outlook(child):
            raise GameError(
                f"the positions {known!r} and {child!r} differ in play but compare equal, so they "
                "are taken for one; make them unequal, for instance by a label in each"
            )

    def _outlook(self, state: Any) -> tuple[object, list[Any]]:
        """How a position ends, or what its moves lead to."""
        status = self._game.status(state)
        moves = self._game.moves(state) if status is None else ()
        return status, [(move, self._game.play(state, move)) for move in moves]


def _position(child: Any) -> Any:
    return child.position if type(child) is Step else child


@dataclasses.dataclass(frozen=True)
class _Variant:
    """Stands for a move that equals one of other types from another position."""

    move: Hashable
    kinds: object


class MoveNumbering:
    """Numbers moves. Equal moves of different types, such as 1 and True, get different numbers."""

    def __init__(self) -> None:
        self._numbering = Numbering("move")
        self.values = self._numbering.values
        """The move that each number stands for."""

    def numbers(self, moves: list[Any]) -> array[int]:
        """The numbers of one position's moves."""
        numbers = self._numbering.numbers(moves)
        known = [*map(self.values.__getitem__, numbers)]
        try:  # a quick way to compare types too, for the built-in ones
            if marshal.dumps(known, 2) == marshal.dumps(moves, 2):
                return numbers
        except ValueError:
            if all(map(operator.is_, known, moves)) or repr(known) == repr(moves):
                return numbers
        seen: dict[Any, Any] = {}
        for index, move in enumerate(moves):
            if kinds(twin := seen.setdefault(move, move)) != kinds(move):
                raise GameError(
                    f"the moves {twin!r} and {move!r} of one position compare equal, so they are "
                    "taken for one; give them different values, such as strings"
                )
            if kinds(known[index]) != kinds(move):
                numbers[index] = self._numbering.number(_Variant(move, kinds(move)))
                self.values[numbers[index]] = move
        return numbers
