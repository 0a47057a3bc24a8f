/* Reading a tour: a grid of numbers, or a list of squares by name or by row and column.
 *
 * Rows of words before and after it are titles and notes. A grid may have its rows and columns
 * numbered, and their sums beside them. */
#include "chessboard/tour/read.h"

#include "chessboard/common.h"
#include "chessboard/tour/tokens.h"

#include <ctype.h>
#include <stdio.h>

enum { SQUARES_IN_A_TITLE = 3, LETTERS = 26, KNIGHT_FILES = ('n' - 'a' + 1) * LETTERS };

/* Some rows of a sheet, and if they are numbers, some of their columns. */
typedef struct {
    const Row *rows;
    int height, left, width;
} Block;

static bool refuse_token(GsRun *run, const Row *row, const Token *token, const char *wanted)
{
    gs_run_fail(run, GS_ERROR_INPUT, "line %d: '%.*s' is not %s", row->line,
                token->length < 40 ? token->length : 40, token->text, wanted);
    return false;
}

static void pass_over(Reading *reading, const Row *row, const Token *token)
{
    if (!reading->note[0]) {
        (void)snprintf(reading->note, sizeof reading->note,
                       "line %d: passed over '%.*s', and any later title, margin or remark",
                       row->line, token->length < 40 ? token->length : 40, token->text);
    }
}

static bool has_row(Block block, const Row *row)
{
    return row >= block.rows && row < block.rows + block.height;
}

/* One square, after no more than numbers; any words after it are notes. */
static bool is_entry(const Row *row)
{
    int first = 0;
    while (first < row->count && row->tokens[first].kind == TOKEN_NUMBER) {
        first++;
    }
    return row->kinds[TOKEN_SQUARE] == 1 && row->tokens[first].kind == TOKEN_SQUARE;
}

static bool is_of_squares(const Row *row)
{
    return is_entry(row) || row->kinds[TOKEN_SQUARE] > row->kinds[TOKEN_WORD];
}

static bool is_of_numbers(const Row *row)
{
    return row->kinds[TOKEN_NUMBER] == row->count ||
           (row->kinds[TOKEN_NUMBER] > 2 && row->kinds[TOKEN_NUMBER] == row->count - 1);
}

/* From the first row of a kind to the last. */
static Block span(const Sheet *sheet, bool (*is_data)(const Row *row))
{
    Block block = {.rows = sheet->rows, .height = sheet->row_count};
    for (; block.height > 0 && !is_data(block.rows); block.height--) {
        block.rows++;
    }
    while (block.height > 0 && !is_data(&block.rows[block.height - 1])) {
        block.height--;
    }
    return block;
}

/* A side that was not asked for is as long as the squares need. */
static bool fit_board(GsRun *run, Reading *reading, int rows, int cols)
{
    if ((reading->rows && rows > reading->rows) || (reading->cols && cols > reading->cols)) {
        gs_error_set(&reading->fault, GS_ERROR_INPUT,
                     "it needs a board of %dx%d, and so leaves this one", rows, cols);
    }
    reading->rows = reading->rows ? reading->rows : rows;
    reading->cols = reading->cols ? reading->cols : cols;
    if (rows > GS_TOUR_MAX_SIDE || cols > GS_TOUR_MAX_SIDE) {
        gs_run_fail(run, GS_ERROR_INPUT, "a board's sides must be from 1 to %d, not %dx%d",
                    GS_TOUR_MAX_SIDE, rows, cols);
    }
    return gs_run_ok(run) && !reading->fault.status;
}

/* An N before the column is the knight's, unless there are squares enough for a column "na". */
static int file_of(const Token *token, int squares)
{
    bool is_piece = token->file > KNIGHT_FILES && token->file <= KNIGHT_FILES + LETTERS &&
                    (squares < KNIGHT_FILES || (token->text[0] == 'N' && token->text[1] >= 'a'));
    return is_piece ? token->file - KNIGHT_FILES : token->file;
}

/* A list of moves, as a1-b3 b3-c5, names each square but the ends twice running. */
static void join_moves(Reading *reading)
{
    bool are_moves = reading->length > 2 && reading->length % 2 == 0;
    for (int i = 2; i < reading->length && are_moves; i += 2) {
        are_moves = reading->route[i] == reading->route[i - 1];
    }
    if (are_moves) {
        reading->length = reading->length / 2 + 1;
        for (int i = 1; i < reading->length; i++) {
            reading->route[i] = reading->route[2 * i - 1];
        }
    }
}

