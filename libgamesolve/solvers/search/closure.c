/* Lists the positions within reach, as far as finished games and the endgame table, and labels them
 * by retrograde analysis. */
#include "solvers/search/closure.h"

#include "game/result.h"
#include "store/table.h"

enum { WORK_PER_TICK = 1024 };

/* Whether the endgame table has all that a label needs. */
static bool look_up(GsCaller *caller, const uint64_t *position, GsResult *result)
{
    GsTable *table = caller->run->options.table;
    if (!table || !gs_table_probe(table, caller, position, result)) {
        return false;
    }
    if (result->value == GS_VALUE_TIE || result->value == GS_VALUE_DRAW) {
        result->distance = 0;
        return true;
    }
    return (result->has & GS_HAS_DISTANCE) && result->distance < INT32_MAX;
}

static bool explore(GsExplorer *explorer, GsLabels *labels, uint64_t most)
{
    GsRun *run = explorer->caller->run;
    uint32_t number = 0;
    uint32_t counted = 0;
    uint64_t work = 0;
    bool ok = true;
    for (; ok && number < explorer->keys.count && explorer->keys.count <= most; number++) {
        if (work >= WORK_PER_TICK) {
            ok = gs_run_tick(run, number - counted);
            counted = number;
            work = 0;
        }
        GsResult known;
        ok = ok && (look_up(explorer->caller, gs_explorer_position(explorer, number), &known)
                        ? gs_labels_set(labels, run, number, known.value, known.distance)
                        : gs_explorer_expand(explorer, number));
        work += explorer->vertices[number].count + 1;
    }
    return gs_run_tick(run, number - counted) && number == explorer->keys.count;
}

bool gs_closure_solve(GsClosure *closure, GsCaller *caller, const uint64_t *position, uint64_t most)
{
    GsExplorer explorer;
    GsClosure made = {0};
    bool solved = gs_explorer_init(&explorer, caller, GS_MERGE_KEYS, 0) &&
                  gs_explorer_add(&explorer, position) != GS_SET_NONE &&
                  explore(&explorer, &made.labels, most) &&
                  gs_labels_spread(&made.labels, &explorer);
    gs_closure_clear(solved ? closure : &made);
    if (solved) {
        *closure = (GsClosure){explorer.keys, made.labels};
        explorer.keys = (GsSet){0};
    }
    gs_explorer_clear(&explorer);
    return solved;
}

bool gs_closure_find(const GsClosure *closure, const uint64_t *key, GsResult *result)
{
    uint32_t number = gs_set_find(&closure->keys, key);
    if (number == GS_SET_NONE) {
        return false;
    }
    GsValue value = closure->labels.values[number];
    bool decided = value == GS_VALUE_WIN || value == GS_VALUE_LOSS;
    *result = gs_result_exact(value == GS_VALUE_UNKNOWN ? GS_VALUE_DRAW : value,
                              decided ? closure->labels.distances[number] : GS_NO_DISTANCE);
    return true;
}

void gs_closure_clear(GsClosure *closure)
{
    gs_set_clear(&closure->keys);
    gs_labels_clear(&closure->labels);
}
