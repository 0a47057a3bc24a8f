/* Splitting by orbits. The largest cube is split on a whole orbit of cells under its symmetries.
 * Of the ways to fill the orbit that are images of one another the least is kept, weighted by their
 * number, and its symmetries are those that leave the filling alone. With no symmetry left an orbit
 * is one cell, and this is plain branching. */
#include "constraints/search/cubes.h"

enum { ENOUGH_CUBES = 512, LARGEST_ORBIT = 12 };

typedef struct {
    GsCubes *cubes;
    GsWalker *walker;
    const GsGroup *group;
    GsCube *parent;   /* a copy */
    uint64_t *states; /* one for each cell of the orbit */
    uint32_t orbit[LARGEST_ORBIT], length;
    uint8_t *places; /* by cell: its place in the orbit */
} Splitter;

static uint64_t guess_size(const GsWalker *walker)
{
    uint64_t open = gs_walker_open_count(walker);
    const GsProblem *problem = walker->problem;
    return open && problem->thrifty ? (problem->hi - *walker->trues) * walker->net->cells + open
                                    : open;
}

/* Adds the state in hand, with no symmetries. */
static GsCube *add_cube(GsCubes *cubes, const GsWalker *walker, uint64_t weight)
{
    if (!gs_run_reserve(walker->run, &cubes->items, &cubes->room, cubes->count + 1,
                        cubes->item_words * sizeof *cubes->items)) {
        return NULL;
    }
    GsCube *cube = gs_cubes_at(cubes, cubes->count++);
    *cube = (GsCube){.weight = weight, .size = guess_size(walker)};
    memcpy(cube->state, walker->open, walker->state_words * sizeof *cube->state);
    return cube;
}

static uint32_t next_member(const Splitter *splitter, uint32_t member)
{
    uint32_t order = splitter->group->order;
    while (member < order && !gs_bitset_has(splitter->parent->symmetries, member)) {
        member++;
    }
    return member < order ? member : GS_NONE;
}

static void find_orbit(Splitter *splitter, uint32_t cell)
{
    splitter->orbit[0] = cell;
    splitter->places[cell] = 0;
    splitter->length = 1;
    for (uint32_t m = next_member(splitter, 0); m != GS_NONE; m = next_member(splitter, m + 1)) {
        uint32_t image = gs_group_member(splitter->group, m)[cell];
        uint32_t place = splitter->places[image];
        if (place < splitter->length && splitter->orbit[place] == image) {
            continue;
        }
        if (splitter->length == LARGEST_ORBIT) { /* it has too many fillings: do without symmetry */
            memset(splitter->parent->symmetries, 0, sizeof splitter->parent->symmetries);
            splitter->length = 1;
            return;
        }
        splitter->places[image] = (uint8_t)splitter->length;
        splitter->orbit[splitter->length++] = image;
    }
}

static bool add_if_least(Splitter *splitter, uint32_t filling)
{
    uint64_t symmetries[GS_PUZZLE_MAX_SYMMETRIES / 64] = {0};
    uint32_t members = 0;
    uint32_t keepers = 0;
    for (uint32_t m = next_member(splitter, 0); m != GS_NONE; m = next_member(splitter, m + 1)) {
        const uint32_t *images = gs_group_member(splitter->group, m);
        uint32_t image = 0;
        for (uint32_t i = 0; i < splitter->length; i++) {
            image |= (filling >> i & 1) << splitter->places[images[splitter->orbit[i]]];
        }
        if (image < filling) {
            return true;
        }
        members++;
        if (image == filling) {
            keepers++;
            gs_bitset_add(symmetries, m);
        }
    }
    GsCube *cube = add_cube(splitter->cubes, splitter->walker,
                            splitter->parent->weight * (keepers ? members / keepers : 1));
    if (cube) {
        memcpy(cube->symmetries, symmetries, sizeof symmetries);
    }
    return cube;
}

static bool fill_orbit(Splitter *splitter, const uint64_t *before, uint32_t place, uint32_t filling)
{
    GsWalker *walker = splitter->walker;
    if (place == splitter->length) {
        return add_if_least(splitter, filling);
    }
    uint64_t *state = splitter->states + place * walker->state_words;
    for (uint32_t value = 2; value--;) {
        memcpy(state, before, walker->state_words * sizeof *state);
        if (!gs_walker_tick(walker) ||
            (gs_walker_decide(walker, state, splitter->orbit[place], value) &&
             !fill_orbit(splitter, state, place + 1, filling | value << place))) {
            return false;
        }
    }
    return true;
}

/* Takes the largest cube out, to be the parent. False if none can be split. */
static bool take_largest(Splitter *splitter)
{
    GsCubes *cubes = splitter->cubes;
    GsCube *largest = NULL;
    for (uint64_t i = 0; i < cubes->count; i++) {
        GsCube *cube = gs_cubes_at(cubes, i);
        largest = cube->size > (largest ? largest->size : 0) ? cube : largest;
    }
    if (largest) {
        size_t bytes = cubes->item_words * sizeof *cubes->items;
        memcpy(splitter->parent, largest, bytes);
        memmove(largest, gs_cubes_at(cubes, --cubes->count), bytes);
    }
    return largest;
}

static void split(Splitter *splitter)
{
    GsWalker *walker = splitter->walker;
    /* Where most branches fail, splitting could go on to do the whole search on one thread. */
    for (int splits = 0; splits < 4 * ENOUGH_CUBES && splitter->cubes->count < ENOUGH_CUBES &&
                         gs_run_ok(walker->run) && take_largest(splitter);
         splits++) {
        GsLiteral choice = 0;
        if (!gs_walker_resume(walker, splitter->parent->state)) {
            continue;
        }
        if (gs_walker_choose(walker, &choice)) {
            find_orbit(splitter, gs_literal_cell(choice));
            fill_orbit(splitter, splitter->parent->state, 0, 0);
        } else {
            add_cube(splitter->cubes, walker, splitter->parent->weight);
        }
    }
}

bool gs_cubes_split(GsCubes *cubes, GsWalker *walker, const uint64_t *root, const GsGroup *group)
{
    cubes->item_words = sizeof(GsCube) / sizeof(uint64_t) + walker->state_words;
    size_t words = cubes->item_words + LARGEST_ORBIT * walker->state_words;
    uint64_t *block = gs_run_alloc(walker->run, 1, words * sizeof *block + walker->net->cells);
    if (!block) {
        return false;
    }
    Splitter splitter = {.cubes = cubes,
                         .walker = walker,
                         .group = group,
                         .parent = (GsCube *)block,
                         .states = block + cubes->item_words,
                         .places = (uint8_t *)(block + words)};
    memcpy(splitter.states, root, walker->state_words * sizeof *root);
    GsCube *whole = gs_walker_resume(walker, splitter.states) ? add_cube(cubes, walker, 1) : NULL;
    if (whole) {
        gs_bitset_fill(whole->symmetries, group->order);
        split(&splitter);
    }
    gs_block_free(block);
    return gs_run_ok(walker->run);
}
