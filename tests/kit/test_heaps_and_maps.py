"""The kit's heaps and maps, against theorems and a naive solver.

`gamesolve check` holds the codes, symmetry, text and spots that the kit supplies to its moves.
"""

import itertools
import os
import random
from functools import cache

import pytest

PLUGIN = os.environ["GAMESOLVE_BUILD"] + "/tests/kit/games.so"
HEAPS, TOKENS = PLUGIN + ":heaps", PLUGIN + ":tokens"


def naive_values(children):
    """Label a game in which whoever cannot move has lost, from each position's children."""
    values = {}
    while True:
        known = len(values)
        for position, after in children.items():
            if any(values.get(child) == "loss" for child in after):
                values[position] = "win"
            elif all(values.get(child) == "win" for child in after):
                values[position] = "loss"
        if len(values) == known:
            return [values.get(position, "draw") for position in children]


@pytest.fixture
def values(cli, cli_json):
    """Check a game, and solve each of some positions."""

    def run(game, positions, solver="retro"):
        cli("check", *game)
        lines = "\n".join(positions)
        rows = cli_json("solve", *game, "--solver", solver, "--batch", "-", input=lines)
        return [row["value"] for row in rows]

    return run


BOX = list(itertools.product(range(4), range(6), range(3)))
TEXTS = [",".join(map(str, heaps)) for heaps in BOX]


@pytest.mark.parametrize("solver", ["retro", "grundy"])
def test_moores_nim_is_lost_when_three_divides_each_column_of_bits(values, solver):
    lost = [all(sum(h >> bit & 1 for h in heaps) % 3 == 0 for bit in range(3)) for heaps in BOX]
    assert [value == "loss" for value in values([HEAPS], TEXTS, solver)] == lost


def test_ordered_heaps_in_misere_play(values):
    @cache
    def wins(heaps):
        takes = itertools.product(range(min(heaps[0], 1) + 1), *(range(h + 1) for h in heaps[1:]))
        after = [tuple(map(int.__sub__, heaps, t)) for t in takes if t.count(0) in (1, 2)]
        return not after or not all(map(wins, after))

    found = values([HEAPS, "ordered=1", "misere=1"], TEXTS)
    assert [value == "win" for value in found] == list(map(wins, BOX))


@pytest.mark.parametrize("solver", ["retro", "grundy"])
def test_dense_nim_is_lost_when_the_heaps_xor_to_zero(values, cli_json, solver):
    game = [HEAPS, "rule=1..:none/one", "dense=1"]
    assert [value == "loss" for value in values(game, TEXTS, solver)] == [
        a == b ^ c for a, b, c in BOX
    ]
    assert "encode" in cli_json("info", *game)[0]["hooks"]


def test_a_rule_that_breaks_heaps_may_start_with_several(cli, cli_json):
    # Kayles has the values 3, 4 and 6 at 3, 5 and 11 (OEIS A002186).
    game = [HEAPS, "rule=2:none/one/two,1:none/one/two", "heaps=3,0,5,11"]
    cli("check", *game[:2], "heaps=3,0,5")
    assert cli_json("grundy", *game)[0]["grundy"] == 3 ^ 4 ^ 6


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("most=0", "needs a rule"),
        ("heaps=3,-1", "not -1"),
        ("heaps=99999,99999,99999", "too many to number"),
        ("rule=1:two dense=1", "do not break"),
        ("rule=1..3:one,2:none", "two items for taking 2"),
        ("--position 3,6,2", "heap 2 has at most 5"),
    ],
)
def test_faulty_heaps_are_refused(cli, words, message):
    assert message in cli("solve", HEAPS, *words.split(), status=2).stderr


def token_game(links, counts, sides):
    """Every position as text, with its children."""
    sets = [list(itertools.combinations_with_replacement(sorted(links), n)) for n in counts]

    def name(first, second, mover):
        return " ".join([*first, *second] + [("red", "blue")[mover]] * sides)

    children = {}
    for *pair, mover in itertools.product(*sets, range(1 + sides)):
        own, other = pair[mover], pair[1 - mover]
        if not set(own) & set(other):
            after = children[name(*pair, mover)] = []
            for i, point in enumerate(own):
                for to in links[point] - set(other):
                    moved = sorted([*own[:i], to, *own[i + 1 :]])
                    stays_first = not mover if sides else not other
                    order = (moved, other) if stays_first else (other, moved)
                    after.append(name(*order, 1 - mover))
    return children


