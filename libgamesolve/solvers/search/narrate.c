/* Puts a walk's questions, look-ups and cut-offs into words, by reading its frames. */
#include "solvers/search/narrate.h"

#include "game/tracer.h"

#include <inttypes.h>

static GsTracer *tracer_of(const GsWalk *walk)
{
    return walk->caller->run->tracer;
}

static const uint64_t *position_of(const GsWalk *walk, const GsFrame *frame)
{
    return gs_record_at(walk, frame->self)->words;
}

static char *with_plies(const char *words, GsScore score)
{
    int64_t plies = gs_score_plies(score);
    return g_strdup_printf("%s %" PRId64 " %s", words, plies, plies == 1 ? "ply" : "plies");
}

/* What a mover can do whose score is at least this. */
static char *feat(const GsWalk *walk, GsScore score)
{
    if (walk->scored) {
        return g_strdup_printf("reach a margin of %" PRId64, score);
    }
    if (score == GS_SCORE_WINS || score == 0) {
        return g_strdup(score ? "win" : "avoid losing");
    }
    return with_plies(score > 0 ? "win within" : "last", score);
}

static GsValue value_of(GsScore score)
{
    GsValue decided = score > 0 ? GS_VALUE_WIN : GS_VALUE_LOSS;
    return score ? decided : GS_VALUE_LEVEL;
}

static GsResult result_of(const GsWalk *walk, GsBounds bounds)
{
    bool exact = bounds.lower == bounds.upper;
    if (walk->scored && exact) {
        return gs_result_scored(bounds.lower);
    }
    GsResult result = gs_result_unknown();
    result.lower = value_of(bounds.lower);
    result.upper = value_of(bounds.upper);
    if (result.lower != result.upper) {
        return result;
    }
    bool timed = exact && bounds.lower != 0;
    return gs_result_exact(result.lower,
                           timed ? (uint64_t)gs_score_plies(bounds.lower) : GS_NO_DISTANCE);
}

void gs_narrate_question(GsWalk *walk, GsScore target)
{
    const uint64_t *root = gs_record_at(walk, 0)->words;
    g_autofree char *name = gs_tracer_position(tracer_of(walk), root);
    g_autofree char *wanted = feat(walk, target);
    gs_tracer_add(tracer_of(walk), "question", 0, root, NULL, "Question: at %s, can the mover %s?",
                  name, wanted);
    if (walk->state == GS_WALK_GOING) {
        gs_narrate_open(walk);
    }
}

void gs_narrate_answer(GsWalk *walk, GsScore target)
{
    GsTracer *tracer = tracer_of(walk);
    if (walk->state != GS_WALK_SETTLED) {
        gs_tracer_add(tracer, "note", 0, NULL, NULL, "The question is put aside: %s.",
                      walk->state == GS_WALK_TOO_DEEP ? "play has gone too deep"
                                                      : "it has had its share of the work");
        return;
    }
    bool yes = walk->answer.lower >= target;
    GsScore bound = yes ? walk->answer.lower : walk->answer.upper + 1;
    g_autofree char *proved = feat(walk, bound);
    GsResult result = result_of(walk, walk->answer);
    gs_tracer_add(tracer, "answer", 0, gs_record_at(walk, 0)->words, &result, "Answer: %s %s.",
                  yes ? "yes, the mover can" : "no, the mover cannot", proved);
}

static char *name_move(GsWalk *walk, const GsFrame *frame, const GsRecord *record)
{
    return gs_tracer_move(tracer_of(walk), position_of(walk, frame), record->child.move);
}

/* Whether the cache settles a move, and if so whether the move is good enough. */
static bool is_known(GsWalk *walk, const GsFrame *frame, GsRecord *record, GsBounds *known,
                     bool *good)
{
    if (!gs_record_probe(walk, record, known)) {
        return false;
    }
    GsBounds worth = gs_move_worth(&record->child, *known, walk->scored);
    *good = worth.lower >= frame->target;
    return gs_bounds_settle(worth, frame->target);
}

void gs_narrate_recall(GsWalk *walk, GsRecord *record)
{
    const GsFrame *frame = &walk->frames[walk->depth - 1];
    GsBounds known;
    bool good = false;
    if (is_known(walk, frame, record, &known, &good)) {
        g_autofree char *move = name_move(walk, frame, record);
        g_autofree char *name = gs_tracer_position(tracer_of(walk), record->words);
        GsResult result = result_of(walk, known);
        gs_tracer_add(tracer_of(walk), "recall", walk->depth, record->words, &result,
                      "%s leads to %s, which the table knows: %s", move, name,
                      good ? "good enough" : "not good enough");
    }
}

