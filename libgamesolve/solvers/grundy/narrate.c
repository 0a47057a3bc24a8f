/* Puts each nim-value into words: the values of the options, and the least that is missing. */
#include "solvers/grundy/narrate.h"

#include "game/tracer.h"
#include "solvers/grundy/heap_rule.h"
#include "solvers/grundy/numbers.h"

#include <inttypes.h>

/* "{0, 1, 3}", with a long run as "0..9". It sorts the values. */
static char *describe_set(GsMoves *values)
{
    gs_sort_distinct(values);
    GString *text = g_string_new("{");
    for (uint64_t i = 0; i < values->count; i++) {
        uint64_t last = i;
        while (last + 1 < values->count && values->items[last + 1] == values->items[last] + 1) {
            last++;
        }
        g_string_append_printf(text, "%s%" PRIu64, i ? ", " : "", values->items[i]);
        if (last - i >= 6) {
            g_string_append_printf(text, "..%" PRIu64, values->items[last]);
            i = last;
        }
    }
    return g_string_free(g_string_append_c(text, '}'), FALSE);
}

static void tell_value(GsTracer *tracer, const uint64_t *position, GsMoves *options,
                       const GsNimValue *value, const char *moves)
{
    g_autofree char *name = gs_tracer_position(tracer, position);
    g_autofree char *set = describe_set(options);
    GsResult result = gs_nim_result(value);
    if (value->infinite) {
        gs_tracer_add(tracer, "mex", 0, position, &result,
                      "%s has no finite value; its exits are %s", name, set);
    } else {
        gs_tracer_add(tracer, "mex", 0, position, &result, "%s mex %s = %" PRIu64 "%s%s", name, set,
                      value->value, *moves ? ", as " : "", moves);
    }
}

/* The value of the `count` parts of the latest split, which it also writes as "1 ^ 3". */
static uint64_t add_up(const GsPartTable *table, uint64_t count, GString *text)
{
    uint64_t total = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t value = gs_parts_facts(table, table->parts + i * table->words) & GS_FACT_BITS;
        if (text) {
            g_string_append_printf(text, "%s%" PRIu64, i ? " ^ " : "", value);
        }
        total ^= value;
    }
    if (text && count == 0) {
        g_string_append_c(text, '0');
    }
    return total;
}

void gs_narrate_mex(GsPartTable *table, uint32_t part)
{
    GsTracer *tracer = table->run->tracer;
    const uint64_t *position = gs_set_key(&table->set, part);
    if (tracer->count == 0) {
        gs_tracer_add(tracer, "note", 0, NULL, NULL,
                      "Every option is solved here; untraced, the solver skips those that it can.");
    }
    uint32_t count = gs_theory_moves(tracer->caller, position);
    g_autoptr(GString) moves = g_string_new(NULL);
    GsMoves options = {0};
    for (uint32_t i = 0; i < count && gs_run_ok(table->run); i++) {
        GsMove move = tracer->caller->moves[i];
        bool told = gs_tracer_item(moves, i, count);
        if (told) {
            g_autofree char *name = gs_tracer_move(tracer, position, move);
            g_string_append_printf(moves, "%s gives ", name);
        }
        uint64_t parts = gs_parts_after(table, position, move);
        gs_moves_push(&options, table->run, add_up(table, parts, told ? moves : NULL));
    }
    GsNimValue value = {.value = table->facts[part] & GS_FACT_BITS};
    tell_value(tracer, position, &options, &value, moves->str);
    gs_block_free(options.items);
}

static void tell_sum(GsTracer *tracer, const uint64_t *position, uint64_t value, const char *parts)
{
    g_autofree char *name = gs_tracer_position(tracer, position);
    GsResult result = gs_nim_result(&(GsNimValue){.value = value});
    gs_tracer_add(tracer, "sum", 0, position, &result,
                  "%s has the nim-value %" PRIu64 "%s%s, so the mover %s.", name, value,
                  *parts ? ", the XOR of " : "", parts, value ? "wins" : "loses");
}

void gs_narrate_sum(GsPartTable *table, const uint64_t *position, uint64_t value)
{
    GsTracer *tracer = table->run->tracer;
    uint64_t count = gs_parts_split(table, position);
    g_autoptr(GString) parts = g_string_new(NULL);
    for (uint64_t i = 0; count > 1 && i < count && gs_tracer_item(parts, i, count); i++) {
        const uint64_t *part = table->parts + i * table->words;
        uint64_t facts = gs_parts_facts(table, part);
        g_autofree char *name = gs_tracer_position(tracer, part);
        if (facts & GS_FACT_EXACT) {
            g_string_append_printf(parts, "%s = %" PRIu64, name, facts & GS_FACT_BITS);
        } else {
            g_string_append_printf(parts, "%s, which its twin cancels", name);
        }
    }
    tell_sum(tracer, position, value, parts->str);
}

