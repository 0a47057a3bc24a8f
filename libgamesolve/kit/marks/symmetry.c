/* One representative of each class of positions of a game of marks.
 *
 * Each mark has a fixed pseudo-random weight, and the representative is the lightest image, or
 * the least in bytes of the lightest. Sums wrap round at 16 bits. Weighing all images at once is a
 * few vector additions a mark, so that usually only one image is ever built. */
#include "kit/marks/private.h"

enum { LANES = 8 };

static int16_t mark_weight(uint32_t cell, uint32_t player)
{
    uint64_t mixed = (2 * cell + player + 1) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 31) * UINT64_C(0xd6e8feb86659fd93);
    return (int16_t)(mixed >> 48);
}

static int padded_count(const GsMarks *marks)
{
    return (marks->symmetry_count + LANES - 1) / LANES * LANES;
}

static void weigh_images(const GsMarks *marks, const uint64_t *position, int16_t *restrict sums)
{
    int count = padded_count(marks);
    memset(sums, 0, count * sizeof *sums);
    for (int word = 0; word < marks->words; word++) {
        for (uint64_t bits = position[word]; bits; bits &= bits - 1) {
            const int16_t *weights = marks->weights + (word * 64 + __builtin_ctzll(bits)) * count;
            for (int first = 0; first < count; first += LANES) {
                for (int lane = 0; lane < LANES; lane++) {
                    sums[first + lane] = (int16_t)(sums[first + lane] + weights[first + lane]);
                }
            }
        }
    }
}

static void build_image(const GsMarks *marks, const uint64_t *position, int symmetry,
                        uint64_t *image)
{
    const uint16_t *images = marks->images + symmetry * marks->cells;
    for (int word = 0; word < marks->words; word++) {
        for (uint64_t bits = position[word]; bits; bits &= bits - 1) {
            gs_marks_toggle(image, images[gs_marks_lowest(word, bits)], __builtin_ctzll(bits) % 2);
        }
    }
}

void gs_marks_reduce(const GsMarks *marks, uint64_t *position)
{
    bool passed = gs_marks_has_passed(marks, position);
    if (passed) {
        gs_marks_pass(marks, position);
    }
    int16_t sums[GS_BOARD_MOST_SYMMETRIES];
    weigh_images(marks, position, sums);
    int16_t lightest = INT16_MAX;
    for (int symmetry = 0; symmetry < marks->symmetry_count; symmetry++) {
        lightest = sums[symmetry] < lightest ? sums[symmetry] : lightest;
    }
    size_t size = marks->words * sizeof *position;
    uint64_t best[GS_MARKS_MOST_WORDS];
    bool found = false;
    for (int symmetry = 0; symmetry < marks->symmetry_count; symmetry++) {
        if (sums[symmetry] == lightest) {
            uint64_t image[GS_MARKS_MOST_WORDS] = {0};
            build_image(marks, position, symmetry, image);
            if (!found || memcmp(image, best, size) < 0) {
                memcpy(best, image, sizeof best);
            }
            found = true;
        }
    }
    memcpy(position, best, size);
    if (passed) {
        gs_marks_pass(marks, position);
    }
}

static void canonical(GsContext *ctx, void *position)
{
    gs_marks_reduce(ctx->rules, position);
}

bool gs_marks_add_symmetry(GsContext *ctx, GsGame *game, GsMarks *marks)
{
    marks->images = gs_board_symmetries(&marks->board, &marks->symmetry_count);
    int count = padded_count(marks);
    marks->weights = gs_alloc(ctx, sizeof(int16_t) * marks->cells * 2 * count);
    if (!marks->weights) {
        return false;
    }
    for (int mark = 0; mark < 2 * marks->cells; mark++) {
        for (int symmetry = 0; symmetry < marks->symmetry_count; symmetry++) {
            uint16_t image = marks->images[symmetry * marks->cells + mark / 2];
            marks->weights[mark * count + symmetry] = mark_weight(image, mark % 2);
        }
    }
    game->canonical = canonical;
    return true;
}
