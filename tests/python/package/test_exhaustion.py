"""In a process that has little or no memory left, a call raises an error or answers."""

import pytest

# A child fills its address space, gives a little back, and makes the call. Any abort is a fault.
PROGRAM = """
    import ctypes, os, resource
    from gamesolve import *

    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    libc.free.argtypes = [ctypes.c_void_p]
    solver = Solver("nim", heaps=[6000, 3000], threads=1)
    rules = Rules("tictactoe")
    many = [1] * 60000
    wide = ("a " * 300 + "\\n") * 300
    long_move = "1" * 3_000_000
    outcomes = set()
    for spare in [0, 1 << 12, 1 << 15, 1 << 17, 1 << 19, 1 << 21, 1 << 23, 1 << 28]:
        child = os.fork()
        if child == 0:
            status = 0
            try:
                kept = libc.malloc(spare)
                with open("/proc/self/statm") as sizes:
                    used = int(sizes.read().split()[0]) * resource.getpagesize()
                resource.setrlimit(resource.RLIMIT_AS, (used, used))
                for size in (1 << 16, 1 << 10, 16):
                    while libc.malloc(size):
                        pass
                libc.free(kept)
                {call}
            except MemoryError:
                status = 3
            except InputError:
                pass
            except BaseException:
                status = 4  # Python has other ways to fail for want of memory
            os._exit(status)
        outcomes.add(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    print(sorted(outcomes - {{4}}))
"""


@pytest.mark.parametrize(
    "call",
    [
        'solve("tictactoe", threads=1).best',
        "solver.solve().moves",
        'Rules("nim", heaps=many)',
        "rules.start.play(long_move)",
        "check_game(rules, nodes=300)",
        "Board(wide)",
        'games()["nim"]',
    ],
)
def test_a_call_without_memory_raises(script, monkeypatch, call):
    monkeypatch.delenv("MALLOC_PERTURB_", raising=False)
    assert script(PROGRAM.format(call=call)) == "[0, 3]\n"