/* `single` is a position that holds just this heap. */
static void tell_heap(GsHeaps *heaps, GsTracer *tracer, const uint64_t *single)
{
    const GsHeapRule *rule = &heaps->sparse.rule;
    uint64_t count = gs_heap_move_count(rule, *single);
    g_autoptr(GString) moves = g_string_new(NULL);
    GsMoves options = {0};
    for (uint64_t i = 0; i < count; i++) {
        GsHeapMove move = gs_heap_move(rule, *single, i);
        uint64_t value = (move.larger ? gs_heaps_value(heaps, move.larger) : 0) ^
                         (move.smaller ? gs_heaps_value(heaps, move.smaller) : 0);
        if (gs_tracer_item(moves, i, count)) {
            if (move.smaller) {
                g_string_append_printf(moves, "G(%" PRIu64 ") ^ ", move.smaller);
            }
            g_string_append_printf(moves, "G(%" PRIu64 ")", move.larger);
        }
        gs_moves_push(&options, heaps->sparse.run, value);
    }
    g_autofree char *set = describe_set(&options);
    GsResult result = gs_nim_result(&(GsNimValue){.value = gs_heaps_value(heaps, *single)});
    g_autofree char *terms = count ? g_strdup_printf("mex {%s} = ", moves->str) : g_strdup("");
    gs_tracer_add(tracer, "mex", 0, single, &result, "G(%" PRIu64 ") = %smex %s = %" PRIu64,
                  *single, terms, set, result.nim_value);
    gs_block_free(options.items);
}

static void tell_heaps(GsHeaps *heaps, GsCaller *caller, uint64_t largest)
{
    GsTracer *tracer = caller->run->tracer;
    if (heaps->is_nim) {
        gs_tracer_add(tracer, "note", 0, NULL, NULL,
                      "In Nim the solver takes G(n) = n as given. These are the sets behind that.");
    }
    uint64_t *single = memset(caller->spare, 0, caller->words * sizeof *caller->spare);
    for (; *single <= largest && gs_run_advance(caller->run, 0) && gs_heaps_reach(heaps, *single);
         ++*single) {
        if (heaps->period.length > 0 && *single >= heaps->sparse.values.count) {
            gs_tracer_add(tracer, "note", 0, NULL, NULL,
                          "That proves a period of %" PRIu64 " from heap %" PRIu64
                          ", which gives all larger heaps.",
                          (uint64_t)heaps->period.length, (uint64_t)heaps->period.first);
            return;
        }
        tell_heap(heaps, tracer, single);
    }
}

void gs_narrate_heaps(GsHeaps *heaps, GsCaller *caller, const uint64_t *position)
{
    uint32_t places = gs_heap_places(caller->rules);
    uint64_t largest = 0, count = 0, total = 0;
    for (uint32_t i = 0; i < places; i++) {
        largest = MAX(largest, position[i]);
        count += position[i] > 0;
    }
    tell_heaps(heaps, caller, largest);
    g_autoptr(GString) parts = g_string_new(NULL);
    for (uint32_t i = 0, told = 0; i < places && gs_run_ok(caller->run); i++) {
        uint64_t value = position[i] ? gs_heaps_value(heaps, position[i]) : 0;
        if (position[i] && count > 1 && gs_tracer_item(parts, told++, count)) {
            g_string_append_printf(parts, "G(%" PRIu64 ") = %" PRIu64, position[i], value);
        }
        total ^= value;
    }
    tell_sum(caller->run->tracer, position, total, parts->str);
}

static void tell_node(GsLoopy *graph, uint32_t node)
{
    GsRun *run = graph->explorer.caller->run;
    GsMoves options = {0};
    uint32_t own = graph->labels[node].value;
    gs_loopy_child_values(graph, node, &options);
    GsNimValue value = {.infinite = own == GS_LOOPY_INFINITE,
                        .value = own,
                        .exits = options.items,
                        .exit_count = options.count};
    tell_value(run->tracer, gs_explorer_position(&graph->explorer, node), &options, &value, "");
    gs_block_free(options.items);
}

void gs_narrate_loopy(GsLoopy *graph)
{
    GsRun *run = graph->explorer.caller->run;
    gs_tracer_add(run->tracer, "note", 0, NULL, NULL,
                  "Play has come round in a cycle, so the whole graph is labelled afresh, lowest "
                  "value first.");
    for (uint64_t level = 0; level <= GS_LOOPY_INFINITE && gs_run_ok(run);) {
        uint64_t next = UINT64_MAX;
        for (uint32_t node = 0; node < graph->explorer.keys.count && gs_run_ok(run); node++) {
            uint32_t value = graph->labels[node].value;
            if (value == level) {
                tell_node(graph, node);
            }
            next = value > level ? MIN(next, value) : next;
        }
        level = next;
    }
}
