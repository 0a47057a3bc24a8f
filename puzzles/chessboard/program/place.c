/* The verbs that place pieces: independent, dominate and no-three. */
#include "chessboard/program/verbs.h"

#include <gamesolve/chessboard.h>

#define BOARD_KEYS                                                                                 \
    "  n=8           The board's side\n"                                                           \
    "  rows=, cols=  The sides of an oblong board\n"                                               \
    "  pieces=       Place just so many"
#define PIECE_KEY "  piece=queen   queen, rook, bishop, knight or king\n"

static bool seeks_most(const GsPlacing *placing)
{
    return placing->rule == GS_PLACING_INDEPENDENT || placing->rule == GS_PLACING_NO_THREE;
}

static bool read_keys(Cli *cli, GsPlacing *placing)
{
    const char *pieces[GS_PIECE_KING + 2] = {NULL};
    for (GsPiece piece = 0; piece <= GS_PIECE_KING; piece++) {
        pieces[piece] = gs_piece_name(piece);
    }
    bool no_three = placing->rule == GS_PLACING_NO_THREE;
    uint32_t most = no_three ? GS_PLACING_MAX_SIDE_NO_THREE : GS_PLACING_MAX_SIDE;
    uint32_t side = 8;
    uint32_t piece = GS_PIECE_QUEEN;
    uint32_t total = 0;
    const VerbKey keys[] = {
        {"n", &side, .min = 1, .max = most},
        {"rows", &placing->rows, .min = 1, .max = most},
        {"cols", &placing->cols, .min = 1, .max = most},
        {"pieces", &placing->pieces, .min = 1, .max = most * most},
        {no_three ? NULL : "piece", &piece, .choices = pieces},
        {seeks_most(placing) ? NULL : "total", &total, .max = 1},
        {0},
    };
    if (!verb_read_keys(cli, keys)) {
        return false;
    }
    placing->rows = placing->rows ? placing->rows : side;
    placing->cols = placing->cols ? placing->cols : side;
    placing->piece = (GsPiece)piece;
    placing->rule = total ? GS_PLACING_TOTAL : placing->rule;
    return true;
}

static char square_letter(const GsPlacing *placing, const uint8_t *board, uint32_t square)
{
    return board[square] ? "QRBNK"[placing->piece] : '.';
}

static void add_figure(GsJson *json, const char *key, bool known, uint64_t figure)
{
    if (known) {
        gs_json_uint(json, key, figure);
    } else {
        gs_json_null(json, key);
    }
}

static void print_json(Cli *cli, const char *verb, const GsPlacing *placing, const uint8_t *board,
                       const GsPlacingResult *result)
{
    g_autoptr(GsJson) json = cli_json_new();
    gs_json_string(json, "problem", verb);
    gs_json_string(json, "piece", gs_piece_name(placing->piece));
    gs_json_uint(json, "rows", placing->rows);
    gs_json_uint(json, "cols", placing->cols);
    if (!seeks_most(placing)) {
        gs_json_uint(json, "total", placing->rule == GS_PLACING_TOTAL);
    }
    bool known = placing->pieces || (result->proved && result->placed);
    add_figure(json, "pieces", known, result->lower);
    if (!result->proved) {
        gs_json_string(json, "value", "unknown");
        gs_json_uint(json, "lower", result->lower);
        gs_json_uint(json, "upper", result->upper);
    }
    add_figure(json, "count", result->counted, result->count);
    add_figure(json, "distinct", result->counted, result->distinct);
    if (result->placed) {
        gs_json_array(json, "board");
        for (uint32_t row = 0; row < placing->rows; row++) {
            char line[GS_PLACING_MAX_SIDE + 1] = "";
            for (uint32_t col = 0; col < placing->cols; col++) {
                line[col] = square_letter(placing, board, row * placing->cols + col);
            }
            gs_json_string(json, NULL, line);
        }
        gs_json_close(json);
    } else {
        gs_json_null(json, "board");
    }
    gs_json_uint(json, "nodes", result->nodes);
    cli_json_seconds(json, result->seconds);
    cli_json_print(cli, json);
}

