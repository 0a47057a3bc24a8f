/* Games that put each part of a description of heaps or of a map under a parameter. */
#include <gamesolve/kit/heaps.h>
#include <gamesolve/kit/map.h>

enum { HEAPS, RULE, MOST, MISERE, ORDERED, DENSE };

static const GsParam heap_params[] = {
    {.name = "heaps", .fallback = "3,5,2", .type = GS_PARAM_LIST, .min = -1, .max = INT64_MAX},
    {.name = "rule", .fallback = "", .type = GS_PARAM_STRING},
    {.name = "most", .fallback = "2", .max = 4},
    {.name = "misere", .fallback = "0", .max = 1},
    {.name = "ordered", .fallback = "0", .max = 1},
    {.name = "dense", .fallback = "0", .max = 1},
};

/* Moore's Nim: take from up to `most` heaps. If they are ordered, the first gives just one. */
static void add_takes(GsContext *ctx, const uint64_t *sizes, GsMoveList *list, uint64_t *taken,
                      int heap, int64_t most)
{
    if (heap == ctx->params[HEAPS]) {
        gs_heap_add_take(ctx, sizes, list, taken);
        return;
    }
    uint64_t limit = most == 0 ? 0 : heap == 0 && ctx->params[ORDERED] ? 1 : sizes[heap];
    for (taken[heap] = 0; taken[heap] <= limit; taken[heap]++) {
        add_takes(ctx, sizes, list, taken, heap + 1, most - (taken[heap] > 0));
    }
}

static void moore_moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    add_takes(ctx, position, list, (uint64_t[64]){0}, 0, ctx->params[MOST]);
}

static void setup_heaps(GsContext *ctx, GsGame *game)
{
    const char *rule = gs_param_text(ctx, RULE);
    game->moves = *rule || ctx->params[MOST] == 0 ? NULL : moore_moves;
    GsHeapSpec spec = {
        .heaps = gs_param_list(ctx, HEAPS),
        .count = ctx->params[HEAPS],
        .rule = *rule ? rule : NULL,
        .misere = ctx->params[MISERE],
        .dense = ctx->params[DENSE],
        .ordered = ctx->params[ORDERED],
    };
    gs_heap_setup(ctx, game, &spec);
}

enum { MAP, FORMAT, TOKENS, SIDES, SYMMETRIC };

static const GsParam map_params[] = {
    {.name = "map", .type = GS_PARAM_FILE},
    {.name = "format", .fallback = "roads", .type = GS_PARAM_STRING, .choices = "roads|lines|arcs"},
    {.name = "tokens", .fallback = "1,1", .type = GS_PARAM_LIST, .max = 99, .max_items = 2},
    {.name = "sides", .fallback = "1", .max = 1},
    {.name = "symmetric", .fallback = "1", .max = 1},
};

static const char *keep_sides_apart(GsContext *ctx, const void *position)
{
    const int64_t *tokens = gs_param_list(ctx, TOKENS);
    const uint16_t *at = position;
    for (int64_t pair = 0; pair < tokens[0] * tokens[1]; pair++) {
        if (at[pair / tokens[1]] == at[tokens[0] + pair % tokens[1]]) {
            return "the sides share a point";
        }
    }
    return NULL;
}

static void setup_map(GsContext *ctx, GsGame *game)
{
    const int64_t *tokens = gs_param_list(ctx, TOKENS);
    GsMapSpec spec = {
        .text = gs_param_file(ctx, MAP),
        .format = (GsMapFormat)ctx->params[FORMAT],
        .tokens = {(int)tokens[0], (int)tokens[1]},
        .sides = {ctx->params[SIDES] ? "red" : NULL, ctx->params[SIDES] ? "blue" : NULL},
        .symmetric = ctx->params[SYMMETRIC],
        .objection = keep_sides_apart,
    };
    gs_map_setup(ctx, game, &spec);
}

static const GsGame heaps = {
    .struct_size = sizeof(GsGame), .name = "heaps", GS_PARAMS(heap_params), .setup = setup_heaps};
static const GsGame tokens = {
    .struct_size = sizeof(GsGame), .name = "tokens", GS_PARAMS(map_params), .setup = setup_map};

GS_PLUGIN(&heaps, &tokens)
