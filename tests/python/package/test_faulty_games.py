"""Mistakes that a Python programmer makes in a game are refused in words, and never answered."""

import random
from dataclasses import dataclass
from typing import NamedTuple

import pytest

from gamesolve import Game, GameError, Solver, Step, Value, solve

SOLVERS = ["auto", "retro", "search", "proof", "chance"]


class Take(Game):
    """Take one or two. A multiple of three is lost."""

    def start(self):
        return 7

    def size(self, position):
        return position

    def moves(self, position):
        return [k for k in (1, 2) if k <= self.size(position)]

    def play(self, position, move):
        return position - move


class Pile:
    def __init__(self, size):
        self.size = size


@dataclass(unsafe_hash=True)
class HashedPile:
    size: int


class Piles(Take):
    def start(self):
        return Pile(100)

    def size(self, position):
        return position.size

    def play(self, position, move):
        return Pile(position.size - move)


class ChangesItsArgument(Piles):
    def play(self, position, move):
        position.size -= move
        return position


class ChangesPartOfItsArgument(Take):
    def start(self):
        return Pile([1] * 50), 0

    def size(self, position):
        return len(position[0].size)

    def play(self, position, move):
        del position[0].size[:move]
        return position[0], 1 - position[1]


class ChangesItOnOneLateMove(Piles):
    def start(self):
        return HashedPile(600)

    def play(self, position, move):
        child = HashedPile(position.size - move)
        position.size += position.size == 3
        return child


class StartsWithAList(Take):
    def start(self):
        return [7]


class MakesAListLater(Take):
    def start(self):
        return 600

    def play(self, position, move):
        return [0] if position == 3 else position - move


class ListsAsMoves(Take):
    def moves(self, position):
        return [[1], [2]]


class ZeroAndFalse(Take):
    def moves(self, position):
        return [0, False] if position else []

    def play(self, position, move):
        return position - 1 if move is False else 0


class Mine(NamedTuple):
    size: int


class Yours(NamedTuple):
    size: int


class EqualRecords(Take):
    def start(self):
        return Mine(3)

    def moves(self, position):
        return [1] if isinstance(position, Mine) else []

    def play(self, position, move):
        return Yours(3)


class ThrowsItsOwnDice(Take):
    def play(self, position, move):
        return position - move + random.random() / 2


class ThirdPlayer(Take):
    def start(self):
        return 7, 0

    def size(self, position):
        return position[0]

    def play(self, position, move):
        return position[0] - move, (position[1] + 1) % 3

    def to_move(self, position):
        return position[1]


class ThreeNames(ThirdPlayer):
    players = ("A", "B", "C")


class NamesInOneString(Take):
    players = "XO"


class ForgetsTheExtraTurn(Take):
    def to_move(self, position):
        return 0


class ScoredRing(Game):
    scored = True

    def start(self):
        return 0

    def moves(self, position):
        return ["on"]

    def play(self, position, move):
        return Step((position + 1) % 3, points=1)


class FalselyAcyclic(Take):
    acyclic = True

    def play(self, position, move):
        return 7 if position == 5 else position - move


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("game", "words"),
    [
        (ChangesItsArgument, "play changed the position that it was given"),
        (ChangesPartOfItsArgument, "play changed the position that it was given"),
        (ChangesItOnOneLateMove, "changed the position that it was given"),
        (Piles, "Pile objects are compared by identity"),
        (StartsWithAList, r"the position \[7\] cannot be the key of a dict"),
        (MakesAListLater, r"the position \[0\] cannot be the key of a dict"),
        (ListsAsMoves, r"the move \[1\] cannot be the key of a dict"),
        (ZeroAndFalse, "the moves 0 and False of one position compare equal"),
        (EqualRecords, r"Mine\(size=3\) and Yours\(size=3\) differ in play but compare equal"),
        (ThrowsItsOwnDice, "must depend on its arguments alone"),
        (ThirdPlayer, "to_move gave 2 .* at most two players"),
        (ThreeNames, "players has 3 names"),
        (NamesInOneString, "players must be two names"),
        (ForgetsTheExtraTurn, "the same player moves, but play did not give an extra turn"),
        (FalselyAcyclic, "'7' comes round again after the moves 1 1 1; .* flagged acyclic"),
    ],
)
def test_a_mistake_is_named(game, words, solver):
    with pytest.raises(GameError, match=words):
        solve(game, solver=solver)


@pytest.mark.parametrize("call", ["solve", "best_move", "best_line", "graph"])
def test_the_cycle_of_a_scored_game_is_named(call):
    with pytest.raises(GameError, match="'0' comes round again after the moves on on on; a scored"):
        getattr(Solver(ScoredRing), call)()


@pytest.mark.parametrize("solver", SOLVERS[:4])
def test_objects_made_once_may_be_positions_and_may_fill_caches(solver):
    piles = [Pile(size) for size in range(9)]
    for pile in piles:
        pile.cache = None

    class Prebuilt(Piles):
        def start(self):
            return piles[8]

        def play(self, position, move):
            position.cache = position.cache or piles[: position.size]
            return position.cache[-move]

    assert solve(Prebuilt, solver=solver).best == ["2"]


@pytest.mark.parametrize("solver", SOLVERS[:4])
def test_equal_moves_of_different_positions_keep_their_types(solver):
    class Mixed(Game):
        def start(self):
            return "first"

        def moves(self, position):
            return {"first": [("take", 1)], "second": [("take", True)]}.get(position, [])

        def play(self, position, move):
            return "end" if move[1] is True else "second"

    solution = solve(Mixed, solver=solver)
    assert (solution.value, solution.line) == (Value.LOSS, ["take-1", "take-True"])


def test_a_flag_that_is_now_0_and_now_false_is_one_position():
    class Toggles(ThirdPlayer):
        def start(self):
            return 6, 0

        def play(self, position, move):
            return position[0] - move, (not position[1]) if move == 1 else 1 - position[1]

    assert solve(Toggles).value is Value.LOSS


class PassOrThrow(Game):
    """Either of two spots may throw, and wins five times in six, or walk to the other."""

    def start(self):
        return "left"

    def status(self, position):
        return {"die": Value.CHANCE, "hit": Value.WIN, "miss": Value.LOSS}.get(position)

    def moves(self, position):
        other = {"left": "right", "right": "left"}
        return ["hit", "miss"] if position == "die" else [other[position], "die"]

    def weight(self, position, move):
        return 5 if move == "hit" else 1

    def play(self, position, move):
        return Step(move, again=True)


@pytest.mark.parametrize("position", ["left", "right"])
def test_a_player_who_is_ahead_throws_whatever_the_seed(position):
    assert solve(PassOrThrow, position).best == ["die"]
    assert {Solver(PassOrThrow, seed=seed).best_move(position).move for seed in range(6)} == {"die"}