static void print_verdict(Cli *cli, const GsPlacing *placing, const GsPlacingResult *result)
{
    static const char *const aims[] = {
        [GS_PLACING_INDEPENDENT] = "with none attacking another",
        [GS_PLACING_DOMINATE] = "so that every empty square is attacked",
        [GS_PLACING_TOTAL] = "so that every square is attacked, empty or not",
        [GS_PLACING_NO_THREE] = "with no three in a straight line",
    };
    const char *name = gs_piece_name(placing->piece);
    g_autofree char *plural = g_strconcat(name, "s", NULL);
    g_autofree char *pieces = cli_counted(result->lower, name, plural);
    g_autofree char *task =
        g_strdup_printf("on the %ux%u board %s", placing->rows, placing->cols, aims[placing->rule]);
    const char *best = seeks_most(placing) ? "most" : "fewest";
    g_autofree char *verdict = NULL;
    if (placing->pieces && !result->proved) {
        verdict = g_strdup_printf("It is unknown whether %s can stand %s.", pieces, task);
    } else if (placing->pieces) {
        verdict = g_strdup_printf("%s can%s stand %s.", pieces, result->placed ? "" : "not", task);
    } else if (!result->proved) {
        verdict = g_strdup_printf("The %s %s that can stand %s is unknown: from %u to %u.", best,
                                  plural, task, result->lower, result->upper);
    } else if (!result->placed) {
        verdict = g_strdup_printf("No number of %s can stand %s.", plural, task);
    } else {
        verdict = g_strdup_printf("%s, and no %s, can stand %s.", pieces,
                                  seeks_most(placing) ? "more" : "fewer", task);
    }
    cli_print_wrapped(cli, verdict);
}

static void print_text(Cli *cli, const GsPlacing *placing, const uint8_t *board,
                       const GsPlacingResult *result)
{
    print_verdict(cli, placing, result);
    if (!result->placed) {
        return;
    }
    if (result->counted) {
        g_autofree char *ways = cli_counted(result->count, "way", "ways");
        g_autofree char *distinct = cli_number(result->distinct);
        cli_print(cli, "There %s %s, or %s up to symmetry.\n", result->count == 1 ? "is" : "are",
                  ways, distinct);
    } else if (result->proved && !placing->no_count) {
        cli_print(cli, "The number of ways is unknown.\n");
    }
    cli_print(cli, "\n");
    for (uint32_t square = 0; square < placing->rows * placing->cols; square++) {
        uint32_t col = square % placing->cols;
        cli_print(cli, "%s%s%c%s%s", col == 0 ? "  " : " ",
                  cli_colour(cli, board[square] ? CLI_BOLD : CLI_DIM),
                  square_letter(placing, board, square), cli_colour(cli, CLI_PLAIN),
                  col + 1 == placing->cols ? "\n" : "");
    }
}

static int run(int argc, char **argv, GsPlacingRule rule, const char *summary, const char *keys)
{
    GsPlacing placing = {.struct_size = sizeof placing, .rule = rule};
    const char *methods[GS_PUZZLE_ALGEBRA + 2] = {NULL};
    for (GsPuzzleMethod method = 0; method <= GS_PUZZLE_ALGEBRA; method++) {
        methods[method] = gs_puzzle_method_name(method);
    }
    const CliOption options[] = {
        {"no-count", NULL, "Find a board, but do not count the ways", .bits = &placing.no_count,
         .bit = 1},
        {"method", "NAME", "How to solve it", .choice = &placing.method, .choices = methods},
        {0},
    };
    g_autofree char *verb = g_ascii_strdown(argv[0], -1);
    g_autofree char *name = g_strconcat("gamesolve chessboard ", verb, NULL);
    const CliUsage usage = {name, "[key=value...]", summary, keys, .options = options};
    Cli cli;
    if (cli_begin(&cli, &usage, argc, argv) && read_keys(&cli, &placing)) {
        cli.progress.advice = "Set a limit with --time SECONDS, or try --no-count";
        g_autofree uint8_t *board = g_malloc((size_t)placing.rows * placing.cols);
        GsPlacingResult result = {.struct_size = sizeof result};
        GsStatus status = gs_chessboard_place(&placing, &cli.options, board, &result, &cli.error);
        bool answered = status == GS_OK || cli_is_stop(status);
        if (answered && cli.json) {
            print_json(&cli, verb, &placing, board, &result);
        } else if (answered) {
            print_text(&cli, &placing, board, &result);
        }
        cli_check(&cli, status);
    }
    return cli_end(&cli);
}

int verb_independent(int argc, char **argv)
{
    return run(argc, argv, GS_PLACING_INDEPENDENT,
               "Find the most pieces with none attacking another, and count the ways.",
               "Keys:\n" PIECE_KEY BOARD_KEYS);
}

int verb_dominate(int argc, char **argv)
{
    return run(argc, argv, GS_PLACING_DOMINATE,
               "Find the fewest pieces that attack every empty square, and count the ways.",
               "Keys:\n" PIECE_KEY BOARD_KEYS
               "\n  total=0       If 1, the pieces' own squares must be attacked too");
}

int verb_no_three(int argc, char **argv)
{
    return run(argc, argv, GS_PLACING_NO_THREE,
               "Find the most queens with no three on a line of any slope, and count the ways.",
               "Keys:\n" BOARD_KEYS);
}
