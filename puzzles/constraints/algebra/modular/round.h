/* A round of F4: a basis in the variables that a system has left open. */
#ifndef GS_ALGEBRA_ROUND_H
#define GS_ALGEBRA_ROUND_H

#include "constraints/algebra/modular/basis.h"
#include "constraints/algebra/modular/system.h"

typedef struct GsRound {
    GsSystem *system;
    GsBasis basis;
    GsList cells;     /* the system's variable for each of the basis's */
    uint32_t *places; /* the reverse, where there is one */
    uint64_t *loaded; /* the system's products that the basis has been given */
    bool stale;       /* linear members were found, so a new round would be much smaller */
} GsRound;

/* Clear the round in any case. */
bool gs_round_init(GsRound *round, GsSystem *system);
void gs_round_clear(GsRound *round);

/* The degree of the next step, or 0 if the basis is complete. */
uint32_t gs_round_degree(const GsRound *round);

/* Reduces all that is waiting at that degree, and tells the system of members up to degree 2. */
bool gs_round_step(GsRound *round, uint32_t degree);

#endif
