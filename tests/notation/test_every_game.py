"""No shipped game passes over a part of a position in silence."""

import os
import random
import re
import warnings
from pathlib import Path

import pytest

import gamesolve

SHIPPED = sorted(plugin.stem for plugin in Path(os.environ["GAMESOLVE_PATH"]).glob("*.so"))
VARIANTS = [
    ("connect4", {"notation": "rows"}),
    ("connect4", {"notation": "uci"}),
    ("connect4", {"cols": 10, "first_column": 0}),
    ("hex", {"size": 4, "swap": 1}),
    ("hex", {"rows": 3, "cols": 5, "first": "O", "notation": "sgf"}),
    ("hex", {"size": 4, "swap": 1, "notation": "link"}),
    ("peg", {"board": "triangle", "hole": "top"}),
    ("sliding", {"rows": 3, "cols": 4, "goal": "spiral"}),
]


def play_at_random(rules, chance):
    position = rules.start
    for _ in range(chance.randrange(1, 8)):
        if moves := list(position.moves):
            position = position.play(chance.choice(moves))
    return position


def mutations(text, chance):
    """A letter or digit is replaced by another, or a word is added. Zero is no heap or row."""
    site = text.find("#") + 1
    places = [match.start() for match in re.finditer(r"[\w.]", text) if match.start() >= site]
    words = [word for word in re.findall(r"[\w.]+", text[site:]) if word != "0"] + ["7", "zz"]
    for _ in range(12):
        place = chance.choice(places or [0])
        other = chance.choice([text[i] for i in places] + ["2", "z"])
        if other.lower() != text[place].lower():
            yield text[:place] + other + text[place + 1 :]
        word, gap = chance.choice(words), chance.choice([" ", ",", "\n"])
        yield chance.choice([text + gap + word, word + gap + text])


@pytest.mark.parametrize(("game", "params"), [(game, {}) for game in SHIPPED] + VARIANTS, ids=str)
def test_a_changed_or_added_word_is_never_lost(game, params):
    chance = random.Random(game)
    rules = gamesolve.Rules(game, **params)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        for _ in range(10):
            position = play_at_random(rules, chance)
            text = str(position)
            assert rules.position(text) == position
            for changed in mutations(text, chance):
                try:
                    if rules.position(changed) != position:
                        continue
                except gamesolve.InputError:
                    continue
                notes.clear()
                gamesolve.Rules(game, **params).position(changed)
                assert notes, f"{changed!r} is read as {text!r}"


def test_a_note_is_a_warning_once():
    rules = gamesolve.Rules("connect4")
    with pytest.warns(UserWarning, match="connect4: .* score") as notes:
        assert rules.position("4453 -2") == rules.position("4453 1") == rules.position("4453")
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("octal", "1,000"),
        ("nim", "1 000"),
        ("wythoff", "1,000"),
        ("rooks", "a8 f3\nb2"),
        ("pig", "1 2 3\n4"),
    ],
)
def test_what_may_mean_more_is_refused(game, text):
    with pytest.raises(gamesolve.InputError):
        gamesolve.Rules(game).position(text)
