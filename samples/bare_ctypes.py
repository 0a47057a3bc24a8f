"""Solves a game with libgamesolve through ctypes alone, without the `gamesolve` package.

python3 bare_ctypes.py pebbles n=15
"""

import ctypes
import os
import shlex
import sys
from ctypes import byref, c_char_p, c_int32, c_uint32, c_uint64, c_void_p

GS_HAS_DISTANCE = 1


class Error(ctypes.Structure):
    _fields_ = [("status", c_int32), ("message", ctypes.c_char * 1020)]


class Result(ctypes.Structure):
    """The first members of GsResult. The library fills only as much as `struct_size` says."""

    _fields_ = [
        ("struct_size", c_uint32),
        ("has", c_uint32),
        ("value", c_int32),
        ("lower", c_int32),
        ("upper", c_int32),
        ("method", c_int32),
        ("distance", c_uint64),
    ]


def main(game: str = "pebbles", *params: str) -> None:
    lib = ctypes.CDLL(os.environ.get("GAMESOLVE_LIBRARY", "libgamesolve.so.0"))
    lib.gs_value_name.restype = c_char_p
    rules, solver, error = c_void_p(), c_void_p(), Error()
    result = Result(struct_size=ctypes.sizeof(Result))

    failed = (
        lib.gs_rules_open(game.encode(), shlex.join(params).encode(), byref(rules), byref(error))
        or lib.gs_solver_new(rules, None, byref(solver), byref(error))
        or lib.gs_solver_solve(solver, None, byref(result), byref(error))
    )
    lib.gs_solver_free(solver)
    lib.gs_rules_free(rules)

    if failed:
        sys.exit(error.message.decode())
    distance = f" in {result.distance} plies" if result.has & GS_HAS_DISTANCE else ""
    print(lib.gs_value_name(result.value).decode() + distance)


if __name__ == "__main__":
    main(*sys.argv[1:])
