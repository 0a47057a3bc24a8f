/* A position with its moves and children, from the required hooks alone. */
#ifndef GS_CHECK_FAMILY_H
#define GS_CHECK_FAMILY_H

#include "game/caller.h"

/* A position with more moves than this gets only a sample of them. */
enum { GS_FAMILY_MOST = 2048, GS_FAMILY_SAMPLE = 16 };

typedef struct GsFamily {
    uint64_t *position;
    GsOutcome outcome;   /* as `status` gives it */
    int64_t final_score; /* likewise */
    uint64_t total;      /* moves in all */
    uint32_t count;      /* moves held: all, or a sample */
    uint32_t words;
    uint64_t numbers[GS_FAMILY_MOST]; /* each one's place among all the moves */
    GsMove moves[GS_FAMILY_MOST];
    GsTurn turns[GS_FAMILY_MOST];
    int64_t points[GS_FAMILY_MOST];
    uint64_t *children;
    uint64_t capacity;
} GsFamily;

/* NULL after failing the run. */
GsFamily *gs_family_new(GsCaller *caller);
void gs_family_free(GsFamily *family);

/* `random` seeds the sample, if one is needed. */
bool gs_family_fill(GsFamily *family, GsCaller *caller, const uint64_t *position, uint64_t *random);

/* The move's index in the family, or `count`. */
uint32_t gs_family_find(const GsFamily *family, GsMove move);

static inline bool gs_family_is_whole(const GsFamily *family)
{
    return family->count == family->total;
}

/* With the loss of a mover who has no move. */
static inline GsOutcome gs_family_outcome(const GsFamily *family)
{
    return family->outcome == GS_PLAYING && family->total == 0 ? GS_LOSS : family->outcome;
}

static inline uint64_t *gs_family_child(const GsFamily *family, uint32_t index)
{
    return family->children + (size_t)index * family->words;
}

#endif
