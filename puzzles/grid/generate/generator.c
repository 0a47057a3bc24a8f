/* What the generators of both games share: random choices, and rating a board. */
#include "generator.h"

int gs_grid_random_below(Generator *generator, int count)
{
    /* SplitMix64 */
    uint64_t bits = generator->random += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int)(((bits ^ bits >> 31) >> 32) * count >> 32);
}

void gs_grid_shuffle(Generator *generator, int *items, int count)
{
    for (int i = count - 1; i > 0; i--) {
        int other = gs_grid_random_below(generator, i + 1);
        int item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}

bool gs_grid_is_still_deducible(Generator *generator, int cell, int other)
{
    if (!gs_run_tick(&generator->run, 1)) {
        return false;
    }
    gs_grid_logic_load(generator->logic, generator->grid);
    return gs_grid_logic_deduce(generator->logic, generator->wanted, cell, other) <=
           generator->wanted;
}

GsGridDifficulty gs_grid_rate(Generator *generator)
{
    gs_grid_logic_load(generator->logic, generator->grid);
    return gs_grid_logic_deduce(generator->logic, generator->wanted, -1, -1);
}
