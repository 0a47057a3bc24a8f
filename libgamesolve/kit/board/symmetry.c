/* A board's group of symmetries, and the `canonical` and `key` that follow from it.
 *
 * The representative of a class is its least image, comparing the sets in their order. Images come
 * from tables, a byte of a set at a time. A table's row holds just the group's images, side by
 * side, so that a small group costs a vector operation or two a byte. */
#include "kit/board/private.h"

#include <limits.h>

enum { MOST_TABLED = 64, MOST_MOTIONS = 12, NAMED_MOTIONS = 6 };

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

static bool find_group(GsContext *ctx, GsBoard *board)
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

/* Writes the least image of the sets `from[source[kind]]`. `count` is a constant for the common
 * groups, so that the loops over it unroll. */
__attribute__((always_inline)) static inline void
least_image(const GsBoardPrivate *own, const uint64_t *table, const uint8_t *source,
            const uint64_t *from, uint64_t *to, size_t count)
{
    int kinds = own->kinds;
    const uint64_t *end = table + (size_t)own->set_bytes * 256 * count;
    uint64_t choices = UINT64_MAX >> (64 - count); /* the symmetries that are still level */
    for (int kind = 0; kind < kinds; kind++) {
        uint64_t set = from[source[kind]];
        if (!(choices & (choices - 1))) {
            uint64_t image = 0;
            const uint64_t *column = table + gs_bits_first(choices);
            for (; column < end; column += 256 * count, set >>= 8) {
                image |= column[(set & 255) * count];
            }
            to[kind] = image;
            continue;
        }
        uint64_t images[MOST_TABLED];
        for (size_t i = 0; i < count; i++) {
            images[i] = kind ? (choices >> i & 1) - 1 : 0;
        }
        for (const uint64_t *rows = table; rows < end; rows += 256 * count, set >>= 8) {
            for (size_t i = 0; i < count; i++) {
                images[i] |= rows[(set & 255) * count + i];
            }
        }
        uint64_t least = UINT64_MAX;
        for (size_t i = 0; i < count; i++) {
            least = images[i] < least ? images[i] : least;
        }
        to[kind] = least;
        if (kind + 1 < kinds) {
            uint64_t level = 0;
            for (size_t i = 0; i < count; i++) {
                level |= (uint64_t)(images[i] == least) << i;
            }
            choices &= level;
        }
    }
}

__attribute__((always_inline)) static inline void reduce_sets(const GsBoardPrivate *own,
                                                              const uint64_t *table,
                                                              const uint8_t *source,
                                                              const uint64_t *from, uint64_t *to)
{
    if (own->symmetry_count == 2) {
        least_image(own, table, source, from, to, 2);
    } else if (own->symmetry_count == 4) {
        least_image(own, table, source, from, to, 4);
    } else if (own->symmetry_count == 8) {
        least_image(own, table, source, from, to, 8);
    } else {
        least_image(own, table, source, from, to, (size_t)own->symmetry_count);
    }
}

static void swap_words(uint64_t *words, int first, int second)
{
    uint64_t word = words[first];
    words[first] = words[second];
    words[second] = word;
}

static void canonical(GsContext *ctx, void *position)
{
    const GsBoardPrivate *own = gs_board_private(ctx);
    uint64_t *words = position;
    bool exchanged = own->exchanges && words[own->kinds];
    if (exchanged) {
        words[own->kinds] = 0;
        for (int kind = 0; kind < own->kinds; kind++) {
            int partner = own->source[1][kind];
            if (kind < partner) {
                swap_words(words, kind, partner);
                swap_words(words, own->hand_word[kind], own->hand_word[partner]);
            }
        }
    }
    reduce_sets(own, own->tables[exchanged], own->source[0], words, words);
}

/* The canonical position without its unused bits. */
static void key(GsContext *ctx, const void *position, void *bytes)
{
    const GsBoardPrivate *own = gs_board_private(ctx);
    const uint64_t *words = position;
    uint64_t mover = own->has_mover && words[own->kinds];
    bool exchanged = own->exchanges && mover;
    uint64_t sets[GS_BOARD_MOST_KINDS];
    reduce_sets(own, own->tables[exchanged], own->source[exchanged], words, sets);
    uint64_t packed = mover && !exchanged;
    for (int kind = 0; kind < own->kinds; kind++) {
        if (own->key_bits) {
            packed = packed << 1 << (own->key_bits - 1) | sets[kind];
        } else {
            memcpy((char *)bytes + kind * sizeof *sets, &sets[kind], sizeof *sets);
        }
    }
    if (own->key_bits) {
        memcpy(bytes, &packed, sizeof packed);
    }
}

