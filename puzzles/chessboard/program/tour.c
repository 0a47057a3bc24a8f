/* The verb tour: find, count or check knight's tours. */
#include "chessboard/program/verbs.h"

#include <gamesolve/tours.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsTour, gs_tour_free)

enum { SQUARES_LISTED = 400 };

typedef struct {
    GsTourProblem problem;
    bool count;
    const char *file; /* to check */
} Question;

static bool read_keys(Cli *cli, Question *question)
{
    GsTourProblem *problem = &question->problem;
    uint32_t side = question->file ? 0 : 8, closed = 0;
    const VerbKey keys[] = {
        {"n", &side, .min = 1, .max = GS_TOUR_MAX_SIDE},
        {"rows", &problem->rows, .min = 1, .max = GS_TOUR_MAX_SIDE},
        {"cols", &problem->cols, .min = 1, .max = GS_TOUR_MAX_SIDE},
        {"closed", &closed, .max = 1},
        {"start", .text = &problem->start},
        {0},
    };
    if (!verb_read_keys(cli, keys)) {
        return false;
    }
    problem->rows = problem->rows ? problem->rows : side;
    problem->cols = problem->cols ? problem->cols : side;
    problem->flags |= closed ? GS_TOUR_CLOSED : 0;
    return !(question->count && question->file) ||
           cli_fail_usage(cli, "give --count or --check, not both");
}

static void add_tour(GsJson *json, const GsTour *tour)
{
    gs_json_array(json, "tour");
    for (uint32_t row = 0; row < tour->rows; row++) {
        gs_json_array(json, NULL);
        for (uint32_t col = 0; col < tour->cols; col++) {
            gs_json_uint(json, NULL, tour->numbers[row * tour->cols + col]);
        }
        gs_json_close(json);
    }
    gs_json_close(json);
    g_auto(GStrv) squares = g_strsplit(tour->route, " ", -1);
    gs_json_strings(json, "squares", (const char *const *)squares);
    gs_json_bool(json, "is_closed", tour->flags & GS_TOUR_CLOSED);
    gs_json_bool(json, "semi_magic", tour->flags & GS_TOUR_SEMI_MAGIC);
    gs_json_bool(json, "magic", tour->flags & GS_TOUR_MAGIC);
    if (tour->rows == tour->cols) {
        gs_json_array(json, "diagonals");
        gs_json_uint(json, NULL, tour->diagonals[0]);
        gs_json_uint(json, NULL, tour->diagonals[1]);
        gs_json_close(json);
    }
}

/* `tour` is NULL after a limit. */
static void print_json(Cli *cli, const Question *question, const GsTour *tour)
{
    const GsTourProblem *problem = &question->problem;
    g_autoptr(GsJson) json = cli_json_new();
    gs_json_string(json, "problem", "tour");
    gs_json_uint(json, "rows", tour ? tour->rows : problem->rows);
    gs_json_uint(json, "cols", tour ? tour->cols : problem->cols);
    gs_json_uint(json, "closed", problem->flags & GS_TOUR_CLOSED);
    if (problem->start) {
        gs_json_string(json, "start", problem->start);
    }
    if (tour && question->file) {
        gs_json_bool(json, "valid", !tour->reason);
    }
    if (tour && tour->count) {
        gs_json_digits(json, "count", tour->count);
    } else if (tour && tour->numbers) {
        add_tour(json, tour);
    } else {
        gs_json_null(json, question->count ? "count" : "tour");
    }
    if (tour && tour->reason) {
        gs_json_string(json, "reason", tour->reason);
    }
    if (tour) {
        gs_json_uint(json, "nodes", tour->nodes);
        cli_json_seconds(json, tour->seconds);
    } else {
        gs_json_string(json, "value", "unknown");
        gs_json_string(json, "stopped", cli->error.message);
    }
    cli_json_print(cli, json);
}

/* "closed knight's tour of the 8x8 board from a1", for g_free(). */
static char *describe(const GsTourProblem *problem, const char *noun)
{
    return g_strdup_printf(
        "%s%sknight's %s of the %ux%u board%s%s", problem->flags & GS_TOUR_CLOSED ? "closed " : "",
        problem->flags & GS_TOUR_SEMI_MAGIC ? "semi-magic " : "", noun, problem->rows,
        problem->cols, problem->start ? " from " : "", problem->start ? problem->start : "");
}

static void append_count(GString *text, GsTourProblem problem, const char *count)
{
    bool one = strcmp(count, "1") == 0, closed = problem.flags & GS_TOUR_CLOSED;
    problem.start = closed ? NULL : problem.start;
    g_autofree char *tours = describe(&problem, one ? "tour" : "tours");
    g_string_append(text, one ? "There is " : "There are ");
    for (size_t left = strlen(count); left-- > 0; count++) {
        g_string_append_printf(text, "%c%s", *count, left && left % 3 == 0 ? "," : "");
    }
    g_string_append_printf(text, " %s", tours);
    if (closed) {
        g_string_append(text, ", each counted once, whatever its start and direction");
    } else if (!problem.start && !one) {
        g_string_append(text, ", each counted from both of its ends");
    }
}

