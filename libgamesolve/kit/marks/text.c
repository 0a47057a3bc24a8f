/* Cells and boards of a marking game as text.
 *
 * A cell is its column's letters and its row's number, then a dot and a number for each further
 * dimension: "c3", "b2.4". A position is its rows, as in "X../.O./...", or the moves so far. */
#include <gamesolve/kit/marks.h>

#include <ctype.h>

enum { LETTERS = 26, NAME_SIZE = 48 };

static const char symbols[] = {[PLAYER_X] = 'X', [PLAYER_O] = 'O', [NOBODY] = '.'};

static void print_column(GsText *text, int column)
{
    if (column >= LETTERS) {
        gs_print(text, "%c", 'a' + column / LETTERS - 1);
    }
    gs_print(text, "%c", 'a' + column % LETTERS);
}

void marks_print_layer(GsText *text, const Board *board, int layer)
{
    for (int axis = 2; axis < board->dims; axis++) {
        gs_print(text, ".%d", layer % board->sides[axis] + 1);
        layer /= board->sides[axis];
    }
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    const Board *board = ctx->rules;
    int row = (int)move / board->sides[0];
    print_column(text, (int)move % board->sides[0]);
    gs_print(text, "%d", row % board->sides[1] + 1);
    marks_print_layer(text, board, row / board->sides[1]);
}

/* Reads a number from 1 to `most` and moves past it. Gives 0 if there is none. */
static int read_number(const char **text, int most)
{
    int number = 0;
    for (; isdigit((unsigned char)**text) && number <= most; ++*text) {
        number = number * 10 + (**text - '0');
    }
    return number <= most ? number : 0;
}

/* Reads a cell's name, or its number from 1, and moves past it. Gives -1 if there is none. */
static int read_cell(const Board *board, const char **text)
{
    if (isdigit((unsigned char)**text)) {
        return read_number(text, board->cells) - 1;
    }
    int column = 0;
    for (; (**text | ' ') >= 'a' && (**text | ' ') <= 'z' && column <= MAX_CELLS; ++*text) {
        column = column * LETTERS + ((**text | ' ') - 'a' + 1);
    }
    if (column == 0 || column > board->sides[0]) {
        return -1;
    }
    int cell = column - 1;
    int stride = board->sides[0];
    for (int axis = 1; axis < board->dims; axis++) {
        if (axis > 1 && **text != '.') {
            return -1;
        }
        *text += axis > 1;
        int number = read_number(text, board->sides[axis]);
        if (number == 0) {
            return -1;
        }
        cell += (number - 1) * stride;
        stride *= board->sides[axis];
    }
    return cell;
}

static bool parse_move(GsContext *ctx, const void *position, const char *text, GsMove *move)
{
    int cell = read_cell(ctx->rules, &text);
    *move = cell;
    return cell >= 0 && *text == '\0' && marks_owner(position, cell) == NOBODY;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    const Board *board = ctx->rules;
    char line[2 * MAX_CELLS];
    int length = 0;
    for (int cell = 0; cell < board->cells; cell++) {
        if (cell > 0 && cell % board->sides[0] == 0) {
            line[length++] = '/';
        }
        line[length++] = symbols[marks_owner(position, cell)];
    }
    gs_print(text, "%.*s", length, line);
}

static bool parse_moves(GsContext *ctx, const char *text, uint64_t *position)
{
    static const char separators[] = " \t,;";
    const Board *board = ctx->rules;
    for (int mover = PLAYER_X; *(text += strspn(text, separators)); mover = !mover) {
        const char *name = text;
        int length = (int)strcspn(name, separators);
        int cell = read_cell(board, &text);
        if (cell < 0 || text != name + length) {
            return gs_fail(ctx, "'%.*s' is not a cell of this board", length, name);
        }
        if (board->has_won(board, position, !mover)) {
            return gs_fail(ctx, "the game is over before '%.*s'", length, name);
        }
        if (marks_owner(position, cell) != NOBODY) {
            return gs_fail(ctx, "'%.*s' is played twice", length, name);
        }
        marks_toggle(position, cell, mover);
    }
    return true;
}

