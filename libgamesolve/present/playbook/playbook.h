/* The inside of GsPlaybook, and a desk at which one thread works with it.
 *
 * A state is a position and then one more word, which is 1 if the playbook's player is to move.
 * Calls return false after failing the desk's run. */
#ifndef GS_PLAYBOOK_PLAYBOOK_H
#define GS_PLAYBOOK_PLAYBOOK_H

#include "base/set.h"
#include "game/caller.h"

#include <gamesolve/playbook.h>

/* Play goes on from an earlier step by the opponent's reply and then the player's answer. With
 * extra turns, either may be missing. Step 0 has neither, and ends where play begins. */
typedef struct GsPlaybookStep {
    GsMove reply, answer;
    uint32_t after;
    bool has_reply, has_answer;
    uint64_t end[]; /* the state that it ends in */
} GsPlaybookStep;

struct GsPlaybook {
    GsRules *rules;
    bool symmetric; /* one step serves a whole class of positions */
    bool unsound;   /* it was read from a file, and does not win under these rules */
    GsSet turns;    /* the state between the reply and the answer of each step from 1 */
    char *steps;
    uint64_t capacity;
};

typedef struct GsDesk {
    const GsPlaybook *book;
    GsCaller *caller;
    uint64_t *state; /* for the desk's user */
    uint64_t *key, *child;
    GsMove last_finish; /* tried first, as most replies leave the same threat */
} GsDesk;

static inline size_t gs_state_bytes(const GsRules *rules)
{
    return (rules->words + 1) * sizeof(uint64_t);
}

static inline GsPlaybookStep *gs_step_at(const GsPlaybook *book, uint32_t number)
{
    return (GsPlaybookStep *)(book->steps +
                              number * (sizeof(GsPlaybookStep) + gs_state_bytes(book->rules)));
}

/* A playbook with step 0 alone, or NULL after failing the run. */
GsPlaybook *gs_playbook_begin(GsCaller *caller, const uint64_t *position, bool second,
                              bool symmetric);

/* Whether the game is one that a playbook can be written for. */
bool gs_playbook_suits(const GsRules *rules, GsRun *run);

/* Call gs_desk_clear() afterwards, even on failure. The caller stays its owner's. */
bool gs_desk_init(GsDesk *desk, const GsPlaybook *book, GsCaller *caller);
void gs_desk_clear(GsDesk *desk);

void gs_desk_play(GsDesk *desk, const uint64_t *state, GsMove move, uint64_t *child);

/* Replaces a state by the representative of its class, if the playbook is symmetric. */
void gs_desk_reduce(GsDesk *desk, uint64_t *state);

/* Finds a move that wins at once, in a position that is not over. It uses the caller's moves. */
bool gs_desk_finish(GsDesk *desk, const uint64_t *position, GsMove *move);

/* The step that deals with this state, or 0. */
uint32_t gs_desk_find(GsDesk *desk, const uint64_t *state);

/* Adds a step to the desk's playbook. `state`, which no step deals with yet, follows its reply. */
bool gs_desk_add(GsDesk *desk, GsPlaybook *book, const GsPlaybookStep *step, const uint64_t *state);

/* The playbook's move in a state that is its own turn. False, with the run unharmed, if none. */
bool gs_desk_choose(GsDesk *desk, const uint64_t *state, GsMove *move);

#endif
