"""solve, analyze and move: their answers, as JSON and for people."""

import pytest


def test_solve_gives_the_documented_keys(cli_json):
    (answer,) = cli_json("solve", "pebbles", "n=15")
    assert list(answer)[:6] == ["game", "params", "solver", "value", "distance", "best"]
    assert answer["params"] == {"n": 15, "take": 3}
    assert (answer["value"], answer["distance"], answer["best"]) == ("win", 8, ["2"])
    assert answer["solver"] == "retro"
    assert sum(answer["counts"].values()) == answer["positions"]
    assert answer["reason"]


def test_retro_counts_the_positions_of_tictactoe(cli_json):
    (answer,) = cli_json("solve", "tictactoe", "--solver=retro", "--no-symmetry", "--threads", 2)
    assert (answer["value"], answer["distance"], answer["positions"]) == ("tie", 9, 5478)


def test_search_counts_nodes(cli_json):
    (answer,) = cli_json("solve", "pebbles", "--solver", "SEARCH", "--cache", "1MiB")
    assert (answer["solver"], answer["distance"]) == ("search", 8)
    assert answer["nodes"] > 0
    assert "positions" not in answer


def test_weak_and_value_only_leave_things_out(cli_json):
    (answer,) = cli_json("solve", "pebbles", "--solver", "search", "--weak", "--value-only")
    assert (answer["value"], answer["distance"]) == ("win", None)
    assert "best" not in answer


def test_people_get_a_board_a_sentence_and_the_reason(cli):
    text = cli("solve", "pebbles", "--moves", "1").stdout
    assert "  14 left, B holds even\n" in text
    assert "The second player wins in 8 plies.\n" in text
    assert "Solver: retro, chosen because " in text
    assert "\033" not in text


@pytest.mark.parametrize(
    ("args", "sentence"),
    [
        (["tictactoe"], "Best play ends in a tie in 9 plies."),
        (["tictactoe", "--moves", "1 4 2 5"], "The first player wins in 1 ply."),
        (["tictactoe", "--position", "XX.OO...."], "The player to move wins in 1 ply."),
        (["puss", "--moves", "33"], "A wins in 20 plies."),
        (["tictactoe", "--moves", "1 4 2 5 3"], "The game is over: the first player has won."),
        (["tictactoe", "--position", "XXXOO...."], "over: the player to move has lost."),
        (["pebbles", "n=5"], "The second player wins in 3 plies."),
        (["dots", "rows=1", "cols=1"], "The second player wins by 1 point."),
    ],
)
def test_verdicts(cli, args, sentence):
    assert sentence in cli("solve", *args).stdout


def test_moves_are_played_from_the_position(cli_json):
    (answer,) = cli_json("solve", "tictactoe", "--position", "1 4", "--moves", "2 5")
    assert (answer["distance"], answer["best"]) == (1, ["3"])


def test_points_scored_by_the_moves_count(cli_json):
    # The second player closes the left box, and then has to open the right one: a box each.
    game = ["dots", "rows=1", "cols=2", "--moves"]
    (answer,) = cli_json("analyze", *game, "h1 h3 v1 v2")
    assert (answer["value"], answer["score"]) == ("win", 2)
    (answer,) = cli_json("analyze", *game, "h1 h3 v1 v2 h2")
    assert (answer["value"], answer["score"]) == ("loss", -2)
    (answer,) = cli_json("analyze", *game, "h1 h3 v1 h2 v2")
    assert (answer["value"], answer["score"]) == ("tie", 0)
    assert {move["score"] for move in answer["moves"]} == {0}


def test_weak_asks_who_wins_with_the_points_of_the_moves(cli_json):
    # The mover has closed the left box, and must open the right one: behind in what is to come.
    game = ["dots", "rows=1", "cols=2", "--weak", "--moves", "h1 h3 v1 h2 v2"]
    (answer,) = cli_json("analyze", *game)
    assert answer["value"] == "tie"
    assert "score" not in answer
    assert {move["value"] for move in answer["moves"]} == {"tie"}
    (answer,) = cli_json("move", *game)
    assert answer["value"] == "tie"


def test_a_limit_gives_bounds_on_the_margin(cli, cli_json):
    # Kalah with two seeds is won by 10. Ever higher limits are tried, until one leaves a bound.
    game = ["solve", "kalah", "seeds=2", "--value-only", "--threads", 1, "--nodes"]
    (whole,) = cli_json(*game, 10**9)
    for tenths in range(5, 10):
        limit = whole["nodes"] * tenths // 10
        (answer,) = cli_json(*game, limit, status=3)
        if "score_lower" in answer:
            break
    assert answer["value"] == "unknown"
    assert answer["score_lower"] <= 10 <= answer.get("score_upper", 10)
    text = cli(*game, limit, status=3).stdout
    assert "The margin is unknown, but for" in text
    assert f"{answer['score_lower']:+}" in text


def test_analyze_values_every_move_and_its_line_ends_the_game(cli_json):
    (answer,) = cli_json("analyze", "tictactoe", "--moves", "5")
    values = {move["move"]: move["value"] for move in answer["moves"]}
    assert values == dict.fromkeys("1379", "tie") | dict.fromkeys("2468", "loss")
    (end,) = cli_json("solve", "tictactoe", "--moves", " ".join(["5", *answer["line"]]))
    assert (end["value"], end["distance"], end["best"]) == ("tie", 0, [])


