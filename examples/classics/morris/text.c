/* Morris as the kit shows and reads it: positions, moves and fields. */
#include "morris.h"

static void unpack(GsContext *ctx, const void *position, GsArrangement *arrangement)
{
    const Board *board = ctx->rules;
    Men men = men_load(position);
    for (int point = 0; point < board->points; point++) {
        if ((men.mine | men.theirs) >> point & 1) {
            arrangement->cells[board->cells[point]] = 1 + (men.mover ^ (men.theirs >> point & 1));
        }
    }
    arrangement->mover = men.mover;
    arrangement->hands[men.mover] = hand_mine(men);
    arrangement->hands[!men.mover] = hand_theirs(men);
}

static bool pack(GsContext *ctx, const GsArrangement *arrangement, void *position)
{
    const Board *board = ctx->rules;
    const int *hands = arrangement->hands;
    int mover = arrangement->mover;
    uint32_t sets[3] = {0}; /* the empty points, X's and O's */
    for (int point = 0; point < board->points; point++) {
        sets[arrangement->cells[board->cells[point]]] |= 1U << point;
    }
    Men men = {sets[1 + mover], sets[2 - mover], hands[0] + hands[1], mover};
    if (men.waiting && hands[1] - hands[0] != mover) {
        return gs_fail(ctx, "X places first, so with %c to move O has %s in hand", "XO"[mover],
                       mover ? "one more man than X" : "as many men as X");
    }
    if (!morris_has_counts(board, men.waiting, count_men(board, men.mine),
                           count_men(board, men.theirs))) {
        return gs_fail(ctx,
                       "this game never has %d X and %d O on the board, %d and %d in hand, and %c "
                       "to move",
                       count_men(board, sets[1]), count_men(board, sets[2]), hands[0], hands[1],
                       "XO"[mover]);
    }
    men_store(men, position);
    return true;
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    const Board *board = ctx->rules;
    Step step = move_step(move);
    if (step.from != NO_POINT) {
        gs_board_print_cell(&board->grid, board->cells[step.from], text);
        gs_print(text, "-");
    }
    gs_board_print_cell(&board->grid, board->cells[step.to], text);
    if (step.taken != NO_POINT) {
        gs_print(text, "x");
        gs_board_print_cell(&board->grid, board->cells[step.taken], text);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    const Board *board = ctx->rules;
    Step step = move_step(move);
    const uint32_t points[] = {step.from, step.to, step.taken};
    for (int i = 0; i < 3; i++) {
        if (points[i] != NO_POINT) {
            gs_board_draw_cell(&board->grid, canvas, board->cells[points[i]], GS_STYLE_SPOT);
        }
    }
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    Men men = men_load(position);
    values[0] = count_men(ctx->rules, men.mine);
    values[1] = count_men(ctx->rules, men.theirs);
    values[2] = hand_mine(men);
    values[3] = hand_theirs(men);
}

void morris_add_text(GsGame *game, GsBoardSpec *spec)
{
    static const char *const names[] = {"men", "enemy_men", "hand", "enemy_hand", NULL};
    *spec = (GsBoardSpec){
        .pieces = {{"X", .player = 0, .hand = MAX_MEN}, {"O", .player = 1, .hand = MAX_MEN}},
        .movers = "XO",
        .unpack = unpack,
        .pack = pack,
    };
    game->draw_move = draw_move;
    game->move_name = move_name;
    game->field_names = names;
    game->fields = fields;
}