/* Says yes because of `winner`, and names the moves at `places` as cut off. */
static void tell_yes(GsWalk *walk, const GsFrame *frame, GsBounds bounds, const GsRecord *winner,
                     const uint64_t *places, uint64_t count)
{
    g_autoptr(GString) rest = g_string_new(count ? "; cut off " : "");
    for (uint64_t i = 0; i < count && gs_tracer_item(rest, i, count); i++) {
        g_autofree char *name = name_move(walk, frame, gs_record_at(walk, places[i]));
        g_string_append(rest, name);
    }
    g_autofree char *move = name_move(walk, frame, winner);
    GsResult result = result_of(walk, bounds);
    gs_tracer_add(tracer_of(walk), count ? "cutoff" : "yes", (uint32_t)(frame - walk->frames) + 1,
                  position_of(walk, frame), &result, "yes, by %s%s", move, rest->str);
}

/* A new frame looks all its children up before it tries any, and stops at one that is enough. */
static void tell_look_ups(GsWalk *walk, const GsFrame *frame)
{
    uint64_t count = frame->count;
    bool answered = frame->bounds.lower >= frame->target;
    uint64_t others[GS_MOVES_TOLD], other_count = 0;
    const GsRecord *winner = NULL;
    for (uint64_t i = 0; i < count && gs_run_ok(walk->caller->run); i++) {
        uint64_t place = frame->base + i * walk->record_words;
        GsRecord *record = gs_record_at(walk, place);
        GsBounds known;
        bool good = false;
        if (!answered) {
            gs_narrate_recall(walk, record);
        } else if (!winner && is_known(walk, frame, record, &known, &good) && good) {
            gs_narrate_recall(walk, record);
            winner = record;
        } else if (other_count++ < GS_MOVES_TOLD) {
            others[other_count - 1] = place;
        }
    }
    if (winner) {
        tell_yes(walk, frame, frame->bounds, winner, others, other_count);
    }
}

/* Why a position answered its question with no child tried. */
static void tell_at_once(GsWalk *walk, const GsFrame *frame)
{
    GsTracer *tracer = tracer_of(walk);
    const uint64_t *position = position_of(walk, frame);
    bool yes = frame->bounds.lower >= frame->target;
    const char *reason = yes ? "a move ends the game well enough" : "that is too soon";
    if (gs_call_outcome(tracer->caller, position) != GS_PLAYING) {
        reason = "the game is over";
    } else if (walk->caller->game->search_expand) {
        reason = "the game's search_expand hook proves it";
    } else if (walk->caller->game->bounds) {
        reason = "the game's bounds hook, or a move that ends the game, settles it";
    } else if (yes && !walk->scored && frame->target <= gs_loss_in(1)) {
        reason = "there is a move";
    }
    GsResult result = result_of(walk, frame->bounds);
    gs_tracer_add(tracer, yes ? "yes" : "no", walk->depth, position, &result, "%s: %s",
                  yes ? "yes" : "no", reason);
}

void gs_narrate_open(GsWalk *walk)
{
    const GsFrame *frame = &walk->frames[walk->depth - 1];
    if (walk->depth > 1) {
        const GsRecord *record = gs_record_at(walk, frame->self);
        g_autofree char *move = name_move(walk, frame - 1, record);
        g_autofree char *name = gs_tracer_position(tracer_of(walk), record->words);
        g_autofree char *wanted = feat(walk, frame->target);
        gs_tracer_add(tracer_of(walk), "try", walk->depth - 1, record->words, NULL,
                      "try %s: at %s, can the %s %s?", move, name,
                      frame->side != walk->frames[0].side ? "opponent" : "mover", wanted);
    }
    if (frame->end == 0 || (frame->count == 0 && frame->bounds.lower >= frame->target)) {
        tell_at_once(walk, frame);
    } else {
        tell_look_ups(walk, frame);
    }
}

void gs_narrate_close(GsWalk *walk, const GsFrame *frame, GsBounds bounds)
{
    bool yes = bounds.lower >= frame->target;
    if (frame->end == 0 || (yes && frame->next == frame->first)) {
        return; /* it was told when it was opened */
    }
    if (yes) {
        tell_yes(walk, frame, bounds, gs_record_at(walk, walk->stack[frame->next - 1]),
                 walk->stack + frame->next, frame->end - frame->next);
        return;
    }
    GsResult result = result_of(walk, bounds);
    gs_tracer_add(tracer_of(walk), "no", walk->depth + 1, position_of(walk, frame), &result,
                  "no: no move is good enough");
}

void gs_narrate_closure(GsTracer *tracer, bool solved)
{
    gs_tracer_add(tracer, "note", 0, NULL, NULL,
                  "Play runs very deep, so the search lists the positions within reach%s.",
                  solved ? " and solves them together" : ", but they are too many for now");
}