@pytest.mark.parametrize(
    ("counts", "sides"),
    [((1, 1), 1), ((1, 1), 0), ((2, 1), 1), ((1, 3), 1), ((2, 2), 0), ((3, 0), 0)],
)
@pytest.mark.parametrize("seed", range(2))
def test_tokens_on_a_random_map(values, tmp_path, counts, sides, seed):
    """The map is two like halves, so that it has a symmetry. Shared tokens go along arcs."""
    chance = random.Random(seed)
    pairs = [(f"a{i}", f"a{chance.randrange(i)}") for i in range(1, 3)]
    pairs += [(f"a{chance.randrange(3)}", f"b{chance.randrange(3)}") for _ in range(1 + seed)]
    pairs += [tuple(name.translate(str.maketrans("ab", "ba")) for name in pair) for pair in pairs]
    text = "".join(f"{a}: {b}\n" if not counts[1] else f"{a} {b}\n" for a, b in pairs)
    if counts[1]:
        pairs += [(b, a) for a, b in pairs]
        text += "start " + "a0 " * counts[0] + "b1 " * counts[1]
    links = {point: {b for a, b in pairs if a == point} for pair in pairs for point in pair}
    (tmp_path / "map").write_text(text)
    game = [TOKENS, f"map={tmp_path}/map", f"tokens={counts[0]},{counts[1]}", f"sides={sides}"]
    children = token_game(links, counts, sides)
    assert values([*game, f"format={'roads' if counts[1] else 'arcs'}"], children) == naive_values(
        children
    )


def ring(count):
    return "start 0 1\n" + "".join(f"{i} {(i + 1) % count}\n" for i in range(count))


GRID = "start a i\nline a b c\nline d * f\nline g h i\nline a d g\nline b * h\nline c f i\n"


@pytest.mark.parametrize(
    ("text", "kind", "classes"),
    [
        (ring(300), "roads", 150),  # the distance between the tokens
        (GRID, "lines", 8),  # by Burnside's lemma: (56 + 4 * 2) / 8
        # A square with a straight line through its corner d keeps two of its eight symmetries.
        ("start a d\nline a b\nline a c\nline b d c\n", "lines", 7),
        # Its 7! symmetries are too many to use.
        ("start 0 1\n" + "".join(f"0 {i}\n" for i in range(1, 8)), "roads", 56),
    ],
)
def test_the_symmetries_of_a_map_are_found(cli_json, tmp_path, text, kind, classes):
    (tmp_path / "map").write_text(text)
    game = [TOKENS, f"map={tmp_path}/map", f"format={kind}", "sides=0"]
    assert cli_json("solve", *game, "--all")[0]["positions"] == classes


def test_a_token_passes_a_junction(cli, cli_json, tmp_path):
    (tmp_path / "map").write_text(GRID.replace("start a i", "start b b i"))
    game = [TOKENS, f"map={tmp_path}/map", "format=lines", "tokens=2,1"]
    cli("check", *game)
    moves = cli_json("analyze", *game)[0]["moves"]
    assert sorted(move["move"] for move in moves) == ["b-a", "b-c", "b-h"]
    assert "red: b, b" in cli("draw", *game).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tokens=9,8", "at most 16 tokens"),
        ("tokens=2,1 sides=0", "needs sides"),
        ("tokens=2,0", "a token for each"),
        ("tokens=2,1", "the map, line 1: 'start' takes three points"),
        ("format=arcs", "the sides share a point, at the start"),
        ("--position 0", "names two points"),
    ],
)
def test_a_faulty_map_is_refused(cli, tmp_path, words, message):
    (tmp_path / "map").write_text(ring(4))
    refusal = cli("solve", TOKENS, f"map={tmp_path}/map", *words.split(), status=2).stderr
    assert message in refusal
