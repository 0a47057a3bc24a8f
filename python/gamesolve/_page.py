"""A solved game as a web page."""

from __future__ import annotations

import html
import os
from collections.abc import Hashable
from typing import Any

from . import _abi
from ._calls import Closable, Handle, call, to_c_text
from ._library import lib
from ._options import UINT32_MAX, Subject, count, resolve
from ._outputs import files_of, to_c_output
from ._results import to_text
from ._solver import open_solver


class Page(Closable):
    """One page on which to play and explore a game, with no server. A notebook shows it.

    `depth` cuts it, and the values stay exact. More than `most` positions, 100,000 by default,
    raise LimitError, unless `trim` lets it be cut where it fits. With an `element_id` it is one
    element for a page of your own. Other keywords are the game's parameters and the `Options`.
    """

    def __init__(
        self,
        game: Subject,
        /,
        position: Hashable | None = None,
        *,
        depth: int | None = None,
        most: int | None = None,
        trim: bool = False,
        explain: bool = False,
        title: str | None = None,
        element_id: str | None = None,
        **keywords: Any,
    ) -> None:
        where, options = resolve(game, position, keywords)
        origin, line = where._history()
        flags = trim * _abi.GS_PAGE_TRIM | explain * _abi.GS_PAGE_EXPLAIN
        wanted = _abi.GsPageOptions(
            flags=flags | origin._second * _abi.GS_PAGE_SECOND,
            moves=line,
            move_count=len(line),
            depth_plies=count("depth", depth, UINT32_MAX),
            max_positions=count("most", most, UINT32_MAX),
            title=None if title is None else to_c_text(title),
            element_id=None if element_id is None else to_c_text(element_id),
        )
        handle = Handle(_abi.PAGE(), lib.gs_page_free)
        with open_solver(where.rules, options) as solver:
            solver._call(lib.gs_page_new, origin._data, wanted, handle.out)
        self._open_handle, self._inputs = handle, files_of(where.rules)

    @property
    def html(self) -> str:
        """Its text."""
        return to_text(lib.gs_page_html(self._handle))

    @property
    def positions(self) -> int:
        """How many it holds."""
        return int(lib.gs_page_count(self._handle))

    @property
    def cut(self) -> int | None:
        """The depth at which it is cut, if it is."""
        return lib.gs_page_cut(self._handle) or None

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write it. The file appears whole or not at all."""
        call(lib.gs_page_save, self._handle, to_c_output(path, self._inputs, force))

    def _repr_html_(self) -> str:
        size = "width: 100%; height: 44rem; border: 0"
        return f'<iframe style="{size}" srcdoc="{html.escape(self.html)}"></iframe>'

    def __repr__(self) -> str:
        return f"<Page of {self.positions} positions>"
