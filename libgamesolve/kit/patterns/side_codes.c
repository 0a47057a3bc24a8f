/* Builds the tables behind the dense codes of a board of marks, and gives the plain hooks on them.
 */
#include <gamesolve/kit/side_codes.h>

enum { MOST_SETS = 1 << 17 }; /* listed in a few milliseconds; a game with more is far too large */

static const MarksCodes *codes_of(GsContext *ctx)
{
    return ((const MarksBoard *)ctx->rules)->codes;
}

MarksCodes *marks_codes_new(GsContext *ctx, MarksBoard *board)
{
    MarksCodes *codes = gs_alloc(ctx, sizeof *codes);
    if (!codes || !gs_symmetry_init_grid(ctx, &codes->symmetry, board->size, board->size)) {
        return NULL;
    }
    gs_ranks_init(&codes->ranks);
    codes->cells = board->cells;
    board->codes = codes;
    return codes;
}

/* Fills in a set, after all those of lower rank. If it is not the least of its class, it is left
 * without a place. */
static void describe_set(const MarksBoard *board, MarksSets *sets, uint32_t rank, uint64_t cells)
{
    const MarksCodes *codes = board->codes;
    MarksSet *set = &sets->by_rank[rank];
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
        set->wins = marks_win(board, cells);
    }
    const MarksSet *first_of_class = &sets->by_rank[gs_rank(&codes->ranks, least)];
    set->least_place = first_of_class->place;
    set->wins = first_of_class->wins;
    sets->cells_by_rank[rank] = cells;
}

static bool list_sets(GsContext *ctx, MarksBoard *board, int size)
{
    MarksSets *sets = &board->codes->sets[size];
    sets->count = gs_choose(&board->codes->ranks, board->cells, size);
    sets->by_rank = gs_alloc(ctx, sets->count * sizeof *sets->by_rank);
    sets->cells_by_rank = gs_alloc(ctx, sets->count * sizeof *sets->cells_by_rank);
    sets->cells_by_place = gs_alloc(ctx, sets->count * sizeof *sets->cells_by_place);
    if (!sets->by_rank || !sets->cells_by_rank || !sets->cells_by_place) {
        return false;
    }
    uint64_t cells = marks_bit(size) - 1;
    for (uint32_t rank = 0; rank < sets->count; rank++, cells = gs_next_combination(cells)) {
        describe_set(board, sets, rank, cells);
    }
    uint32_t next_place = sets->class_count;
    for (uint32_t rank = 0; rank < sets->count; rank++) {
        MarksSet *set = &sets->by_rank[rank];
        bool is_least = set->turns & 1; /* the first symmetry is the identity */
        set->place = is_least ? set->place : next_place++;
        sets->cells_by_place[set->place] = sets->cells_by_rank[rank];
    }
    return true;
}

/* A cell's share of a rank depends on how many come before it. For a high cell that is the size of
 * the set less those from it on, so each size has its own table. */
static bool make_ranker(GsContext *ctx, MarksCodes *codes, int size)
{
    if (codes->cells > MARKS_LOW_CELLS + MARKS_HIGH_CELLS) {
        return true;
    }
    uint64_t highs = marks_bit(codes->cells > MARKS_LOW_CELLS ? codes->cells - MARKS_LOW_CELLS : 0);
    uint64_t lows = size == 0 ? marks_bit(MARKS_LOW_CELLS) : 0;
    uint16_t *table = gs_alloc(ctx, (highs + lows) * sizeof *table);
    if (!table) {
        return false;
    }
    for (uint64_t high = 0; high < highs; high++) {
        int below = size - marks_count(high);
        if (below >= 0 && below <= MARKS_LOW_CELLS) {
            table[high] = gs_rank(&codes->ranks, high << MARKS_LOW_CELLS | (marks_bit(below) - 1));
        }
    }
    for (uint64_t low = 0; low < lows; low++) {
        table[highs + low] = gs_rank(&codes->ranks, low);
    }
    codes->sets[size].ranker =
        (MarksRanker){lows ? table + highs : codes->sets[0].ranker.low, table};
    return true;
}

bool marks_codes_list_sets(GsContext *ctx, MarksBoard *board, int most)
{
    uint64_t total = 0;
    for (int size = 0; size <= most && total <= MOST_SETS; size++) {
        total += gs_choose(&board->codes->ranks, board->cells, size);
    }
    bool ok = most <= MARKS_MOST_CODED && total <= MOST_SETS;
    for (int size = 0; size <= most && ok; size++) {
        ok = list_sets(ctx, board, size) && make_ranker(ctx, board->codes, size);
    }
    return ok;
}

static uint64_t row_length(const MarksCodes *codes, MarksShape shape)
{
    return gs_choose(&codes->ranks, codes->cells - shape.mover, shape.other);
}

/* Appends the rows of a shape whose mover's marks are the least of their class, or the others. */
static void add_run(MarksCodes *codes, MarksShape shape, bool past_classes)
{
    MarksTier *tier = &codes->tiers[codes->tier_count];
    MarksSets *sets = &codes->sets[shape.mover];
    uint32_t first = past_classes ? sets->class_count : 0;
    uint32_t end = past_classes ? sets->count : sets->class_count;
    uint64_t length = row_length(codes, shape);
    sets->origins[shape.other][shape.player][past_classes] =
        gs_code(codes->tier_count, tier->size) - first * length;
    tier->runs[tier->run_count++] =
        (MarksRun){shape, first, tier->size, tier->size + (end - first) * length};
    tier->size += (end - first) * length;
}

static GsCode encode(GsContext *ctx, const void *position)
{
    const Marks *marks = position;
    MarksShape shape = {.mover = marks_count(marks->mover),
                        .other = marks_count(marks->other),
                        .player = (int)marks->player};
    MarksCoder coder = marks_coder(codes_of(ctx), shape, false);
    MarksRow row = marks_row(&coder, marks->mover);
    return marks_code(&coder, &row, marks->other);
}

static uint64_t tier_size(GsContext *ctx, uint32_t tier)
{
    return codes_of(ctx)->tiers[tier].size;
}

static uint64_t canonical_size(GsContext *ctx, uint32_t tier)
{
    return codes_of(ctx)->tiers[tier].canonical_size;
}

void marks_codes_add_tier(MarksCodes *codes, GsGame *game, const MarksShape *shapes, int count)
{
    MarksTier *tier = &codes->tiers[codes->tier_count];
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
    game->decode = marks_decode;
}

MarksReader marks_find_row(const MarksCodes *codes, GsCode code)
{
    const MarksTier *tier = &codes->tiers[gs_code_tier(code)];
    uint64_t index = gs_code_index(code);
    const MarksRun *run = tier->runs;
    while (index >= run->end) {
        run++;
    }
    uint64_t length = row_length(codes, run->shape);
    uint64_t row = (index - run->begin) / length;
    uint64_t mover = codes->sets[run->shape.mover].cells_by_place[run->first_place + row];
    const MarksSet *set = marks_set(codes, run->shape.mover, mover);
    GsCode first = gs_code(gs_code_tier(code), run->begin + row * length);
    return (MarksReader){.first = first,
                         .end = first + length,
                         .shape = run->shape,
                         .mover = mover,
                         .mover_wins = set->wins,
                         .canonical = index < tier->canonical_size,
                         .turns = set->turns & ~1U};
}

bool marks_decode(GsContext *ctx, GsCode code, void *position)
{
    MarksReader reader = {0};
    marks_read(codes_of(ctx), &reader, code, false);
    *(Marks *)position = (Marks){reader.mover, reader.other, reader.shape.player};
    return true;
}
