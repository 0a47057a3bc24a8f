/* Speed hooks for a board of up to 64 free cells: its regions, and one form for each shape. */
#include "kit/packing/regions.h"

#include <gamesolve/impartial.h>

static uint64_t sideways(const Packing *packing, uint64_t set)
{
    return (set & ~packing->last_column) << 1 | (set & ~packing->first_column) >> 1;
}

static uint64_t up_and_down(const Packing *packing, uint64_t set)
{
    return packing->board.rows > 1 ? set << packing->board.stride | set >> packing->board.stride
                                   : 0;
}

static uint64_t neighbours(const Packing *packing, uint64_t set)
{
    uint64_t beside = sideways(packing, set);
    return beside | up_and_down(packing, packing->corners ? set | beside : set);
}

static uint64_t usable_cells(const Packing *packing, const void *position)
{
    uint64_t set = *(const uint64_t *)position;
    return packing->corners ? set : set & neighbours(packing, set);
}

static void split(GsContext *ctx, const void *position, GsParts *parts)
{
    const Packing *packing = ctx->rules;
    for (uint64_t rest = usable_cells(packing, position); rest;) {
        uint64_t region = 0;
        for (uint64_t grown = rest & -rest; grown != region;) {
            region = grown;
            grown = (region | neighbours(packing, region)) & rest;
        }
        gs_add_part(parts, &region);
        rest ^= region;
    }
}

/* Exchanges the bits of `mask` with those `distance` above them. */
static uint64_t exchange(uint64_t set, uint64_t mask, int distance)
{
    uint64_t differ = (set ^ set >> distance) & mask;
    return set ^ differ ^ differ << distance;
}

static uint64_t reverse_each_byte(uint64_t set)
{
    set = exchange(set, 0x5555555555555555, 1);
    set = exchange(set, 0x3333333333333333, 2);
    return exchange(set, 0x0f0f0f0f0f0f0f0f, 4);
}

static uint64_t transpose(uint64_t set)
{
    set = exchange(set, 0x00aa00aa00aa00aa, 7);
    set = exchange(set, 0x0000cccc0000cccc, 14);
    return exchange(set, 0x00000000f0f0f0f0, 28);
}

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* The least of a non-empty shape's four reflections on 8x8, each slid into the first corner. */
static uint64_t least_reflection(uint64_t set)
{
    uint64_t columns = set | set >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & 0xff;
    int top = __builtin_ctzll(set) & 56;
    int bottom = __builtin_clzll(set) & 56;
    uint64_t plain = set >> __builtin_ctzll(columns);
    uint64_t mirrored = reverse_each_byte(set) >> (__builtin_clzll(columns) - 56);
    return lesser(lesser(plain >> top, __builtin_bswap64(plain) >> bottom),
                  lesser(mirrored >> top, __builtin_bswap64(mirrored) >> bottom));
}

static void canonical_within_8x8(GsContext *ctx, void *position)
{
    const Packing *packing = ctx->rules;
    uint64_t set = usable_cells(packing, position);
    if (set) {
        uint64_t turned = least_reflection(transpose(set));
        set = least_reflection(set);
        set = turned & ~packing->board.all ? set : lesser(set, turned);
    }
    *(uint64_t *)position = set;
}

static uint64_t slide_to_corner(const Packing *packing, uint64_t set)
{
    set >>= __builtin_ctzll(set) / packing->board.stride * packing->board.stride;
    while (!(set & packing->first_column)) {
        set >>= 1;
    }
    return set;
}

static uint64_t half_turn(const Packing *packing, uint64_t set)
{
    return __builtin_bswap64(reverse_each_byte(set)) >>
           (64 - packing->board.rows * packing->board.stride);
}

static void canonical_on_strip(GsContext *ctx, void *position)
{
    const Packing *packing = ctx->rules;
    uint64_t set = usable_cells(packing, position);
    if (set) {
        uint64_t first_row = UINT64_MAX >> (64 - packing->board.stride);
        uint64_t flipped = 0;
        for (int row = 0; row < packing->board.rows; row++) {
            uint64_t line = set >> (row * packing->board.stride) & first_row;
            flipped |= line << ((packing->board.rows - 1 - row) * packing->board.stride);
        }
        set = lesser(lesser(slide_to_corner(packing, set),
                            slide_to_corner(packing, half_turn(packing, set))),
                     lesser(slide_to_corner(packing, flipped),
                            slide_to_corner(packing, half_turn(packing, flipped))));
    }
    *(uint64_t *)position = set;
}

void gs_packing_add_regions(Packing *packing, GsGame *game)
{
    packing->first_column = packing->board.col_cells[0];
    packing->last_column = packing->board.col_cells[packing->board.cols - 1];
    game->split = split;
    game->flags |= GS_GAME_DISJOINT;
    game->canonical = packing->board.stride == 8 ? canonical_within_8x8 : canonical_on_strip;
}
