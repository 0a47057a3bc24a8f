/* A square board on which X and O have marks that can move, as in Teeko and Quixo. */
#ifndef COMMON_MARKS_H
#define COMMON_MARKS_H

#include <gamesolve/game.h>

enum { MARKS_MOST_SIZE = 8, MARKS_MOST_CELLS = 64 };

#define MARKS_NOTATION                                                                             \
    "Columns are a, b, ... from the left, and rows 1, 2, ... from the top. A position is the "     \
    "rows joined by / and then who moves, as in \"X../.O./... X\"."

/* For a descriptor whose `ctx->rules` begins with a MarksBoard. */
#define MARKS_HOOKS                                                                                \
    .struct_size = sizeof(GsGame), .position_size = sizeof(Marks), .flags = GS_GAME_NO_TIES,       \
    .start = marks_start, .format = marks_format, .diagram = marks_diagram,                        \
    .move_name = marks_move_name, .to_move = marks_to_move, .players = {"X", "O"},                 \
    .field_names = marks_field_names, .fields = marks_fields, .draw = marks_draw,                  \
    .draw_move = marks_draw_move

/* The cell in row r and column c is bit r * size + c. */
typedef struct {
    uint64_t mover, other;
    uint64_t player; /* 0 if the mover is X */
} Marks;

typedef struct MarksCodes MarksCodes;

typedef struct {
    MarksCodes *codes; /* for the speed hooks: see marks_codes.h */
    int size, cells;
    uint64_t all;
    int pattern_count;
    uint64_t patterns[4 * MARKS_MOST_CELLS]; /* the sets of cells that win */
} MarksBoard;

static inline uint64_t marks_bit(int cell)
{
    return UINT64_C(1) << cell;
}

static inline int marks_count(uint64_t cells)
{
    return __builtin_popcountll(cells);
}

static inline int marks_first(uint64_t cells)
{
    return __builtin_ctzll(cells);
}

/* A move is two cells, which are the same if it only puts a mark down. */
static inline GsMove marks_move(int from, int to)
{
    return (GsMove)from * MARKS_MOST_CELLS + to;
}

static inline int marks_from(GsMove move)
{
    return (int)(move / MARKS_MOST_CELLS);
}

static inline int marks_to(GsMove move)
{
    return (int)(move % MARKS_MOST_CELLS);
}

/* A board on which `run` marks together in a row, a column or any diagonal win. */
void marks_board_init(MarksBoard *board, int size, int run);
bool marks_win(const MarksBoard *board, uint64_t cells);

/* 'X', 'O' or '.'. */
char marks_letter(const Marks *marks, int cell);

/* Reads a position, which the game may still refuse. If the text does not say who moves, O does
 * when he has fewer marks. */
bool marks_parse(GsContext *ctx, const char *text, void *position);

void marks_start(GsContext *ctx, void *position);
void marks_format(GsContext *ctx, const void *position, GsText *text);
void marks_diagram(GsContext *ctx, const void *position, GsText *text);
void marks_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text);
int32_t marks_to_move(GsContext *ctx, const void *position);
void marks_fields(GsContext *ctx, const void *position, int64_t *values);
void marks_draw(GsContext *ctx, const void *position, GsCanvas *canvas);
void marks_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas);
extern const char *const marks_field_names[];

#endif
