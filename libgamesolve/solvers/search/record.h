/* What a search holds of one child of a node. */
#ifndef GS_SEARCH_RECORD_H
#define GS_SEARCH_RECORD_H

#include <gamesolve/node.h>

typedef struct GsRecord {
    /* Once the children are sorted, `priority` is the child's place in the order. Once it has been
     * searched, `effort` is the work that this took. */
    GsChild child;
    uint64_t hash;    /* of the key */
    int32_t hint;     /* from the game's `priority` hook */
    uint32_t replies; /* how many moves the child has; 0 if they have not been counted */
    uint32_t list;    /* words from the record to those moves; 0 if they were not kept */
    bool keyed;       /* the key and the hash are written */
    bool looked_up;   /* as it was made, and the cache did not settle it */
    bool promising;   /* if so, whether it has cut off before */
    uint64_t words[]; /* the position, then the key */
} GsRecord;

#endif
