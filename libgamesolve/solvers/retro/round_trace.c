/* Puts the rounds of backward induction into words. The order is the solver's own; the reason for
 * each label is read from the finished table. */
#include "solvers/retro/round_trace.h"

#include "game/tracer.h"

#include <gamesolve/codes.h>

#include <inttypes.h>

typedef enum { LAYER, DECIDED, TIES, LEFT_OVER } RoundKind;

typedef struct Note {
    RoundKind kind;
    uint64_t number; /* the layer or the distance */
    uint64_t index;
} Note;

static void add_note(GsTracer *tracer, Note note)
{
    if (gs_run_reserve(tracer->caller->run, &tracer->notes, &tracer->note_capacity,
                       tracer->note_count + 1, sizeof note)) {
        ((Note *)tracer->notes)[tracer->note_count++] = note;
    }
}

void gs_narrate_layer(GsTracer *tracer, uint64_t layer, uint64_t first, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        add_note(tracer, (Note){LAYER, layer, first + i});
    }
}

void gs_narrate_round(GsTracer *tracer, uint64_t distance, bool ties, const GsCode *codes,
                      uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        add_note(tracer, (Note){ties ? TIES : DECIDED, distance, gs_code_index(codes[i])});
    }
}

static void note_left_over(GsTracer *tracer, uint64_t total)
{
    bool *settled = gs_run_alloc(tracer->caller->run, total, sizeof *settled);
    for (uint64_t i = 0; settled && i < tracer->note_count; i++) {
        settled[((Note *)tracer->notes)[i].index] = true;
    }
    for (uint64_t index = 0; settled && index < total; index++) {
        if (!settled[index]) {
            add_note(tracer, (Note){LEFT_OVER, 0, index});
        }
    }
    gs_block_free(settled);
}

static void tell_round(GsTracer *tracer, const Note *note, uint64_t round)
{
    static const char *const subjects[] = {"positions", "wins and losses", "ties"};
    if (note->kind == LEFT_OVER) {
        gs_tracer_add(tracer, "round", 0, NULL, NULL, "Left over: what no round has reached");
        return;
    }
    gs_tracer_add(tracer, "round", 0, NULL, NULL,
                  "Round %" PRIu64 ": %s %" PRIu64 " %s from the %s", round, subjects[note->kind],
                  note->number, note->number == 1 ? "ply" : "plies",
                  note->kind == LAYER ? "start" : "end");
}

static char *describe(const GsResult *result)
{
    const char *value = gs_value_name(result->value);
    return result->has & GS_HAS_DISTANCE
               ? g_strdup_printf("%s in %" PRIu64, value, result->distance)
               : g_strdup(value);
}

/* The move that gives a position its label, and where it leads. */
static char *explain(GsTracer *tracer, GsTable *table, const uint64_t *position,
                     const GsResult *result, uint64_t *child)
{
    GsCaller *caller = tracer->caller;
    if (gs_call_status(caller, position) != GS_PLAYING) {
        return g_strdup("the game is over");
    }
    uint32_t count = gs_call_moves(caller, position);
    bool lost = result->value == GS_VALUE_LOSS;
    if (count > 0 && lost && caller->game->flags & GS_GAME_ONE_PLAYER) {
        return g_strdup("no move leads towards a goal");
    }
    for (uint32_t i = 0; i < count; i++) {
        GsMove move = caller->moves[i];
        GsTurn turn = gs_call_play(caller, position, move, child);
        GsResult after = gs_result_unknown();
        gs_table_probe(table, caller, child, &after);
        GsResult worth = gs_result_before(&after, turn, 0);
        if (gs_result_compare(&worth, result) == 0) {
            g_autofree char *name = gs_tracer_move(tracer, position, move);
            g_autofree char *place = gs_tracer_position(tracer, child);
            g_autofree char *value = describe(&after);
            const char *others = result->value == GS_VALUE_WIN ? "" : "no move wins, and ";
            return g_strdup_printf("%s%s leads to %s, a %s%s",
                                   lost ? "every move loses; at best " : others, name, place, value,
                                   turn == GS_TURN_AGAIN ? " for the same player" : "");
        }
    }
    return g_strdup("there is no move");
}

static void tell_label(GsTracer *tracer, GsTable *table, uint64_t index, uint64_t *position)
{
    GsEntry entry = table->kind->next(table, tracer->caller, &index, position);
    GsResult result = gs_table_result(table, entry);
    g_autofree char *name = gs_tracer_position(tracer, position);
    g_autofree char *value = describe(&result);
    g_autofree char *reason =
        explain(tracer, table, position, &result, position + tracer->caller->words);
    gs_tracer_add(tracer, "label", 1, position, &result, "%s %s: %s", name, value, reason);
}

void gs_narrate_rounds(GsTracer *tracer, GsTable *table)
{
    GsRun *run = tracer->caller->run;
    uint64_t total = gs_counts_total(&table->counts);
    bool symmetric = table->rules->game.canonical && !(run->options.flags & GS_OPTION_NO_SYMMETRY);
    note_left_over(tracer, total);
    uint64_t *positions = gs_run_alloc(run, 2 * (uint64_t)tracer->caller->words, sizeof(uint64_t));
    const Note *notes = tracer->notes;
    if (gs_run_ok(run)) {
        gs_tracer_add(tracer, "note", 0, NULL, NULL, "Play can reach %" PRIu64 " position%s%s. %s",
                      total, total == 1 ? "" : "s", symmetric ? ", up to symmetry" : "",
                      notes[0].kind == LAYER ? "They fall into layers, and the last comes first."
                                             : "Labels spread back from the ends of the game.");
    }
    for (uint64_t i = 0, round = 0; i < tracer->note_count && gs_run_advance(run, 0); i++) {
        if (i == 0 || notes[i].kind != notes[i - 1].kind ||
            notes[i].number != notes[i - 1].number) {
            tell_round(tracer, &notes[i], round++);
        }
        tell_label(tracer, table, notes[i].index, positions);
    }
    gs_block_free(positions);
}
