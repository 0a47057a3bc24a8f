"""Finding games, and what they say about themselves."""

from __future__ import annotations

import ctypes
import itertools
import os
import warnings
from dataclasses import dataclass
from typing import Any

from . import _abi
from ._calls import Handle, call, to_c_text
from ._descriptor import PythonDescriptor, PythonGame, load_class
from ._errors import MemoryLimitError
from ._game import Game
from ._library import GAME, lib
from ._params import Param, to_param
from ._results import to_text

GameSource = str | os.PathLike[str] | PythonGame


@dataclass(frozen=True, kw_only=True)
class GameInfo:
    """What a game says about itself."""

    name: str
    summary: str
    help: str
    """The rules and notation."""
    params: dict[str, Param]


class Found:
    """A game that has been looked up, whatever its language."""

    def __init__(self, source: GameSource) -> None:
        game: Any = source
        if isinstance(source, str | os.PathLike):
            game = load_class(os.fspath(source))
            if game is None:
                name = source if isinstance(source, str) else os.path.abspath(source)
                self.python: PythonDescriptor | None = None
                self.descriptor: Any = GAME()
                call(lib.gs_game_load, to_c_text(name), ctypes.byref(self.descriptor))
                return
        if not issubclass(game if isinstance(game, type) else type(game), Game):
            raise TypeError(f"{source!r} is not a game's name, a path or a gamesolve.Game")
        self.python = PythonDescriptor(game)
        self.descriptor = ctypes.pointer(self.python.struct)


def to_info(descriptor: Any) -> GameInfo:
    game, param, params = _abi.GsGame(), _abi.GsParam(), {}
    lib.gs_game_copy(descriptor, game)
    for index in range(game.param_count):
        lib.gs_game_param(descriptor, index, param, ctypes.sizeof(param))
        params[to_text(param.name)] = to_param(param)
    return GameInfo(
        name=to_text(game.name),
        summary=to_text(game.summary),
        help=to_text(game.help),
        params=params,
    )


def games() -> dict[str, GameInfo]:
    """The installed games and those in GAMESOLVE_PATH, by name. Warns of a broken plug-in."""
    catalog = Handle(lib.gs_catalog_new(), lib.gs_catalog_free)
    problems = (lib.gs_catalog_problem(catalog, index) for index in itertools.count())
    for problem in itertools.takewhile(bool, problems):
        if problem.startswith(b"out of memory"):
            raise MemoryLimitError(to_text(problem))
        warnings.warn(to_text(problem), RuntimeWarning, stacklevel=2)
    found = (lib.gs_catalog_game(catalog, index) for index in itertools.count())
    return {info.name: info for info in map(to_info, itertools.takewhile(bool, found))}
