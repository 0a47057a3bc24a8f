/* Speed hooks for a board of up to 64 free cells: its regions, and one form for each shape. */
#include <gamesolve/kit/packing.h>

static uint64_t sideways(const Cells *cells, uint64_t set)
{
    return (set & ~cells->last_column) << 1 | (set & ~cells->first_column) >> 1;
}

static uint64_t up_and_down(const Cells *cells, uint64_t set)
{
    return cells->rows > 1 ? set << cells->stride | set >> cells->stride : 0;
}

static uint64_t neighbours(const Cells *cells, uint64_t set)
{
    uint64_t beside = sideways(cells, set);
    return beside | up_and_down(cells, cells->contact == CELLS_BY_CORNERS ? set | beside : set);
}

static uint64_t usable_cells(const Cells *cells, const void *position)
{
    uint64_t set = *(const uint64_t *)position;
    return cells->contact == CELLS_BY_SIDES ? set & neighbours(cells, set) : set;
}

static void split(GsContext *ctx, const void *position, GsParts *parts)
{
    const Cells *cells = ctx->rules;
    for (uint64_t rest = usable_cells(cells, position); rest;) {
        uint64_t region = 0;
        for (uint64_t grown = rest & -rest; grown != region;) {
            region = grown;
            grown = (region | neighbours(cells, region)) & rest;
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
    const Cells *cells = ctx->rules;
    uint64_t set = usable_cells(cells, position);
    if (set) {
        uint64_t turned = least_reflection(transpose(set));
        set = least_reflection(set);
        set = turned & ~cells->all ? set : lesser(set, turned);
    }
    *(uint64_t *)position = set;
}

static uint64_t slide_to_corner(const Cells *cells, uint64_t set)
{
    set >>= __builtin_ctzll(set) / cells->stride * cells->stride;
    while (!(set & cells->first_column)) {
        set >>= 1;
    }
    return set;
}

static uint64_t half_turn(const Cells *cells, uint64_t set)
{
    return __builtin_bswap64(reverse_each_byte(set)) >> (64 - cells->rows * cells->stride);
}

static void canonical_on_strip(GsContext *ctx, void *position)
{
    const Cells *cells = ctx->rules;
    uint64_t set = usable_cells(cells, position);
    if (set) {
        uint64_t first_row = UINT64_MAX >> (64 - cells->stride);
        uint64_t flipped = 0;
        for (int row = 0; row < cells->rows; row++) {
            uint64_t line = set >> (row * cells->stride) & first_row;
            flipped |= line << ((cells->rows - 1 - row) * cells->stride);
        }
        set = lesser(
            lesser(slide_to_corner(cells, set), slide_to_corner(cells, half_turn(cells, set))),
            lesser(slide_to_corner(cells, flipped),
                   slide_to_corner(cells, half_turn(cells, flipped))));
    }
    *(uint64_t *)position = set;
}

void cells_add_regions(Cells *cells, GsGame *game)
{
    for (int row = 0; row < cells->rows; row++) {
        cells->first_column |= UINT64_C(1) << (row * cells->stride);
    }
    cells->last_column = cells->first_column << (cells->cols - 1);
    cells->all = cells->first_column * (UINT64_MAX >> (64 - cells->cols));
    game->split = split;
    game->flags |= GS_GAME_DISJOINT;
    game->canonical = cells->stride == 8 ? canonical_within_8x8 : canonical_on_strip;
}