def test_analyze_prints_an_aligned_table(cli):
    table = "Move  Value  Distance\n1     loss          9\n2     win           8  best\n"
    assert table in cli("analyze", "pebbles").stdout


def test_text_and_large_numbers_survive_json(cli_json, odd):
    note = 'it\'s "x" \\ \t é $HOME'
    (answer,) = cli_json("analyze", f"{odd}:awkward", "n=4", f"note={note}")
    assert answer["params"]["note"] == note
    assert [move["move"] for move in answer["moves"]] == ['take "one"', "deux\\\x1fé"]
    (answer,) = cli_json("info", f"{odd}:awkward", f"n={2**63 - 1}")
    assert answer["params"]["n"] == 2**63 - 1


def test_a_printed_line_can_be_given_back_to_moves(cli, odd):
    game = [f"{odd}:awkward", "n=4"]
    line = cli("analyze", *game).stdout.split("Best play: ")[1].split("\n")[0]
    assert "The game is over" in cli("solve", *game, "--moves", line).stdout


@pytest.mark.parametrize("limit", [["--time", "0.1"], ["--nodes", "1e4"], ["--depth", "2"]])
def test_a_limit_gives_unknown_and_a_suggestion(cli_json, limit):
    (answer,) = cli_json("solve", "connect4", *limit, status=3)
    assert (answer["value"], answer["distance"], answer["best"]) == ("unknown", None, [])
    assert answer["suggestion"] == answer["line"][0]
    assert answer["suggestion"] in "1234567"


def test_a_limit_names_the_solver_that_it_stopped(cli_json):
    (answer,) = cli_json("solve", "connect4", "--solver", "retro", "--nodes", 1000, status=3)
    assert (answer["solver"], "the search solver" in answer["stopped"]) == ("retro", True)
    (answer,) = cli_json("solve", "pig", "--nodes", 1000, status=3)
    assert (answer["solver"], answer["reason"]) == ("chance", "the game has dice")


def test_a_timed_search_is_named_for_what_it_proves(cli_json):
    limits = ["--solver", "retro", "--nodes", 1000]
    (answer,) = cli_json("solve", "connect4", "--position", "121212", *limits, status=3)
    assert (answer["solver"], answer["value"], answer["suggestion"]) == ("search", "win", "1")


def test_too_many_moves_to_list_still_leave_the_value(cli_json):
    (answer,) = cli_json("analyze", "nim", "heaps=1000000000,3", status=3)
    assert (answer["value"], answer["best"], answer["moves"]) == ("win", ["1:999999997"], [])


def test_a_suggestion_is_marked_as_one(cli):
    done = cli("analyze", "connect4", "--position", "71717", "--nodes", "20,000", status=3)
    assert "The value is unknown" in done.stdout
    assert "Suggested move (not proved): 7\n" in done.stdout
    assert "; try " in done.stderr


def test_too_little_memory_says_what_to_try(cli):
    done = cli("solve", "connect4", "--solver", "retro", "--memory", "2M", status=3)
    assert "The value is unknown" in done.stdout
    assert "memory" in done.stderr
    assert "try " in done.stderr
    assert "try a larger --memory" in cli("solve", "pebbles", "--memory", "1", status=3).stderr


def test_a_saved_table_answers_for_its_own_rules_alone(cli, cli_json, tmp_path):
    table = tmp_path / "pebbles.gst"
    assert f"Saved:  {table}" in cli("solve", "pebbles", "--save", table).stdout
    (answer,) = cli_json("solve", "pebbles", "--table", table)
    assert (answer["solver"], answer["distance"], answer["best"]) == ("table", 8, ["2"])
    assert "n=15" in cli("solve", "pebbles", "n=13", "--table", table, status=2).stderr


def test_move_is_perfect_where_it_can_be(cli, cli_json):
    (answer,) = cli_json("move", "pebbles")
    assert (answer["move"], answer["value"]) == ("2", "win")
    assert "Move: 2\n" in cli("move", "pebbles").stdout
    assert "the game is over" in cli("move", "tictactoe", "--moves", "1 4 2 5 3", status=2).stderr


def test_move_answers_within_a_limit(cli_json):
    (answer,) = cli_json("move", "connect4", "--position", "71717", "--nodes", 20000)
    assert (answer["move"], answer["value"]) == ("7", "unknown")


def test_move_takes_a_seed_a_level_and_tricky(cli_json):
    def choices(*args):
        return {cli_json("move", "tictactoe", "--seed", n, *args)[0]["move"] for n in range(1, 9)}

    assert len(choices()) > 2
    assert choices("--tricky") <= set("1379")
    assert choices("--moves", "5") <= set("1379")
    assert choices("--moves", "5", "--level", 1) & set("2468")


def test_profile_names_the_hooks_and_what_is_missing(cli, cli_json):
    game = ["solve", "pebbles", "--solver", "search"]
    assert "profile" not in cli_json(*game)[0]
    profile = cli_json(*game, "--profile")[0]["profile"]
    calls = {part["name"]: part["calls"] for part in profile["parts"]}
    assert min(calls["status"], calls["moves"], calls["play"]) > 0
    assert profile["first_cutoffs"] <= profile["cutoffs"]
    assert f"Most to gain from: {profile['hook']}" in cli(*game, "--profile").stdout
    batch = ["solve", "connect4", "cols=4", "rows=4", "--profile", "--batch", "-"]
    assert cli(*batch, input="1122\n1212\n").stdout.count("Time spent in") == 1
