/* What a solve by backward induction has cost so far, and is expected to cost in all.
 *
 * Work is counted, not timed, so that decisions which rest on it repeat exactly. Its unit is one
 * move of an explored position: making the child, finding it in the hash table, and solving it. */
#ifndef GS_RETRO_ESTIMATE_H
#define GS_RETRO_ESTIMATE_H

#include <stdbool.h>
#include <stdint.h>

/* A solve of no more work than this is small: it takes a few milliseconds in a compiled game. */
enum { GS_SMALL_WORK = 1 << 17 };

typedef struct GsEstimate {
    double done;     /* the work so far */
    double least;    /* the work in all, if no new position were found */
    double likely;   /* and if the positions go on multiplying, but ever more slowly */
    double moves;    /* of an average position so far */
    uint64_t levels; /* of the breadth-first search so far */
    bool layered;    /* every move so far leads to the next level */
} GsEstimate;

#endif
