/* Checking symmetries, closing them into a group, and counting classes by Burnside's lemma. */
#include "constraints/group.h"

#include "base/hash.h"

#include <string.h>

enum { TICK_CONSTRAINTS = 1024 };

/* The constraints, hashed so that the order of their literals does not count. */
typedef struct {
    const GsPuzzle *puzzle;
    uint32_t *slots; /* a constraint's number plus one, or 0 */
    uint64_t mask;
    uint8_t *signs; /* by cell: 1 or 2 if the image in hand has it plain or negated, else 0 */
} Index;

static GsLiteral map_literal(GsLiteral literal, const uint32_t *images)
{
    GsLiteral image =
        (GsLiteral)(images ? images[gs_literal_cell(literal)] : gs_literal_cell(literal));
    return literal < 0 ? ~image : image;
}

static uint64_t hash_image(const GsPuzzle *puzzle, const GsConstraint *constraint,
                           const uint32_t *images)
{
    uint64_t hash = gs_mix((uint64_t)constraint->lo << 32 | constraint->hi);
    for (uint32_t i = 0; i < constraint->count; i++) {
        hash +=
            gs_mix(map_literal(gs_constraint_literals(puzzle, constraint)[i], images) + 0x10000);
    }
    return hash;
}

static void set_signs(Index *index, const GsConstraint *constraint, const uint32_t *images, bool on)
{
    for (uint32_t i = 0; i < constraint->count; i++) {
        GsLiteral image = map_literal(gs_constraint_literals(index->puzzle, constraint)[i], images);
        index->signs[gs_literal_cell(image)] = on ? 1 + (image < 0) : 0;
    }
}

/* The slot that has a constraint's image, or else the empty one where it would go. */
static uint32_t *find_image(Index *index, const GsConstraint *constraint, const uint32_t *images)
{
    const GsPuzzle *puzzle = index->puzzle;
    set_signs(index, constraint, images, true);
    uint64_t slot = hash_image(puzzle, constraint, images) & index->mask;
    for (; index->slots[slot]; slot = (slot + 1) & index->mask) {
        const GsConstraint *other = &puzzle->constraints[index->slots[slot] - 1];
        const GsLiteral *literals = gs_constraint_literals(puzzle, other);
        bool same = other->count == constraint->count && other->lo == constraint->lo &&
                    other->hi == constraint->hi;
        for (uint32_t i = 0; same && i < other->count; i++) {
            same = index->signs[gs_literal_cell(literals[i])] == 1 + (literals[i] < 0);
        }
        if (same) {
            break;
        }
    }
    set_signs(index, constraint, images, false);
    return &index->slots[slot];
}

/* With no `images` it fills the index, and else checks symmetry `number` against it. */
static bool map_constraints(Index *index, GsRun *run, const uint32_t *images, uint32_t number)
{
    for (uint32_t i = 0; i < index->puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &index->puzzle->constraints[i];
        if (i % TICK_CONSTRAINTS == 0 && !gs_run_advance(run, 0)) {
            return false;
        }
        uint32_t *slot = find_image(index, constraint, images);
        if (!images) {
            *slot = i + 1;
        } else if (!*slot && gs_constraint_binds(constraint)) {
            return gs_run_fail(run, GS_ERROR_INPUT,
                               "symmetry %u takes constraint %u to one that the puzzle lacks "
                               "(both are numbered from 1, as they were added)",
                               number + 1, i + 1);
        }
    }
    return true;
}

static bool map_marks(const GsPuzzle *puzzle, GsRun *run, const uint32_t *images, uint32_t number)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        if (puzzle->marks[cell] != puzzle->marks[images[cell]]) {
            char from[GS_CELL_NAME_BYTES];
            char to[GS_CELL_NAME_BYTES];
            return gs_run_fail(run, GS_ERROR_INPUT,
                               "symmetry %u takes cell %s to %s, which is marked differently",
                               number + 1, gs_puzzle_cell_name(puzzle, cell, from),
                               gs_puzzle_cell_name(puzzle, images[cell], to));
        }
    }
    return true;
}

