"""Kalah and the coin-turning games, against theorems and naive solvers."""

import json
import os
from functools import cache, reduce
from itertools import combinations, product
from operator import xor
from pathlib import Path

import pytest

BUILT = Path(os.environ["GAMESOLVE_BUILD"]) / "tests/newcomer"
KALAH, COINS = BUILT / "kalah.so", BUILT / "coins.so"


@cache
def kalah_margins(board):
    """Each move's final margin. The board is the mover's houses and store, then the other's."""
    store = len(board) // 2 - 1
    margins = {}
    for house in filter(board.__getitem__, range(store)):
        after, place = [*board], house
        after[house] = 0
        for _ in range(board[house]):
            place = (place + 1) % (len(board) - 1)
            after[place] += 1
        opposite = 2 * store - place
        if place < store and after[place] == 1 and after[opposite]:
            after[store] += 1 + after[opposite]
            after[place] = after[opposite] = 0
        mine, theirs = after[: store + 1], after[store + 1 :]
        if not any(mine[:-1]) or not any(theirs[:-1]):
            margins[str(house + 1)] = sum(mine) - sum(theirs)
        elif place == store:
            margins[str(house + 1)] = max(kalah_margins((*after,)).values())
        else:
            margins[str(house + 1)] = -max(kalah_margins((*theirs, *mine)).values())
    return margins


def move_scores(answer):
    return {move["move"]: move["score"] for move in answer["moves"]}


@pytest.mark.parametrize(("houses", "seeds"), [(1, 3), (2, 2), (2, 6), (3, 2), (3, 3), (4, 1)])
def test_every_first_move_of_kalah_has_the_naive_margin(cli_json, houses, seeds):
    [answer] = cli_json("analyze", KALAH, f"houses={houses}", f"seeds={seeds}")
    assert move_scores(answer) == kalah_margins((*[seeds] * houses, 0) * 2)


def test_the_seeds_won_by_earlier_moves_count(cli_json):
    [again] = cli_json("analyze", KALAH, "--moves", "2")
    assert (again["to_move"], move_scores(again)) == (
        "South",
        kalah_margins((2, 0, 3, 1, 2, 2, 2, 0)),
    )
    [passed] = cli_json("analyze", KALAH, "--moves", "2 3")
    assert (passed["to_move"], move_scores(passed)) == (
        "North",
        kalah_margins((3, 3, 2, 0, 2, 0, 0, 2)),
    )


def test_kalah_is_checked_drawn_and_played(cli, cli_json, tmp_path):
    [report] = cli_json("check", KALAH)
    assert report["passed"] and report["complete"]
    assert cli("draw", KALAH, "--best").stdout.count("<circle") == 6
    cli("page", KALAH, "-o", tmp_path / "kalah.html")
    assert "South" in (tmp_path / "kalah.html").read_text()
    assert "You play 2, for 1 point" in cli("play", KALAH, input="2\nquit\n").stdout


def test_source_code_may_stand_in_place_of_a_plug_in(cli_json):
    [answer] = cli_json("analyze", Path(__file__).with_name("kalah.c"), "houses=2", "seeds=2")
    assert move_scores(answer) == kalah_margins((2, 2, 0) * 2)


def rows_of_coins(count):
    return ["".join(row) for row in product("TH", repeat=count)]


def lone_head(place, turn):
    """From Winning Ways: one coin at a time, Turning Turtles, and Mock Turtles' odious numbers."""
    return [1, place + 1, 2 * place + 1 - place.bit_count() % 2][turn - 1]


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_a_row_of_coins_is_the_sum_of_its_heads(cli_json, turn):
    rows = [*rows_of_coins(6), "T" * 62 + "H", "HT" * 31, "H" * 63]
    words = "n=63", f"turn={turn}", "--most", 0, "--batch", "-"
    answers = cli_json("grundy", COINS, *words, input="\n".join(rows))
    heads = ([lone_head(i, turn) for i, side in enumerate(row) if side == "H"] for row in rows)
    assert [answer["grundy"] for answer in answers] == [reduce(xor, row, 0) for row in heads]


@cache
def misere_wins(heads, turn):
    turned = (set(coins) for count in range(1, turn + 1) for coins in combinations(range(7), count))
    children = [heads ^ coins for coins in turned if max(coins) in heads]
    return not children or not all(misere_wins(child, turn) for child in children)


@pytest.mark.parametrize("turn", [2, 3])
def test_misere_coins_are_not_taken_for_a_sum_of_heads(cli_json, turn):
    rows = rows_of_coins(7)
    words = "n=7", f"turn={turn}", "--misere", "--batch", "-"
    answers = cli_json("grundy", COINS, *words, input="\n".join(rows))
    heads = (frozenset(i for i, side in enumerate(row) if side == "H") for row in rows)
    assert [a["value"] == "win" for a in answers] == [misere_wins(row, turn) for row in heads]


def test_heads_pass_the_check_as_parts_but_are_not_disjoint(cli, cli_json):
    assert cli_json("check", COINS, "n=7")[0]["passed"]
    assert cli_json("check", COINS, "n=7", "turn=1", "disjoint=1")[0]["passed"]
    report = json.loads(cli("check", COINS, "n=7", "disjoint=1", "--json", status=1).stdout)
    assert "GS_GAME_DISJOINT" in report["fault"]
