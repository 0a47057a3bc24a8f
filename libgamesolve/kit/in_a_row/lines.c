/* The plain rules of a line game. A line is a run of cells along which each coordinate is
 * constant, rises by one or falls by one. */
#include "kit/in_a_row/lines.h"

static bool fills(const LineGame *rules, const uint64_t *position, int line, int player)
{
    int filled = 0;
    while (filled < rules->length &&
           gs_marks_owner(position, line_cell(rules, line, filled)) == player) {
        filled++;
    }
    return filled == rules->length;
}

static bool has_line(const GsMarks *marks, const uint64_t *position, int player)
{
    const LineGame *rules = (const LineGame *)marks;
    if (marks->words == 1) {
        uint64_t missing = ~position[0] >> player;
        for (int line = 0; line < rules->line_count; line++) {
            if (!(rules->masks[line] & missing)) {
                return true;
            }
        }
        return false;
    }
    for (int word = 0; word < marks->words; word++) {
        for (uint64_t own = position[word] & GS_MARKS_X_BITS << player; own; own &= own - 1) {
            int cell = gs_marks_lowest(word, own);
            for (int line = rules->first_line[cell]; line < rules->first_line[cell + 1]; line++) {
                if (fills(rules, position, line, player)) {
                    return true;
                }
            }
        }
    }
    return false;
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
    int side = rules->sides[axis];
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
    for (int cell = 0; cell < rules->marks.cells; cell++) {
        add_lines(rules, cell, rules->dims - 1, rules->marks.cells, 0);
        rules->first_line[cell + 1] = rules->line_count;
    }
}

bool gs_in_a_row_setup(GsContext *ctx, GsGame *game, const GsBoardSpec *spec, int length)
{
    if (length < 1 || length > GS_MARKS_MOST_CELLS || spec->flags & GS_BOARD_HEXAGONS) {
        return gs_fail(ctx, "a line is from 1 to %d squares long", GS_MARKS_MOST_CELLS);
    }
    GsBoardSpec whole = *spec;
    whole.rules_size = sizeof(LineGame);
    LineGame *rules = gs_marks_setup(ctx, game, &whole, has_line);
    if (!rules) {
        return false;
    }
    rules->length = length;
    rules->sides[rules->dims++] = spec->cols;
    rules->sides[rules->dims++] = spec->rows;
    for (int axis = 0; axis < GS_BOARD_MOST_LAYERS && spec->layers[axis]; axis++) {
        rules->sides[rules->dims++] = spec->layers[axis];
    }
    find_lines(rules);
    rules->lines = gs_alloc(ctx, (rules->line_count + 1) * sizeof(Line));
    rules->masks = gs_alloc(ctx, (rules->line_count + 1) * sizeof(uint64_t));
    if (!rules->lines || !rules->masks) {
        return false;
    }
    find_lines(rules);
    for (int line = 0; line < rules->line_count && rules->marks.words == 1; line++) {
        for (int i = 0; i < rules->length; i++) {
            gs_marks_toggle(&rules->masks[line], line_cell(rules, line, i), 0);
        }
    }
    return gs_in_a_row_add_search(ctx, game, rules);
}
