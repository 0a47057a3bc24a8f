/* The winning lines of a board of patterns, and its positions as the kit shows and reads them. */
#include "kit/supply.h"

#include <gamesolve/kit/arrangement.h>
#include <gamesolve/kit/patterns.h>

bool gs_patterns_won(const GsPatterns *patterns, uint64_t cells)
{
    for (int i = 0; i < patterns->count; i++) {
        if ((cells & patterns->wins[i]) == patterns->wins[i]) {
            return true;
        }
    }
    return false;
}

static void unpack(GsContext *ctx, const void *position, GsArrangement *arrangement)
{
    const GsSides *sides = position;
    for (uint64_t marks = sides->mover | sides->other; marks; marks &= marks - 1) {
        uint32_t cell = gs_bits_first(marks);
        arrangement->cells[cell] = (uint8_t)(1 + (sides->player ^ (sides->other >> cell & 1)));
    }
    arrangement->mover = (int)sides->player;
}

static bool pack(GsContext *ctx, const GsArrangement *arrangement, void *position)
{
    uint64_t sets[3] = {0}; /* the empty cells, X's and O's */
    for (int cell = 0; cell < ((const GsBoard *)ctx->rules)->cell_count; cell++) {
        sets[arrangement->cells[cell]] |= gs_bit(cell);
    }
    int player = arrangement->mover;
    *(GsSides *)position = (GsSides){sets[1 + player], sets[2 - player], player};
    return true;
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    return (int32_t)((const GsSides *)position)->player;
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    const GsSides *sides = position;
    values[0] = gs_side_count(sides->mover);
    values[1] = gs_side_count(sides->other);
    values[2] = (int64_t)sides->player;
}

/* A winning pattern is shaded. */
static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const GsPatterns *patterns = ctx->rules;
    const GsSides *sides = position;
    uint64_t winning = 0;
    for (int i = 0; i < patterns->count; i++) {
        uint64_t win = patterns->wins[i];
        winning |= !(win & ~sides->mover) || !(win & ~sides->other) ? win : 0;
    }
    gs_board_draw_cells(&patterns->board, canvas);
    for (; winning; winning &= winning - 1) {
        gs_board_draw_cell(&patterns->board, canvas, (int)gs_bits_first(winning), GS_STYLE_SHADED);
    }
    gs_board_draw_pieces(ctx, position, canvas);
}

static void list_runs(GsPatterns *patterns, int run)
{
    for (int cell = 0; cell < patterns->board.cell_count; cell++) {
        for (int way = GS_EAST; way <= GS_SOUTH_WEST; way++) {
            uint64_t line = gs_bit(cell);
            for (int i = 1; i < run; i++) {
                line |= gs_board_step(&patterns->board, line, way);
            }
            if (gs_side_count(line) == run) {
                patterns->wins[patterns->count++] = line;
            }
        }
    }
}

void *gs_patterns_setup(GsContext *ctx, GsGame *game, const GsBoardSpec *spec, int run)
{
    static const char *const field_names[] = {"mover_marks", "other_marks", "player", NULL};
    if (spec->rows != spec->cols || spec->rows > GS_PATTERNS_MOST_SIZE || run < 2 ||
        run > spec->rows) {
        gs_fail(
            ctx,
            "a board of patterns is a square of up to %d by %d, with room for a line of 2 or more",
            GS_PATTERNS_MOST_SIZE, GS_PATTERNS_MOST_SIZE);
        return NULL;
    }
    GsBoardSpec whole = {
        .rows = spec->rows,
        .cols = spec->cols,
        .flags = (spec->flags & GS_BOARD_DIAGONALS) | GS_BOARD_MOVER_OPTIONAL,
        .pieces = {{"X", .player = 0, .look = GS_LOOK_MARK},
                   {"O", .player = 1, .look = GS_LOOK_MARK}},
        .movers = "XO",
        .objection = spec->objection,
        .rules_size = spec->rules_size > sizeof(GsPatterns) ? spec->rules_size : sizeof(GsPatterns),
        .unpack = unpack,
        .pack = pack,
    };
    game->position_size = sizeof(GsSides);
    game->to_move = to_move;
    game->field_names = field_names;
    game->fields = fields;
    GS_SUPPLY(game, draw, draw);
    GsPatterns *patterns = gs_board_setup(ctx, game, &whole);
    if (patterns) {
        list_runs(patterns, run);
    }
    return patterns;
}
