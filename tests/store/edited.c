/* A game whose author keeps editing it: take from one to MOST counters, and the last to move wins.
 * Macros stand for the edits. With PROGRAM it is linked into a program of its own. */
#include <gamesolve/codes.h>
#include <gamesolve/gamesolve.h>

#include <stdio.h>
#include <stdlib.h>

#ifndef MOST
#define MOST 3
#endif
#ifndef RARE /* from this heap alone, four may be taken too */
#define RARE 0
#endif
#ifndef END
#define END GS_LOSS
#endif
#ifndef SHIFT /* moves the heap within a position's bytes */
#define SHIFT 0
#endif
#ifndef FLIP /* changes the codes */
#define FLIP 0
#endif

enum { TIER = 1024, TIERS = 64 };

uint32_t rare_heap(void);

#ifdef VARIABLE /* the rare heap is a setting, which a program changes */
static uint32_t setting;
#undef RARE
#define RARE setting

void set_rare_heap(uint32_t heap);
void set_rare_heap(uint32_t heap)
{
    setting = heap;
}
#endif

#ifndef HELPED
uint32_t rare_heap(void)
{
#ifdef LOUD /* shows how many positions are looked at */
    (void)putchar('.');
#endif
    return RARE;
}
#endif

static uint32_t heap_of(const void *position)
{
    uint64_t bytes = *(const uint64_t *)position;
    if (bytes % (1ULL << SHIFT) != 0) {
        abort();
    }
    return (uint32_t)(bytes >> SHIFT);
}

static void start(GsContext *ctx, void *position)
{
    *(uint64_t *)position = (uint64_t)ctx->params[0] << SHIFT;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return heap_of(position) ? GS_PLAYING : END;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    uint32_t heap = heap_of(position);
    uint32_t own = ctx->user_data ? *(const uint32_t *)ctx->user_data : rare_heap();
    for (uint32_t take = 1; take <= heap && take <= (heap == own ? 4 : MOST); take++) {
        gs_add_move(list, take);
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    *(uint64_t *)position -= move << SHIFT;
    return GS_TURN_PASSES;
}

#ifdef DENSE
static GsCode encode(GsContext *ctx, const void *position)
{
    return gs_code(TIERS - 1 - heap_of(position) / TIER, heap_of(position) % TIER ^ FLIP);
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    *(uint64_t *)position =
        ((uint64_t)(TIERS - 1 - gs_code_tier(code)) * TIER + (gs_code_index(code) ^ FLIP)) << SHIFT;
    return true;
}

static uint64_t tier_size(GsContext *ctx, uint32_t tier)
{
    return TIER;
}
#endif

static const GsParam params[] = {{.name = "n", .fallback = "60000", .max = TIER * TIERS - 1}};

static const GsGame game = {
    .struct_size = sizeof game,
    .name = "edited",
    .position_size = sizeof(uint64_t),
    .flags = GS_GAME_ACYCLIC,
    GS_PARAMS(params),
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
#ifdef DENSE
    .tier_count = TIERS,
    .encode = encode,
    .decode = decode,
    .tier_size = tier_size,
#endif
};

#ifndef PROGRAM
GS_PLUGIN(&game)
#else
/* PROGRAM save|open FILE [RARE]: RARE reaches the hooks as `user_data`, or by the variable. */
int main(int argc, char **argv)
{
    GsError error;
    GsRules *rules;
    GsSolver *solver;
    GsResult result = {.struct_size = sizeof result};
    GsOptions options = {.struct_size = sizeof options};
    uint32_t rare = argc > 3 ? strtoul(argv[3], NULL, 10) : 0;
#ifdef VARIABLE
    set_rare_heap(rare);
    argc = 3;
#endif
    options.save_path = argv[1][0] == 's' ? argv[2] : NULL;
    if (gs_rules_new(&game, "", argc > 3 ? &rare : NULL, &rules, &error) ||
        (!options.save_path && gs_table_open(argv[2], rules, NULL, &options.table, &error)) ||
        gs_solver_new(rules, &options, &solver, &error) ||
        gs_solver_solve(solver, NULL, &result, &error)) {
        puts(error.message);
        return 2;
    }
    puts(gs_value_name(result.value));
    return 0;
}
#endif
