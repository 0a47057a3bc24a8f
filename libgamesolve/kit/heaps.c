/* The rules of every heap game. A position is an array of heaps, and its moves are numbered from 0,
 * heap by heap, so that a heap of a billion lists its moves as one run. */
#include <gamesolve/kit/heaps.h>

#include <stdlib.h>

/* Breaking needs spare places: some for positions that users type, and on a huge heap enough for
 * the longest line that an analysis plays out. */
enum { LEAST_ROOM = 16, MOST_ROOM = 10240 };

static int fewest_first(const void *a, const void *b)
{
    uint64_t left = ((const GsHeapTake *)a)->least;
    uint64_t right = ((const GsHeapTake *)b)->least;
    return (left > right) - (left < right);
}

GsHeapRule heaps_sorted_rule(GsHeapTake *takes, uint32_t count)
{
    qsort(takes, count, sizeof *takes, fewest_first);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (takes[i].leaves &&
            (kept == 0 || memcmp(&takes[i], &takes[kept - 1], sizeof *takes) != 0)) {
            takes[kept++] = takes[i];
        }
    }
    return (GsHeapRule){sizeof(GsHeapRule), kept, takes};
}

uint32_t heaps_count(const Heaps *heaps, const uint64_t *sizes)
{
    if (!heaps->breaks) {
        return heaps->room;
    }
    uint32_t count = 0;
    while (count < heaps->room && sizes[count] > 0) {
        count++;
    }
    return count;
}

bool heaps_check_size(GsContext *ctx, const uint64_t *sizes, uint32_t count)
{
    const Heaps *heaps = ctx->rules;
    uint64_t left = 18 * (uint64_t)HEAPS_LARGEST;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t moves = gs_heap_move_count(&heaps->rule, sizes[i]);
        if (moves > left) {
            return gs_fail(ctx, "these heaps have more than 1.8e19 moves, too many to number");
        }
        left -= moves;
    }
    return true;
}

void heaps_start(GsContext *ctx, void *position)
{
    const Heaps *heaps = ctx->rules;
    memcpy(position, heaps->first, heaps->first_count * sizeof(uint64_t));
}

GsOutcome heaps_status(GsContext *ctx, const void *position)
{
    const Heaps *heaps = ctx->rules;
    const uint64_t *sizes = position;
    for (uint32_t i = 0, count = heaps_count(heaps, sizes); i < count; i++) {
        if (gs_heap_move_count(&heaps->rule, sizes[i]) > 0) {
            return GS_PLAYING;
        }
    }
    return heaps->misere ? GS_WIN : GS_LOSS;
}

void heaps_moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Heaps *heaps = ctx->rules;
    const uint64_t *sizes = position;
    uint64_t total = 0;
    for (uint32_t i = 0, count = heaps_count(heaps, sizes); i < count; i++) {
        total += gs_heap_move_count(&heaps->rule, sizes[i]);
    }
    gs_add_moves(list, 0, total);
}

GsHeapMove heaps_decode(const Heaps *heaps, const uint64_t *sizes, GsMove move, uint32_t *place)
{
    for (*place = 0; *place + 1 < heaps->room; ++*place) {
        uint64_t count = gs_heap_move_count(&heaps->rule, sizes[*place]);
        if (move < count) {
            break;
        }
        move -= count;
    }
    return gs_heap_move(&heaps->rule, sizes[*place], move);
}

GsTurn heaps_play(GsContext *ctx, void *position, GsMove move)
{
    const Heaps *heaps = ctx->rules;
    uint64_t *sizes = position;
    uint32_t count = heaps_count(heaps, sizes);
    uint32_t place = 0;
    GsHeapMove left = heaps_decode(heaps, sizes, move, &place);
    sizes[place] = left.larger;
    if (left.smaller > 0 && count == heaps->room) {
        gs_fail(ctx, "a position has room for %u heaps; a larger n gives more, up to %d",
                heaps->room, MOST_ROOM);
    } else if (left.smaller > 0) {
        memmove(sizes + place + 1, sizes + place, (count - place) * sizeof *sizes);
        sizes[place] = left.smaller;
    } else if (left.larger == 0 && heaps->breaks) {
        memmove(sizes + place, sizes + place + 1, (count - place - 1) * sizeof *sizes);
        sizes[count - 1] = 0;
    }
    return GS_TURN_PASSES;
}

static int largest_first(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left < right) - (left > right);
}

static void canonical(GsContext *ctx, void *position)
{
    qsort(position, heaps_count(ctx->rules, position), sizeof(uint64_t), largest_first);
}

static void each_heap(GsContext *ctx, const void *position, int64_t *values)
{
    memcpy(values, position, ctx->position_size);
}

static void totals(GsContext *ctx, const void *position, int64_t *values)
{
    const uint64_t *sizes = position;
    uint32_t count = heaps_count(ctx->rules, sizes);
    uint64_t counters = 0;
    for (uint32_t i = 0; i < count; i++) {
        counters += sizes[i];
    }
    values[0] = count;
    values[1] = (int64_t)counters;
}

static void name_fields(GsContext *ctx, GsGame *game, const Heaps *heaps)
{
    if (heaps->breaks) {
        static const char *const total_names[] = {"heaps", "counters", NULL};
        game->field_names = total_names;
        game->fields = totals;
        return;
    }
    const char **names = gs_alloc(ctx, (heaps->room + 1) * sizeof *names);
    char(*spellings)[16] = gs_alloc(ctx, heaps->room * sizeof *spellings);
    for (uint32_t i = 0; names && spellings && i < heaps->room; i++) {
        (void)snprintf(spellings[i], sizeof spellings[i], "heap%u", i + 1);
        names[i] = spellings[i];
    }
    game->field_names = names;
    game->fields = each_heap;
}

void heaps_setup(GsContext *ctx, GsGame *game, GsHeapRule rule, const int64_t *first,
                 int64_t first_count, bool misere)
{
    Heaps *heaps = gs_alloc(ctx, sizeof *heaps);
    if (!heaps) {
        return;
    }
    *heaps = (Heaps){rule, first, (uint32_t)first_count, (uint32_t)first_count, false, misere};
    for (uint32_t i = 0; i < rule.take_count; i++) {
        heaps->breaks |= (rule.takes[i].leaves & (GS_LEAVES_TWO | GS_LEAVES_UNEQUAL)) != 0;
    }
    if (heaps->breaks) {
        int64_t room = first[0] < MOST_ROOM ? first[0] : MOST_ROOM;
        heaps->room = room > LEAST_ROOM ? (uint32_t)room : LEAST_ROOM;
    }
    ctx->rules = heaps;
    game->position_size = heaps->room * sizeof(uint64_t);
    game->flags |= misere ? GS_GAME_MISERE : 0;
    game->heap_rule = &heaps->rule;
    game->canonical = heaps->room > 1 ? canonical : NULL;
    name_fields(ctx, game, heaps);
    heaps_check_size(ctx, (const uint64_t *)first, heaps->first_count);
}
