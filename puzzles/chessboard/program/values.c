/* The verb values: the pieces compared by mobility and by safe checks. */
#include "chessboard/program/verbs.h"

#include <gamesolve/tours.h>

/* The king has a row, but no part in the ratios. */
static const GsPiece pieces[] = {GS_PIECE_KNIGHT, GS_PIECE_BISHOP, GS_PIECE_ROOK, GS_PIECE_QUEEN,
                                 GS_PIECE_KING};
enum { PIECES = G_N_ELEMENTS(pieces), COMPARED = PIECES - 1 };

static uint64_t common_factor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* In lowest terms, for g_free(). With no way to place two pieces, there is no chance of a check. */
static char *fraction(uint64_t above, uint64_t below)
{
    uint64_t factor = above ? common_factor(above, below) : MAX(below, 1);
    return below / factor <= 1
               ? g_strdup_printf("%" PRIu64, above / factor)
               : g_strdup_printf("%" PRIu64 "/%" PRIu64, above / factor, below / factor);
}

static void find_ratio(const GsPieceValue *values, bool safe, uint64_t *ratio)
{
    uint64_t factor = 0;
    for (int i = 0; i < COMPARED; i++) {
        ratio[i] = safe ? values[i].safe_checks : values[i].checks;
        factor = common_factor(factor, ratio[i]);
    }
    for (int i = 0; i < COMPARED; i++) {
        ratio[i] /= MAX(factor, 1);
    }
}

static void add_fraction(GsJson *json, const char *key, uint64_t above, uint64_t below)
{
    g_autofree char *text = fraction(above, below);
    gs_json_string(json, key, text);
}

static void print_json(Cli *cli, uint32_t rows, uint32_t cols, const GsPieceValue *values)
{
    g_autoptr(GsJson) json = cli_json_new();
    gs_json_string(json, "problem", "values");
    gs_json_uint(json, "rows", rows);
    gs_json_uint(json, "cols", cols);
    gs_json_uint(json, "pairs", values->pairs);
    gs_json_object(json, "values");
    for (int i = 0; i < PIECES; i++) {
        gs_json_object(json, gs_piece_name(pieces[i]));
        add_fraction(json, "mobility", values[i].checks, values[i].squares);
        gs_json_uint(json, "checks", values[i].checks);
        add_fraction(json, "check_chance", values[i].checks, values[i].pairs);
        gs_json_uint(json, "safe_checks", values[i].safe_checks);
        add_fraction(json, "safe_check_chance", values[i].safe_checks, values[i].pairs);
        gs_json_close(json);
    }
    gs_json_close(json);
    for (int safe = 0; safe < 2; safe++) {
        uint64_t ratio[COMPARED];
        find_ratio(values, safe, ratio);
        gs_json_object(json, safe ? "safe_check_ratio" : "mobility_ratio");
        for (int i = 0; i < COMPARED; i++) {
            gs_json_uint(json, gs_piece_name(pieces[i]), ratio[i]);
        }
        gs_json_close(json);
    }
    cli_json_print(cli, json);
}

static void add_cell(CliTable *table, char *text)
{
    cli_table_add(table, "%s", text);
    g_free(text);
}

static void print_text(Cli *cli, uint32_t rows, uint32_t cols, const GsPieceValue *values)
{
    g_autofree char *pairs = cli_number(values->pairs);
    cli_print(cli, "A piece and an enemy king can stand on the %ux%u board in %s ways.\n\n", rows,
              cols, pairs);
    g_autoptr(CliTable) table = cli_table_new("Piece", ">Mean moves", ">Checks", ">Chance",
                                              ">Safe checks", ">Chance", NULL);
    for (int i = 0; i < PIECES; i++) {
        cli_table_add(table, "%s", gs_piece_name(pieces[i]));
        add_cell(table, fraction(values[i].checks, values[i].squares));
        add_cell(table, cli_number(values[i].checks));
        add_cell(table, fraction(values[i].checks, values[i].pairs));
        add_cell(table, cli_number(values[i].safe_checks));
        add_cell(table, fraction(values[i].safe_checks, values[i].pairs));
    }
    cli_table_print(cli, table);
    cli_print(cli, "\nKnight : bishop : rook : queen\n");
    for (int safe = 0; safe < 2; safe++) {
        uint64_t ratio[COMPARED];
        find_ratio(values, safe, ratio);
        cli_print(cli, "  by %-12s %" PRIu64 " : %" PRIu64 " : %" PRIu64 " : %" PRIu64 "\n",
                  safe ? "safe checks" : "mobility", ratio[0], ratio[1], ratio[2], ratio[3]);
    }
}

int verb_values(int argc, char **argv)
{
    static const CliUsage usage = {
        .name = "gamesolve chessboard values",
        .arguments = "[key=value...]",
        .summary = "Compare the pieces by how often they check a king on an empty board.",
        .notes = "A check is safe if the king is not next to the piece.\n\n"
                 "Keys:\n"
                 "  n=8           The board's side\n"
                 "  rows=, cols=  The sides of an oblong board",
    };
    uint32_t side = 8, rows = 0, cols = 0;
    const VerbKey keys[] = {
        {"n", &side, .min = 1, .max = GS_VALUES_MAX_SIDE},
        {"rows", &rows, .min = 1, .max = GS_VALUES_MAX_SIDE},
        {"cols", &cols, .min = 1, .max = GS_VALUES_MAX_SIDE},
        {0},
    };
    Cli cli;
    GsPieceValue values[PIECES];
    bool going = cli_begin(&cli, &usage, argc, argv) && verb_read_keys(&cli, keys);
    rows = rows ? rows : side;
    cols = cols ? cols : side;
    for (int i = 0; going && i < PIECES; i++) {
        values[i].struct_size = sizeof values[i];
        going = cli_check(&cli, gs_chessboard_value(pieces[i], rows, cols, &values[i], &cli.error));
    }
    if (going) {
        (cli.json ? print_json : print_text)(&cli, rows, cols, values);
    }
    return cli_end(&cli);
}
