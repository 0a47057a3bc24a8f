/* A board's group of symmetries, from the turns, reflections and maps of its description. */
#include "kit/board/private.h"

#include <limits.h>

enum { MOST_MOTIONS = 12, NAMED_MOTIONS = 6 };

/* A turn or reflection of the plane: it takes a column and row to a col + b row, c col + d row. */
typedef struct Motion {
    int a, b, c, d;
} Motion;

/* In the order of the bits of GsBoardSymmetry. */
static const Motion square_motions[NAMED_MOTIONS] = {{1, 0, 0, 1},   {-1, 0, 0, 1}, {1, 0, 0, -1},
                                                     {-1, 0, 0, -1}, {0, 1, 1, 0},  {0, -1, 1, 0}};
static const Motion hexagon_motions[NAMED_MOTIONS] = {
    {1, 0, 0, 1}, {-1, -1, 0, 1}, {1, 1, 0, -1}, {-1, 0, 0, -1}, {0, 1, 1, 0}, {0, -1, 1, 1}};

static const Motion *named_motions(const GsBoard *board)
{
    return board->own->spec.flags & GS_BOARD_HEXAGONS ? hexagon_motions : square_motions;
}

/* Lists every combination of the motions that the description names, and returns how many. */
static int list_motions(const GsBoard *board, Motion *motions)
{
    int count = 1;
    motions[0] = square_motions[0];
    for (int done = 0; done < count * NAMED_MOTIONS; done++) {
        Motion f = named_motions(board)[done % NAMED_MOTIONS];
        Motion g = motions[done / NAMED_MOTIONS];
        Motion product = {f.a * g.a + f.b * g.c, f.a * g.b + f.b * g.d, f.c * g.a + f.d * g.c,
                          f.c * g.b + f.d * g.d};
        bool is_new = board->own->spec.symmetries >> done % NAMED_MOTIONS & 1;
        for (int i = 0; i < count; i++) {
            is_new &= memcmp(&motions[i], &product, sizeof product) != 0;
        }
        if (is_new) {
            motions[count++] = product;
        }
    }
    return count;
}

static uint64_t map_set(const uint16_t *image, uint64_t set)
{
    uint64_t mapped = 0;
    for (; set; set &= set - 1) {
        mapped |= gs_bit(image[gs_bits_first(set)]);
    }
    return mapped;
}

/* Whether a map keeps the board's fixed cells, and the links and lines of a board of points. */
static bool keeps_features(const GsBoard *board, const uint16_t *image)
{
    uint64_t fixed = board->own->spec.fixed & board->all;
    bool keeps = map_set(image, fixed) == fixed;
    for (int cell = 0; board->line_count && cell < board->cell_count; cell++) {
        keeps &= map_set(image, board->neighbours[cell]) == board->neighbours[image[cell]];
    }
    for (int line = 0; line < board->line_count; line++) {
        bool found = false;
        for (int other = 0; other < board->line_count; other++) {
            found |= map_set(image, board->lines[line]) == board->lines[other];
        }
        keeps &= found;
    }
    return keeps;
}

/* Where a motion takes each cell, within its layer, once the board has been slid back to where it
 * was. False if the board is then not as it was. */
static bool apply_motion(const GsBoard *board, Motion motion, uint16_t *image)
{
    const uint8_t *is_cell = board->own->is_cell;
    int least[4] = {INT_MAX, INT_MAX, INT_MAX, INT_MAX}; /* column and row, before and after */
    for (int pass = 0; pass < 2; pass++) {
        for (int cell = 0; cell < board->cell_count; cell++) {
            int col = cell % board->stride;
            int row = cell / board->stride % board->rows;
            int at[4] = {col, row, motion.a * col + motion.b * row,
                         motion.c * col + motion.d * row};
            image[cell] = (uint16_t)cell;
            for (int i = 0; i < 4 && is_cell[cell]; i++) {
                least[i] = at[i] < least[i] ? at[i] : least[i];
            }
            if (pass == 1 && is_cell[cell]) {
                int new_col = at[2] - least[2] + least[0];
                int new_row = at[3] - least[3] + least[1];
                if (new_row >= board->rows || !gs_board_has(board, new_row, new_col)) {
                    return false;
                }
                image[cell] = (uint16_t)(cell + (new_row - row) * board->stride + new_col - col);
            }
        }
    }
    return keeps_features(board, image);
}

