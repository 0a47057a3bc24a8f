"""The C hooks of a game written in Python.

In C a position or a move is the number of its Python value.
"""

from __future__ import annotations

import ctypes
import math
from array import array
from collections.abc import Iterator
from itertools import islice
from typing import Any

from . import _abi
from ._calls import guard, to_c_text
from ._contract import HINTS, INT32_MAX, Contract, checked, flags_of, is_hint, players_of
from ._draw import canvas_like, hand_over
from ._errors import GameError
from ._expand import Expander
from ._game import Game, Step, defines
from ._numbering import Numbering, weigh
from ._purity import MoveNumbering, Purity, changed
from ._results import to_text

INT64_MAX = 2**63 - 1
CHARGE_EVERY = 8192  # positions
NUMBERING_BYTES = 100  # what a dict entry, an int and a list slot add to each position

ALWAYS = ("start", "status", "moves", "play", "expand", "format", "move_name")
OPTIONAL = (
    "parse",
    "diagram",
    "to_move",
    "fields",
    "weight",
    "canonical",
    "evaluate",
    "split",
    "draw",
    "draw_move",
    "draw_played",
)
PUZZLE_HOOKS = {
    "goals": "goals",
    "unmoves": "parents",
    "unplay": "parents",
    "lower_bound": "lower_bound",
}
"""With the method that each needs."""


def fail(context: Any, message: str) -> None:
    context[0].fail(context, message.encode(errors="replace"))


def fail_with(context: Any, exception: BaseException) -> None:
    is_refusal = isinstance(exception, GameError)
    fail(context, str(exception) if is_refusal else f"Python raised {type(exception).__name__}")


def _print(pointer: Any, string: str) -> None:
    text, data = pointer[0], to_c_text(string)
    text.length = len(data)
    if len(data) < text.capacity:
        ctypes.memmove(text.buffer, data + b"\0", len(data) + 1)


def _list(pointer: Any, numbers: array[int]) -> None:
    moves = pointer[0]
    moves.total = len(numbers)
    page = numbers[moves.first : moves.first + moves.capacity].tobytes()
    ctypes.memmove(moves.page, page, len(page))


