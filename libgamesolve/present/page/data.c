/* A graph and its pictures, as the JSON that web/data.js reads.
 *
 * Each distinct shape, result and move is listed once. "nodes" is a stream of packed numbers that
 * refer to those lists; for each position:
 *
 *     state, result, picture, [picture], moves, (move, child, 2 * result + best)...
 *
 * A picture is (first shape + 1, count)..., 0. A second follows where the second player's differs.
 * A board's fixed shapes are numbered in a row when they are first seen, and so make one run. */
#include "present/page/data.h"

#include "present/draw/picture.h"
#include "present/draw/shape.h"
#include "present/draw/svg.h"
#include "present/graph/scribe.h"

#include <inttypes.h>
#include <stddef.h>

/* Bits of a state, above the outcome. */
enum { STATE_CUT = 8, STATE_TWO_PICTURES = 16, STATE_MOVER = 32 };

typedef struct Writer {
    GsScribe scribe;
    GsRun *run;
    uint32_t draw_flags;
    uint32_t sides; /* 2 if only the turns tell who moves, so that either player may */
    GsPool shapes, results, moves;
    GsBuffer positions, nodes, key, runs[2];
    GsExtent extent; /* of all the pictures, so that the board keeps its place */
} Writer;

static void widen(GsExtent *extent, const GsShape *box)
{
    GsExtent more = gs_shape_extent(box);
    *extent = (GsExtent){MIN(extent->left, more.left), MIN(extent->top, more.top),
                         MAX(extent->right, more.right), MAX(extent->bottom, more.bottom)};
}

static uint32_t number_shape(Writer *writer, const GsShape *shape)
{
    GsBuffer *key = &writer->key;
    key->length = 0;
    gs_buffer_add(key, shape, offsetof(GsShape, points));
    gs_buffer_add(key, shape->points, 2 * sizeof(double) * shape->point_count);
    gs_buffer_put(key, shape->text ? shape->text : "");
    uint32_t number = 0;
    if (gs_run_ok(writer->run) && gs_pool_add(&writer->shapes, key->bytes, key->length, &number)) {
        char *svg = NULL;
        GsError error;
        if (gs_shape_svg(shape, &svg, &error) != GS_OK) {
            gs_run_fail_with(writer->run, &error);
        }
        gs_buffer_put_json(&writer->shapes.items, svg);
        gs_free(svg);
    }
    return number;
}

static void pack_picture(Writer *writer, const GsPicture *picture, GsBuffer *runs)
{
    runs->length = 0;
    GsShape shape = {.struct_size = sizeof shape};
    uint64_t first = 0, count = 0;
    for (uint64_t i = 0; i <= picture->count; i++) {
        uint64_t number = gs_picture_shape(picture, i, &shape) ? number_shape(writer, &shape) : 0;
        if (count > 0 && (i == picture->count || number != first + count)) {
            gs_buffer_pack(runs, first + 1);
            gs_buffer_pack(runs, count);
            count = 0;
        }
        first = count++ ? first : number;
    }
    gs_buffer_pack(runs, 0);
}

static uint32_t number_result(Writer *writer, const GsResult *result)
{
    g_autoptr(GString) json = g_string_new(NULL);
    g_string_printf(json, "{\"value\":\"%s\"", gs_value_name(result->value));
    if (result->has & GS_HAS_DISTANCE) {
        g_string_append_printf(json, ",\"distance\":%" PRIu64, result->distance);
    }
    if (result->has & GS_HAS_SCORE) {
        g_string_append_printf(json, ",\"score\":%" PRId64, result->score);
    }
    if (result->has & GS_HAS_NIM_VALUE) {
        g_string_append_printf(json, ",\"nim\":%" PRIu64, result->nim_value);
    }
    if (result->has & GS_HAS_PROBABILITY) {
        gs_scribe_real(g_string_append(json, ",\"win\":"), "%.4f", result->win_probability);
        gs_scribe_real(g_string_append(json, ",\"loss\":"), "%.4f", result->loss_probability);
    }
    return gs_pool_add_json(&writer->results, g_string_append_c(json, '}')->str);
}

