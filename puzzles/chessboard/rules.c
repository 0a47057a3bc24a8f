/* A placing problem as cells and constraints. It states the rules, and nothing of the answers. */
#include "chessboard/rules.h"

#include "chessboard/common.h"

#include <stdlib.h>

/* Collects a constraint square by square. After a failure it adds nothing more. */
typedef struct {
    GsPuzzle *puzzle;
    int rows, cols;
    GsStatus status;
    GsError *error;
    uint32_t count;
    GsLiteral squares[4 * GS_PLACING_MAX_SIDE];
} Builder;

static bool on_board(const Builder *builder, int row, int col)
{
    return row >= 0 && row < builder->rows && col >= 0 && col < builder->cols;
}

static void take(Builder *builder, int row, int col)
{
    if (on_board(builder, row, col)) {
        builder->squares[builder->count++] = row * builder->cols + col;
    }
}

static void require(Builder *builder, uint32_t lo, uint32_t hi)
{
    if (builder->status == GS_OK && (lo > 0 || hi < builder->count)) {
        builder->status = gs_puzzle_add(builder->puzzle, builder->squares, builder->count, lo, hi,
                                        builder->error);
    }
    builder->count = 0;
}

/* At most `most` pieces on every line that runs in steps of (`down`, `right`). */
static void limit_lines(Builder *builder, int down, int right, uint32_t most)
{
    for (int row = 0; row < builder->rows; row++) {
        for (int col = 0; col < builder->cols; col++) {
            if (!on_board(builder, row - down, col - right)) {
                for (int r = row, c = col; on_board(builder, r, c); r += down, c += right) {
                    take(builder, r, c);
                }
                require(builder, 0, most);
            }
        }
    }
}

static void forbid_attacks(Builder *builder, GsPiece piece)
{
    static const int lines[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    static const int leaps[4][2] = {{1, 2}, {1, -2}, {2, 1}, {2, -1}};
    for (int i = 0; i < 4; i++) {
        if (gs_chess_attacks(piece, 2 * lines[i][0], 2 * lines[i][1])) {
            limit_lines(builder, lines[i][0], lines[i][1], 1);
        }
    }
    for (int square = 0; square < builder->rows * builder->cols; square++) {
        int row = square / builder->cols;
        int col = square % builder->cols;
        for (int i = 0; piece == GS_PIECE_KNIGHT && i < 4; i++) {
            take(builder, row, col);
            take(builder, row + leaps[i][0], col + leaps[i][1]);
            require(builder, 0, 1);
        }
        bool corner =
            (row == 0 || row + 1 < builder->rows) && (col == 0 || col + 1 < builder->cols);
        for (int i = 0; piece == GS_PIECE_KING && corner && i < 4; i++) {
            take(builder, row + i / 2, col + i % 2); /* all of a 2x2 block attack each other */
        }
        require(builder, 0, 1);
    }
}

/* Blocking does not matter, as the piece that blocks a line attacks the rest of it. */
static void demand_attacks(Builder *builder, GsPiece piece, bool occupied_too)
{
    for (int square = 0; square < builder->rows * builder->cols; square++) {
        int row = square / builder->cols;
        int col = square % builder->cols;
        for (int r = 0; r < builder->rows; r++) {
            /* Off its own row, a piece attacks at most two columns away, or diagonally. */
            int reach = r == row ? builder->cols : abs(r - row) > 2 ? abs(r - row) : 2;
            int step = r != row && reach > 2 ? reach : 1;
            for (int c = col - reach; c <= col + reach; c += step) {
                bool itself = r == row && c == col;
                if (itself ? !occupied_too : gs_chess_attacks(piece, r - row, c - col)) {
                    take(builder, r, c);
                }
            }
        }
        require(builder, 1, UINT32_MAX);
    }
}

static bool coprime(int a, int b)
{
    return b == 0 ? a == 1 : coprime(b, a % b);
}

static void forbid_three(Builder *builder)
{
    limit_lines(builder, 0, 1, 2);
    limit_lines(builder, 1, 0, 2);
    for (int down = 1; 2 * down < builder->rows; down++) {
        for (int right = 1; 2 * right < builder->cols; right++) {
            if (coprime(down, right)) {
                limit_lines(builder, down, right, 2);
                limit_lines(builder, down, -right, 2);
            }
        }
    }
}

/* The two mirrors, and on a square board a diagonal one, generate the rest. */
static GsStatus add_symmetries(GsPuzzle *puzzle, uint32_t rows, uint32_t cols, GsError *error)
{
    uint32_t *image = calloc((size_t)rows * cols, sizeof *image);
    GsStatus status = image ? GS_OK : gs_error_set(error, GS_ERROR_MEMORY, "out of memory");
    for (int mirror = 0; image && status == GS_OK && mirror < (rows == cols ? 3 : 2); mirror++) {
        for (uint32_t square = 0; square < rows * cols; square++) {
            uint32_t row = square / cols;
            uint32_t col = square % cols;
            const uint32_t images[] = {row * cols + cols - 1 - col, (rows - 1 - row) * cols + col,
                                       col * cols + row};
            image[square] = images[mirror];
        }
        status = gs_puzzle_add_symmetry(puzzle, image, error);
    }
    free(image);
    return status;
}

GsStatus gs_chess_rules_build(const GsPlacing *placing, GsPuzzle **puzzle, GsError *error)
{
    GsStatus status = gs_puzzle_new(placing->rows * placing->cols, puzzle, error);
    if (status != GS_OK) {
        return status;
    }
    Builder builder = {
        .puzzle = *puzzle, .rows = (int)placing->rows, .cols = (int)placing->cols, .error = error};
    builder.status = add_symmetries(*puzzle, placing->rows, placing->cols, error);
    if (placing->rule == GS_PLACING_INDEPENDENT) {
        forbid_attacks(&builder, placing->piece);
    } else if (placing->rule == GS_PLACING_NO_THREE) {
        forbid_three(&builder);
    } else {
        demand_attacks(&builder, placing->piece, placing->rule == GS_PLACING_TOTAL);
    }
    return builder.status;
}

GsStatus gs_chess_rules_fix_pieces(GsPuzzle *puzzle, uint32_t pieces, GsError *error)
{
    uint32_t count = gs_puzzle_cells(puzzle);
    GsLiteral *squares = calloc(count, sizeof *squares);
    if (!squares) {
        return gs_error_set(error, GS_ERROR_MEMORY, "out of memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        squares[i] = (GsLiteral)i;
    }
    GsStatus status = gs_puzzle_add(puzzle, squares, count, pieces, pieces, error);
    free(squares);
    return status;
}
