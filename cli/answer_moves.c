/* Reading the moves of an answer one by one, within the time limit. */
#include "answer.h"

static bool may_list_more(Cli *cli, const Answer *answer, uint64_t listed)
{
    bool late = answer->deadline > 0 && (double)g_get_monotonic_time() >= answer->deadline;
    return cli_flush(cli) &&
           (!late || cli_fail(cli, CLI_EXIT_LIMIT,
                              "out of time after listing %" PRIu64 " moves: the limit is %g s",
                              listed, cli->options.max_seconds));
}

bool answer_next_move(Cli *cli, const Answer *answer, AnswerMove *move)
{
    gs_free(g_steal_pointer(&move->name));
    GsMove number = 0;
    move->result.struct_size = sizeof move->result;
    if (!answer->analysis ||
        !gs_analysis_move(answer->analysis, move->count, &number, &move->result)) {
        return false;
    }
    GsError error; /* `cli->error` may still be waiting to explain a limit */
    bool ends_block = move->count > 0 && move->count % ANSWER_MOVES_A_BLOCK == 0;
    if (ends_block && !may_list_more(cli, answer, move->count)) {
        move->stopped = true;
    } else if (gs_move_name(answer->rules, answer->position->bytes, number, &move->name, &error) !=
               GS_OK) {
        cli_fail(cli, cli_is_stop(error.status) ? CLI_EXIT_LIMIT : CLI_EXIT_FAILED, "%s",
                 error.message);
        move->stopped = true;
    }
    move->count += !move->stopped;
    return !move->stopped;
}
