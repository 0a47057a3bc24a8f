"""Games on the kit's board, against the same games in C and against known counts."""

import ctypes
from dataclasses import dataclass

import pytest
from c_headers import Headers

import gamesolve
from gamesolve import Step, Value
from gamesolve.kit import PASS, Board, BoardGame, Direction, Look, Move, Piece, Symmetry
from gamesolve.kit import _description as description

MARKS = [Piece("X", "crosses", look=Look.MARK), Piece("O", "noughts", player=1, look=Look.MARK)]


def out_of_turn(position):
    lead = len(position.cells("X")) - len(position.cells("O"))
    return None if lead == position.mover else "X moves first"


class TicTacToe(BoardGame):
    acyclic = True
    board = Board(3, 3, MARKS, symmetries=Symmetry.ALL, objection=out_of_turn)

    def status(self, position):
        last = "OX"[position.mover]
        if any(all(position.at(cell) == last for cell in run) for run in self.board.runs(3)):
            return Value.LOSS
        return None if position.empty_cells() else Value.TIE

    def moves(self, position):
        return position.empty_cells()


class Othello(BoardGame):
    scored = True
    board = Board(
        4,
        4,
        [Piece("X"), Piece("O", player=1)],
        start="..../.OX./.XO./.... X",
        symmetries=Symmetry.ALL,
        exchange=Symmetry.IDENTITY,
    )

    def enclosed(self, position, cell):
        own, other = "XO"[position.mover], "OX"[position.mover]
        for direction in Direction:
            ray = self.board.ray(cell, direction)
            end = next((i for i, each in enumerate(ray) if position.at(each) != other), 0)
            if end and position.at(ray[end]) == own:
                yield from ray[:end]

    def placings(self, position):
        return [cell for cell in position.empty_cells() if list(self.enclosed(position, cell))]

    def status(self, position):
        if self.placings(position) or self.placings(position.after(PASS)):
            return None
        lead = len(position.cells("X")) - len(position.cells("O"))
        return -lead if position.mover else lead

    def moves(self, position):
        return self.placings(position) or [PASS]

    def play(self, position, move):
        turned = [] if move == PASS else self.enclosed(position, move)
        return position.put("XO"[position.mover], *turned).after(move)


@dataclass
class Cram(BoardGame):
    cols: int = 4
    impartial = acyclic = True

    def __post_init__(self):
        self.board = Board(2, self.cols, [Piece("x", player=None)], symmetries=Symmetry.ALL)

    def moves(self, position):
        free = position.empty_cells()
        return [(a, b) for a in free for b in self.board.neighbours(a) if a < b and b in free]

    def play(self, position, move):
        return position.put("x", *move)


class Drops(BoardGame):
    """Place the pieces in hand on a ring of points. Placing a Q gives another turn."""

    acyclic = True
    board = Board(
        2,
        2,
        [Piece("P", hand=2), Piece("Q", hand=1), Piece("p", player=1, hand=2)],
        lines="a1 b1, b1 b2, b2 a2, a2 a1",
        start="../.. P 2 1 2",
        maps=[{"a1": "b1", "b1": "b2", "b2": "a2", "a2": "a1"}],
    )

    def moves(self, position):
        held = [letter for letter in ("PQ", "p")[position.mover] if position.hand(letter)]
        return [Move(None, cell, piece=each) for each in held for cell in position.empty_cells()]

    def play(self, position, move):
        child = position.after(move)
        return Step(child.after(PASS), again=True) if move.piece == "Q" else child


@pytest.mark.parametrize("game", [TicTacToe, Cram, Drops])
def test_a_described_game_passes_the_check(game):
    report = gamesolve.check_game(game)
    assert report, report


def test_tic_tac_toe_has_its_known_765_classes():
    solution = gamesolve.solve(TicTacToe, solver="retro")
    assert (solution.value, solution.stats.positions) == (Value.TIE, 765)


def test_othello_is_the_game_that_is_shipped():
    text = "XXX./.XO./OXO./.... O"
    ours, theirs = (gamesolve.solve(game, position=text) for game in (Othello, "othello"))
    assert (ours.score, sorted(ours.best)) == (theirs.score, sorted(theirs.best))
    ours, theirs = (gamesolve.Rules(game).position(text) for game in (Othello, "othello"))
    assert ours.shapes() == theirs.shapes()
    assert ours.diagram.rstrip() == theirs.diagram.rstrip()


