"""The `expand` hook of a game written in Python, where a full solve spends its time.

A callback costs as much as several calls of a game's own methods. So a whole batch goes through
one, and each move costs only `play` and one dictionary look-up, as in a memoised solver.
"""

from __future__ import annotations

import ctypes
from array import array
from typing import Any

from . import _abi
from ._contract import Contract
from ._game import Step
from ._numbering import Numbering
from ._purity import Purity, changed

POLL_EVERY = 64  # positions
PLAYING = bytes([_abi.GS_PLAYING])

# The positions of a batch, and then its outcomes, ends, children and turns.
Expansion = tuple[bytes, bytes, bytes, bytes, bytes]


class Expander:
    def __init__(self, contract: Contract, positions: Numbering, purity: Purity) -> None:
        self._purity = purity
        self._contract = contract
        self._positions = positions
        self._overflowed: Expansion | None = None
        self._examined = 0
        self._has_steps = False

    def fill(self, context: Any, batch: _abi.GsBatch) -> None:
        positions = ctypes.string_at(batch.positions, batch.count * batch.stride)
        expansion, self._overflowed = self._overflowed, None
        if expansion is None or expansion[0] != positions:
            expansion = self._expand(context, positions)
            if expansion is None:
                return
        _, outcomes, ends, children, turns = expansion
        ctypes.memmove(batch.outcomes, outcomes, len(outcomes))
        ctypes.memmove(batch.ends, ends, len(ends))
        batch.total = len(turns)
        if len(turns) > batch.capacity:
            self._overflowed = expansion  # the library asks again with more room
        else:
            ctypes.memmove(batch.children, children, len(children))
            ctypes.memmove(batch.turns, turns, len(turns))

    def _expand(self, context: Any, positions: bytes) -> Expansion | None:
        """None if the work has been stopped."""
        game = self._contract.game
        status, moves = self._contract.status, game.moves
        states, known = self._positions.values, self._positions.known
        numbers = array("Q", positions)
        outcomes = bytearray(PLAYING * len(numbers))
        ends: list[int] = []
        children: list[int] = []
        for first in range(0, len(numbers), POLL_EVERY):
            if first and context[0].should_stop(context):
                return None
            play = game.play if self._purity.trusted else self._purity.play
            with self._positions.lock:
                for number in numbers[first : first + POLL_EVERY]:
                    state = states[number]
                    ending = status(state)
                    if ending is None:
                        for move in moves(state):
                            child = play(state, move)
                            try:
                                children.append(known.setdefault(child, len(known)))
                            except TypeError:
                                self._positions.require_hashable(child)
                                raise
                        if known.get(state) != number:
                            raise changed("play, moves or status")
                    else:
                        outcomes[len(ends)] = self._contract.outcome(ending)
                    ends.append(len(children))
        turns = self._turns(children)
        packed = array("Q", ends).tobytes(), array("Q", children).tobytes()
        return positions, bytes(outcomes), *packed, turns

    def _turns(self, children: list[int]) -> bytes:
        """Unwrap steps. They were numbered like positions, so that only new values need a look."""
        states = self._positions.values
        with self._positions.lock:
            self._positions.catch_up()
            self._has_steps = self._has_steps or Step in map(type, states[self._examined :])
            self._examined = len(states)
        usual = bytes([self._contract.turn]) * len(children)
        if not self._has_steps:
            return usual
        turns = bytearray(usual)
        for index, number in enumerate(children):
            if type(step := states[number]) is Step:
                turns[index], _ = self._contract.effects(step)
                children[index] = self._positions.number(step.position)
        return bytes(turns)
