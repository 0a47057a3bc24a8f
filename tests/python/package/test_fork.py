"""A forked child uses and frees what its parent made, as `multiprocessing` has it do."""

import textwrap

# A child that hangs is ended by its alarm. Connect Four on 5x4 is a tie (Tromp's table).
PRELUDE = """
    import multiprocessing, os, signal, sys, threading
    from gamesolve import *

    def in_child(work):
        sys.stdout.flush()
        child = os.fork()
        if child == 0:
            signal.alarm(60)
            work()
            sys.exit(0)
        assert os.waitpid(child, 0)[1] == 0

    def threaded(**options):
        solver = Solver("connect4", cols=5, rows=4, threads=2, **options)
        solver.solve("1122")
        assert len(os.listdir("/proc/self/task")) > 1
        return solver
"""


def program(text):
    return textwrap.dedent(PRELUDE) + textwrap.dedent(text)


def test_a_child_exits_and_solves_with_its_parents_solver(script):
    printed = script(
        program("""
        solver = threaded(solver="retro")
        in_child(lambda: None)
        in_child(solver.close)
        in_child(lambda: print(solver.solve().value))
        in_child(lambda: print(threaded(solver="retro").solve().value))
        print(solver.solve().value)
        """)
    )
    assert printed.split() == ["tie"] * 3


def test_a_pool_shares_a_solver_and_passes_errors_back(script):
    printed = script(
        program("""
        signal.alarm(120)
        solver = threaded(solver="retro")

        def value(position):
            return solver.solve(position).value

        def stop():
            solve("connect4", solver="search", nodes=100)

        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(value, "1234") == [value(move) for move in "1234"]
            try:
                pool.apply(stop)
            except LimitError as error:
                print(error.result.value)
        """)
    )
    assert printed == "unknown\n"


def test_a_solver_that_was_at_work_during_the_fork_is_refused_in_the_child(script):
    printed = script(
        program("""
        working = threading.Event()
        solver = Solver("connect4", solver="search", progress=lambda _: working.set())
        threading.Thread(target=solver.solve, daemon=True).start()
        working.wait()

        def use():
            try:
                solver.solve()
            except RuntimeError as error:
                print(error)

        in_child(use)
        """)
    )
    assert "forked" in printed
