/* Generating: what both games share. */
#include "generator.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Only small boards need more than a few, and theirs are quick. */
enum { ATTEMPTS = 1000 };

int gs_grid_maker_pick(Maker *maker, int count)
{
    /* SplitMix64 */
    uint64_t bits = maker->random += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (int)(((bits ^ bits >> 31) >> 32) * count >> 32);
}

void gs_grid_maker_shuffle(Maker *maker, int *items, int count)
{
    for (int i = count - 1; i > 0; i--) {
        int other = gs_grid_maker_pick(maker, i + 1);
        int item = items[i];
        items[i] = items[other];
        items[other] = item;
    }
}

bool gs_grid_maker_accepts(Maker *maker, int cell, int other)
{
    if (!gs_grid_watch_tick(&maker->watch)) {
        return false;
    }
    gs_grid_logic_load(maker->logic, maker->grid);
    return gs_grid_logic_climb(maker->logic, maker->wanted, cell, other) <= maker->wanted;
}

GsGridDifficulty gs_grid_maker_rate(Maker *maker)
{
    gs_grid_logic_load(maker->logic, maker->grid);
    return gs_grid_logic_climb(maker->logic, maker->wanted, -1, -1);
}

static bool make(Maker *maker, uint64_t seed, GsGridDifficulty wanted)
{
    GsGrid *grid = maker->grid;
    maker->wanted = wanted;
    maker->random = seed;
    for (int attempt = 0; attempt < ATTEMPTS && maker->watch.status == GS_OK; attempt++) {
        gs_grid_board_init(grid, grid->game, grid->size, grid->surface);
        (grid->game == GS_GRID_QUEENS ? gs_grid_make_queens : gs_grid_make_tango)(maker);
        if (gs_grid_maker_rate(maker) == wanted) {
            (void)snprintf(grid->name, sizeof grid->name, "%s-%d-%s-seed-%" PRIu64,
                           gs_grid_surface_name(grid->surface), grid->size,
                           gs_grid_difficulty_name(wanted), seed);
            return true;
        }
    }
    return false;
}

static void follow(Maker *maker, const GsGridRecipe *recipe)
{
    bool made = recipe->difficulty ? make(maker, recipe->seed, recipe->difficulty)
                                   : make(maker, recipe->seed, GS_GRID_MEDIUM) ||
                                         make(maker, recipe->seed, GS_GRID_EASY);
    if (!made && maker->watch.status == GS_OK) {
        maker->watch.status =
            gs_grid_fail(maker->watch.error, GS_ERROR_LIMIT,
                         "%d attempts gave no %s puzzle of size %u on %s, and there may be none; "
                         "choose a larger size or a lower difficulty",
                         ATTEMPTS, gs_grid_difficulty_name(maker->wanted), recipe->size,
                         gs_grid_surface_phrase(recipe->surface));
    }
}

GsStatus gs_grid_generate(const GsGridRecipe *recipe, const GsOptions *options, GsGrid **grid,
                          GsError *error)
{
    *grid = NULL;
    GsGridRecipe known = {.struct_size = sizeof known};
    Maker maker = {0};
    Watch *watch = &maker.watch;
    if (!gs_grid_watch_begin(watch, options, "generating", error) ||
        !gs_grid_watch_check(watch, gs_grid_take_struct(&known, recipe, "GsGridRecipe", error))) {
        return watch->status;
    }
    if (known.reserved != 0) {
        return gs_grid_fail(error, GS_ERROR_INPUT, "GsGridRecipe.reserved must be 0");
    }
    if (known.difficulty < GS_GRID_ANY || known.difficulty > GS_GRID_EXPERT) {
        return gs_grid_fail(error, GS_ERROR_INPUT,
                            "a puzzle can be made easy, medium, hard or expert, and no harder");
    }
    if (gs_grid_watch_check(
            watch, gs_grid_new(known.game, known.size, known.surface, &maker.grid, error))) {
        maker.logic = gs_grid_logic_new((int)known.size, watch);
    }
    if (maker.logic) {
        follow(&maker, &known);
    }
    free(maker.logic);
    if (watch->status == GS_OK) {
        *grid = g_steal_pointer(&maker.grid);
    }
    gs_grid_free(maker.grid);
    return watch->status;
}