/* Appends a list of the numbers of a picture's shapes, from `first`. */
static void list_shapes(Writer *writer, const GsPicture *picture, uint64_t first, GString *json)
{
    GsShape shape = {.struct_size = sizeof shape};
    g_string_append_c(json, '[');
    for (uint64_t i = first; gs_picture_shape(picture, i, &shape); i++) {
        g_string_append_printf(json, "%s%" PRIu32, i > first ? "," : "",
                               number_shape(writer, &shape));
    }
    g_string_append_c(json, ']');
}

/* A move is [name, whether the turn passes, points, weight, spots, what each side leaves by it...].
 * `pictures` has one for each side. */
static uint32_t number_move(Writer *writer, const GsGraphEdge *edge, GsPicture *pictures)
{
    GsScribe *scribe = &writer->scribe;
    g_autofree char *name = gs_scribe_move(scribe, edge->move);
    g_autoptr(GString) json = g_string_new("[");
    gs_scribe_json_text(json, name);
    g_string_append_printf(json, ",%d,%" PRId64 ",%" PRIu64, edge->turn == GS_TURN_PASSES,
                           edge->points, edge->weight);
    uint64_t first = pictures->count;
    gs_call_draw_move(scribe->caller, scribe->node.position, edge->move, pictures);
    list_shapes(writer, pictures, first, g_string_append_c(json, ','));
    for (uint32_t side = 0; side < writer->sides && scribe->caller->game->draw_played; side++) {
        first = pictures[side].count;
        gs_call_draw_played(scribe->caller, scribe->node.position, edge->move, &pictures[side]);
        list_shapes(writer, &pictures[side], first, g_string_append_c(json, ','));
    }
    return gs_pool_add_json(&writer->moves, g_string_append_c(json, ']')->str);
}

static uint64_t state_of(const GsScribe *scribe)
{
    GsCaller *caller = scribe->caller;
    uint64_t mover = 0;
    if (caller->game->to_move) {
        mover = caller->game->to_move(&caller->context, scribe->node.position) ? 2 : 1;
    }
    return scribe->node.outcome + STATE_CUT * scribe->node.cut + STATE_MOVER * mover;
}

static void put_node(Writer *writer)
{
    GsScribe *scribe = &writer->scribe;
    g_autofree char *text = gs_scribe_position(scribe);
    gs_buffer_put(&writer->positions, scribe->index ? "," : "");
    gs_buffer_put_json(&writer->positions, text);

    GsPicture pictures[2] = {{.canvas.flags = writer->draw_flags},
                             {.canvas.flags = writer->draw_flags | GS_DRAW_SECOND}};
    GsBuffer *runs = writer->runs;
    for (uint32_t side = 0; side < writer->sides; side++) {
        gs_call_draw(scribe->caller, scribe->node.position, &pictures[side]);
        pack_picture(writer, &pictures[side], &runs[side]);
    }
    bool two = writer->sides == 2 && gs_run_ok(writer->run) &&
               (runs[0].length != runs[1].length ||
                memcmp(runs[0].bytes, runs[1].bytes, runs[0].length) != 0);
    gs_buffer_pack(&writer->nodes, state_of(scribe) + (two ? STATE_TWO_PICTURES : 0));
    gs_buffer_pack(&writer->nodes, number_result(writer, &scribe->result));
    for (int side = 0; side <= two; side++) {
        gs_buffer_add(&writer->nodes, runs[side].bytes, runs[side].length);
    }
    gs_buffer_pack(&writer->nodes, scribe->node.edge_count);
    GsGraphEdge edge = {.struct_size = sizeof edge};
    GsResult worth = {.struct_size = sizeof worth};
    for (uint64_t i = 0;
         gs_run_ok(writer->run) && gs_graph_edge(scribe->graph, scribe->index, i, &edge, &worth);
         i++) {
        gs_buffer_pack(&writer->nodes, number_move(writer, &edge, pictures));
        gs_buffer_pack(&writer->nodes, edge.child);
        gs_buffer_pack(&writer->nodes, 2 * (uint64_t)number_result(writer, &worth) + edge.best);
    }
    for (uint32_t side = 0; side < writer->sides; side++) {
        GsShape bounds = {.struct_size = sizeof bounds};
        gs_picture_bounds(&pictures[side], &bounds);
        writer->extent = scribe->index || side ? writer->extent : gs_shape_extent(&bounds);
        widen(&writer->extent, &bounds);
        gs_picture_clear(&pictures[side]);
    }
}

