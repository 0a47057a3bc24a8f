/* The speed hooks of Quixo. A cube never turns blank or changes its mark, so play goes round only
 * among boards with the same two counts. Those make a tier, whichever side has more. */
#include "quixo.h"

#include <gamesolve/kit/side_codes.h>

static void canonical(GsContext *ctx, void *position)
{
    const Quixo *quixo = ctx->rules;
    GsSides *sides = position;
    gs_symmetry_least(&quixo->patterns.codes->symmetry, &sides->mover, &sides->other);
    sides->player = 0;
}

static uint32_t child_tiers(GsContext *ctx, uint32_t tier, uint32_t *tiers)
{
    const GsSideCodes *codes = ((const Quixo *)ctx->rules)->patterns.codes;
    GsSideShape shape = codes->tiers[tier].runs[0].shape;
    if (shape.mover + shape.other == codes->cells) {
        return 0;
    }
    tiers[0] = gs_code_tier(codes->sets[shape.mover + 1].origins[shape.other][0][0]);
    tiers[1] = gs_code_tier(codes->sets[shape.mover].origins[shape.other + 1][0][0]);
    return tiers[0] == tiers[1] ? 1 : 2;
}

static inline uint64_t least_image(const Quixo *quixo, uint32_t turns, uint64_t cubes)
{
    const uint16_t *low = quixo->images[0][cubes & 0xff];
    const uint16_t *high = quixo->images[1][cubes >> 8];
    uint64_t least = turns ? UINT64_MAX : cubes;
    for (; turns; turns &= turns - 1) {
        uint64_t image = low[gs_bits_first(turns)] | high[gs_bits_first(turns)];
        least = image < least ? image : least;
    }
    return least;
}

/* Links a position to those after some of `pushes`, given as bits, in which the sides have changed
 * places. The cube that is pushed in is the mover's, or going `back` the other's. */
static inline void add_links(const Quixo *quixo, const GsSideReader *reader, uint64_t chosen,
                             int gained, bool back, GsCodeBatch *batch)
{
    const Push *pushes = back ? quixo->reversed : quixo->pushes;
    GsSideShape shape = {.mover = reader->shape.other,
                         .other = reader->shape.mover + gained,
                         .player = !batch->symmetry && !reader->shape.player};
    GsSideCoder coder = gs_side_coder(quixo->patterns.codes, shape, batch->symmetry);
    for (; chosen; chosen &= chosen - 1) {
        const Push *push = &pushes[gs_bits_first(chosen)];
        GsSideRow row =
            gs_side_row(&coder, quixo_shift(push, reader->other) | (back ? push->to : 0));
        uint64_t other = quixo_shift(push, reader->mover) | (back ? 0 : push->to);
        gs_add_code(batch, gs_side_code(&coder, &row, least_image(quixo, row.turns, other)),
                    GS_TURN_PASSES);
    }
}

/* The pushes that take one of `cubes`, or that end on one, as bits. Going through these spares a
 * test for each push that the processor could not foresee. */
static inline uint64_t pushes_at(const uint64_t by_byte[2][256], uint64_t cubes)
{
    return by_byte[0][cubes & 0xff] | by_byte[1][cubes >> 8];
}

__attribute__((flatten)) static void expand_codes(GsContext *ctx, GsCodeBatch *shared)
{
    const Quixo *quixo = ctx->rules;
    const GsSideCodes *codes = quixo->patterns.codes;
    GsCodeBatch batch = *shared; /* a local stays in registers */
    GsSideReader reader = {0};
    for (uint64_t i = 0; i < batch.count; i++) {
        if (!gs_side_read(codes, &reader, batch.codes[i], batch.symmetry)) {
            gs_end_code(&batch, i, GS_NO_POSITION);
        } else if (reader.mover_wins ||
                   gs_side_set(codes, reader.shape.other, reader.other)->wins) {
            gs_end_code(&batch, i, reader.mover_wins ? GS_WIN : GS_LOSS);
        } else {
            uint64_t blanks = quixo->patterns.board.all & ~(reader.mover | reader.other);
            add_links(quixo, &reader, pushes_at(quixo->taking, reader.mover), 0, false, &batch);
            if (blanks) {
                add_links(quixo, &reader, pushes_at(quixo->taking, blanks), 1, false, &batch);
            }
            gs_end_code(&batch, i, GS_PLAYING);
        }
    }
    shared->total = batch.total;
}

/* Inside a tier the last mover took a cube of his own, which a push the other way puts back. */
__attribute__((flatten)) static void parent_codes(GsContext *ctx, GsCodeBatch *shared)
{
    const Quixo *quixo = ctx->rules;
    GsCodeBatch batch = *shared;
    GsSideReader reader = {0};
    for (uint64_t i = 0; i < batch.count; i++) {
        gs_side_read(quixo->patterns.codes, &reader, batch.codes[i], false);
        add_links(quixo, &reader, pushes_at(quixo->ending, reader.other), 0, true, &batch);
        gs_end_code(&batch, i, GS_PLAYING);
    }
    shared->total = batch.total;
}

static void fill_byte_tables(Quixo *quixo, int byte, uint64_t value)
{
    uint64_t cubes = value << 8 * byte & quixo->patterns.board.all;
    for (int i = 0; i < quixo->push_count; i++) {
        quixo->taking[byte][value] |= cubes & quixo->pushes[i].from ? gs_bit(i) : 0;
        quixo->ending[byte][value] |= cubes & quixo->pushes[i].to ? gs_bit(i) : 0;
    }
    for (uint32_t turn = 0; turn < 8; turn++) {
        quixo->images[byte][value][turn] =
            gs_symmetry_apply(&quixo->patterns.codes->symmetry, turn, cubes);
    }
}

static void fill_tables(Quixo *quixo)
{
    for (int i = 0; i < quixo->push_count; i++) {
        const Push *push = &quixo->pushes[i];
        quixo->reversed[i] = (Push){push->to, push->from, push->shifted << push->up >> push->down,
                                    push->down, push->up};
    }
    for (uint64_t value = 0; value < 256; value++) {
        fill_byte_tables(quixo, 0, value);
        fill_byte_tables(quixo, 1, value);
    }
}

void quixo_add_speed(GsContext *ctx, GsGame *game, Quixo *quixo)
{
    int cells = quixo->patterns.board.cell_count;
    GsSideCodes *codes = gs_side_codes_new(ctx, &quixo->patterns);
    game->canonical = canonical;
    if (!codes || !gs_side_codes_list_sets(ctx, &quixo->patterns, cells)) {
        return;
    }
    fill_tables(quixo);
    for (int marked = 0; marked <= cells; marked++) {
        for (int few = 0, many = marked; few <= many; few++, many--) {
            GsSideShape shapes[] = {{few, many, 0, true},
                                    {few, many, 1, false},
                                    {many, few, 0, true},
                                    {many, few, 1, false}};
            gs_side_codes_add_tier(codes, game, shapes, few < many ? 4 : 2);
        }
    }
    game->child_tiers = child_tiers;
    game->expand_codes = expand_codes;
    game->parent_codes = parent_codes;
}