/* Whether one of the player's marks can have been the move that won. */
static bool won_by_one_move(const Board *board, uint64_t *position, int player)
{
    bool found = false;
    for (int cell = 0; cell < board->cells && !found; cell++) {
        if (marks_owner(position, cell) == player) {
            marks_toggle(position, cell, player);
            found = !board->has_won(board, position, player);
            marks_toggle(position, cell, player);
        }
    }
    return found;
}

static bool parse_rows(GsContext *ctx, const char *text, uint64_t *position)
{
    const Board *board = ctx->rules;
    int counts[] = {0, 0, 0};
    int cells = 0;
    for (; *text; text++) {
        const char *symbol = memchr(symbols, toupper((unsigned char)*text), sizeof symbols);
        if (symbol) {
            int owner = (int)(symbol - symbols);
            if (owner != NOBODY && cells < board->cells) {
                marks_toggle(position, cells, owner);
            }
            counts[owner]++;
            cells++;
        } else if (*text == '/' ? cells % board->sides[0] != 0 : !isspace((unsigned char)*text)) {
            return gs_fail(ctx, "a row is %d of X, O and '.', and '/' ends it", board->sides[0]);
        }
    }
    if (cells != board->cells) {
        return gs_fail(ctx, "the board has %d cells, not %d", board->cells, cells);
    }
    int mover = counts[PLAYER_X] - counts[PLAYER_O];
    if (mover != PLAYER_X && mover != PLAYER_O) {
        return gs_fail(ctx, "X moves first, so there cannot be %d X and %d O", counts[PLAYER_X],
                       counts[PLAYER_O]);
    }
    if (board->has_won(board, position, mover) ||
        (board->has_won(board, position, !mover) && !won_by_one_move(board, position, !mover))) {
        return gs_fail(ctx, "play has gone on after the game was won");
    }
    return true;
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    bool names_cells = *text == '\0' || strpbrk(text, "123456789");
    return names_cells ? parse_moves(ctx, text, position) : parse_rows(ctx, text, position);
}

/* Prints one line of a layer: its title if `row` is -2, its letters if -1, or else that row. */
static void print_layer_line(GsText *text, const Board *board, const uint64_t *position, int layer,
                             int row)
{
    int columns = board->sides[0];
    int width = columns > LETTERS ? 3 : 2;
    for (int column = 0; column < columns; column++) {
        char label[NAME_SIZE] = "";
        GsText into = {.buffer = label, .capacity = sizeof label};
        if (row == -2) {
            marks_print_layer(&into, board, layer);
            gs_print(text, " %s", label);
            return;
        }
        if (row == -1) {
            print_column(&into, column);
        } else {
            int cell = (layer * board->sides[1] + row) * columns + column;
            label[0] = symbols[marks_owner(position, cell)];
        }
        gs_print(text, "%*s", width, label);
    }
}

/* The third dimension runs across the page, and any further ones run down it. */
static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    const Board *board = ctx->rules;
    int across = board->dims > 2 ? board->sides[2] : 1;
    int layers = board->cells / (board->sides[0] * board->sides[1]);
    int margin = board->sides[1] > 99 ? 3 : 2;
    int pitch = 2 * (board->sides[0] > board->dims - 2 ? board->sides[0] : board->dims - 2) + 2;
    for (int first = 0; first < layers; first += across) {
        for (int row = board->dims > 2 ? -2 : -1; row < board->sides[1]; row++) {
            int indent = margin + (board->slanted && row > 0 ? row : 0);
            gs_print(text, "%*.0d", indent, row < 0 ? 0 : row + 1);
            uint64_t origin = text->length;
            for (int layer = 0; layer < across; layer++) {
                gs_print(text, "%*s", (int)(origin + layer * pitch - text->length), "");
                print_layer_line(text, board, position, first + layer, row);
            }
            gs_print(text, "\n");
        }
    }
}

void marks_add_text(GsGame *game)
{
    game->format = format;
    game->parse = parse;
    game->diagram = diagram;
    game->move_name = move_name;
    game->parse_move = parse_move;
}
