/* The plain rules of a line game. A line is a run of cells along which each coordinate is
 * constant, rises by one or falls by one. */
#include "lines.h"

static bool fills(const LineGame *rules, const uint64_t *position, int line, int player)
{
    int filled = 0;
    while (filled < rules->length &&
           marks_owner(position, line_cell(rules, line, filled)) == player) {
        filled++;
    }
    return filled == rules->length;
}

static bool has_line(const Board *board, const uint64_t *position, int player)
{
    const LineGame *rules = (const LineGame *)board;
    if (board->words == 1) {
        uint64_t missing = ~position[0] >> player;
        for (int line = 0; line < rules->line_count; line++) {
            if (!(rules->masks[line] & missing)) {
                return true;
            }
        }
        return false;
    }
    for (int word = 0; word < board->words; word++) {
        for (uint64_t own = position[word] & X_BITS << player; own; own &= own - 1) {
            int cell = marks_lowest(word, own);
            for (int line = rules->first_line[cell]; line < rules->first_line[cell + 1]; line++) {
                if (fills(rules, position, line, player)) {
                    return true;
                }
            }
        }
    }
    return false;
}

GsOutcome lines_status(GsContext *ctx, const void *position)
{
    const Board *board = ctx->rules;
    if (has_line(board, position, !marks_mover(board, position))) {
        return GS_LOSS;
    }
    for (int word = 0; word < board->words; word++) {
        if (marks_empty(board, position, word)) {
            return GS_PLAYING;
        }
    }
    return GS_TIE;
}

/* Adds the lines from `cell` that go by `step` in the axes above `axis`, and any way in the rest.
 */
static void add_lines(LineGame *rules, int cell, int axis, int stride, int step)
{
    if (axis < 0) {
        /* A line is found from its lower end, and one of a single cell only once. */
        if (step > 0 || rules->length == 1) {
            if (rules->lines) {
                rules->lines[rules->line_count] = (Line){.first = cell, .step = step};
            }
            rules->line_count++;
        }
        return;
    }
    int side = rules->board.sides[axis];
    stride /= side;
    for (int slope = -1; slope <= 1; slope++) {
        int end = cell / stride % side + slope * (rules->length - 1);
        if (end >= 0 && end < side && (slope == 0 || rules->length > 1)) {
            add_lines(rules, cell, axis - 1, stride, step + slope * stride);
        }
    }
}

/* Counts the lines, and lists them too if there is room. */
static void find_lines(LineGame *rules)
{
    rules->line_count = 0;
    for (int cell = 0; cell < rules->board.cells; cell++) {
        add_lines(rules, cell, rules->board.dims - 1, rules->board.cells, 0);
        rules->first_line[cell + 1] = rules->line_count;
    }
}

bool lines_setup(GsContext *ctx, GsGame *game, LineGame *rules)
{
    rules->board.has_won = has_line;
    if (!marks_setup(ctx, game, &rules->board)) {
        return false;
    }
    find_lines(rules);
    rules->lines = gs_alloc(ctx, (rules->line_count + 1) * sizeof(Line));
    rules->masks = gs_alloc(ctx, (rules->line_count + 1) * sizeof(uint64_t));
    if (!rules->lines || !rules->masks) {
        return false;
    }
    find_lines(rules);
    for (int line = 0; line < rules->line_count && rules->board.words == 1; line++) {
        for (int i = 0; i < rules->length; i++) {
            marks_toggle(&rules->masks[line], line_cell(rules, line, i), PLAYER_X);
        }
    }
    return lines_add_search(ctx, game, rules);
}
