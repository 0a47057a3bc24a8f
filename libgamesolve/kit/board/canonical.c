/* The `canonical` and `key` that follow from a board's symmetries.
 *
 * The representative of a class is its least image, comparing the sets in their order. Images come
 * from tables, a byte of a set at a time. A table's row holds just the group's images, side by
 * side, so that a small group costs a vector operation or two a byte. */
#include "kit/board/private.h"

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

/* The canonical position's sets, as its mover is always the first player. */
static void key_of_sets(GsContext *ctx, const void *position, void *key)
{
    const GsBoardPrivate *own = gs_board_private(ctx);
    const uint64_t *words = position;
    bool exchanged = words[own->kinds];
    uint64_t sets[GS_BOARD_MOST_KINDS];
    reduce_sets(own, own->tables[exchanged], own->source[exchanged], words, sets);
    for (int kind = 0; kind < own->kinds; kind++) {
        memcpy((char *)key + kind * sizeof *sets, &sets[kind], sizeof *sets);
    }
}

/* Two images side by side. After the last of an odd number comes a word that is not used. */
typedef uint64_t Images __attribute__((vector_size(16), aligned(8), may_alias));

/* Where all the sets fit one word, the tables map that word whole, and the key is its least image.
 * If the mover matters, he is the top bit. */
__attribute__((always_inline)) static inline void
key_of_word(const GsBoard *board, const uint64_t *words, void *key, size_t count)
{
    const GsBoardPrivate *own = board->own;
    uint64_t word = words[0];
    for (int kind = 1; kind < own->kinds; kind++) {
        word = word << board->cell_count | words[kind];
    }
    uint64_t mover = own->has_mover ? words[own->kinds] & 1 : 0;
    const uint64_t *table = own->key_tables[mover];
    uint64_t least = UINT64_MAX;
    Images images[MOST_TABLED / 2];
    for (size_t i = 0; i < count; i += 2) {
        images[i / 2] = (Images){0, 0};
    }
    for (size_t byte = 0; byte < sizeof word; byte++, word >>= 8, table += 256 * count) {
        const Images *row = (const Images *)(table + (word & 255) * count);
        for (size_t i = 0; i < count; i += 2) {
            images[i / 2] |= row[i / 2];
        }
    }
    for (size_t i = 0; i < count; i++) {
        least = images[i / 2][i % 2] < least ? images[i / 2][i % 2] : least;
    }
    least |= own->exchanges ? 0 : mover << 63;
    memcpy(key, &least, sizeof least);
}

static void key_of_two(GsContext *ctx, const void *position, void *key)
{
    key_of_word(ctx->rules, position, key, 2);
}

static void key_of_four(GsContext *ctx, const void *position, void *key)
{
    key_of_word(ctx->rules, position, key, 4);
}

static void key_of_eight(GsContext *ctx, const void *position, void *key)
{
    key_of_word(ctx->rules, position, key, 8);
}

static void key_of_any(GsContext *ctx, const void *position, void *key)
{
    key_of_word(ctx->rules, position, key, (size_t)gs_board_private(ctx)->symmetry_count);
}

/* The table of every symmetry after the map `first`, for a word of `kinds` sets with the first set
 * highest. Each set goes to the place of its `partners`. */
static uint64_t *make_table(GsContext *ctx, const GsBoard *board, const uint16_t *first, int kinds,
                            const uint8_t *partners)
{
    const GsBoardPrivate *own = board->own;
    int cells = board->cell_count;
    size_t count = (size_t)own->symmetry_count;
    uint64_t *table = gs_alloc(ctx, (count * 256 * sizeof(uint64_t) + 1) * sizeof *table);
    for (int place = 0; table && place < kinds * cells; place++) {
        uint64_t *rows = table + count * 256 * (place / 8);
        size_t bit = (size_t)1 << place % 8;
        int offset = (kinds - 1 - partners[kinds - 1 - place / cells]) * cells;
        for (size_t i = 0; i < count; i++) {
            uint64_t image = gs_bit(offset + own->images[i * cells + first[place % cells]]);
            for (size_t value = 0; value < bit; value++) {
                rows[(bit + value) * count + i] = rows[value * count + i] | image;
            }
        }
    }
    return table;
}

/* Pairs each of the first player's kinds with the second player's in the same order. */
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

/* A key saves room in a search's table, so there is one only if it is shorter than a position. */
static bool add_key(GsContext *ctx, GsGame *game, const GsBoard *board, const uint16_t *exchange)
{
    GsBoardPrivate *own = board->own;
    bool keeps_mover = own->has_mover && !own->exchanges;
    if (game->key || own->has_hands || own->words == 1) {
        return true;
    }
    if (own->kinds * board->cell_count + keeps_mover > 64) {
        game->key = own->exchanges ? key_of_sets : NULL;
        game->key_size = own->exchanges ? (uint32_t)own->kinds * sizeof(uint64_t) : 0;
        return true;
    }
    int count = own->symmetry_count;
    game->key = count == 2   ? key_of_two
                : count == 4 ? key_of_four
                : count == 8 ? key_of_eight
                             : key_of_any;
    game->key_size = sizeof(uint64_t);
    own->key_tables[0] = make_table(ctx, board, own->images, own->kinds, own->source[0]);
    own->key_tables[1] = own->exchanges
                             ? make_table(ctx, board, exchange, own->kinds, own->source[1])
                             : own->key_tables[0];
    return own->key_tables[0] && own->key_tables[1];
}

bool gs_board_add_canonical(GsContext *ctx, GsGame *game, GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    if (!gs_board_find_group(ctx, board)) {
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
        own->exchanges = gs_board_find_exchange(board, exchange);
    }
    own->set_bytes = (board->cell_count + 7) / 8;
    own->tables[0] = own->tables[1] = make_table(ctx, board, own->images, 1, own->source[0]);
    if (own->exchanges && own->spec.exchange != GS_IDENTITY) {
        own->tables[1] = make_table(ctx, board, exchange, 1, own->source[0]);
    }
    game->canonical = canonical;
    return own->tables[0] && own->tables[1] && add_key(ctx, game, board, exchange);
}
