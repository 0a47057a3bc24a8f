/* Splitting a puzzle. A part is one or more of the sets of cells that constraints connect. */
#include "constraints/subpuzzles.h"

#include <glib.h>

enum { FEWEST_CELLS = 8, MOST_SYMMETRIES = 16, TICK_CONSTRAINTS = 1024 };

typedef struct {
    GsSubpuzzles *parts;
    const GsPuzzle *whole;
    GsRun *run;
    uint32_t *scratch; /* a number for each cell */
} Splitter;

static bool connects(const GsPuzzle *puzzle, const GsConstraint *constraint)
{
    return gs_constraint_binds(constraint) && !gs_constraint_is_total(puzzle, constraint);
}

static uint32_t root_of(uint32_t *parents, uint32_t cell)
{
    while (parents[cell] != cell) {
        cell = parents[cell] = parents[parents[cell]];
    }
    return cell;
}

/* Gives each cell the first of those that it is connected to. */
static void find_roots(const GsPuzzle *puzzle, uint32_t *roots)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        roots[cell] = cell;
    }
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        for (uint32_t j = connects(puzzle, constraint) ? constraint->count : 0; j > 1; j--) {
            uint32_t one = root_of(roots, gs_literal_cell(literals[j - 1]));
            uint32_t other = root_of(roots, gs_literal_cell(literals[0]));
            roots[MAX(one, other)] = MIN(one, other);
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        roots[cell] = root_of(roots, cell);
    }
}

/* Returns the number of parts. Sets too small to be worth a search of their own join the first. */
static uint32_t assign_cells(const Splitter *splitter, uint32_t sizes[GS_MOST_PARTS])
{
    GsSubpuzzles *parts = splitter->parts;
    uint32_t *roots = parts->cell_of;
    uint32_t *members = splitter->scratch;
    uint32_t large = 0;
    find_roots(splitter->whole, roots);
    for (uint32_t cell = 0; cell < splitter->whole->cells; cell++) {
        members[roots[cell]]++;
    }
    for (uint32_t cell = 0; cell < splitter->whole->cells; cell++) {
        parts->part_of[cell] =
            members[cell] >= FEWEST_CELLS ? large++ % GS_MOST_PARTS : parts->part_of[roots[cell]];
        parts->cell_of[cell] = sizes[parts->part_of[cell]]++;
    }
    return MIN(large, GS_MOST_PARTS);
}

static bool share_constraints(const Splitter *splitter)
{
    const GsPuzzle *whole = splitter->whole;
    const GsSubpuzzles *parts = splitter->parts;
    GsLiteral *renamed = (GsLiteral *)splitter->scratch;
    for (uint32_t i = 0; i < whole->constraint_count; i++) {
        const GsConstraint *constraint = &whole->constraints[i];
        if ((i + 1) % TICK_CONSTRAINTS == 0 && !gs_run_advance(splitter->run, 0)) {
            return false;
        }
        if (!connects(whole, constraint)) {
            continue;
        }
        uint32_t part = 0;
        for (uint32_t j = 0; j < constraint->count; j++) {
            GsLiteral literal = gs_constraint_literals(whole, constraint)[j];
            GsLiteral cell = (GsLiteral)parts->cell_of[gs_literal_cell(literal)];
            renamed[j] = literal < 0 ? ~cell : cell;
            part = parts->part_of[gs_literal_cell(literal)];
        }
        /* To say that it cannot hold, ask for more literals than it has. */
        uint32_t lo = constraint->lo > constraint->hi ? constraint->count + 1 : constraint->lo;
        GsError error;
        if (gs_puzzle_add(parts->items[part].puzzle, renamed, constraint->count, lo,
                          MAX(lo, constraint->hi), &error) != GS_OK) {
            return gs_run_fail_with(splitter->run, &error);
        }
    }
    return true;
}

static bool share_symmetries(const Splitter *splitter, const GsGroup *group, uint32_t number)
{
    const GsSubpuzzles *parts = splitter->parts;
    GsSubpuzzle *part = &splitter->parts->items[number];
    for (uint32_t member = 1; member < MIN(group->order, MOST_SYMMETRIES); member++) {
        const uint32_t *images = gs_group_member(group, member);
        bool stays = true;
        for (uint32_t cell = 0; stays && cell < splitter->whole->cells; cell++) {
            if (parts->part_of[cell] == number) {
                stays = parts->part_of[images[cell]] == number;
                splitter->scratch[parts->cell_of[cell]] = parts->cell_of[images[cell]];
            }
        }
        GsError error;
        if (stays && gs_puzzle_add_symmetry(part->puzzle, splitter->scratch, &error) != GS_OK) {
            return gs_run_fail_with(splitter->run, &error);
        }
    }
    return gs_group_init(&part->group, part->puzzle, splitter->run);
}

bool gs_subpuzzles_init(GsSubpuzzles *parts, const GsPuzzle *puzzle, const GsGroup *group,
                        GsRun *run)
{
    *parts = (GsSubpuzzles){.part_of = gs_run_alloc(run, puzzle->cells, 3 * sizeof(uint32_t))};
    if (!parts->part_of) {
        return false;
    }
    parts->cell_of = parts->part_of + puzzle->cells;
    Splitter splitter = {parts, puzzle, run, parts->cell_of + puzzle->cells};
    uint32_t sizes[GS_MOST_PARTS] = {0};
    uint32_t count = assign_cells(&splitter, sizes);
    if (count < 2) {
        return true;
    }
    for (; parts->count < count; parts->count++) {
        GsError error;
        if (gs_puzzle_new(sizes[parts->count], &parts->items[parts->count].puzzle, &error) !=
            GS_OK) {
            return gs_run_fail_with(run, &error);
        }
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        parts->items[parts->part_of[cell]].puzzle->marks[parts->cell_of[cell]] =
            puzzle->marks[cell];
    }
    bool shared = share_constraints(&splitter);
    for (uint32_t number = 0; shared && number < count; number++) {
        shared = share_symmetries(&splitter, group, number);
    }
    return shared;
}

void gs_subpuzzles_clear(GsSubpuzzles *parts)
{
    for (uint32_t number = 0; number < parts->count; number++) {
        gs_group_clear(&parts->items[number].group);
        gs_puzzle_free(parts->items[number].puzzle);
    }
    gs_block_free(parts->part_of);
}