static bool is_permutation(const GsBoard *board, const uint16_t *map)
{
    const uint8_t *is_cell = board->own->is_cell;
    bool seen[GS_BOARD_MOST_CELLS] = {false};
    for (int cell = 0; cell < board->cell_count; cell++) {
        int image = map[cell];
        if (image >= board->cell_count || seen[image] || is_cell[image] != is_cell[cell]) {
            return false;
        }
        seen[image] = true;
    }
    return true;
}

/* Lists the group that some maps generate, and returns its size; 0 if that is over `most`. */
static int list_group(const GsBoard *board, const uint16_t *generators, int used, int most)
{
    size_t cells = (size_t)board->cell_count;
    uint16_t *images = board->own->images;
    uint32_t digests[GS_BOARD_MOST_SYMMETRIES] = {0};
    for (size_t cell = 0; cell < cells; cell++) {
        images[cell] = (uint16_t)cell;
        digests[0] = digests[0] * 8191 + (uint32_t)cell;
    }
    int count = 1;
    for (int done = 0; done < count * used; done++) {
        const uint16_t *generator = generators + done % used * cells;
        const uint16_t *known = images + done / used * cells;
        uint16_t product[GS_BOARD_MOST_CELLS];
        uint32_t digest = 0;
        for (size_t cell = 0; cell < cells; cell++) {
            product[cell] = generator[known[cell]];
            digest = digest * 8191 + product[cell];
        }
        int same = 0;
        while (same < count && (digests[same] != digest || memcmp(images + same * cells, product,
                                                                  cells * sizeof *product) != 0)) {
            same++;
        }
        if (same == most) {
            return 0;
        }
        if (same == count) {
            digests[count] = digest;
            memcpy(images + count++ * cells, product, cells * sizeof *product);
        }
    }
    return count;
}

bool gs_board_find_group(GsContext *ctx, GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    size_t cells = (size_t)board->cell_count;
    size_t maps = own->spec.map_count > 0 ? (size_t)own->spec.map_count : 0;
    Motion motions[MOST_MOTIONS];
    int motion_count = list_motions(board, motions);
    int most = !maps ? motion_count : own->words ? MOST_TABLED : GS_BOARD_MOST_SYMMETRIES;
    own->images = gs_alloc(ctx, most * cells * sizeof(uint16_t));
    uint16_t *generators = gs_alloc(ctx, (motion_count + maps) * cells * sizeof(uint16_t));
    if (!own->images || !generators) {
        return false;
    }
    int used = 0;
    for (int i = 1; i < motion_count; i++) {
        used += apply_motion(board, motions[i], generators + used * cells);
    }
    for (size_t i = 0; i < maps; i++) {
        if (!is_permutation(board, own->spec.maps + i * cells)) {
            return gs_fail(
                ctx, "the board's symmetry %zu does not take each cell to a different one", i + 1);
        }
        memcpy(generators + used++ * cells, own->spec.maps + i * cells, cells * sizeof(uint16_t));
    }
    for (; own->symmetry_count == 0; used--) {
        own->symmetry_count = list_group(board, generators, used, most);
    }
    gs_release(ctx, generators);
    return true;
}

const uint16_t *gs_board_symmetries(const GsBoard *board, int *count)
{
    *count = board->own->symmetry_count;
    return board->own->images;
}

bool gs_board_find_exchange(const GsBoard *board, uint16_t *image)
{
    return apply_motion(board, named_motions(board)[gs_bits_first(board->own->spec.exchange)],
                        image);
}
