#include "boards.h"

static const GsBoard *last;

static void setup(GsContext *ctx, GsGame *game)
{
    last = gs_board_setup(ctx, game, ctx->user_data);
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const GsBoardSpec *spec = ctx->user_data;
    const GsBoard *board = ctx->rules;
    const uint64_t *sets = position;
    uint64_t owned[GS_NOBODY + 1] = {0};
    int kinds = 0;
    for (; spec->pieces[kinds].letters; kinds++) {
        owned[spec->pieces[kinds].player] |= sets[kinds];
    }
    uint64_t mover = sets[kinds];
    const uint64_t *hand = sets + kinds + 1;
    for (int kind = 0; kind < kinds; kind++) {
        bool drops = spec->pieces[kind].hand && *hand++ && spec->pieces[kind].player == (int)mover;
        bool has_room = (int)gs_bits_count(0, sets[kind]) < spec->pieces[kind].most;
        uint64_t empty = drops && has_room ? board->all & ~(owned[0] | owned[1] | owned[2]) : 0;
        for (; empty; empty &= empty - 1) {
            gs_add_move(list, gs_board_as(gs_bits_first(empty), kind));
        }
    }
    for (uint64_t from = owned[mover]; from; from &= from - 1) {
        int cell = (int)gs_bits_first(from);
        gs_board_add_moves(list, cell,
                           board->neighbours[cell] & ~(owned[mover] | owned[GS_NOBODY]));
    }
}

GsStatus board_rules_new(const GsBoardSpec *spec, GsRules **rules, GsError *error)
{
    static const GsGame game = {
        .struct_size = sizeof(GsGame), .name = "steps", .setup = setup, .moves = moves};
    return gs_rules_new(&game, "", (void *)spec, rules, error);
}

GsRules *board_rules(const GsBoardSpec *spec)
{
    GsRules *rules = NULL;
    assert_ok(board_rules_new(spec, &rules, &error));
    return rules;
}

const GsBoard *last_board(void)
{
    return last;
}

uint64_t cells_named(const char *names)
{
    uint64_t set = 0;
    for (; *names; names += *names == ' ') {
        int cell = gs_board_read_cell(last, &names);
        ck_assert_int_ge(cell, 0);
        set |= gs_bit(cell);
    }
    return set;
}
