/* Writing a graph, node by node, in any of its formats. */
#include "present/graph/exporter.h"

#include "base/error.h"
#include "base/output.h"
#include "game/notation.h"

#include <stdlib.h>

enum { PIECE_BYTES = 1 << 16, TICK = 256 };

static const struct Format {
    void (*head)(GsScribe *scribe);
    void (*node)(GsScribe *scribe);
    const char *tail;
} formats[] = {
    [GS_GRAPH_DOT] = {gs_dot_head, gs_dot_node, "}\n"},
    [GS_GRAPH_CSV] = {gs_csv_head, gs_csv_node, ""},
    [GS_GRAPH_JSONL] = {NULL, gs_jsonl_node, ""},
};

char *gs_scribe_position(GsScribe *scribe)
{
    return gs_call_format(scribe->caller, scribe->node.position);
}

char *gs_scribe_diagram(GsScribe *scribe)
{
    return gs_call_diagram(scribe->caller, scribe->node.position);
}

char *gs_scribe_move(GsScribe *scribe, GsMove move)
{
    return gs_call_move_name(scribe->caller, scribe->node.position, move);
}

const char *gs_scribe_mover(GsScribe *scribe)
{
    GsCaller *caller = scribe->caller;
    if (!caller->game->to_move) {
        return NULL;
    }
    return gs_rules_player(caller->rules,
                           caller->game->to_move(&caller->context, scribe->node.position));
}

static bool flush(GsScribe *scribe, GsWriteFunc write, void *data)
{
    GsRun *run = scribe->caller->run;
    if (scribe->out.failed || scribe->cell.failed) {
        gs_run_fail(run, GS_ERROR_MEMORY, "out of memory for the graph's text");
    }
    if (gs_run_ok(run) && !write(gs_text_writer_string(&scribe->out), scribe->out.length, data)) {
        gs_run_fail(run, GS_ERROR_IO, "the graph could not be written");
    }
    scribe->out.length = 0;
    return gs_run_ok(run);
}

static void write_nodes(GsScribe *scribe, const struct Format *format, GsWriteFunc write,
                        void *data)
{
    GsCaller *caller = scribe->caller;
    const GsGraph *graph = scribe->graph;
    for (uint32_t i = 0; i < graph->count; i++) {
        scribe->has |= graph->results[i].has;
    }
    gs_run_phase(caller->run, "writing", graph->count);
    if (format->head) {
        format->head(scribe);
    }
    for (; gs_graph_node(graph, scribe->index, &scribe->node, &scribe->result); scribe->index++) {
        if (scribe->field_count) {
            caller->game->fields(&caller->context, scribe->node.position, scribe->fields);
        }
        format->node(scribe);
        if ((scribe->out.length >= PIECE_BYTES && !flush(scribe, write, data)) ||
            (scribe->index % TICK == 0 && !gs_run_advance(caller->run, TICK))) {
            return;
        }
    }
    gs_write(&scribe->out, format->tail);
    flush(scribe, write, data);
}

GsStatus gs_graph_write(const GsGraph *graph, GsGraphFormat format, GsWriteFunc write, void *data,
                        const GsOptions *options, GsError *error)
{
    if (!graph || !write) {
        return gs_error_set(error, GS_ERROR_INPUT, "the graph or its writer is NULL");
    }
    if (format < 0 || format >= (GsGraphFormat)G_N_ELEMENTS(formats)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no format numbered %d", format);
    }
    GsRun run;
    GsStatus status = gs_run_init(&run, options, error);
    if (status != GS_OK) {
        return status;
    }
    gs_run_begin(&run);
    const GsGame *game = &graph->rules->game;
    GsScribe scribe = {
        .graph = graph,
        .caller = gs_caller_new(graph->rules, &run),
        .node = {.struct_size = sizeof scribe.node},
        .result = {.struct_size = sizeof scribe.result},
        .field_count = game->fields ? g_strv_length((char **)game->field_names) : 0,
    };
    scribe.fields = gs_run_alloc(&run, scribe.field_count, sizeof *scribe.fields);
    if (gs_run_ok(&run)) {
        write_nodes(&scribe, &formats[format], write, data);
    }
    free(scribe.out.bytes);
    free(scribe.cell.bytes);
    gs_block_free(scribe.fields);
    gs_caller_free(scribe.caller);
    status = gs_run_end(&run, error);
    gs_run_clear(&run);
    return status;
}

static bool write_to_stream(const void *bytes, size_t length, void *stream)
{
    return fwrite(bytes, 1, length, stream) == length;
}

GsStatus gs_graph_save(const GsGraph *graph, GsGraphFormat format, const char *path,
                       const GsOptions *options, GsError *error)
{
    GsOutput output;
    GsStatus status = gs_output_open(&output, path, error);
    if (status != GS_OK) {
        return status;
    }
    status = gs_graph_write(graph, format, write_to_stream, output.stream, options, error);
    if (status == GS_OK || ferror(output.stream)) {
        return gs_output_commit(&output, error); /* which names the cause of a failed write */
    }
    gs_output_abandon(&output);
    return status;
}