static void put_nodes(Writer *writer, uint64_t max_bytes)
{
    GsScribe *scribe = &writer->scribe;
    gs_run_phase(writer->run, "drawing", gs_graph_count(scribe->graph));
    for (; gs_graph_node(scribe->graph, scribe->index, &scribe->node, &scribe->result) &&
           gs_run_advance(writer->run, 1);
         scribe->index++) {
        put_node(writer);
        if (writer->nodes.length + writer->positions.length + writer->shapes.items.length +
                writer->results.items.length + writer->moves.items.length >
            max_bytes) {
            g_autofree char *size = g_format_size(max_bytes);
            gs_run_fail(writer->run, GS_ERROR_LIMIT, "it would take more than %s", size);
        }
    }
}

static void put_text_member(GsBuffer *out, const char *before, const char *text)
{
    gs_buffer_put(out, before);
    gs_buffer_put_json(out, text);
}

static void put_list_member(GsBuffer *out, const char *before, const GsBuffer *items)
{
    gs_buffer_put(out, before);
    gs_buffer_add(out, items->bytes, items->length);
}

static void put_facts(GsBuffer *out, Writer *writer, const GsPageOptions *options,
                      const GsPagePast *past)
{
    const GsGraph *graph = writer->scribe.graph;
    const GsGame *game = &graph->rules->game;
    const GsExtent *box = &writer->extent;
    put_text_member(out, "{\"title\":", options->title);
    put_text_member(out, ",\"id\":", options->element_id);
    put_text_member(out, ",\"summary\":", game->summary);
    put_text_member(out, ",\"help\":", game->help);
    put_text_member(out, ",\"players\":[", gs_rules_player(graph->rules, 0));
    put_text_member(out, ",", gs_rules_player(graph->rules, 1));
    g_autoptr(GString) left = g_string_new("],\"left\":");
    list_shapes(writer, &past->left, 0, left);
    gs_buffer_put(out, left->str);
    g_autofree char *numbers = g_strdup_printf(
        ",\"side\":%d,\"puzzle\":%d,\"cut\":%" PRIu32 ",\"lead\":%" PRId64
        ",\"box\":[%ld,%ld,%ld,%ld]",
        gs_canvas_mover(&past->left.canvas), (game->flags & GS_GAME_ONE_PLAYER) != 0, graph->cut,
        past->lead, gs_svg_length(box->left), gs_svg_length(box->top),
        gs_svg_length(box->right - box->left), gs_svg_length(box->bottom - box->top));
    gs_buffer_put(out, numbers);
}

void gs_page_put_data(GsBuffer *out, GsCaller *caller, const GsGraph *graph,
                      const GsPageOptions *options, const GsPagePast *past, uint64_t max_bytes)
{
    const GsGame *game = caller->game;
    GsRun *run = caller->run;
    Writer writer = {
        .scribe = {.graph = graph,
                   .caller = caller,
                   .node.struct_size = sizeof(GsGraphNode),
                   .result.struct_size = sizeof(GsResult)},
        .run = run,
        .draw_flags = past->left.canvas.flags & ~(uint32_t)GS_DRAW_SECOND,
        .sides = game->draw && !game->to_move && !(game->flags & GS_GAME_ONE_PLAYER) ? 2 : 1,
        .shapes = gs_pool(run),
        .results = gs_pool(run),
        .moves = gs_pool(run),
        .positions.run = run,
        .nodes.run = run,
        .key.run = run,
        .runs = {{.run = run}, {.run = run}},
    };
    put_nodes(&writer, max_bytes);
    put_facts(out, &writer, options, past);
    put_list_member(out, ",\n\"shapes\":[", &writer.shapes.items);
    put_list_member(out, "],\n\"results\":[", &writer.results.items);
    put_list_member(out, "],\n\"moves\":[", &writer.moves.items);
    put_list_member(out, "],\n\"positions\":[", &writer.positions);
    put_list_member(out, "],\n\"nodes\":\"", &writer.nodes);
    gs_buffer_put(out, "\"}");
    gs_pool_clear(&writer.shapes);
    gs_pool_clear(&writer.results);
    gs_pool_clear(&writer.moves);
    gs_block_free(writer.positions.bytes);
    gs_block_free(writer.nodes.bytes);
    gs_block_free(writer.key.bytes);
    gs_block_free(writer.runs[0].bytes);
    gs_block_free(writer.runs[1].bytes);
}
