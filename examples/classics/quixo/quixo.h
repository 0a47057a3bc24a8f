/* What the rules of Quixo share with its speed hooks. */
#ifndef QUIXO_QUIXO_H
#define QUIXO_QUIXO_H

#include <gamesolve/kit/patterns.h>

/* A move takes the cube at `from` and pushes it in at `to`, so the `shifted` ones close the gap. */
typedef struct {
    uint64_t from, to, shifted;
    int up, down; /* how many bits they move by; one of these is 0 */
} Push;

typedef struct {
    GsPatterns patterns;
    int push_count;
    Push pushes[12 * GS_PATTERNS_MOST_SIZE];
    GsMove moves[12 * GS_PATTERNS_MOST_SIZE]; /* that make them */

    /* For the hooks on codes, which only boards of up to 16 cubes have. The last three are looked
     * up by each byte of a set of cubes. */
    Push reversed[32];
    uint64_t taking[2][256], ending[2][256]; /* the pushes from and to those cubes, as bits */
    uint16_t images[2][256][8];              /* under each symmetry */
} Quixo;

/* The last step of `setup`. */
void quixo_add_speed(GsContext *ctx, GsGame *game, Quixo *quixo);

/* One player's cubes after a push, without the one that is taken. */
static inline uint64_t quixo_shift(const Push *push, uint64_t cubes)
{
    return (cubes & ~(push->shifted | push->from)) |
           (cubes & push->shifted) << push->up >> push->down;
}

#endif