/* The table of every symmetry, after the map `first`. */
static uint64_t *make_table(GsContext *ctx, const GsBoard *board, const uint16_t *first)
{
    const GsBoardPrivate *own = board->own;
    size_t count = (size_t)own->symmetry_count;
    uint64_t *table = gs_alloc(ctx, count * 256 * own->set_bytes * sizeof *table);
    for (int cell = 0; table && cell < board->cell_count; cell++) {
        uint64_t *rows = table + count * 256 * (cell / 8);
        size_t bit = (size_t)1 << cell % 8;
        for (size_t value = 0; value < bit; value++) {
            for (size_t i = 0; i < count; i++) {
                int image = own->images[i * board->cell_count + first[cell]];
                rows[(bit + value) * count + i] = rows[value * count + i] | gs_bit(image);
            }
        }
    }
    return table;
}

/* Pairs each of the first player's kinds with the second player's of the same rank. */
static bool pair_kinds(GsContext *ctx, GsBoardPrivate *own)
{
    const GsPieceKind *pieces = own->spec.pieces;
    int owned[GS_NOBODY + 1][GS_BOARD_MOST_KINDS] = {{0}};
    int counts[GS_NOBODY + 1] = {0};
    for (int kind = 0; kind < own->kinds; kind++) {
        owned[pieces[kind].player][counts[pieces[kind].player]++] = kind;
    }
    bool alike = own->has_mover && counts[0] == counts[1];
    for (int i = 0; i < counts[0] && alike; i++) {
        const GsPieceKind *first = &pieces[owned[0][i]];
        const GsPieceKind *second = &pieces[owned[1][i]];
        alike = first->least == second->least && first->most == second->most &&
                first->hand == second->hand;
        own->source[1][owned[0][i]] = (uint8_t)owned[1][i];
        own->source[1][owned[1][i]] = (uint8_t)owned[0][i];
    }
    uint32_t exchange = own->spec.exchange;
    return (alike && exchange <= GS_LEAST_TURN && !(exchange & (exchange - 1))) ||
           gs_fail(ctx, "a board's exchange is one symmetry, for two players who have different "
                        "moves but the same kinds and numbers of pieces");
}

static void add_key(GsGame *game, const GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    bool keeps_mover = own->has_mover && !own->exchanges;
    bool one_word = own->kinds * board->cell_count + keeps_mover <= 64;
    int words = one_word ? 1 : own->kinds + keeps_mover;
    if (!game->key && !own->has_hands && words < own->words) {
        own->key_bits = one_word ? board->cell_count : 0;
        game->key = key;
        game->key_size = (uint32_t)words * sizeof(uint64_t);
    }
}

bool gs_board_add_symmetry(GsContext *ctx, GsGame *game, GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    if (!find_group(ctx, board)) {
        return false;
    }
    bool named = own->spec.symmetries || own->spec.map_count || own->spec.exchange;
    if (!own->words || game->canonical || !named) {
        return true;
    }
    for (int kind = 0; kind < own->kinds; kind++) {
        own->source[0][kind] = own->source[1][kind] = (uint8_t)kind;
    }
    uint16_t exchange[64] = {0};
    if (own->spec.exchange) {
        if (!pair_kinds(ctx, own)) {
            return false;
        }
        Motion motion = named_motions(board)[gs_bits_first(own->spec.exchange)];
        own->exchanges = apply_motion(board, motion, exchange);
    }
    own->set_bytes = (board->cell_count + 7) / 8;
    own->tables[0] = own->tables[1] = make_table(ctx, board, own->images);
    if (own->exchanges && own->spec.exchange != GS_IDENTITY) {
        own->tables[1] = make_table(ctx, board, exchange);
    }
    game->canonical = canonical;
    add_key(game, board);
    return own->tables[0] && own->tables[1];
}