/* Numbers among the squares count the moves, and words may stand before a row's first square. */
static void read_names(Block block, int squares, GsRun *run, Reading *reading)
{
    int ranks = 0, files = 0;
    for (const Row *row = block.rows; row < block.rows + block.height; row++) {
        bool begun = !is_of_squares(row);
        for (const Token *token = row->tokens; token < row->tokens + row->count; token++) {
            if (token->kind == TOKEN_WORD && begun && !is_entry(row)) {
                refuse_token(run, row, token, "a square");
                return;
            }
            if (token->kind == TOKEN_SQUARE) {
                begun = true;
                ranks = token->number > ranks ? token->number : ranks;
                files = file_of(token, squares) > files ? file_of(token, squares) : files;
            }
        }
    }
    reading->route = gs_run_alloc(run, squares, sizeof(int));
    if (!fit_board(run, reading, ranks, files)) {
        return;
    }
    const Row *last = &block.rows[block.height - 1];
    for (const Token *token = block.rows->tokens; token < last->tokens + last->count; token++) {
        if (token->kind == TOKEN_SQUARE) {
            reading->route[reading->length++] =
                (reading->rows - token->number) * reading->cols + file_of(token, squares) - 1;
        }
    }
    join_moves(reading);
}

/* A word such as 3b or b3x. */
static bool is_mistyped_square(const Token *token)
{
    const unsigned char *text = (const unsigned char *)token->text;
    return token->kind == TOKEN_WORD &&
           (token->length == 2 ? isdigit(text[0]) : token->length == 3 && isdigit(text[1]));
}

static bool is_visited(const Reading *reading, const Token *token)
{
    int square = (reading->rows - token->number) * reading->cols + token->file - 1;
    for (int i = 0; i < reading->length; i++) {
        if (reading->route[i] == square) {
            return true;
        }
    }
    return false;
}

/* A remark may name squares of the list, such as its ends. Any other may be a part of it. */
static void pass_around_names(const Sheet *sheet, Block names, GsRun *run, Reading *reading)
{
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        for (const Token *token = row->tokens; token < row->tokens + row->count; token++) {
            if (token->kind != TOKEN_WORD && has_row(names, row)) {
                continue;
            }
            bool on_board = token->kind == TOKEN_SQUARE && token->file <= reading->cols &&
                            token->number <= reading->rows;
            if (is_mistyped_square(token)) {
                refuse_token(run, row, token, "a square");
                return;
            }
            if (on_board && !reading->fault.status && !is_visited(reading, token)) {
                refuse_token(run, row, token,
                             "in the list of squares, but may be part of the tour; move it there, "
                             "or put '# ' before the remark");
                return;
            }
            pass_over(reading, row, token);
        }
    }
}

/* A word before a row's numbers is its label. */
static int label_of(const Row *row)
{
    return row->tokens->kind != TOKEN_NUMBER;
}

static int width_of(const Row *row)
{
    return row->count - label_of(row);
}

static int cell(const Block *block, int row, int col)
{
    return block->rows[row].tokens[label_of(&block->rows[row]) + block->left + col].number;
}

/* A line of cells: a row, or with `down` a column. */
static int along(const Block *block, bool down, int line, int index)
{
    return down ? cell(block, index, line) : cell(block, line, index);
}

/* No tour has three consecutive numbers side by side, so a line that does is the numbering of the
 * rows or columns. */
static bool is_counting(const Block *block, bool down, int line)
{
    int length = down ? block->height : block->width;
    int step = length > 2 ? along(block, down, line, 1) - along(block, down, line, 0) : 0;
    bool counts = step == 1 || step == -1;
    for (int i = 2; i < length && counts; i++) {
        counts = along(block, down, line, i) - along(block, down, line, i - 1) == step;
    }
    return counts;
}

static bool is_of_sums(const Block *block, bool down, int last)
{
    bool sums = last > 2;
    for (int i = 0; i < (down ? block->height : block->width) && sums; i++) {
        int64_t sum = 0;
        for (int line = 0; line < last; line++) {
            sum += along(block, down, line, i);
        }
        sums = sum == along(block, down, last, i);
    }
    return sums;
}

static void drop_margins(Block *block)
{
    if (block->height > 3 && is_counting(block, false, 0)) {
        block->rows++;
        block->height--;
    }
    if (block->height > 3 && (is_counting(block, false, block->height - 1) ||
                              is_of_sums(block, false, block->height - 1))) {
        block->height--;
    }
    if (block->width > 2 && is_counting(block, true, 0)) {
        block->left++;
        block->width--;
    }
    if (block->width > 3 &&
        (is_counting(block, true, block->width - 1) || is_of_sums(block, true, block->width - 1))) {
        block->width--;
    }
}

