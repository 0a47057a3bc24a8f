/* Symmetry groups from their generators, and one representative of each class of positions.
 *
 * Each mark has a fixed pseudo-random weight, and the representative is the lightest image, or
 * the least in bytes of the lightest. Sums wrap round at 16 bits. Weighing all images at once is a
 * few vector additions a mark, so that usually only one image is ever built. */
#include "symmetry.h"

enum { LANES = 8 };

static void split_cell(const Board *board, int cell, int *coordinates)
{
    for (int axis = 0; axis < board->dims; axis++) {
        coordinates[axis] = cell % board->sides[axis];
        cell /= board->sides[axis];
    }
}

static Cell join_cell(const Board *board, const int *coordinates)
{
    int cell = 0;
    for (int axis = board->dims; axis-- > 0;) {
        cell = cell * board->sides[axis] + coordinates[axis];
    }
    return cell;
}

static void add_map(Generators *generators, const Board *board, unsigned flips, int first,
                    int second, const Cell *levels)
{
    if (generators->count == MAX_GENERATORS) {
        return;
    }
    Cell *image = generators->images[generators->count++];
    for (int cell = 0; cell < board->cells; cell++) {
        int from[MAX_DIMS] = {0};
        int to[MAX_DIMS] = {0};
        split_cell(board, cell, from);
        for (int axis = 0; axis < board->dims; axis++) {
            int source = axis == first ? second : axis == second ? first : axis;
            int level = levels && board->sides[axis] > 1 ? levels[from[source]] : from[source];
            to[axis] = flips >> axis & 1 ? board->sides[axis] - 1 - level : level;
        }
        image[cell] = join_cell(board, to);
    }
}

void symmetry_add_flip(Generators *generators, const Board *board, unsigned axes)
{
    add_map(generators, board, axes, 0, 0, NULL);
}

void symmetry_add_swap(Generators *generators, const Board *board, int first, int second)
{
    add_map(generators, board, 0, first, second, NULL);
}

void symmetry_add_levels(Generators *generators, const Board *board, const Cell *levels)
{
    add_map(generators, board, 0, 0, 0, levels);
}

static int16_t mark_weight(uint32_t cell, uint32_t player)
{
    uint64_t mixed = (2 * cell + player + 1) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 31) * UINT64_C(0xd6e8feb86659fd93);
    return (int16_t)(mixed >> 48);
}

/* Lists the group of the first `used` generators in `images`; gives 0 if it is too large. */
static int list_group(const Board *board, const Generators *generators, int used, Cell *images)
{
    size_t cells = board->cells;
    uint32_t digests[MAX_SYMMETRIES] = {0};
    for (size_t cell = 0; cell < cells; cell++) {
        images[cell] = cell;
        digests[0] = digests[0] * 8191 + cell;
    }
    int count = 1;
    for (int done = 0; done < count * used; done++) {
        Cell product[MAX_CELLS];
        uint32_t digest = 0;
        for (size_t cell = 0; cell < cells; cell++) {
            product[cell] = generators->images[done % used][images[done / used * cells + cell]];
            digest = digest * 8191 + product[cell];
        }
        int same = 0;
        while (same < count && (digests[same] != digest || memcmp(images + same * cells, product,
                                                                  cells * sizeof(Cell)) != 0)) {
            same++;
        }
        if (same == MAX_SYMMETRIES) {
            return 0;
        }
        if (same == count) {
            digests[count] = digest;
            memcpy(images + count++ * cells, product, cells * sizeof(Cell));
        }
    }
    return count;
}

static int padded_count(const Board *board)
{
    return (board->symmetry_count + LANES - 1) / LANES * LANES;
}

static void weigh_images(const Board *board, const uint64_t *position, int16_t *restrict sums)
{
    int count = padded_count(board);
    memset(sums, 0, count * sizeof *sums);
    for (int word = 0; word < board->words; word++) {
        for (uint64_t bits = position[word]; bits; bits &= bits - 1) {
            const int16_t *weights = board->weights + (word * 64 + __builtin_ctzll(bits)) * count;
            for (int first = 0; first < count; first += LANES) {
                for (int lane = 0; lane < LANES; lane++) {
                    sums[first + lane] = (int16_t)(sums[first + lane] + weights[first + lane]);
                }
            }
        }
    }
}

static void build_image(const Board *board, const uint64_t *position, int symmetry, uint64_t *image)
{
    const Cell *images = board->images + symmetry * board->cells;
    for (int word = 0; word < board->words; word++) {
        for (uint64_t bits = position[word]; bits; bits &= bits - 1) {
            marks_toggle(image, images[marks_lowest(word, bits)], __builtin_ctzll(bits) % 2);
        }
    }
}

void symmetry_reduce(const Board *board, uint64_t *position)
{
    int16_t sums[MAX_SYMMETRIES];
    weigh_images(board, position, sums);
    int16_t lightest = INT16_MAX;
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        lightest = sums[symmetry] < lightest ? sums[symmetry] : lightest;
    }
    size_t size = board->words * sizeof *position;
    uint64_t best[MAX_WORDS];
    bool found = false;
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        if (sums[symmetry] == lightest) {
            uint64_t image[MAX_WORDS] = {0};
            build_image(board, position, symmetry, image);
            if (!found || memcmp(image, best, size) < 0) {
                memcpy(best, image, sizeof best);
            }
            found = true;
        }
    }
    memcpy(position, best, size);
}

static void canonical(GsContext *ctx, void *position)
{
    symmetry_reduce(ctx->rules, position);
}

bool symmetry_setup(GsContext *ctx, GsGame *game, Board *board, const Generators *generators)
{
    board->images = gs_alloc(ctx, sizeof(Cell) * MAX_SYMMETRIES * board->cells);
    if (!board->images) {
        return false;
    }
    for (int used = generators->count; board->symmetry_count == 0; used--) {
        board->symmetry_count = list_group(board, generators, used, board->images);
    }
    int count = padded_count(board);
    board->weights = gs_alloc(ctx, sizeof(int16_t) * board->cells * 2 * count);
    if (!board->weights) {
        return false;
    }
    for (int mark = 0; mark < 2 * board->cells; mark++) {
        for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
            Cell image = board->images[symmetry * board->cells + mark / 2];
            board->weights[mark * count + symmetry] = mark_weight(image, mark % 2);
        }
    }
    game->canonical = canonical;
    return true;
}
