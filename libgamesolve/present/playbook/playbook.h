/* The inside of GsPlaybook, and the workspace with which one thread follows or extends it.
 *
 * A state is a position and then one more word, which is 1 if the playbook's player is to move.
 * Calls return false after failing the workspace's run. */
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

typedef struct GsPlaybookWorkspace {
    const GsPlaybook *book;
    GsCaller *caller;
    uint64_t *state; /* free for the code that owns the workspace */
    uint64_t *key, *child;
    GsMove last_win; /* tried first, as most replies leave the same threat */
} GsPlaybookWorkspace;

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

/* Call gs_workspace_clear() afterwards, even on failure. The caller stays its owner's. */
bool gs_workspace_init(GsPlaybookWorkspace *workspace, const GsPlaybook *book, GsCaller *caller);
void gs_workspace_clear(GsPlaybookWorkspace *workspace);

void gs_workspace_play(GsPlaybookWorkspace *workspace, const uint64_t *state, GsMove move,
                       uint64_t *child);

/* Replaces a state by the representative of its class, if the playbook is symmetric. */
void gs_workspace_reduce(GsPlaybookWorkspace *workspace, uint64_t *state);

/* Finds a move that wins at once, in a position that is not over. It uses the caller's moves. */
bool gs_workspace_winning_move(GsPlaybookWorkspace *workspace, const uint64_t *position,
                               GsMove *move);

/* The step that deals with this state, or 0. */
uint32_t gs_workspace_find(GsPlaybookWorkspace *workspace, const uint64_t *state);

/* Adds a step to the workspace's playbook. `state`, which no step deals with yet, follows its
 * reply. */
bool gs_workspace_add(GsPlaybookWorkspace *workspace, GsPlaybook *book, const GsPlaybookStep *step,
                      const uint64_t *state);

/* The playbook's move in a state that is its own turn. False, with the run unharmed, if none. */
bool gs_workspace_choose(GsPlaybookWorkspace *workspace, const uint64_t *state, GsMove *move);

#endif