static void find_range(const Block *block, int first_col, int end_col, int *least, int *most)
{
    *least = INT32_MAX;
    *most = 0;
    for (int row = 0; row < block->height; row++) {
        for (int col = first_col; col < end_col; col++) {
            *least = cell(block, row, col) < *least ? cell(block, row, col) : *least;
            *most = cell(block, row, col) > *most ? cell(block, row, col) : *most;
        }
    }
}

/* No board two wide has a tour, so two columns of numbers are a list of (row, column) pairs. */
static void read_pairs(const Block *block, GsRun *run, Reading *reading)
{
    int least[2], most[2];
    find_range(block, 0, 1, &least[0], &most[0]);
    find_range(block, 1, 2, &least[1], &most[1]);
    int first = least[0] > 0 && least[1] > 0;
    reading->route = gs_run_alloc(run, block->height, sizeof(int));
    if (fit_board(run, reading, most[0] + 1 - first, most[1] + 1 - first)) {
        for (int i = 0; i < block->height; i++) {
            if (cell(block, i, 0) < 0 || cell(block, i, 1) < 0) {
                gs_error_set(&reading->fault, GS_ERROR_INPUT, "(%d, %d) is off the board",
                             cell(block, i, 0), cell(block, i, 1));
                break;
            }
            reading->route[reading->length++] =
                (cell(block, i, 0) - first) * reading->cols + cell(block, i, 1) - first;
        }
    }
}

/* Numbers in a single line fill the board that was asked for, or else a square one. */
static bool shape_grid(const Block *block, GsRun *run, Reading *reading)
{
    int squares = block->height * block->width, rows = block->height;
    if (rows == 1 || block->width == 1) {
        rows = reading->cols ? squares / reading->cols : reading->rows;
        while (!reading->rows && !reading->cols && rows * rows < squares) {
            rows++;
        }
        if (rows == 0 || squares % rows ||
            (!reading->rows && !reading->cols && rows * rows > squares)) {
            gs_run_fail(run, GS_ERROR_INPUT,
                        "a line of %d numbers does not fill the board; give its rows and columns",
                        squares);
            return false;
        }
    }
    if ((reading->rows && reading->rows != rows) ||
        (reading->cols && reading->cols != squares / rows)) {
        gs_error_set(&reading->fault, GS_ERROR_INPUT, "it is a grid of %dx%d", rows,
                     squares / rows);
    }
    return fit_board(run, reading, rows, squares / rows);
}

static void read_grid(const Block *block, GsRun *run, Reading *reading)
{
    int squares = block->height * block->width, least, most;
    reading->route = gs_run_alloc(run, squares, sizeof(int));
    if (!reading->route || !shape_grid(block, run, reading)) {
        return;
    }
    find_range(block, 0, block->width, &least, &most);
    int first = least > 0 || most >= squares;
    Board board = {.rows = reading->rows, .cols = reading->cols};
    char names[2][SQUARE_NAME_SIZE];
    for (int square = 0; square < squares; square++) {
        int number = cell(block, square / block->width, square % block->width);
        if (number < first || number >= first + squares) {
            gs_error_set(&reading->fault, GS_ERROR_INPUT,
                         "%s has %d, and the numbers run from %d to %d",
                         gs_chess_board_square_name(&board, square, names[0]), number, first,
                         first + squares - 1);
            return;
        }
        int *visited = &reading->route[number - first]; /* the square plus one, for now */
        if (*visited) {
            gs_error_set(&reading->fault, GS_ERROR_INPUT, "%s and %s both have the number %d",
                         gs_chess_board_square_name(&board, *visited - 1, names[0]),
                         gs_chess_board_square_name(&board, square, names[1]), number);
            return;
        }
        *visited = square + 1;
    }
    for (; reading->length < squares; reading->length++) {
        reading->route[reading->length]--;
    }
}

static const Token *stray_word(const Row *row)
{
    for (int i = is_of_numbers(row) ? 1 : 0; i < row->count; i++) {
        if (row->tokens[i].kind != TOKEN_NUMBER) {
            return &row->tokens[i];
        }
    }
    return NULL;
}

