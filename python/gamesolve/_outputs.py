"""No output destroys an input or a table, unless it is forced."""

from __future__ import annotations

import os
from collections.abc import Iterable
from ctypes import c_char_p

from ._calls import call, to_c_path
from ._library import lib
from ._rules import Rules


def files_of(rules: Rules) -> list[str]:
    """The files that a game's parameters name."""
    kinds = rules.info.params
    return [str(value) for name, value in rules.params.items() if kinds[name].kind == "file"]


def to_c_output(path: str | os.PathLike[str], inputs: Iterable[str], force: bool) -> bytes:
    """A path that may be written. Raises InputError if that would destroy work."""
    output, names = to_c_path(path), [to_c_path(name) for name in inputs]
    if not force:
        call(lib.gs_output_check, output, (c_char_p * (len(names) + 1))(*names), False)
    return output
