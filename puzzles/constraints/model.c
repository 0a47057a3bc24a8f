/* Building a puzzle: cells, names, constraints, marks and symmetries. */
#include "constraints/model.h"

#include "base/error.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GsStatus out_of_memory(GsError *error)
{
    return gs_error_set(error, GS_ERROR_MEMORY, "out of memory: the system has no more to give");
}

/* Grows the array whose pointer is at `array` to hold `count` items. */
static bool reserve(void *array, uint32_t *room, uint32_t count, size_t size)
{
    void *block = NULL;
    memcpy(&block, array, sizeof block);
    if (count <= *room) {
        return true;
    }
    uint32_t larger = MAX(count, 2 * *room);
    void *grown = g_try_realloc_n(block, larger, size);
    if (!grown) {
        return false;
    }
    memcpy(array, &grown, sizeof grown);
    *room = larger;
    return true;
}

static GsPuzzle *allocate(uint32_t cells, uint32_t constraint_room, uint32_t literal_room)
{
    GsPuzzle *puzzle = calloc(1, sizeof *puzzle + 2 * (size_t)cells);
    if (!puzzle) {
        return NULL;
    }
    puzzle->cells = cells;
    puzzle->marks = (uint8_t *)(puzzle + 1);
    puzzle->seen = puzzle->marks + cells;
    puzzle->constraints = g_try_malloc_n(constraint_room, sizeof(GsConstraint));
    puzzle->constraint_room = constraint_room;
    puzzle->literals = g_try_malloc_n(literal_room, sizeof(GsLiteral));
    puzzle->literal_room = literal_room;
    if (!puzzle->constraints || !puzzle->literals) {
        gs_puzzle_free(puzzle);
        return NULL;
    }
    return puzzle;
}

GsStatus gs_puzzle_new(uint32_t cells, GsPuzzle **puzzle, GsError *error)
{
    *puzzle = NULL;
    if (cells == 0 || cells > GS_PUZZLE_MAX_CELLS) {
        return gs_error_set(error, GS_ERROR_INPUT, "a puzzle has from 1 to %d cells, not %u",
                            GS_PUZZLE_MAX_CELLS, cells);
    }
    *puzzle = allocate(cells, 2 * cells, 8 * cells);
    return *puzzle ? GS_OK : out_of_memory(error);
}

GsPuzzle *gs_puzzle_copy(const GsPuzzle *puzzle, GsRun *run)
{
    GsPuzzle *copy =
        allocate(puzzle->cells, puzzle->constraint_count + 1, puzzle->literal_count + 1);
    if (!copy) {
        GsError error;
        out_of_memory(&error);
        gs_run_fail_with(run, &error);
        return NULL;
    }
    copy->constraint_count = puzzle->constraint_count;
    copy->literal_count = puzzle->literal_count;
    memcpy(copy->constraints, puzzle->constraints, copy->constraint_count * sizeof(GsConstraint));
    memcpy(copy->literals, puzzle->literals, copy->literal_count * sizeof(GsLiteral));
    memcpy(copy->marks, puzzle->marks, copy->cells);
    return copy;
}

bool gs_constraint_is_total(const GsPuzzle *puzzle, const GsConstraint *constraint)
{
    bool total = constraint->count == puzzle->cells;
    for (uint32_t i = 0; total && i < constraint->count; i++) {
        total = gs_constraint_literals(puzzle, constraint)[i] >= 0;
    }
    return total;
}

static void forget_prepared(GsPuzzle *puzzle)
{
    if (puzzle->prepared) {
        puzzle->free_prepared(puzzle->prepared);
        puzzle->prepared = NULL;
    }
}

void gs_puzzle_free(GsPuzzle *puzzle)
{
    if (puzzle) {
        forget_prepared(puzzle);
        free(puzzle->constraints);
        free(puzzle->literals);
        free(puzzle->symmetries);
        free(puzzle->names);
        free(puzzle);
    }
}

uint32_t gs_puzzle_cells(const GsPuzzle *puzzle)
{
    return puzzle->cells;
}

static GsStatus no_such_cell(const GsPuzzle *puzzle, uint32_t cell, GsError *error)
{
    return gs_error_set(error, GS_ERROR_INPUT, "there is no cell %u; the cells are 0 to %u", cell,
                        puzzle->cells - 1);
}

static bool is_name(const char *name)
{
    size_t length = 0;
    while (g_ascii_isalnum(name[length]) || name[length] == '_') {
        length++;
    }
    return g_ascii_isalpha(name[0]) && name[length] == '\0' && length < GS_CELL_NAME_BYTES;
}

GsStatus gs_puzzle_name(GsPuzzle *puzzle, uint32_t cell, const char *name, GsError *error)
{
    if (cell >= puzzle->cells) {
        return no_such_cell(puzzle, cell, error);
    }
    if (!name || !is_name(name)) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "'%s' cannot name a cell; use up to %d letters, digits and "
                            "underscores, with a letter first",
                            name ? name : "", GS_CELL_NAME_BYTES - 1);
    }
    if (!puzzle->names) {
        puzzle->names = calloc(puzzle->cells, sizeof *puzzle->names);
    }
    if (!puzzle->names) {
        return out_of_memory(error);
    }
    g_strlcpy(puzzle->names[cell], name, GS_CELL_NAME_BYTES);
    return GS_OK;
}

