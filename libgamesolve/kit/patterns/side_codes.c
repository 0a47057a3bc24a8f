/* Builds the tables behind the dense codes of a board of patterns, and gives the plain hooks on
 * them.
 */
#include <gamesolve/kit/side_codes.h>

enum { MOST_SETS = 1 << 17 }; /* listed in a few milliseconds; a game with more is far too large */

static const GsSideCodes *codes_of(GsContext *ctx)
{
    return ((const GsPatterns *)ctx->rules)->codes;
}

GsSideCodes *gs_side_codes_new(GsContext *ctx, GsPatterns *patterns)
{
    GsSideCodes *codes = gs_alloc(ctx, sizeof *codes);
    if (!codes ||
        !gs_symmetry_init_grid(ctx, &codes->symmetry, patterns->board.rows, patterns->board.cols)) {
        return NULL;
    }
    gs_ranks_init(&codes->ranks);
    codes->cells = patterns->board.cell_count;
    patterns->codes = codes;
    return codes;
}

/* Fills in a set, after all those of lower rank. If it is not the least of its class, it is left
 * without a place. */
static void describe_set(const GsPatterns *patterns, GsSideSets *sets, uint32_t rank,
                         uint64_t cells)
{
    const GsSideCodes *codes = patterns->codes;
    GsSideSet *set = &sets->by_rank[rank];
    uint64_t least = UINT64_MAX;
    for (uint32_t which = 0; which < codes->symmetry.count; which++) {
        uint64_t image = gs_symmetry_apply(&codes->symmetry, which, cells);
        if (image <= least) {
            set->turns = (image == least ? set->turns : 0) | 1U << which;
            least = image;
        }
    }
    if (least == cells) {
        set->place = sets->class_count++;
        set->wins = gs_patterns_won(patterns, cells);
    }
    const GsSideSet *first_of_class = &sets->by_rank[gs_rank(&codes->ranks, least)];
    set->least_place = first_of_class->place;
    set->wins = first_of_class->wins;
    sets->cells_by_rank[rank] = cells;
}

static bool list_sets(GsContext *ctx, GsPatterns *patterns, int size)
{
    GsSideSets *sets = &patterns->codes->sets[size];
    sets->count = gs_choose(&patterns->codes->ranks, patterns->board.cell_count, size);
    sets->by_rank = gs_alloc(ctx, sets->count * sizeof *sets->by_rank);
    sets->cells_by_rank = gs_alloc(ctx, sets->count * sizeof *sets->cells_by_rank);
    sets->cells_by_place = gs_alloc(ctx, sets->count * sizeof *sets->cells_by_place);
    if (!sets->by_rank || !sets->cells_by_rank || !sets->cells_by_place) {
        return false;
    }
    uint64_t cells = gs_bit(size) - 1;
    for (uint32_t rank = 0; rank < sets->count; rank++, cells = gs_next_combination(cells)) {
        describe_set(patterns, sets, rank, cells);
    }
    uint32_t next_place = sets->class_count;
    for (uint32_t rank = 0; rank < sets->count; rank++) {
        GsSideSet *set = &sets->by_rank[rank];
        bool is_least = set->turns & 1; /* the first symmetry is the identity */
        set->place = is_least ? set->place : next_place++;
        sets->cells_by_place[set->place] = sets->cells_by_rank[rank];
    }
    return true;
}

/* A cell's share of a rank depends on how many come before it. For a high cell that is the size of
 * the set less those from it on, so each size has its own table. */
static bool make_ranker(GsContext *ctx, GsSideCodes *codes, int size)
{
    if (codes->cells > GS_SIDE_LOW_CELLS + GS_SIDE_HIGH_CELLS) {
        return true;
    }
    uint64_t highs =
        gs_bit(codes->cells > GS_SIDE_LOW_CELLS ? codes->cells - GS_SIDE_LOW_CELLS : 0);
    uint64_t lows = size == 0 ? gs_bit(GS_SIDE_LOW_CELLS) : 0;
    uint16_t *table = gs_alloc(ctx, (highs + lows) * sizeof *table);
    if (!table) {
        return false;
    }
    for (uint64_t high = 0; high < highs; high++) {
        int below = size - gs_side_count(high);
        if (below >= 0 && below <= GS_SIDE_LOW_CELLS) {
            table[high] = gs_rank(&codes->ranks, high << GS_SIDE_LOW_CELLS | (gs_bit(below) - 1));
        }
    }
    for (uint64_t low = 0; low < lows; low++) {
        table[highs + low] = gs_rank(&codes->ranks, low);
    }
    codes->sets[size].ranker =
        (GsSideRanker){lows ? table + highs : codes->sets[0].ranker.low, table};
    return true;
}