class Hooks:
    """One instance of a game. Each public method but `install` is the hook of that name."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.positions = Numbering("position")
        self.move_numbers = MoveNumbering()
        self._states = self.positions.values
        self._moves = self.move_numbers.values
        self._known = self.positions.known
        self._contract = Contract(game)
        self._purity = Purity(game, self.positions)
        self._expander = Expander(self._contract, self.positions, self._purity)
        self._field_names = list(game.fields(game.start())) if defines(game, "fields") else []
        self._canonical: dict[int, int] = {}
        self._goals: list[int] = []
        self._more_goals: Iterator[Any] | None = None
        self._charged = 0

    def install(self, target: _abi.GsGame) -> None:
        """Fill in a descriptor. What it points to lives as long as the `target` object."""
        game = self.game
        names = [*ALWAYS, *(name for name in OPTIONAL if defines(game, name))]
        names += [name for name, method in PUZZLE_HOOKS.items() if defines(game, method)]
        names += [name for name in HINTS if is_hint(game, name)]
        for name in names:
            _abi.set_callback(target, name, guard(getattr(self, name), fail_with))
        target.flags = flags_of(game)
        target.features = _abi.GS_FEATURE_NO_MOVES if "no_moves" in names else 0
        target.players = (ctypes.c_char_p * 2)(*map(to_c_text, players_of(game)))
        if "fields" in names:
            texts = [to_c_text(name) for name in self._field_names]
            target.field_names = (ctypes.c_char_p * (len(texts) + 1))(*texts)

    def start(self, context: Any, position: Any) -> None:
        position[0] = self.positions.number(self.game.start())

    def status(self, context: Any, position: Any) -> int:
        status = self._contract.status(self._states[position[0]])
        return _abi.GS_PLAYING if status is None else self._ending(context, status)

    def no_moves(self, context: Any, position: Any) -> int:
        return self._ending(context, self._contract.no_moves(self._states[position[0]]))

    def _ending(self, context: Any, status: Any) -> int:
        outcome = self._contract.outcome(status)
        if type(status) is int:
            context[0].points = status
        return outcome

    def moves(self, context: Any, position: Any, pointer: Any) -> None:
        if context[0].should_stop(context):  # solvers look only as often as suits a game in C
            return
        _list(pointer, self.move_numbers.numbers(list(self.game.moves(self._states[position[0]]))))

    def play(self, context: Any, position: Any, move: int) -> int:
        number = position[0]
        state = self._states[number]
        if self._purity.trusted:
            child = self.game.play(state, self._moves[move])
        else:
            child = self._purity.play(state, self._moves[move])
        if self._known.get(state) != number:
            raise changed("play, moves or status")
        turn = self._contract.turn
        if type(child) is Step:
            turn, points = self._contract.effects(child)
            context[0].points += points
            child = child.position
        try:
            found = self._known.get(child)  # most children have been seen, and need no lock
        except TypeError:
            found = None
        if found is None or found >= len(self._states):
            found = self.positions.number(child)
            self._charge(context)
        position[0] = found
        return turn

    def expand(self, context: Any, pointer: Any) -> None:
        self._expander.fill(context, pointer[0])
        self._charge(context)

    def format(self, context: Any, position: Any, text: Any) -> None:
        _print(text, self.game.format(self._states[position[0]]))

    def parse(self, context: Any, text: bytes, position: Any) -> bool:
        try:
            state = self.game.parse(to_text(text))
        except ValueError as refusal:
            fail(context, str(refusal) or "the game refuses it")
            return False
        position[0] = self.positions.number(state)
        return True

    def diagram(self, context: Any, position: Any, text: Any) -> None:
        _print(text, self.game.diagram(self._states[position[0]]))

    def draw(self, context: Any, position: Any, target: Any) -> None:
        canvas = canvas_like(target)
        self.game.draw(self._states[position[0]], canvas)
        hand_over(canvas, target)

    def draw_move(self, context: Any, position: Any, move: int, target: Any) -> None:
        canvas = canvas_like(target)
        self.game.draw_move(self._states[position[0]], self._moves[move], canvas)
        hand_over(canvas, target)

    def draw_played(self, context: Any, position: Any, move: int, target: Any) -> None:
        canvas = canvas_like(target)
        self.game.draw_played(self._states[position[0]], self._moves[move], canvas)
        hand_over(canvas, target)

    def move_name(self, context: Any, position: Any, move: int, text: Any) -> None:
        _print(text, self.game.move_name(self._states[position[0]], self._moves[move]))

    def to_move(self, context: Any, position: Any) -> int:
        state = self._states[position[0]]
        player = self.game.to_move(state)
        if player not in (0, 1):
            raise GameError(
                f"to_move gave {player!r} at the position {self.game.format(state)}, but must give "
                "0 or 1, an index into players: a game has at most two players"
            )
        return int(player)

    def fields(self, context: Any, position: Any, values: Any) -> None:
        fields = self.game.fields(self._states[position[0]])
        if fields.keys() != set(self._field_names):
            raise GameError(f"fields gave {list(fields)}, but at the start {self._field_names}")
        for index, name in enumerate(self._field_names):
            values[index] = checked(f"field {name}", fields[name], -INT64_MAX - 1, INT64_MAX)

    def weight(self, context: Any, position: Any, move: int) -> int:
        weight = self.game.weight(self._states[position[0]], self._moves[move])
        return checked("a weight", weight, 1, INT64_MAX)

    def canonical(self, context: Any, position: Any) -> None:
        number = position[0]
        if number not in self._canonical:
            state = self.game.canonical(self._states[number])
            if self._known.get(self._states[number]) != number:
                raise changed("canonical")
            self._canonical[number] = self.positions.number(state)
        position[0] = self._canonical[number]

    def evaluate(self, context: Any, position: Any) -> int:
        guess = self.game.evaluate(self._states[position[0]])
        return checked("evaluate", guess, -1_000_000, 1_000_000)

    def priority(self, context: Any, position: Any, move: int) -> int:
        priority = self.game.priority(self._states[position[0]], self._moves[move])
        return checked("the search hint `priority`", priority, -INT32_MAX, INT32_MAX)

    def bounds(self, context: Any, position: Any, pointer: Any) -> None:
        given = self.game.bounds(self._states[position[0]])
        if given is not None:
            pointer[0].lower, pointer[0].upper = self._contract.scores(given)

    def split(self, context: Any, position: Any, pointer: Any) -> None:
        numbers = self.positions.numbers(list(self.game.split(self._states[position[0]])))
        parts = pointer[0]
        parts.count = len(numbers)
        for index, number in enumerate(numbers[: parts.capacity]):
            ctypes.c_uint64.from_address(parts.positions + index * parts.stride).value = number

    def goals(self, context: Any, index: int, position: Any) -> bool:
        with self.positions.lock:
            # An iterator that has raised seems to have ended, so it is then begun again.
            more, self._more_goals = self._more_goals, None
            more = more or islice(self.game.goals(), len(self._goals), None)
            for state in islice(more, max(index + 1 - len(self._goals), 0)):
                self._goals.append(self.positions.number(state))
            self._more_goals = more
        self._charge(context)
        if index < len(self._goals):
            position[0] = self._goals[index]
        return index < len(self._goals)

    def unmoves(self, context: Any, position: Any, pointer: Any) -> None:
        """An un-move is the number of the parent."""
        _list(pointer, self.positions.numbers(list(self.game.parents(self._states[position[0]]))))
        self._charge(context)

    def unplay(self, context: Any, position: Any, unmove: int) -> None:
        position[0] = unmove

    def lower_bound(self, context: Any, position: Any) -> int:
        bound = self.game.lower_bound(self._states[position[0]])
        if bound == math.inf:
            return _abi.GS_UNSOLVABLE
        return checked("lower_bound", bound, 0, INT64_MAX)

    def _charge(self, context: Any) -> None:
        """Make the memory budget count Python's positions, by taking a block that is never used."""
        fresh = len(self._states) - self._charged
        if fresh >= CHARGE_EVERY:
            self._charged += fresh
            sample = self._states[-fresh :: fresh // 4]
            each = sum(map(weigh, sample)) // len(sample) + NUMBERING_BYTES
            context[0].alloc(context, fresh * each)
