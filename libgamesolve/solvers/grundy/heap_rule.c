/* Checking and comparing take-and-break rules. */
#include "solvers/grundy/heap_rule.h"

enum { ALL_LEAVES = GS_LEAVES_NOTHING | GS_LEAVES_ONE | GS_LEAVES_TWO | GS_LEAVES_UNEQUAL };

static const char *fault_of(const GsHeapRule *rule)
{
    if (!rule || rule->struct_size < sizeof *rule || (rule->take_count > 0 && !rule->takes)) {
        return "is missing, or lacks its struct_size or takes";
    }
    for (uint32_t i = 0; i < rule->take_count; i++) {
        const GsHeapTake *take = &rule->takes[i];
        if (take->leaves & ~(uint64_t)ALL_LEAVES) {
            return "has a take whose leaves are not GS_LEAVES_ bits";
        }
        if (take->least == 0 && take->leaves & (GS_LEAVES_NOTHING | GS_LEAVES_ONE)) {
            return "lets a move take nothing and break nothing";
        }
        if (take->most > take->least && gs_take_breaks(take)) {
            return "has a range that leaves two heaps; list those takes one by one";
        }
        if (i > 0 && take->least <= gs_take_most(take - 1)) {
            return "has takes that overlap or are not in rising order";
        }
    }
    return NULL;
}

bool gs_heap_rule_check(const GsHeapRule *rule, GsRun *run)
{
    const char *fault = fault_of(rule);
    return !fault || gs_run_fail(run, GS_ERROR_INPUT, "the heap rule %s", fault);
}

bool gs_heap_rule_check_game(const GsRules *rules, GsRun *run)
{
    const char *fault = rules->game.position_size % sizeof(uint64_t) == 0
                            ? fault_of(rules->game.heap_rule)
                            : "needs a position that is an array of uint64_t";
    return !fault ||
           gs_run_fail(run, GS_ERROR_GAME, "the heap rule of %s %s", rules->game.name, fault);
}

bool gs_heap_rule_equal(const GsHeapRule *a, const GsHeapRule *b)
{
    if (a->take_count != b->take_count) {
        return false;
    }
    for (uint32_t i = 0; i < a->take_count; i++) {
        const GsHeapTake *one = &a->takes[i];
        const GsHeapTake *other = &b->takes[i];
        if (one->least != other->least || gs_take_most(one) != gs_take_most(other) ||
            one->leaves != other->leaves) {
            return false;
        }
    }
    return true;
}

bool gs_heap_rule_is_nim(const GsHeapRule *rule)
{
    static const GsHeapTake any_number = {1, UINT64_MAX, GS_LEAVES_NOTHING | GS_LEAVES_ONE};
    return gs_heap_rule_equal(rule, &(GsHeapRule){sizeof *rule, 1, &any_number});
}
