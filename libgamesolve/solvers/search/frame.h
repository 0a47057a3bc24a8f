/* A walk's stack: a frame for each node on the path, and a record for each of its children. */
#ifndef GS_SEARCH_FRAME_H
#define GS_SEARCH_FRAME_H

#include "base/hash.h"
#include "solvers/search/walk.h"

/* What a node takes from a slice of the walk; each of its children takes one more. */
enum { GS_NODE_FUEL = 4 };

typedef struct GsRecord {
    GsChild child;
    uint64_t hash;
    uint64_t words[]; /* the position, then the key */
} GsRecord;

/* All places are offsets into the stack, which moves as it grows. */
struct GsFrame {
    GsScore target;
    GsBounds bounds;
    GsScore rest;   /* the most that the moves dealt with so far can be worth */
    uint64_t self;  /* this node's record */
    uint64_t first; /* the order: from here, the records to try */
    uint64_t next;  /* the one after the record being tried */
    uint64_t end;   /* after the last */
    uint64_t top;   /* free from here */
    uint64_t began; /* the walk's nodes when this one was opened */
    uint32_t flags; /* the node's */
    uint16_t side;  /* 0 if the root's mover moves */
    bool watched;   /* it has lasted long enough for other walks to matter */
    bool claimed;   /* by this walk */
};

static inline GsRecord *gs_record_at(const GsWalk *walk, uint64_t place)
{
    return (GsRecord *)(walk->stack + place);
}

static inline uint64_t *gs_record_key(const GsWalk *walk, GsRecord *record)
{
    return record->words + walk->caller->words;
}

/* A child's place in its parent's order, from 0. Once they are sorted, `priority` holds that. */
static inline int32_t gs_record_rank(const GsRecord *record)
{
    return record->child.priority;
}

static inline bool gs_walk_reserve(GsWalk *walk, uint64_t words)
{
    return gs_run_reserve(walk->caller->run, &walk->stack, &walk->stack_capacity, words, 8);
}

static inline bool gs_record_probe(const GsWalk *walk, GsRecord *record, GsBounds *bounds)
{
    return gs_cache_probe(&walk->commons->cache, record->hash, gs_record_key(walk, record), bounds);
}

static inline int32_t *gs_record_history(GsWalk *walk, const GsFrame *frame, const GsRecord *record)
{
    uint64_t hash = (2 * record->child.move + frame->side) * 0x9e3779b97f4a7c15U;
    return &walk->history[(hash >> 32) * GS_HISTORY_SLOTS >> 32];
}

/* Counts a move that has been dealt with. */
static inline void gs_frame_absorb(GsFrame *frame, GsBounds worth)
{
    if (frame->flags & GS_NODE_VALUE_ONLY) {
        worth = gs_bounds_signs(worth);
    }
    frame->bounds.lower = gs_score_max(frame->bounds.lower, worth.lower);
    frame->rest = gs_score_max(frame->rest, worth.upper);
}

/* Deals with a move from the cache alone, if that is enough. */
static inline bool gs_frame_recall(GsWalk *walk, GsFrame *frame, GsRecord *record)
{
    GsBounds known;
    if (!gs_record_probe(walk, record, &known)) {
        return false;
    }
    GsBounds worth = gs_move_worth(&record->child, known, walk->scored);
    if (!gs_bounds_settle(worth, frame->target)) {
        return false;
    }
    gs_frame_absorb(frame, worth);
    return true;
}

/* Gives a record its key and hash, and starts fetching its cache line. */
static inline void gs_record_identify(GsWalk *walk, GsRecord *record, bool has_key)
{
    uint32_t key_words = walk->caller->rules->key_words;
    uint64_t *key = gs_record_key(walk, record);
    record->words[walk->caller->words - 1] &= walk->position_mask;
    if (has_key) {
        key[key_words - 1] &= walk->key_mask;
    } else {
        gs_call_key(walk->caller, record->words, key);
    }
    record->hash = gs_hash_words(key, key_words);
    gs_cache_prefetch(&walk->commons->cache, record->hash);
}

/* Pushes a frame for the record at `self`; the stack is free from `base`. */
GsWalkState gs_frame_open(GsWalk *walk, uint64_t self, GsScore target, uint16_t side,
                          uint64_t base);

#endif
