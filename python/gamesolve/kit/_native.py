"""A board that the C kit has made, and calls of the hooks that it supplies."""

from __future__ import annotations

import ctypes
import functools
import threading
from collections.abc import Callable, Sequence
from ctypes import POINTER, c_double, c_int, c_size_t, c_uint64, c_void_p
from typing import Any

from .. import _abi
from .._calls import to_c_text
from .._draw import Canvas, shape_from
from .._library import find_function
from .._results import to_text
from ._description import OBJECTION, GsBoard, GsBoardSpec

ALIGNMENT = 64
TEXT_SIZE = 4096  # more than any text of a board of 64 cells
Words = tuple[int, ...]


@functools.cache
def _functions() -> tuple[Any, Any]:
    setup, locate = map(find_function, ("gs_python_board_setup", "gs_python_board_locate"))
    setup.restype = c_void_p
    setup.argtypes = (_abi.CONTEXT, POINTER(_abi.GsGame), POINTER(GsBoardSpec), c_size_t, c_size_t)
    locate.restype = None
    locate.argtypes = (POINTER(GsBoard), c_int, POINTER(c_double))
    return setup, locate


class NativeBoard:
    """Stands in for the library: it gives the kit a context, and keeps what the kit allocates.

    A position is its words, as `board.h` lays them out. Whatever the kit refuses is a ValueError.
    """

    def __init__(self, spec: GsBoardSpec, flags: int, objection: Callable[[Words], str | None]):
        self._blocks: list[Any] = []
        self._call = threading.local()  # what the current call's callbacks have to report
        self._objection = objection
        self._callback = OBJECTION(self._object)
        self._spec = spec  # which keeps its texts alive
        own_spec = GsBoardSpec.from_buffer_copy(spec)
        own_spec.objection = self._callback
        context = self._context = _abi.GsContext()
        _abi.set_callback(context, "fail", self._fail)
        _abi.set_callback(context, "alloc", self._alloc)
        _abi.set_callback(context, "release", lambda _context, _memory: None)
        game = self._game = _abi.GsGame(flags=flags)
        sizes = ctypes.sizeof(GsBoardSpec), ctypes.sizeof(GsBoard)
        self.struct = GsBoard.from_address(self._checked(_functions()[0], game, own_spec, *sizes))
        self._words = c_uint64 * (game.position_size // ctypes.sizeof(c_uint64))

    def _fail(self, _context: Any, message: bytes) -> None:
        self._call.problem = self._call.problem or ValueError(to_text(message))

    def _alloc(self, _context: Any, size: int) -> int:
        self._blocks.append(ctypes.create_string_buffer(size + ALIGNMENT))
        address = ctypes.addressof(self._blocks[-1])
        return address + -address % ALIGNMENT

    def _object(self, _context: Any, position: Any) -> int | None:
        try:
            reason = self._objection(tuple(position[: self._words._length_]))
            if not reason:
                return None
            self._call.reason = ctypes.create_string_buffer(to_c_text(reason))
        except BaseException as exception:  # it cannot pass through C, so the caller raises it
            self._call.problem = exception
            return None
        return ctypes.addressof(self._call.reason)

    def _checked(self, function: Any, *arguments: Any) -> Any:
        self._call.problem = None
        result = function(self._context, *arguments)
        problem, self._call.problem = self._call.problem, None
        if problem is not None:
            raise problem
        return result

    def _text(self, hook: Any, words: Sequence[int], *move: int) -> str:
        buffer = ctypes.create_string_buffer(TEXT_SIZE)
        hook(self._context, self._words(*words), *move, _abi.GsText(buffer, TEXT_SIZE, 0))
        return to_text(buffer.value)

    def _draw(self, hook: Any, canvas: Canvas, words: Words, *move: int) -> None:
        target = _abi.GsCanvas()
        _abi.set_callback(
            target, "add", lambda _, shape: canvas.shapes.append(shape_from(shape[0]))
        )
        hook(self._context, self._words(*words), *move, target)

    def start(self) -> Any:
        position = self._words()
        self._checked(self._game.start, position)
        return position[:]

    def parse(self, text: str) -> Any:
        position = self._words()
        self._checked(self._game.parse, to_c_text(text), position)
        return position[:]

    def play(self, words: Words, move: int) -> Any:
        position = self._words(*words)
        self._game.play(self._context, position, move)
        return position[:]

    def canonical(self, words: Words) -> Any:
        if not self._game.canonical:
            return words
        position = self._words(*words)
        self._game.canonical(self._context, position)
        return position[:]

    def format(self, words: Words) -> str:
        return self._text(self._game.format, words)

    def diagram(self, words: Words) -> str:
        return self._text(self._game.diagram, words).rstrip("\n")

    def move_name(self, move: int) -> str:
        return self._text(self._game.move_name, (), move)

    def draw(self, words: Words, canvas: Canvas) -> None:
        self._draw(self._game.draw, canvas, words)

    def draw_move(self, words: Words, move: int, canvas: Canvas) -> None:
        self._draw(self._game.draw_move, canvas, words, move)

    def locate(self, cell: int) -> tuple[float, float]:
        place = (c_double * 2)()
        _functions()[1](self.struct, cell, place)
        return place[0], place[1]
