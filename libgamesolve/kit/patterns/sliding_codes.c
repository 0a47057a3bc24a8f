/* The speed hooks of placing and sliding. There is a tier for each ply of placing, and a last one
 * for all the sliding, in which it does not matter whether the mover is X or O. */
#include "kit/patterns/sliding.h"

#include <gamesolve/kit/side_codes.h>

static void canonical(GsContext *ctx, void *position)
{
    const Slide *slide = ctx->rules;
    GsSides *sides = position;
    gs_symmetry_least(&slide->patterns.codes->symmetry, &sides->mover, &sides->other);
    sides->player = gs_side_count(sides->mover) < gs_side_count(sides->other);
}

static bool is_possible(const Slide *slide, const GsSideReader *reader)
{
    return !reader->mover_wins && (reader->mover || !(reader->other & slide->barred));
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    const Slide *slide = ctx->rules;
    GsSideReader reader = {0};
    gs_side_read(slide->patterns.codes, &reader, code, false);
    *(GsSides *)position = (GsSides){reader.mover, reader.other, reader.shape.player};
    return is_possible(slide, &reader);
}

static void add_in_row(const GsSideCoder *coder, const GsSideRow *row, uint64_t other,
                       GsCodeBatch *batch)
{
    uint64_t image = gs_side_least_image(coder->codes, row->turns, other);
    gs_add_code(batch, gs_side_code(coder, row, image), GS_TURN_PASSES);
}

/* Every child has the same mover's marks, so they all lie in one row. */
static void add_children(const Slide *slide, const GsSideReader *reader, GsCodeBatch *batch)
{
    const GsSideCodes *codes = slide->patterns.codes;
    bool placing = reader->shape.mover < slide->counters;
    GsSideShape shape = {.mover = reader->shape.other, .other = reader->shape.mover + placing};
    shape.player = batch->symmetry ? shape.mover < shape.other : !reader->shape.player;
    GsSideCoder coder = gs_side_coder(codes, shape, batch->symmetry);
    GsSideRow row = gs_side_row(&coder, reader->other);
    uint64_t mover = reader->mover;
    uint64_t other = reader->other;
    if (row.turns && !(row.turns & (row.turns - 1))) {
        /* One symmetry suits them all, so turn the board once and not each child. */
        mover = gs_side_least_image(codes, row.turns, mover);
        other = ~row.room;
        row.turns = 0;
    }
    uint64_t empty = slide->patterns.board.all & ~(mover | other | (other ? 0 : slide->barred));
    for (uint64_t to = placing ? empty : 0; to; to &= to - 1) {
        add_in_row(&coder, &row, mover | (to & -to), batch);
    }
    for (uint64_t from = placing ? 0 : mover; from; from &= from - 1) {
        uint64_t rest = mover ^ (from & -from);
        for (uint64_t to = slide->patterns.board.neighbours[gs_bits_first(from)] & empty; to;
             to &= to - 1) {
            add_in_row(&coder, &row, rest | (to & -to), batch);
        }
    }
}

__attribute__((flatten)) static void expand_codes(GsContext *ctx, GsCodeBatch *shared)
{
    const Slide *slide = ctx->rules;
    const GsSideCodes *codes = slide->patterns.codes;
    GsCodeBatch batch = *shared; /* a local stays in registers */
    GsSideReader reader = {0};
    for (uint64_t i = 0; i < batch.count; i++) {
        if (!gs_side_read(codes, &reader, batch.codes[i], batch.symmetry) ||
            !is_possible(slide, &reader)) {
            gs_end_code(&batch, i, GS_NO_POSITION);
        } else if (gs_side_set(codes, reader.shape.other, reader.other)->wins) {
            gs_end_code(&batch, i, GS_LOSS);
        } else {
            add_children(slide, &reader, &batch);
            gs_end_code(&batch, i, GS_PLAYING);
        }
    }
    shared->total = batch.total;
}

/* A slide is undone by a slide. `images` are the eight of the mover's marks. */
static void add_parents(const Slide *slide, const GsSideReader *reader, const uint64_t *images,
                        GsCodeBatch *batch)
{
    const GsSideCodes *codes = slide->patterns.codes;
    GsSideShape shape = reader->shape;
    shape.player = !batch->symmetry && !shape.player;
    GsSideCoder coder = gs_side_coder(codes, shape, batch->symmetry);
    uint64_t empty = ~(reader->mover | reader->other);
    for (uint64_t to = reader->other; to; to &= to - 1) {
        uint64_t rest = reader->other ^ (to & -to);
        for (uint64_t from = slide->patterns.board.neighbours[gs_bits_first(to)] & empty; from;
             from &= from - 1) {
            GsSideRow row = gs_side_row(&coder, rest | (from & -from));
            uint64_t image = row.turns ? UINT64_MAX : reader->mover;
            for (uint32_t turns = row.turns; turns; turns &= turns - 1) {
                uint64_t next = images[gs_bits_first(turns)];
                image = next < image ? next : image;
            }
            gs_add_code(batch, gs_side_code(&coder, &row, image), GS_TURN_PASSES);
        }
    }
}

__attribute__((flatten)) static void parent_codes(GsContext *ctx, GsCodeBatch *shared)
{
    const Slide *slide = ctx->rules;
    GsCodeBatch batch = *shared;
    uint64_t images[8] = {0};
    GsSideReader reader = {0};
    for (uint64_t i = 0; i < batch.count; i++) {
        bool new_row = batch.codes[i] >= reader.end;
        gs_side_read(slide->patterns.codes, &reader, batch.codes[i], false);
        for (uint32_t turn = 0; new_row && turn < 8; turn++) {
            images[turn] = gs_symmetry_apply(&slide->patterns.codes->symmetry, turn, reader.mover);
        }
        if (reader.shape.mover == slide->counters) {
            add_parents(slide, &reader, images, &batch);
        }
        gs_end_code(&batch, i, GS_PLAYING);
    }
    shared->total = batch.total;
}

void gs_patterns_add_sliding_codes(GsContext *ctx, GsGame *game, Slide *slide)
{
    GsSideCodes *codes = gs_side_codes_new(ctx, &slide->patterns);
    game->canonical = canonical;
    if (!codes || !gs_side_codes_list_sets(ctx, &slide->patterns, slide->counters)) {
        return;
    }
    for (int ply = 0; ply <= 2 * slide->counters; ply++) {
        GsSideShape shapes[] = {{ply / 2, (ply + 1) / 2, ply % 2, true},
                                {ply / 2, ply / 2, 1, false}};
        gs_side_codes_add_tier(codes, game, shapes, ply < 2 * slide->counters ? 1 : 2);
    }
    game->decode = decode;
    game->expand_codes = expand_codes;
    game->parent_codes = parent_codes;
}
