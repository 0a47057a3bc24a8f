/* The ledger: what proof-number search has learned of each position, under its exact key.
 *
 * It is not a lossy table (base/lossy.h), which drops a record whenever a bucket is full. Among
 * cycles no fact may be lost, and elsewhere facts are dropped only when the budget is spent. */
#ifndef GS_PROOF_LEDGER_H
#define GS_PROOF_LEDGER_H

#include "base/run.h"

/* Values here are signs: -1 a loss, 0 level, 1 a win. */
typedef struct GsFact {
    uint32_t proof, disproof; /* the numbers of the open question "value >= target?" */
    /* Its worth: the nodes spent on it, or in a ledger that never forgets, when it was last
     * settled. 0 only in a free slot. */
    uint32_t worth;
    uint32_t shelf;      /* where its children may still be; see shelf.h */
    int8_t lower, upper; /* proved */
    int8_t target;
    uint8_t asked; /* a bit for each target that it has been searched for */
    uint64_t key[];
} GsFact;

/* Begin with `run`, `key_words` and `forgets`, and the rest zero. */
typedef struct GsLedger {
    GsRun *run;
    uint32_t key_words;
    bool forgets;    /* when it cannot grow, it drops the facts of least worth */
    uint32_t purges; /* how often it has; the owner resets this for each question */
    uint64_t *slots;
    uint64_t capacity, count;
} GsLedger;

void gs_ledger_clear(GsLedger *ledger);

/* A fact is valid until the next gs_ledger_add(). NULL if there is none. */
GsFact *gs_ledger_find(const GsLedger *ledger, const uint64_t *key);
void gs_ledger_prefetch(const GsLedger *ledger, const uint64_t *key);

/* The key's fact, made with open bounds if it is new. NULL after failing the run. */
GsFact *gs_ledger_add(GsLedger *ledger, const uint64_t *key);

#endif
