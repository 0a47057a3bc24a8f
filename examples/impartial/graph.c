/* Any impartial game as a graph: a move slides one token along an arc. */
#include "impartial/graph.h"

#include <gamesolve/kit/network.h>

#include <gamesolve/game.h>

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
    const Graph *graph = ctx->rules;
    uint32_t *node = position;
    *node = find_quoted(&graph->names, text);
    if (*node == GS_NAMES_NONE) {
        *node = gs_names_find(&graph->names, text);
    }
    GsWords words = gs_words_open(ctx, NULL, text);
    if (*node == GS_NAMES_NONE && gs_words_left(&words) == 1 && gs_words_next(&words)) {
        *node = gs_names_find(&graph->names, words.word);
    }
    return *node != GS_NAMES_NONE || gs_fail(ctx, "the graph has no node '%.200s'", text);
}

static void setup(GsContext *ctx, GsGame *game)
{
    const char *file = gs_param_file(ctx, EDGES);
    const char *first = gs_param_text(ctx, START);
    Graph *graph = gs_alloc(ctx, sizeof *graph);
    ctx->rules = graph;
    if (graph && graph_read(graph, ctx, gs_param_text(ctx, EDGES), file ? file : example) &&
        (!*first || parse(ctx, first, &graph->start))) {
        network_setup(game, &graph->names);
        game->code_count = graph->names.count;
        game->flags |= ctx->params[MISERE] ? GS_GAME_MISERE : 0;
    }
}

static void start(GsContext *ctx, void *position)
{
    *(uint32_t *)position = ((const Graph *)ctx->rules)->start;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const uint32_t *arcs = ((const Graph *)ctx->rules)->first_arc + *(const uint32_t *)position;
    if (arcs[0] < arcs[1]) {
        return GS_PLAYING;
    }
    return ctx->params[MISERE] ? GS_WIN : GS_LOSS;
}

/* A move is an arc's place in the list. */
static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const uint32_t *arcs = ((const Graph *)ctx->rules)->first_arc + *(const uint32_t *)position;
    gs_add_moves(list, arcs[0], arcs[1] - arcs[0]);
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    *(uint32_t *)position = (uint32_t)((const Graph *)ctx->rules)->arcs[move];
    return GS_TURN_PASSES;
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_word_print(text, ((const Graph *)ctx->rules)->names.names[*(const uint32_t *)position]);
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    const Graph *graph = ctx->rules;
    gs_print(text, "%s", graph->names.names[(uint32_t)graph->arcs[move]]);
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

static void describe(GsContext *ctx, Layout *layout)
{
    const Graph *graph = ctx->rules;
    for (uint32_t arc = 0; arc < graph->arc_count; arc++) {
        layout_link(layout, graph->arcs[arc] >> 32, (uint32_t)graph->arcs[arc]);
    }
}

static const Network *network_of(GsContext *ctx)
{
    return network_get(ctx, &((const Graph *)ctx->rules)->names, describe);
}

static bool has_arc(const Graph *graph, uint32_t from, uint32_t to)
{
    bool found = false;
    for (uint32_t arc = graph->first_arc[from]; arc < graph->first_arc[from + 1]; arc++) {
        found |= (uint32_t)graph->arcs[arc] == to;
    }
    return found;
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Graph *graph = ctx->rules;
    const Network *network = network_of(ctx);
    for (uint32_t arc = 0; network && arc < graph->arc_count; arc++) {
        uint32_t tail = graph->arcs[arc] >> 32;
        uint32_t head = (uint32_t)graph->arcs[arc];
        network_draw_arrow(network, canvas, tail, head, has_arc(graph, head, tail));
    }
    for (uint32_t node = 0; network && node < graph->names.count; node++) {
        network_draw_point(network, canvas, node,
                           node == *(const uint32_t *)position ? GS_STYLE_BOLD : GS_STYLE_PLAIN);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    network_draw_spot(network_of(ctx), canvas, (uint32_t)((const Graph *)ctx->rules)->arcs[move]);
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
