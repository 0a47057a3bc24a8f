/* Sums in which whoever moves last loses. Nim-values do not add there, so they are not used. */
#ifndef GS_GRUNDY_MISERE_H
#define GS_GRUNDY_MISERE_H

#include "game/engine.h"

typedef struct GsTerm {
    GsRules *rules;
    uint64_t *position;
} GsTerm;

typedef struct GsMisere GsMisere;

/* The rules of every term that it is given must outlive it, with any heap rule checked. */
GsMisere *gs_misere_search_new(GsRun *run);
void gs_misere_search_free(GsMisere *search);

bool gs_misere_wins(GsMisere *search, const GsTerm *terms, uint64_t count, bool *wins);

/* Appends the first `most` winning moves that are made in the term numbered `term`. */
bool gs_misere_moves(GsMisere *search, const GsTerm *terms, uint64_t count, uint64_t term,
                     uint64_t most, GsMoves *moves);

#endif
