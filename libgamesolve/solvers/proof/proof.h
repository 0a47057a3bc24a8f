/* Proof-number search: the value of a position, without its distance. */
#ifndef GS_PROOF_PROOF_H
#define GS_PROOF_PROOF_H

#include "game/engine.h"

GsEngine *gs_proof_new(GsRules *rules, GsRun *run);

/* Whether proof-number search is likely to find this position's value sooner than alpha-beta.
 * It costs a few nodes. It fails the run only if a hook fails or memory runs out. */
bool gs_proof_is_better(GsRules *rules, GsRun *run, const uint64_t *position);

#endif