@pytest.mark.parametrize("cols", [2, 3, 4, 5])
def test_cram_on_two_rows_is_lost_just_when_the_width_is_even(cols):
    assert gamesolve.solve(Cram, cols=cols).value == (Value.WIN if cols % 2 else Value.LOSS)


def test_text_is_read_or_refused_as_in_c():
    game = TicTacToe()
    assert game.format(game.parse("x . .\n. . .\n. . .")) == "X../.../... O"
    assert game.fields(game.parse("XO./X../...")) == {"crosses": 2, "noughts": 1}
    for text, cause in ("X../..../..", "row 2 is too long"), ("XX./.../... O", "X moves first"):
        with pytest.raises(gamesolve.InputError, match=cause):
            gamesolve.solve(TicTacToe, position=text)


def test_hands_and_drops():
    game = Drops()
    move = Move(None, game.board.cell("B2"), piece="Q")
    position = game.start().after(move)
    assert game.move_name(game.start(), move) == "Q@b2"
    assert game.format(position.with_hand("p", 1)) == "../.Q p 2 0 1"
    assert game.canonical(position).cells("Q") == (0,)
    with pytest.raises(ValueError, match="none is in hand"):
        position.after(Move(None, 0, piece="Q"))


@pytest.mark.parametrize("move", [9, -1, (0, 64), (0,), "a1", Move(0, 1, piece="Z")])
def test_a_move_that_is_not_on_the_board_is_refused(move):
    with pytest.raises(ValueError, match="is not"):
        TicTacToe().start().after(move)


def test_an_exception_in_an_objection_reaches_the_caller():
    class Broken(TicTacToe):
        board = Board(3, 3, MARKS, objection=lambda position: 1 // 0)

    with pytest.raises(ZeroDivisionError):
        Broken().parse(".../.../... X")


def test_shapes():
    hexagons = Board(3, 3, MARKS, hexagons=True, map="-../.../..")
    names = [hexagons.name(cell) for cell in hexagons.neighbours(hexagons.cell("b2"))]
    assert names == ["b1", "c1", "a2", "c2", "a3", "b3"]
    assert hexagons.locate(hexagons.cell("a3")) == pytest.approx((1, 3**0.5), abs=1e-5)
    squares = Board(3, 3, MARKS, upward=True)
    assert squares.ray(squares.cell("a1"), Direction.NORTH) == (3, 0)
    assert squares.step(0, Direction.WEST) is None
    assert len(Board(2, 2, MARKS, layers=[3]).cells) == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": 22}, "at most 64 cells"),
        ({"rows": 2**32 + 3}, "rows"),
        ({"pieces": [Piece("X"), Piece("X")]}, "twice"),
        ({"pieces": MARKS[:1], "exchange": Symmetry.IDENTITY}, "the same kinds"),
        ({"maps": [{"a1": "b1"}]}, "a different one"),
        ({"fixed": ["d4"]}, "no cell 'd4'"),
    ],
)
def test_a_faulty_description_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Board(**{"rows": 3, "cols": 3, "pieces": MARKS, **arguments})


def test_the_structs_and_constants_are_those_of_the_header(source, tmp_path):
    wanted = {"GS_NOBODY": description.NOBODY, "GS_BOARD_MOST_KINDS": description.MOST_KINDS}
    for struct in description.GsPieceKind, description.GsBoardSpec, description.GsBoard:
        wanted[f"sizeof({struct.__name__})"] = ctypes.sizeof(struct)
        for member, _ in struct._fields_:
            wanted[f"offsetof({struct.__name__}, {member})"] = getattr(struct, member).offset
    wanted |= {f"GS_{each.name}": each for each in (*Direction, *Symmetry)}
    wanted |= {f"GS_LOOK_{each.name}": each for each in Look}
    flags = "HEXAGONS", "DIAGONALS", "DARK_SQUARES", "UPWARD", "MOVER_OPTIONAL"
    wanted |= {f"GS_BOARD_{name}": 1 << bit for bit, name in enumerate(flags)}
    assert Headers(source / "include").evaluate(list(wanted), {"kit/board.h"}, tmp_path) == wanted