const char *gs_puzzle_cell_name(const GsPuzzle *puzzle, uint32_t cell,
                                char buffer[GS_CELL_NAME_BYTES])
{
    if (puzzle->names && puzzle->names[cell][0]) {
        return puzzle->names[cell];
    }
    (void)snprintf(buffer, GS_CELL_NAME_BYTES, "x_%u", cell);
    return buffer;
}

/* Fails unless the literals are of cells that exist and differ. */
static GsStatus check_cells(GsPuzzle *puzzle, const GsLiteral *literals, uint32_t count,
                            const char *whole, GsError *error)
{
    uint8_t *seen = puzzle->seen;
    uint32_t cells = puzzle->cells;
    uint32_t good = 0;
    uint32_t cell = 0;
    for (; good < count; good++) {
        cell = gs_literal_cell(literals[good]);
        if (cell >= cells || seen[cell]) {
            break;
        }
        seen[cell] = 1;
    }
    for (uint32_t i = 0; i < good; i++) {
        seen[gs_literal_cell(literals[i])] = 0;
    }
    if (good == count) {
        return GS_OK;
    }
    if (cell >= cells) {
        return no_such_cell(puzzle, cell, error);
    }
    char buffer[GS_CELL_NAME_BYTES];
    return gs_error_set(error, GS_ERROR_INPUT, "cell %s is twice in one %s",
                        gs_puzzle_cell_name(puzzle, cell, buffer), whole);
}

GsStatus gs_puzzle_add(GsPuzzle *puzzle, const GsLiteral *literals, uint32_t count, uint32_t lo,
                       uint32_t hi, GsError *error)
{
    if (count && !literals) {
        return gs_error_set(error, GS_ERROR_INPUT, "the literals are NULL");
    }
    if (lo > hi) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "a constraint's fewest, %u, is more than its most, %u", lo, hi);
    }
    if (check_cells(puzzle, literals, count, "constraint", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    uint32_t first = puzzle->literal_count;
    if (MAX(first + count, puzzle->constraint_count + 1) > GS_PUZZLE_MAX_LITERALS) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "the puzzle is too large: it may have %d constraints, and as many "
                            "literals in all of them together",
                            GS_PUZZLE_MAX_LITERALS);
    }
    if (!reserve(&puzzle->literals, &puzzle->literal_room, first + count, sizeof *literals) ||
        !reserve(&puzzle->constraints, &puzzle->constraint_room, puzzle->constraint_count + 1,
                 sizeof(GsConstraint))) {
        return out_of_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        puzzle->literals[first + i] = literals[i];
    }
    puzzle->literal_count += count;
    puzzle->constraints[puzzle->constraint_count++] =
        (GsConstraint){first, count, MIN(lo, count + 1), MIN(hi, count)};
    forget_prepared(puzzle);
    return GS_OK;
}

bool gs_puzzle_add_total(GsPuzzle *puzzle, uint32_t lo, uint32_t hi, GsRun *run)
{
    GsLiteral *cells = gs_run_alloc(run, puzzle->cells, sizeof *cells);
    for (uint32_t cell = 0; cells && cell < puzzle->cells; cell++) {
        cells[cell] = (GsLiteral)cell;
    }
    GsError error;
    bool added = cells && (gs_puzzle_add(puzzle, cells, puzzle->cells, lo, hi, &error) == GS_OK ||
                           gs_run_fail_with(run, &error));
    gs_block_free(cells);
    return added;
}

GsStatus gs_puzzle_mark(GsPuzzle *puzzle, uint32_t cell, GsMark mark, GsError *error)
{
    if (cell >= puzzle->cells) {
        return no_such_cell(puzzle, cell, error);
    }
    if (mark < GS_MARK_OPEN || mark > GS_MARK_FALSE) {
        return gs_error_set(error, GS_ERROR_INPUT, "%d is not a mark", mark);
    }
    puzzle->marks[cell] = (uint8_t)mark;
    return GS_OK;
}

GsStatus gs_puzzle_add_symmetry(GsPuzzle *puzzle, const uint32_t *image, GsError *error)
{
    if (!image) {
        return gs_error_set(error, GS_ERROR_INPUT, "the symmetry is NULL");
    }
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        if (image[cell] >= puzzle->cells) {
            return no_such_cell(puzzle, image[cell], error);
        }
    }
    if (check_cells(puzzle, (const GsLiteral *)image, puzzle->cells, "symmetry", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (puzzle->symmetry_count == GS_PUZZLE_MAX_SYMMETRIES) {
        return gs_error_set(error, GS_ERROR_INPUT, "a puzzle may have up to %d symmetries",
                            GS_PUZZLE_MAX_SYMMETRIES);
    }
    size_t bytes = puzzle->cells * sizeof *image;
    if (!reserve(&puzzle->symmetries, &puzzle->symmetry_room, puzzle->symmetry_count + 1, bytes)) {
        return out_of_memory(error);
    }
    memcpy(puzzle->symmetries + (size_t)puzzle->symmetry_count++ * puzzle->cells, image, bytes);
    return GS_OK;
}
