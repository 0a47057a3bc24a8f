/* Any impartial game as a graph: a move slides one token along an arc. The kit's own tokens
 * stop at 65,535 points, so this game takes only the map from it. */
#include <gamesolve/kit/map.h>

enum { EDGES, START, MISERE };

static const GsParam params[] = {
    {.name = "edges",
     .type = GS_PARAM_FILE,
     .fallback = "example",
     .choices = "example",
     .help = "an edge list, or a small graph with cycles"},
    {.name = "start",
     .type = GS_PARAM_STRING,
     .fallback = "",
     .help = "where the token is; by default the first node"},
    {.name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1},
};

static const char example[] = "e: a d\n"
                              "b: a\n"
                              "c: a b\n"
                              "d: b e\n"
                              "f: a f\n"
                              "g: b g\n"
                              "h: a b h\n"
                              "i: c i\n"
                              "j: f h\n";

/* This reading goes first: what `format` puts in quotes may be the very name of another node. */
static uint32_t find_quoted(const GsNames *names, const char *text)
{
    GsWords words = gs_words_open(NULL, NULL, text);
    bool is_quoted = *text == '"' && gs_words_next(&words) && !*words.next;
    return is_quoted ? gs_names_find(names, words.word) : GS_NAMES_NONE;
}

/* A name is taken as `format` quotes it, or as it stands, or as a file would give it. */
static bool parse(GsContext *ctx, const char *text, void *position)
{
    const GsMap *graph = ctx->rules;
    uint32_t *node = position;
    *node = find_quoted(&graph->points, text);
    if (*node == GS_NAMES_NONE) {
        *node = gs_names_find(&graph->points, text);
    }
    GsWords words = gs_words_open(ctx, NULL, text);
    if (*node == GS_NAMES_NONE && gs_words_total(&words) == 1 && gs_words_next(&words)) {
        *node = gs_names_find(&graph->points, words.word);
    }
    return *node != GS_NAMES_NONE || gs_fail(ctx, "the graph has no node '%.200s'", text);
}

static void setup(GsContext *ctx, GsGame *game)
{
    const char *file = gs_param_file(ctx, EDGES);
    const char *first = gs_param_text(ctx, START);
    GsMapSpec spec = {
        .text = file ? file : example,
        .source = gs_param_text(ctx, EDGES),
        .format = GS_MAP_ARCS,
        .noun = "node",
    };
    GsMap *graph = gs_map_setup(ctx, game, &spec);
    if (graph && (!*first || parse(ctx, first, graph->start))) {
        game->code_count = graph->points.count;
        game->flags |= ctx->params[MISERE] ? GS_GAME_MISERE : 0;
    }
}

static void start(GsContext *ctx, void *position)
{
    *(uint32_t *)position = ((const GsMap *)ctx->rules)->start[0];
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const uint32_t *arcs = ((const GsMap *)ctx->rules)->first_link + *(const uint32_t *)position;
    if (arcs[0] < arcs[1]) {
        return GS_PLAYING;
    }
    return ctx->params[MISERE] ? GS_WIN : GS_LOSS;
}

/* A move is an arc's place in the list. */
static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const uint32_t *arcs = ((const GsMap *)ctx->rules)->first_link + *(const uint32_t *)position;
    gs_add_moves(list, arcs[0], arcs[1] - arcs[0]);
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    *(uint32_t *)position = ((const GsMap *)ctx->rules)->links[move].to;
    return GS_TURN_PASSES;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_word_print(text, ((const GsMap *)ctx->rules)->points.names[*(const uint32_t *)position]);
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    const GsMap *graph = ctx->rules;
    gs_print(text, "%s", graph->points.names[graph->links[move].to]);
}

static GsCode encode(GsContext *ctx, const void *position)
{
    return *(const uint32_t *)position;
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    *(uint32_t *)position = (uint32_t)code;
    return true;
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const GsMap *graph = ctx->rules;
    const GsMapView *view = gs_map_view(ctx);
    if (!view) {
        return;
    }
    gs_map_draw_links(view, canvas);
    for (uint32_t node = 0; node < graph->points.count; node++) {
        gs_map_draw_point(view, canvas, node,
                          node == *(const uint32_t *)position ? GS_STYLE_BOLD : GS_STYLE_PLAIN);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    gs_map_draw_spot(ctx, canvas, ((const GsMap *)ctx->rules)->links[move].to);
}

static const GsGame graph_game = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "graph",
    .summary = "Your own impartial game, from an edge list; cycles are allowed",
    .help = "Slide the token along an arc; whoever cannot has lost. Each line of the file is a "
            "node and those that it leads to, as in `a b c`, `a: b c` or `a -> b`. # starts a "
            "comment, and a name with spaces goes in double quotes. Positions and moves are nodes.",
    .position_size = sizeof(uint32_t),
    .flags = GS_GAME_IMPARTIAL | GS_GAME_NO_TIES,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .format = format,
    .parse = parse,
    .move_name = move_name,
    .encode = encode,
    .decode = decode,
    .draw = draw,
    .draw_move = draw_move,
};

GS_PLUGIN(&graph_game)
