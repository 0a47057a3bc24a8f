/* The prover: answers "is this position's value at least the target?", where 1 asks for a win and
 * 0 for no loss. Calls return false after failing the run. */
#ifndef GS_PROOF_PROVER_H
#define GS_PROOF_PROVER_H

#include "solvers/proof/ledger.h"
#include "solvers/proof/shelf.h"

enum { GS_PATH_BUCKETS = 1024 };

typedef struct GsFrame GsFrame;

typedef struct GsProver {
    GsRun *run;
    bool may_cycle;  /* the game is not flagged acyclic */
    bool uses_hook;  /* `search_expand` lists the edges */
    bool two_valued; /* what is not won is lost */
    bool met_draw;   /* the table has given a level value that may not be a tie */
    uint64_t visits;
    int64_t credit;   /* visits that new questions below this root have paid for, less those made */
    uint32_t settled; /* facts so far, if `may_cycle` */
    GsLedger ledger;
    GsShelf shelf;
    GsEdges edges;
    GsFrame *frames; /* the path from the root */
    uint64_t depth, frame_capacity;
    uint64_t checked_depth;                 /* at which a cycle was last sought */
    uint64_t path_buckets[GS_PATH_BUCKETS]; /* if `may_cycle`: chains of frames, by key */
} GsProver;

/* Call gs_prover_clear() afterwards, even on failure. */
bool gs_prover_init(GsProver *prover, GsRules *rules, GsRun *run);
void gs_prover_clear(GsProver *prover);

/* Narrows `*bounds`, even on failure, and on success so that they answer the question. */
bool gs_prover_ask(GsProver *prover, const uint64_t *position, int target, GsValueRange *bounds);

typedef struct GsPick {
    GsMove move;
    bool is_hint; /* on entry: the hook's unproved hint will do; on return: that is what this is */
} GsPick;

/* For a position that is not over and is worth the target: a move that is. Always playing the move
 * for target 1 ends the game. */
bool gs_prover_pick(GsProver *prover, const uint64_t *position, int target, GsPick *pick);

/* The question that a child must fail, or after an extra turn pass, for its move to be worth
 * `target`. */
static inline int gs_prover_child_target(const GsProver *prover, int target, GsTurn turn)
{
    return prover->two_valued ? 1 : turn == GS_TURN_AGAIN ? target : 1 - target;
}

#endif