static bool check_symmetries(const GsPuzzle *puzzle, GsRun *run)
{
    uint64_t slots = 2;
    while (slots < 2 * (uint64_t)puzzle->constraint_count) {
        slots *= 2;
    }
    Index index = {puzzle, gs_run_alloc(run, 1, slots * sizeof(uint32_t) + puzzle->cells),
                   slots - 1, NULL};
    if (!index.slots) {
        return false;
    }
    index.signs = (uint8_t *)(index.slots + slots);
    bool sound = map_constraints(&index, run, NULL, 0);
    for (uint32_t i = 0; sound && i < puzzle->symmetry_count; i++) {
        const uint32_t *images = puzzle->symmetries + (size_t)i * puzzle->cells;
        sound = map_marks(puzzle, run, images, i) && map_constraints(&index, run, images, i);
    }
    gs_block_free(index.slots);
    return sound;
}

static bool close_group(GsGroup *group, const GsPuzzle *puzzle, GsRun *run, uint32_t *product)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        product[cell] = cell;
    }
    bool sound = gs_set_add(&group->members, run, (uint64_t *)product) != GS_SET_NONE;
    for (uint32_t member = 0; sound && member < group->members.count; member++) {
        for (uint32_t i = 0; sound && i < puzzle->symmetry_count; i++) {
            const uint32_t *first = gs_group_member(group, member);
            const uint32_t *second = puzzle->symmetries + (size_t)i * puzzle->cells;
            for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
                product[cell] = second[first[cell]];
            }
            sound = gs_set_add(&group->members, run, (uint64_t *)product) != GS_SET_NONE;
        }
        if (group->members.count > GS_PUZZLE_MAX_SYMMETRIES) {
            return gs_run_fail(run, GS_ERROR_INPUT,
                               "the symmetries generate more than %d; declare fewer of them",
                               GS_PUZZLE_MAX_SYMMETRIES);
        }
        sound = sound && gs_run_advance(run, 0);
    }
    group->order = group->members.count;
    return sound;
}

bool gs_group_init(GsGroup *group, const GsPuzzle *puzzle, GsRun *run)
{
    *group = (GsGroup){.members.words = (puzzle->cells + 1) / 2};
    if (puzzle->symmetry_count == 0 || run->options.flags & GS_OPTION_NO_SYMMETRY) {
        return true;
    }
    uint32_t *product = gs_run_alloc(run, group->members.words, sizeof(uint64_t));
    bool sound =
        product && check_symmetries(puzzle, run) && close_group(group, puzzle, run, product);
    gs_block_free(product);
    return sound;
}

void gs_group_clear(GsGroup *group)
{
    gs_set_clear(&group->members);
}

bool gs_puzzle_keep_symmetric(GsPuzzle *puzzle, const uint32_t *images, GsRun *run)
{
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        const GsLiteral alike[] = {(GsLiteral)cell, ~(GsLiteral)images[cell]};
        GsError error;
        bool said = images[cell] <= cell && images[images[cell]] == cell;
        if (!said && gs_puzzle_add(puzzle, alike, 2, 1, 1, &error) != GS_OK) {
            return gs_run_fail_with(run, &error);
        }
    }
    return true;
}

bool gs_group_count_classes(const GsGroup *group, const GsPuzzle *puzzle, GsRun *run,
                            uint64_t count, GsCountFunc counter, void *data, uint64_t *classes)
{
    /* The mean of the members' fixed solutions. Their sum may not fit. */
    uint32_t order = group->order ? group->order : 1;
    uint64_t quotients = count / order;
    uint64_t remainders = count % order;
    for (uint32_t member = 1; count && member < order; member++) {
        GsPuzzle *fixed = gs_puzzle_copy(puzzle, run);
        uint64_t kept = 0;
        bool counted = fixed &&
                       gs_puzzle_keep_symmetric(fixed, gs_group_member(group, member), run) &&
                       counter(fixed, data, &kept);
        gs_puzzle_free(fixed);
        if (!counted) {
            return false;
        }
        quotients += kept / order;
        remainders += kept % order;
    }
    *classes = quotients + remainders / order;
    return true;
}