/* The run of rows of one width that has the most numbers. */
static Block largest_block(Block all)
{
    Block best = {0}, run = {0};
    for (const Row *row = all.rows; row < all.rows + all.height; row++) {
        if (stray_word(row)) {
            run = (Block){0};
            continue;
        }
        run = width_of(row) == run.width ? run : (Block){.rows = row, .width = width_of(row)};
        run.height++;
        best = run.height * run.width > best.height * best.width ? run : best;
    }
    return best;
}

/* Whether a block has as many cells as its numbers call for, so that other rows are no part of it.
 */
static bool is_whole(const Block *block)
{
    int least[2], most[2];
    find_range(block, 0, block->width == 2 ? 1 : block->width, &least[0], &most[0]);
    if (block->width != 2) {
        return most[0] - least[0] < block->height * block->width;
    }
    find_range(block, 1, 2, &least[1], &most[1]);
    return (int64_t)(most[0] - least[0] + 1) * (most[1] - least[1] + 1) <= block->height;
}

static bool refuse_ragged(Block all, int width, GsRun *run)
{
    for (const Row *row = all.rows; row < all.rows + all.height; row++) {
        if (stray_word(row)) {
            return refuse_token(run, row, stray_word(row), "a whole number");
        }
        if (width_of(row) != width) {
            gs_run_fail(run, GS_ERROR_INPUT, "line %d has %d number%s, and others have %d",
                        row->line, width_of(row), width_of(row) == 1 ? "" : "s", width);
            return false;
        }
    }
    return true;
}

/* Rows beside a grid are passed over as notes, unless they may be another tour. */
static bool is_alone(Block all, Block block, GsRun *run)
{
    int above = (int)(block.rows - all.rows);
    int below = all.height - above - block.height;
    const Block others[] = {
        largest_block((Block){.rows = all.rows, .height = above}),
        largest_block((Block){.rows = all.rows + above + block.height, .height = below})};
    for (int i = 0; i < 2; i++) {
        if (others[i].height > 2 && others[i].width > 2) {
            gs_run_fail(run, GS_ERROR_INPUT,
                        "line %d begins a second grid; check one tour at a time",
                        (i ? others[i] : block).rows->line);
            return false;
        }
    }
    return true;
}

/* Whether a row is as wide as the grid, and most of its words begin as numbers do. */
static bool is_mistyped_row(const Row *row, int width)
{
    int numeric = 0;
    for (int i = 0; i < row->count; i++) {
        numeric += isdigit((unsigned char)row->tokens[i].text[0]) != 0;
    }
    return row->count == width && 2 * numeric > width && stray_word(row);
}

static void pass_around_grid(const Sheet *sheet, Block grid, GsRun *run, Reading *reading)
{
    bool whole = is_whole(&grid);
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->row_count; row++) {
        if (!has_row(grid, row) && !whole && is_mistyped_row(row, grid.width)) {
            refuse_token(run, row, stray_word(row), "a whole number");
            return;
        }
        if (!has_row(grid, row) || label_of(row) || grid.left) {
            pass_over(reading, row, row->tokens);
        } else if (row->count > grid.width) {
            pass_over(reading, row, &row->tokens[grid.width]);
        }
    }
}

static void read_numbers(const Sheet *sheet, Block all, GsRun *run, Reading *reading)
{
    Block block = largest_block(all);
    Block framed = block;
    drop_margins(&block);
    if (block.height > 0 && is_whole(&block) ? is_alone(all, framed, run)
                                             : refuse_ragged(all, framed.width, run)) {
        (block.width == 2 && block.height > 1 ? read_pairs : read_grid)(&block, run, reading);
        pass_around_grid(sheet, block, run, reading);
    }
}

bool gs_chess_tour_read(const char *text, GsRun *run, Reading *reading)
{
    Sheet sheet;
    if (gs_chess_sheet_read(&sheet, run, text)) {
        Block names = span(&sheet, is_of_squares), numbers = span(&sheet, is_of_numbers);
        int squares = 0;
        for (int i = 0; i < names.height; i++) {
            squares += names.rows[i].kinds[TOKEN_SQUARE];
        }
        if (squares > SQUARES_IN_A_TITLE || (squares > 0 && numbers.height == 0)) {
            read_names(names, squares, run, reading);
            pass_around_names(&sheet, names, run, reading);
        } else if (numbers.height > 0) {
            read_numbers(&sheet, numbers, run, reading);
        } else {
            gs_run_fail(run, GS_ERROR_INPUT,
                        "there is no tour to read: expected a grid of numbers, or squares such as "
                        "a1 b3 c5");
        }
    }
    gs_chess_sheet_clear(&sheet);
    return gs_run_ok(run);
}
