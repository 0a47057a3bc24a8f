/* Facts about a take-and-break rule. */
#ifndef GS_GRUNDY_HEAP_RULE_H
#define GS_GRUNDY_HEAP_RULE_H

#include "base/run.h"
#include "game/rules.h"

#include <gamesolve/impartial.h>

/* These fail the run unless the rule keeps its contract: a caller's with GS_ERROR_INPUT, and a
 * game's with GS_ERROR_GAME. */
bool gs_heap_rule_check(const GsHeapRule *rule, GsRun *run);
bool gs_heap_rule_check_game(const GsRules *rules, GsRun *run);

bool gs_heap_rule_equal(const GsHeapRule *a, const GsHeapRule *b);
bool gs_heap_rule_is_nim(const GsHeapRule *rule);

static inline bool gs_take_breaks(const GsHeapTake *take)
{
    return take->leaves & (GS_LEAVES_TWO | GS_LEAVES_UNEQUAL);
}

/* How many heaps a position of a heap game has room for. */
static inline uint32_t gs_heap_places(const GsRules *rules)
{
    return rules->game.position_size / sizeof(uint64_t);
}

#endif
