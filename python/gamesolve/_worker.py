"""What solvers, sums and sequences share: a C handle for one thread at a time, and cancelling."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._calls import Closable, Handle, call
from ._library import lib
from ._locks import new_lock
from ._options import Options, Work


class Worker(Closable):
    """Keeps what it has computed for the next question. Calls from several threads take turns."""

    options: Options

    def _prepare(
        self, options: Options, pointer: Any, free: Callable[[Any], None], *kept: object
    ) -> Handle:
        """The empty handle, for the caller to fill using `self._work.struct`."""
        self.options = options
        self._work = Work(options, saves=True)
        self._lock = new_lock()
        self._busy = False
        self._open_handle = Handle(pointer, free, self._work, *kept)
        return self._open_handle

    def cancel(self) -> None:
        """From any thread, make the call that is under way raise CancelledError."""
        lib.gs_cancel_request(self._work.cancel)

    def _idle(self) -> Handle:
        """The handle, for a thread that holds `_lock`."""
        if self._busy:
            raise RuntimeError(
                f"a {type(self).__name__} cannot be used from its own callback, or in a process "
                "that was forked while it was at work"
            )
        return self._handle

    def _call(self, function: Callable[..., int], *args: Any) -> None:
        """`call` a function that takes the handle first."""
        with self._lock:
            handle = self._idle()
            try:
                self._busy = True
                lib.gs_cancel_reset(self._work.cancel)
                call(function, handle, *args)
            finally:
                self._busy = False
