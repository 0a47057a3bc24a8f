/* Numbering positions, and keeping the arcs between them. */
#include "game/explorer.h"

enum { ARCS_PER_TICK = 1 << 16 };

bool gs_explorer_init(GsExplorer *explorer, GsCaller *caller, GsMerge merge, uint32_t tag_words)
{
    merge = merge == GS_MERGE_KEYS && !caller->game->key ? GS_MERGE_SYMMETRIC : merge;
    uint32_t words = caller->words + tag_words;
    uint32_t key_words = merge == GS_MERGE_KEYS ? caller->rules->key_words : words;
    *explorer =
        (GsExplorer){.caller = caller, .keys.words = key_words, .merge = merge, .words = words};
    explorer->parent = gs_run_alloc(caller->run, 2ULL * words + key_words, sizeof(uint64_t));
    explorer->child = explorer->parent ? explorer->parent + words : NULL;
    return explorer->parent != NULL;
}

void gs_explorer_forget(GsExplorer *explorer)
{
    gs_set_clear(&explorer->keys);
    gs_block_free(explorer->positions);
    gs_block_free(explorer->vertices);
    gs_block_free(explorer->arcs);
    *explorer = (GsExplorer){.caller = explorer->caller,
                             .keys = explorer->keys,
                             .parent = explorer->parent,
                             .child = explorer->child,
                             .merge = explorer->merge,
                             .words = explorer->words};
}

void gs_explorer_clear(GsExplorer *explorer)
{
    gs_explorer_forget(explorer);
    gs_block_free(explorer->parent);
    *explorer = (GsExplorer){0};
}

static inline const uint64_t *key_of_child(GsExplorer *explorer)
{
    if (explorer->merge == GS_MERGE_KEYS) {
        uint64_t *key = explorer->child + explorer->words;
        gs_call_key(explorer->caller, explorer->child, key);
        return key;
    }
    if (explorer->merge == GS_MERGE_SYMMETRIC) {
        gs_call_canonical(explorer->caller, explorer->child);
    }
    return explorer->child;
}

/* The arrays always have room for one more position, so that a failure leaves none half added. */
static bool grow(GsExplorer *explorer)
{
    GsRun *run = explorer->caller->run;
    uint64_t count = explorer->keys.count + 1ULL;
    return gs_run_reserve(run, &explorer->vertices, &explorer->vertex_capacity, count,
                          sizeof(GsVertex)) &&
           (explorer->merge != GS_MERGE_KEYS ||
            gs_run_reserve(run, &explorer->positions, &explorer->position_capacity, count,
                           explorer->words * sizeof(uint64_t)));
}

static inline uint32_t add_child(GsExplorer *explorer)
{
    GsRun *run = explorer->caller->run;
    const uint64_t *key = key_of_child(explorer);
    uint32_t known = explorer->keys.count;
    if (!gs_run_ok(run) || !grow(explorer)) {
        return GS_SET_NONE;
    }
    uint32_t number = gs_set_add(&explorer->keys, run, key);
    if (explorer->merge == GS_MERGE_KEYS && number == known) {
        gs_words_copy(explorer->positions + (size_t)number * explorer->words, explorer->child,
                      explorer->words);
    }
    return number;
}

uint32_t gs_explorer_add(GsExplorer *explorer, const uint64_t *position)
{
    gs_words_copy(explorer->child, position, explorer->words);
    return add_child(explorer);
}

uint32_t gs_explorer_find(GsExplorer *explorer, const uint64_t *position)
{
    gs_words_copy(explorer->child, position, explorer->words);
    return gs_set_find(&explorer->keys, key_of_child(explorer));
}

const uint64_t *gs_explorer_begin(GsExplorer *explorer, uint32_t number)
{
    gs_words_copy(explorer->parent, gs_explorer_position(explorer, number), explorer->words);
    explorer->first_arc = explorer->arc_count;
    return explorer->parent;
}

bool gs_explorer_link(GsExplorer *explorer, GsTurn turn)
{
    uint32_t number = add_child(explorer);
    if (number == GS_SET_NONE ||
        !gs_run_reserve(explorer->caller->run, &explorer->arcs, &explorer->arc_capacity,
                        explorer->arc_count + 1, sizeof(GsArc))) {
        return false;
    }
    explorer->arcs[explorer->arc_count++] = gs_arc(number, turn);
    return true;
}

bool gs_explorer_end(GsExplorer *explorer, uint32_t number, GsOutcome outcome)
{
    if (!gs_run_ok(explorer->caller->run)) {
        explorer->arc_count = explorer->first_arc;
        return false;
    }
    explorer->vertices[number] = (GsVertex){
        explorer->first_arc, (uint32_t)(explorer->arc_count - explorer->first_arc), outcome};
    return true;
}

bool gs_explorer_expand(GsExplorer *explorer, uint32_t number)
{
    GsCursor cursor;
    gs_cursor_open(&cursor, explorer->caller, gs_explorer_begin(explorer, number));
    while (gs_cursor_next(&cursor, explorer->child) &&
           gs_explorer_link(explorer, cursor.step.turn)) {
    }
    return gs_explorer_end(explorer, number, cursor.outcome);
}

/* A counting sort of the arcs by their ends. */
bool gs_parent_arcs_list(GsParentArcs *parents, const GsExplorer *explorer)
{
    GsRun *run = explorer->caller->run;
    uint32_t count = explorer->keys.count;
    parents->starts = gs_run_alloc(run, count + 2ULL, sizeof(uint64_t));
    parents->arcs = gs_run_alloc(run, explorer->arc_count + 1, sizeof(GsArc));
    if (!gs_run_ok(run)) {
        return false;
    }
    uint64_t *ends = parents->starts + 1;
    for (uint64_t i = 0; i < explorer->arc_count; i++) {
        ends[gs_arc_end(explorer->arcs[i]) + 1]++;
        if (i % ARCS_PER_TICK == ARCS_PER_TICK - 1 && !gs_run_advance(run, 0)) {
            return false;
        }
    }
    for (uint32_t number = 0; number < count; number++) {
        ends[number + 1] += ends[number];
    }
    for (uint32_t number = 0; number < count; number++) {
        GsVertex vertex = explorer->vertices[number];
        for (uint64_t i = vertex.first; i < vertex.first + vertex.count; i++) {
            GsArc arc = explorer->arcs[i];
            parents->arcs[ends[gs_arc_end(arc)]++] = number << 1 | gs_arc_passes(arc);
            if (i % ARCS_PER_TICK == ARCS_PER_TICK - 1 && !gs_run_advance(run, 0)) {
                return false;
            }
        }
    }
    return true;
}

void gs_parent_arcs_clear(GsParentArcs *parents)
{
    gs_block_free(parents->starts);
    gs_block_free(parents->arcs);
    *parents = (GsParentArcs){0};
}
