/* CaDiCaL for C. No exception gets out: after one, the solver is broken and does nothing more. */
#ifndef GS_PUZZLE_CADICAL_H
#define GS_PUZZLE_CADICAL_H

#include <gamesolve/base.h>

GS_BEGIN_DECLS

typedef struct GsCadical GsCadical;

typedef enum {
    GS_CADICAL_BROKEN = -1,
    GS_CADICAL_PAUSED = 0,
    GS_CADICAL_SATISFIED = 10,
    GS_CADICAL_REFUTED = 20,
} GsCadicalAnswer;

/* Called often while it solves, with the conflicts since the last call. False pauses it. */
typedef bool (*GsCadicalPoll)(void *data, uint64_t conflicts);

/* A `seed` other than 0 varies the first values of variables 1 to `variables`. NULL on failure. */
GsCadical *gs_cadical_new(int variables, uint64_t seed, GsCadicalPoll poll, void *data);
void gs_cadical_free(GsCadical *solver);

/* Adds a literal to the clause in hand; 0 ends it. */
void gs_cadical_add(GsCadical *solver, int literal);

/* If it is satisfied, writes the values of the first `variables`, a byte each. */
GsCadicalAnswer gs_cadical_solve(GsCadical *solver, int conflicts, uint8_t *values);

/* An estimate of the bytes in the clauses that it has learnt and keeps. */
uint64_t gs_cadical_learnt_bytes(const GsCadical *solver);

GS_END_DECLS

#endif
