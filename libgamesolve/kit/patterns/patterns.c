/* The winning lines and the notation of a board of marks. */
#include <gamesolve/kit/patterns.h>

void marks_board_init(MarksBoard *board, int size, int run)
{
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    board->size = size;
    board->cells = size * size;
    board->all = UINT64_MAX >> (64 - board->cells);
    for (int cell = 0; cell < board->cells; cell++) {
        for (int way = 0; way < 4; way++) {
            int last_row = cell / size + (run - 1) * steps[way][0];
            int last_col = cell % size + (run - 1) * steps[way][1];
            if (last_row >= size || last_col < 0 || last_col >= size) {
                continue;
            }
            uint64_t *line = &board->patterns[board->pattern_count++];
            for (int i = 0; i < run; i++) {
                *line |= marks_bit(cell + i * (steps[way][0] * size + steps[way][1]));
            }
        }
    }
}

bool marks_win(const MarksBoard *board, uint64_t cells)
{
    for (int i = 0; i < board->pattern_count; i++) {
        if ((cells & board->patterns[i]) == board->patterns[i]) {
            return true;
        }
    }
    return false;
}

void marks_start(GsContext *ctx, void *position)
{
    *(Marks *)position = (Marks){0};
}

char marks_letter(const Marks *marks, int cell)
{
    if (!((marks->mover | marks->other) & marks_bit(cell))) {
        return '.';
    }
    return "XO"[marks->player ^ (marks->other >> cell & 1)];
}

void marks_format(GsContext *ctx, const void *position, GsText *text)
{
    const MarksBoard *board = ctx->rules;
    for (int cell = 0; cell < board->cells; cell++) {
        gs_print(text, "%s%c", cell && cell % board->size == 0 ? "/" : "",
                 marks_letter(position, cell));
    }
    gs_print(text, " %c", "XO"[marks_to_move(ctx, position)]);
}

bool marks_parse(GsContext *ctx, const char *text, void *position)
{
    const MarksBoard *board = ctx->rules;
    uint64_t sides[2] = {0, 0};
    int player = -1;
    int cell = 0;
    for (; *text; text++) {
        int side = *text == 'X' || *text == 'x' ? 0 : *text == 'O' || *text == 'o' ? 1 : -1;
        if (*text == ' ' || (*text == '/' && cell % board->size == 0)) {
            continue;
        }
        if (cell == board->cells && player < 0 && side >= 0) {
            player = side;
        } else if (cell < board->cells && side >= 0) {
            sides[side] |= marks_bit(cell++);
        } else if (cell < board->cells && *text == '.') {
            cell++;
        } else {
            break;
        }
    }
    if (*text || cell < board->cells) {
        return gs_fail(ctx,
                       "a position is %d rows of %d X, O or . joined by /, and then X or O to "
                       "say who moves",
                       board->size, board->size);
    }
    player = player >= 0 ? player : marks_count(sides[1]) < marks_count(sides[0]);
    *(Marks *)position = (Marks){sides[player], sides[!player], player};
    return true;
}

void marks_diagram(GsContext *ctx, const void *position, GsText *text)
{
    const MarksBoard *board = ctx->rules;
    gs_print(text, " ");
    for (int col = 0; col < board->size; col++) {
        gs_print(text, " %c", 'a' + col);
    }
    for (int cell = 0; cell < board->cells; cell++) {
        if (cell % board->size == 0) {
            gs_print(text, "\n%d", cell / board->size + 1);
        }
        gs_print(text, " %c", marks_letter(position, cell));
    }
}

void marks_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    int size = ((const MarksBoard *)ctx->rules)->size;
    gs_print(text, "%c%d", 'a' + marks_from(move) % size, marks_from(move) / size + 1);
    if (marks_to(move) != marks_from(move)) {
        gs_print(text, "-%c%d", 'a' + marks_to(move) % size, marks_to(move) / size + 1);
    }
}

int32_t marks_to_move(GsContext *ctx, const void *position)
{
    return (int32_t)((const Marks *)position)->player;
}

const char *const marks_field_names[] = {"mover_marks", "other_marks", "player", NULL};

void marks_fields(GsContext *ctx, const void *position, int64_t *values)
{
    const Marks *marks = position;
    values[0] = marks_count(marks->mover);
    values[1] = marks_count(marks->other);
    values[2] = (int64_t)marks->player;
}
