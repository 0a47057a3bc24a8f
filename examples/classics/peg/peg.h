/* Peg solitaire. A position is a set of cells, with a bit for each in reading order. */
#ifndef PEG_PEG_H
#define PEG_PEG_H

#include <gamesolve/kit/board.h>

enum { PEG_MOST_CELLS = 64, PEG_MOST_SIDE = 26 };

/* A weight for each cell, as the cells that count -1, at least 1, and 2. */
typedef struct {
    uint64_t minus, one, two;
} PegWeights;

typedef struct {
    GsBoard board;
    bool triangle;   /* the holes are hexagons, so that there are six ways to jump */
    uint64_t vacant; /* at the start */
    uint64_t finish; /* where the last peg may stand */

    /* For the bound. */
    uint64_t diagonals[2][3];         /* each third one, of both slopes */
    uint64_t lattice[PEG_MOST_CELLS]; /* the cells from which a peg can come to each */
    PegWeights weights;               /* no jump raises their sum */
} Peg;

/* In bound.c. */
void peg_prepare_bound(Peg *peg);
uint64_t peg_lower_bound(GsContext *ctx, const void *position);

#endif