bool gs_side_codes_list_sets(GsContext *ctx, GsPatterns *patterns, int most)
{
    uint64_t total = 0;
    for (int size = 0; size <= most && total <= MOST_SETS; size++) {
        total += gs_choose(&patterns->codes->ranks, patterns->board.cell_count, size);
    }
    bool ok = most <= GS_SIDE_MOST_CODED && total <= MOST_SETS;
    for (int size = 0; size <= most && ok; size++) {
        ok = list_sets(ctx, patterns, size) && make_ranker(ctx, patterns->codes, size);
    }
    return ok;
}

static uint64_t row_length(const GsSideCodes *codes, GsSideShape shape)
{
    return gs_choose(&codes->ranks, codes->cells - shape.mover, shape.other);
}

/* Appends the rows of a shape whose mover's marks are the least of their class, or the others. */
static void add_run(GsSideCodes *codes, GsSideShape shape, bool past_classes)
{
    GsSideTier *tier = &codes->tiers[codes->tier_count];
    GsSideSets *sets = &codes->sets[shape.mover];
    uint32_t first = past_classes ? sets->class_count : 0;
    uint32_t end = past_classes ? sets->count : sets->class_count;
    uint64_t length = row_length(codes, shape);
    sets->origins[shape.other][shape.player][past_classes] =
        gs_code(codes->tier_count, tier->size) - first * length;
    tier->runs[tier->run_count++] =
        (GsSideRun){shape, first, tier->size, tier->size + (end - first) * length};
    tier->size += (end - first) * length;
}

static GsCode encode(GsContext *ctx, const void *position)
{
    const GsSides *sides = position;
    GsSideShape shape = {.mover = gs_side_count(sides->mover),
                         .other = gs_side_count(sides->other),
                         .player = (int)sides->player};
    GsSideCoder coder = gs_side_coder(codes_of(ctx), shape, false);
    GsSideRow row = gs_side_row(&coder, sides->mover);
    return gs_side_code(&coder, &row, sides->other);
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    GsSideReader reader = {0};
    gs_side_read(codes_of(ctx), &reader, code, false);
    *(GsSides *)position = (GsSides){reader.mover, reader.other, reader.shape.player};
    return true;
}

static uint64_t tier_size(GsContext *ctx, uint32_t tier)
{
    return codes_of(ctx)->tiers[tier].size;
}

static uint64_t canonical_size(GsContext *ctx, uint32_t tier)
{
    return codes_of(ctx)->tiers[tier].canonical_size;
}

void gs_side_codes_add_tier(GsSideCodes *codes, GsGame *game, const GsSideShape *shapes, int count)
{
    GsSideTier *tier = &codes->tiers[codes->tier_count];
    for (int i = 0; i < count; i++) {
        if (shapes[i].canonical) {
            add_run(codes, shapes[i], false);
        }
    }
    tier->canonical_size = tier->size;
    for (int i = 0; i < count; i++) {
        if (!shapes[i].canonical) {
            add_run(codes, shapes[i], false);
        }
        add_run(codes, shapes[i], true);
    }
    game->tier_count = ++codes->tier_count;
    game->tier_size = tier_size;
    game->canonical_size = canonical_size;
    game->encode = encode;
    game->decode = decode;
}

GsSideReader gs_side_find_row(const GsSideCodes *codes, GsCode code)
{
    const GsSideTier *tier = &codes->tiers[gs_code_tier(code)];
    uint64_t index = gs_code_index(code);
    const GsSideRun *run = tier->runs;
    while (index >= run->end) {
        run++;
    }
    uint64_t length = row_length(codes, run->shape);
    uint64_t row = (index - run->begin) / length;
    uint64_t mover = codes->sets[run->shape.mover].cells_by_place[run->first_place + row];
    const GsSideSet *set = gs_side_set(codes, run->shape.mover, mover);
    GsCode first = gs_code(gs_code_tier(code), run->begin + row * length);
    return (GsSideReader){.first = first,
                          .end = first + length,
                          .shape = run->shape,
                          .mover = mover,
                          .mover_wins = set->wins,
                          .canonical = index < tier->canonical_size,
                          .turns = set->turns & ~1U};
}