static void append_tour(GString *text, GsTourProblem problem, const GsTour *tour, bool given)
{
    g_autofree char *first = g_strndup(tour->route, strcspn(tour->route, " "));
    const char *last = strrchr(tour->route, ' ');
    problem.flags = tour->flags;
    problem.start = first;
    g_autofree char *what = describe(&problem, "tour");
    g_string_append_printf(text, "%s a%s %s to %s", given ? "This is" : "Here is",
                           tour->flags & GS_TOUR_CLOSED ? "" : "n open", what,
                           last ? last + 1 : first);
    uint64_t twice_mean = (uint64_t)tour->rows * tour->cols + 1;
    if (tour->flags & GS_TOUR_SEMI_MAGIC && tour->rows == tour->cols) {
        g_string_append_printf(text,
                               ". Every row and column sums to %" PRIu64
                               ". The diagonals sum to %" PRIu64 " and %" PRIu64 ", so it is %s",
                               twice_mean * tour->cols / 2, tour->diagonals[0], tour->diagonals[1],
                               tour->flags & GS_TOUR_MAGIC ? "magic" : "not magic");
    } else if (tour->flags & GS_TOUR_SEMI_MAGIC) {
        g_string_append_printf(text,
                               ". Every row sums to %" PRIu64 ", and every column to %" PRIu64,
                               twice_mean * tour->cols / 2, twice_mean * tour->rows / 2);
    }
}

static void print_board(Cli *cli, const GsTour *tour)
{
    uint32_t squares = tour->rows * tour->cols;
    int width = snprintf(NULL, 0, "%u", squares);
    g_autoptr(GString) line = g_string_new("");
    cli_print(cli, "\n");
    for (uint32_t square = 0; square < squares; square++) {
        uint32_t number = tour->numbers[square];
        bool is_end = number == 1 || number == squares;
        g_string_append_printf(line, " %s%*u%s", is_end ? cli_colour(cli, CLI_BOLD) : "", width,
                               number, is_end ? cli_colour(cli, CLI_PLAIN) : "");
        if ((square + 1) % tour->cols == 0) {
            cli_print(cli, " %s\n", line->str);
            g_string_truncate(line, 0);
        }
    }
    if (squares <= SQUARES_LISTED) {
        cli_print(cli, "\n");
        cli_print_wrapped(cli, tour->route);
    }
}

static void print_text(Cli *cli, const Question *question, const GsTour *tour)
{
    GsTourProblem problem = question->problem;
    problem.rows = tour ? tour->rows : problem.rows;
    problem.cols = tour ? tour->cols : problem.cols;
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *what = describe(&problem, !tour && question->count ? "tours" : "tour");
    if (!tour) {
        g_string_printf(text, question->count ? "The number of %s is unknown" : "No %s was found",
                        what);
    } else if (tour->reason) {
        g_string_printf(text, "%s %s: %s", question->file ? "This is not a" : "There is no", what,
                        tour->reason);
    } else if (tour->count) {
        append_count(text, problem, tour->count);
    } else {
        append_tour(text, problem, tour, question->file);
    }
    cli_print_wrapped(cli, g_string_append_c(text, '.')->str);
    if (tour && tour->numbers && !question->file) {
        print_board(cli, tour);
    }
}

static void answer(Cli *cli, const Question *question)
{
    g_autoptr(GsTour) tour = NULL;
    g_auto(CliText) text = NULL;
    const GsTourProblem *problem = &question->problem;
    if (question->file && !cli_check(cli, gs_text_load(question->file, &text, &cli->error))) {
        return;
    }
    GsStatus status = text ? gs_tour_check(problem, text, &tour, &cli->error)
                           : (question->count ? gs_tour_count : gs_tour_find)(
                                 problem, &cli->options, &tour, &cli->error);
    if (status == GS_OK && tour->note) {
        cli_warn(cli, "%s: %s", question->file, tour->note);
    }
    if (status == GS_OK || (cli_is_stop(status) && !text)) {
        (cli->json ? print_json : print_text)(cli, question, tour);
    }
    if (cli_check_at(cli, status, question->file) && text && tour->reason) {
        cli->status = CLI_EXIT_FAILED;
    }
}

int verb_tour(int argc, char **argv)
{
    Cli cli;
    Question question = {.problem.struct_size = sizeof(GsTourProblem)};
    const CliOption options[] = {
        {"count", NULL, "Count the tours; one side must be at most 7", .flag = &question.count},
        {"semi-magic", NULL, "Make every row and column of the 8x8 board sum to 260",
         .bits = &question.problem.flags, .bit = GS_TOUR_SEMI_MAGIC},
        {"check", "FILE", "Check a grid of numbers or a list of squares; - is standard input",
         .text = &question.file},
        {"seed", "N", "Find another tour", .count = &cli.options.seed},
        {0},
    };
    const CliUsage usage = {
        .name = "gamesolve chessboard tour",
        .arguments = "[key=value...]",
        .summary = "Find a knight's tour, or the reason that there is none.",
        .notes = "Keys:\n"
                 "  n=8           The board's side\n"
                 "  rows=, cols=  The sides of an oblong board\n"
                 "  closed=0      If 1, the tour must end a knight's move from its start\n"
                 "  start=        The first square: b1, or a row and column from the top left, 8,2",
        .options = options,
    };
    if (cli_begin(&cli, &usage, argc, argv) && read_keys(&cli, &question)) {
        cli.progress.advice = "Set a limit with --time SECONDS, or try a narrower board";
        answer(&cli, &question);
    }
    return cli_end(&cli);
}
