"""Numbers that stand for Python values in C, in the order that the values were first seen."""

from __future__ import annotations

import reprlib
import sys
from array import array
from collections.abc import Sequence
from itertools import islice
from typing import Any

from ._errors import GameError
from ._locks import new_lock

USE_VALUES = "use tuples, frozensets, strings, numbers or a @dataclass(frozen=True)"


class Numbering:
    """`values[number(value)] == value`. Threads may share it, and an exception leaves it whole.

    For speed, a holder of `lock` may call `known.setdefault(value, len(known))` itself. It must
    then `catch_up` before it uses the numbers.
    """

    def __init__(self, what: str) -> None:
        self.what = what
        """What the values are, for messages."""
        self.values: list[Any] = []
        self.known: dict[Any, int] = {}
        self.lock = new_lock()

    def number(self, value: Any) -> int:
        with self.lock:
            try:
                number = self.known.setdefault(value, len(self.known))
            except TypeError:
                self.require_hashable(value)
                raise
            if number == len(self.values):
                self.values.append(value)
            elif number > len(self.values):
                self.catch_up()
        return number

    def numbers(self, values: Sequence[Any]) -> array[int]:
        known = self.known
        with self.lock:
            try:
                numbers = array("Q", [known.setdefault(value, len(known)) for value in values])
            except TypeError:
                for value in values:
                    self.require_hashable(value)
                raise
            self.catch_up()
        return numbers

    def require_hashable(self, value: object) -> None:
        try:
            hash(value)
        except TypeError as fault:
            raise GameError(
                f"the {self.what} {reprlib.repr(value)} cannot be the key of a dict ({fault}); "
                + USE_VALUES
            ) from None

    def catch_up(self) -> None:
        """Bring `values` level with `known`, which keeps its keys in the order of their numbers."""
        if missing := len(self.known) - len(self.values):
            self.values += [*islice(reversed(self.known), missing)][::-1]


def weigh(value: Any, depth: int = 4) -> int:
    """Roughly the bytes that a value holds, leaving out the objects that all Python shares."""
    if value is None or (isinstance(value, int) and -5 <= value <= 256):
        return 0
    if isinstance(value, str) and len(value) <= 1:
        return 0
    members = getattr(value, "__dict__", {}).values()
    items = value if isinstance(value, tuple | frozenset) else members
    return sys.getsizeof(value) + (sum(weigh(item, depth - 1) for item in items) if depth else 0)
