/* An answer as JSON. docs/reference/cli.md lists the keys. */
#include "answer.h"

void answer_add_result_json(CliJson *json, const GsResult *result)
{
    cli_json_string(json, "value", gs_value_name(result->value));
    if (result->value == GS_VALUE_UNKNOWN) {
        cli_json_string(json, "lower", gs_value_name(result->lower));
        cli_json_string(json, "upper", gs_value_name(result->upper));
    }
    if (result->has & GS_HAS_DISTANCE) {
        cli_json_uint(json, "distance", result->distance);
    } else {
        cli_json_null(json, "distance");
    }
    if (result->has & GS_HAS_LEAST_DISTANCE) {
        cli_json_uint(json, "least_distance", result->distance);
    }
    if (result->has & GS_HAS_SCORE) {
        cli_json_int(json, "score", result->score);
    }
    if (result->has & GS_HAS_NIM_VALUE) {
        cli_json_uint(json, "grundy", result->nim_value);
    }
    if (result->has & GS_HAS_PROBABILITY) {
        cli_json_double(json, "probability", result->win_probability);
        cli_json_double(json, "loss_probability", result->loss_probability);
        cli_json_double(json, "probability_error", result->probability_error);
    }
}

static void add_moves(CliJson *json, const Answer *answer)
{
    if (answer->best) {
        cli_json_strings(json, "best", (const char *const *)answer->best);
    }
    if (answer->best_partial) {
        cli_json_bool(json, "best_complete", false);
    }
    if (answer_suggestion(answer)) {
        cli_json_string(json, "suggestion", answer_suggestion(answer));
    }
    if (answer->moves) {
        cli_json_array(json, "moves");
        for (size_t i = 0; answer->moves[i]; i++) {
            cli_json_object(json, NULL);
            cli_json_string(json, "move", answer->moves[i]);
            answer_add_result_json(json, &answer->move_results[i]);
            cli_json_close(json);
        }
        cli_json_close(json);
    }
    if (answer->line) {
        cli_json_strings(json, "line", (const char *const *)answer->line);
    }
}

static void add_work(CliJson *json, const GsStats *stats)
{
    if (stats->positions) {
        cli_json_uint(json, "positions", stats->positions);
    }
    if (stats->wins || stats->losses || stats->ties || stats->draws) {
        cli_json_object(json, "counts");
        cli_json_uint(json, "win", stats->wins);
        cli_json_uint(json, "loss", stats->losses);
        cli_json_uint(json, "tie", stats->ties);
        cli_json_uint(json, "draw", stats->draws);
        cli_json_close(json);
        if (stats->longest) {
            cli_json_uint(json, "longest", stats->longest);
        }
    }
    if (!stats->positions) {
        cli_json_uint(json, "nodes", stats->nodes);
    }
    cli_json_uint(json, "peak_bytes", stats->peak_bytes);
    if (stats->bytes_sent) {
        cli_json_uint(json, "bytes_sent", stats->bytes_sent);
    }
    cli_json_seconds(json, stats->seconds);
}

void answer_add_json(const Cli *cli, const Answer *answer, CliJson *json)
{
    cli_json_game(json, answer->rules);
    if (answer->position->text) {
        cli_json_string(json, "position", answer->position->text);
    }
    cli_json_string(json, "solver", gs_method_name(answer->stats.method));
    answer_add_result_json(json, &answer->result);
    add_moves(json, answer);
    if (answer->player >= 0) {
        cli_json_string(json, "to_move", gs_rules_player(answer->rules, answer->player));
    }
    if (cli->options.method == GS_METHOD_AUTO && answer->stats.reason) {
        cli_json_string(json, "reason", answer->stats.reason);
    }
    if (answer->status != GS_OK) {
        cli_json_string(json, "stopped", cli->error.message);
    }
    add_work(json, &answer->stats);
}
