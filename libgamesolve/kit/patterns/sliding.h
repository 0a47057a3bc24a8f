/* What the rules of placing and sliding share with their speed hooks. */
#ifndef GS_KIT_PATTERNS_SLIDING_H
#define GS_KIT_PATTERNS_SLIDING_H

#include <gamesolve/kit/patterns.h>

typedef struct {
    GsPatterns patterns;
    int counters;    /* of each player */
    uint64_t barred; /* to the first move of the game */
    const char *refusal;
} Slide;

/* The last step of `setup`. */
void gs_patterns_add_sliding_codes(GsContext *ctx, GsGame *game, Slide *slide);

#endif
