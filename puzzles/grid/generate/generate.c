/* The public call that generates a puzzle: attempts are repeated until one is hard enough. */
#include "generator.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Only small boards need more than a few attempts, and those attempts are quick. */
enum { ATTEMPTS = 1000 };

static bool make(Generator *generator, uint64_t seed, GsGridDifficulty wanted)
{
    GsGrid *grid = generator->grid;
    generator->wanted = wanted;
    generator->random = seed;
    bool takuzu = grid->takuzu;
    for (int attempt = 0; attempt < ATTEMPTS && gs_run_ok(&generator->run); attempt++) {
        gs_grid_board_init(grid, grid->game, grid->size, grid->surface);
        grid->takuzu = takuzu;
        (grid->game == GS_GRID_QUEENS ? gs_grid_make_queens : gs_grid_make_tango)(generator);
        if (gs_grid_rate(generator) == wanted) {
            (void)snprintf(grid->name, sizeof grid->name, "%s-%d-%s-seed-%" PRIu64,
                           gs_grid_surface_name(grid->surface), grid->size,
                           gs_grid_difficulty_name(wanted), seed);
            return true;
        }
    }
    return false;
}

static void make_from_recipe(Generator *generator, const GsGridRecipe *recipe)
{
    bool made = recipe->difficulty ? make(generator, recipe->seed, recipe->difficulty)
                                   : make(generator, recipe->seed, GS_GRID_MEDIUM) ||
                                         make(generator, recipe->seed, GS_GRID_EASY);
    if (!made && gs_run_ok(&generator->run)) {
        gs_run_fail(&generator->run, GS_ERROR_LIMIT,
                    "%d attempts gave no %s puzzle of size %u on %s, and there may be none; "
                    "choose a larger size or a lower difficulty",
                    ATTEMPTS, gs_grid_difficulty_name(generator->wanted), recipe->size,
                    gs_grid_surface_phrase(recipe->surface));
    }
}

GsStatus gs_grid_generate(const GsGridRecipe *recipe, const GsOptions *options, GsGrid **grid,
                          GsError *error)
{
    *grid = NULL;
    GsGridRecipe known = {.struct_size = sizeof known};
    if (gs_grid_take_struct(&known, recipe, "GsGridRecipe", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (known.reserved != 0) {
        return gs_error_set(error, GS_ERROR_INPUT, "GsGridRecipe.reserved must be 0");
    }
    if (known.difficulty < GS_GRID_ANY || known.difficulty > GS_GRID_EXPERT) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "a puzzle can be made easy, medium, hard or expert, and no harder");
    }
    Generator generator = {0};
    GsStatus status = gs_grid_new(known.game, known.size, known.surface, &generator.grid, error);
    status = status == GS_OK ? gs_grid_set_takuzu(generator.grid, known.takuzu, error) : status;
    status = status == GS_OK ? gs_run_init(&generator.run, options, error) : status;
    if (status == GS_OK) {
        gs_run_phase(&generator.run, "generating", 0);
        generator.logic = gs_grid_logic_new(&generator.run);
        if (generator.logic) {
            make_from_recipe(&generator, &known);
        }
        gs_block_free(generator.logic);
        status = gs_run_end(&generator.run, error);
        gs_run_clear(&generator.run);
    }
    if (status == GS_OK) {
        *grid = g_steal_pointer(&generator.grid);
    }
    gs_grid_free(generator.grid);
    return status;
}
