/* solve: no solution, the only one, or two and where they differ. */
#include "verbs.h"

typedef struct {
    GsStatus status;
    GsPuzzleResult result;
    uint32_t cells;
    uint8_t *solutions; /* two */
    uint8_t *differ;    /* a byte a cell */
    uint32_t differences;
    char *texts[2];
} Answer;

/* A second solution settles the verdict, even if a limit came with it. */
static bool is_settled(const Answer *answer)
{
    return answer->status == GS_OK || answer->result.count == 2;
}

static void print_json(Job *job, const Answer *answer)
{
    uint64_t count = answer->result.count;
    g_autoptr(GsJson) json = job_json(job);
    if (is_settled(answer)) {
        gs_json_uint(json, "solutions", count);
    } else {
        gs_json_string(json, "solutions", "unknown");
    }
    gs_json_string(json, "solution", is_settled(answer) && count == 1 ? answer->texts[0] : NULL);
    if (count == 2 || (count && !is_settled(answer))) {
        gs_json_strings(json, "examples", (const char *[]){answer->texts[0], answer->texts[1], 0});
    }
    if (count == 2) {
        gs_json_array(json, "differ");
        for (uint32_t cell = 0; cell < answer->cells; cell++) {
            if (answer->differ[cell]) {
                job_json_cell(job, json, NULL, cell);
            }
        }
        gs_json_close(json);
    }
    gs_json_string(json, "method", gs_puzzle_method_name(answer->result.method));
    gs_json_uint(json, "nodes", answer->result.nodes);
    cli_json_seconds(json, answer->result.seconds);
    cli_json_print(&job->cli, json);
}

static bool has_marks(const Job *job, const Answer *answer)
{
    for (uint32_t cell = 0; cell < answer->cells; cell++) {
        if (gs_grid_mark(job->grid, cell)) {
            return true;
        }
    }
    return false;
}

static void print_text(Job *job, const Answer *answer)
{
    Cli *cli = &job->cli;
    uint64_t count = answer->result.count;
    job_show(job, count ? answer->solutions : NULL, count == 2 ? answer->differ : NULL);
    if (count == 2) {
        cli_print(cli, "One solution is %s, and another is %s:\n", answer->texts[0],
                  answer->texts[1]);
        job_show(job, answer->solutions + answer->cells, answer->differ);
        cli_print(cli,
                  "There is more than one solution. These two differ in the %u cells in "
                  "brackets.\n",
                  answer->differences);
    } else if (!is_settled(answer) && count) {
        cli_print(cli, "%s is a solution; whether it is the only one is unknown.\n",
                  answer->texts[0]);
    } else if (!is_settled(answer)) {
        cli_print(cli, "The number of solutions is unknown.\n");
    } else if (count) {
        cli_print(cli, "There is exactly one solution: %s\n", answer->texts[0]);
    } else {
        cli_print(cli, "There is no solution.%s\n",
                  has_marks(job, answer) ? " The verb 'hint' looks for a wrong mark." : "");
    }
}

static void solve(Job *job, void *method)
{
    Cli *cli = &job->cli;
    g_autoptr(GsPuzzle) puzzle = job_puzzle(job);
    if (!puzzle) {
        return;
    }
    uint32_t cells = gs_puzzle_cells(puzzle);
    uint8_t room[3 * MAX_CELLS] = {0};
    Answer answer = {.result.struct_size = sizeof answer.result,
                     .cells = cells,
                     .solutions = room,
                     .differ = room + 2 * cells};
    answer.status = gs_puzzle_solve(puzzle, *(GsPuzzleMethod *)method, &cli->options, 2, room,
                                    &answer.result, &cli->error);
    for (uint32_t cell = 0; cell < cells; cell++) {
        answer.differ[cell] = room[cell] != room[cells + cell];
        answer.differences += answer.differ[cell];
    }
    for (uint64_t i = 0; i < answer.result.count; i++) {
        job_check(job, gs_grid_answer(job->grid, room + i * cells, &answer.texts[i], &cli->error));
    }
    if (answer.status == GS_OK || cli_is_stop(answer.status)) {
        (cli->json ? print_json : print_text)(job, &answer);
    }
    job_check(job, answer.status);
    gs_free(answer.texts[0]);
    gs_free(answer.texts[1]);
}

int verb_solve(int argc, char **argv)
{
    GsPuzzleMethod method = GS_PUZZLE_AUTO;
    const CliOption options[] = {method_option(&method), {0}};
    const CliUsage usage = {
        .summary = "Find each puzzle's solution and prove that it is the only one, or show two.",
        .options = options,
    };
    Job job;
    if (job_begin(&job, usage, argc, argv)) {
        job_each(&job, solve, &method);
    }
    return job_end(&job);
}
