/* One thread's null-window alpha-beta search, which can be paused and resumed. */
#ifndef GS_SEARCH_WALK_H
#define GS_SEARCH_WALK_H

#include "game/caller.h"
#include "solvers/search/cache.h"

enum { GS_CLAIM_SLOTS = 1 << 12, GS_HISTORY_SLOTS = 1 << 12 };

/* What the walks of one search share. */
typedef struct GsCommons {
    GsCache cache;
    _Atomic uint64_t claims[GS_CLAIM_SLOTS]; /* on nodes that some walk is inside; see share.c */
} GsCommons;

typedef enum GsWalkState {
    GS_WALK_GOING,
    GS_WALK_SETTLED, /* `answer` settles the target */
    GS_WALK_TOO_DEEP,
    GS_WALK_FAILED, /* so has the run */
} GsWalkState;

typedef struct GsFrame GsFrame;

typedef struct GsWalk {
    GsWalkState state;
    GsBounds answer;
    uint64_t nodes;   /* ever expanded */
    uint64_t deepest; /* plies, since gs_walk_begin() */

    /* The rest is private. */
    GsCommons *commons;
    GsCaller *caller;
    bool scored;
    uint64_t horizon;
    uint64_t position_mask, key_mask; /* the bytes of each one's last word that are not padding */
    uint32_t record_words;
    GsNode node;
    GsFrame *frames;
    uint64_t depth, frame_capacity;
    uint64_t *stack; /* for each frame, its children's records and then the order to try them in */
    uint64_t stack_capacity;
    int64_t fuel;
    uint64_t added;
    int32_t history[GS_HISTORY_SLOTS];
} GsWalk;

/* NULL after failing the run. */
GsWalk *gs_walk_new(GsCommons *commons, GsRules *rules, GsRun *run);
void gs_walk_free(GsWalk *walk);

/* Asks whether a position's score is at least `target`, looking at most `horizon` plies ahead. */
void gs_walk_begin(GsWalk *walk, const uint64_t *position, GsScore target, uint64_t horizon);

/* Goes on for a slice of at most `most` nodes, short enough to tick the run after it. */
void gs_walk_step(GsWalk *walk, uint64_t most);

/* Ends the walk, finished or not. */
void gs_walk_end(GsWalk *walk);

#endif
