/* Marking the values of a heap's options, and looking for those that are still unseen.
 *
 * Marks are stores to addresses that come from loads. Where a processor may not run a load ahead of
 * such stores, they would all wait on one another, so each loop loads well before it stores. */
#include "solvers/grundy/seen.h"

#include <glib.h>
#include <string.h>

/* Each use has a constant width, and must become a loop of its own. */
#define SPECIALISED static inline __attribute__((always_inline))
#define BY_WIDTH(width, function, ...)                                                             \
    ((width) == 1   ? function(__VA_ARGS__, 1)                                                     \
     : (width) == 2 ? function(__VA_ARGS__, 2)                                                     \
                    : function(__VA_ARGS__, 4))

#define BYTE_ONES UINT64_C(0x0101010101010101)

/* What starting a scan costs, and how many bytes it then reads, in the time of one mark. */
enum { SCAN_START_MARKS = 40, SCAN_BYTES_A_MARK = 40, FIRST_SCAN = 2048 };

static inline uint64_t load_word(const void *address)
{
    uint64_t word = 0;
    memcpy(&word, address, sizeof word);
    return GUINT64_FROM_LE(word);
}

/* GS_GROUP consecutive values in registers. */
typedef struct Lanes {
    uint64_t words[4];
} Lanes;

SPECIALISED Lanes load_lanes(const char *values, uint32_t width)
{
    Lanes lanes = {{0}};
    memcpy(lanes.words, values, GS_GROUP * width);
    return lanes;
}

SPECIALISED uint32_t lane_of(Lanes lanes, uint32_t lane, uint32_t width)
{
    uint32_t byte = lane * width % 8;
    byte = G_BYTE_ORDER == G_LITTLE_ENDIAN ? byte : 8 - width - byte;
    return (uint32_t)(lanes.words[lane * width / 8] >> 8 * byte & UINT64_MAX >> (64 - 8 * width));
}

SPECIALISED Lanes xor_lanes(Lanes a, Lanes b, uint32_t width)
{
    for (uint32_t i = 0; i < width; i++) {
        a.words[i] ^= b.words[i];
    }
    return a;
}

SPECIALISED Lanes fill_lanes(uint32_t value, uint32_t width)
{
    uint64_t word = value * (UINT64_MAX / (UINT64_MAX >> (64 - 8 * width)));
    return (Lanes){{word, word, word, word}};
}

/* Lane i goes to the table `stride` * i bytes after `seen`. */
SPECIALISED void mark_lanes(Lanes lanes, uint8_t *seen, uint64_t stride, uint32_t width)
{
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < GS_GROUP; lane++) {
        (seen + lane * stride)[lane_of(lanes, lane, width)] = 1;
    }
}

/* Entry i of the result is the value of the heap `total` - i. */
static inline const char *downward_from(const GsValues *values, uint64_t total)
{
    return (const char *)values->mirror + (values->capacity - 1 - total) * values->width;
}

void gs_see_takes(const GsSparse *sparse, uint64_t heap, uint8_t *seen)
{
    const GsHeapTake *end = sparse->rule.takes + sparse->rule.take_count;
    for (const GsHeapTake *take = sparse->rule.takes; take < end && take->least <= heap; take++) {
        uint64_t most = gs_take_most(take);
        if (take->leaves & GS_LEAVES_NOTHING && heap <= most) {
            seen[0] = 1;
        }
        if (take->leaves & GS_LEAVES_ONE) {
            for (uint64_t left = heap > most ? heap - most : 1; left <= heap - take->least;
                 left++) {
                seen[gs_values_get(&sparse->values, left)] = 1;
            }
        }
    }
}

/* The loops over listed pieces let a heap pair with its equal, which can only mark the value 0.
 * That is then a rare value, so it is safe to forget: it will be looked for. */
static void forget_equal_pieces(const GsSparse *sparse, uint64_t heap, uint8_t *seen)
{
    if (sparse->unequal && !gs_is_common(sparse->classes, heap, 0)) {
        seen[0] = 0;
    }
}

SPECIALISED void mark_rares(const GsPiece *rares, uint64_t count, const char *others, uint8_t *seen,
                            uint32_t width)
{
    uint64_t i = 0;
    for (; i + GS_GROUP <= count; i += GS_GROUP) {
        uint32_t found[GS_GROUP];
#pragma GCC unroll 8
        for (uint32_t j = 0; j < GS_GROUP; j++) {
            found[j] = rares[i + j].value ^ gs_value_load(others, width, rares[i + j].heap);
        }
#pragma GCC unroll 8
        for (uint32_t j = 0; j < GS_GROUP; j++) {
            seen[found[j]] = 1;
        }
    }
    for (; i < count; i++) {
        seen[rares[i].value ^ gs_value_load(others, width, rares[i].heap)] = 1;
    }
}

/* The rare heaps that a take leaves to gs_see_rares_in_group() end here. */
static uint64_t far_end(const GsSparse *sparse, uint64_t take, uint64_t near, uint64_t settled)
{
    uint64_t end = settled > take ? gs_sparse_rares_below(sparse, settled - take) : 0;
    return end > near ? end : near;
}

void gs_see_near_rares(const GsSparse *sparse, uint64_t heap, uint64_t near, uint64_t settled,
                       uint8_t *seen)
{
    uint32_t width = sparse->values.width;
    for (uint32_t i = 0; i < sparse->break_count && sparse->breaks[i].least < heap; i++) {
        uint64_t take = sparse->breaks[i].least;
        const char *others = downward_from(&sparse->values, heap - take);
        uint64_t end = gs_sparse_rares_below(sparse, heap - take);
        uint64_t late = far_end(sparse, take, near, settled);
        BY_WIDTH(width, mark_rares, sparse->rares, near < end ? near : end, others, seen);
        if (late < end) {
            BY_WIDTH(width, mark_rares, sparse->rares + late, end - late, others, seen);
        }
    }
    forget_equal_pieces(sparse, heap, seen);
}

SPECIALISED Lanes pair_lanes(const char *totals, GsPiece piece, uint32_t width)
{
    return xor_lanes(load_lanes(totals - (uint64_t)piece.heap * width, width),
                     fill_lanes(piece.value, width), width);
}

/* `totals` is the place of the first heap less the take. There is at least one piece. */
SPECIALISED void mark_in_group(const GsPiece *pieces, uint64_t count, const char *totals,
                               uint8_t *seen, uint64_t stride, uint32_t width)
{
    Lanes lanes = pair_lanes(totals, pieces[0], width);
    for (const GsPiece *piece = pieces + 1; piece < pieces + count; piece++) {
        Lanes next = pair_lanes(totals, *piece, width);
        mark_lanes(lanes, seen, stride, width);
        lanes = next;
    }
    mark_lanes(lanes, seen, stride, width);
}

static void see_in_group(const GsSparse *sparse, const GsPiece *pieces, uint64_t count,
                         uint64_t total, uint8_t *seen)
{
    const GsValues *values = &sparse->values;
    const char *totals = (const char *)values->forward + total * values->width;
    BY_WIDTH(values->width, mark_in_group, pieces, count, totals, seen, gs_seen_size(sparse));
}

static void forget_equal_pieces_in_group(const GsSparse *sparse, uint64_t heap, uint8_t *seen)
{
    for (uint32_t lane = 0; sparse->unequal && lane < GS_GROUP; lane++) {
        forget_equal_pieces(sparse, heap + lane, seen + lane * gs_seen_size(sparse));
    }
}

void gs_see_rares_in_group(const GsSparse *sparse, uint64_t heap, uint64_t near, uint64_t settled,
                           uint8_t *seen)
{
    for (uint32_t i = 0; i < sparse->break_count; i++) {
        uint64_t take = sparse->breaks[i].least;
        uint64_t count = far_end(sparse, take, near, settled) - near;
        if (count > 0) {
            see_in_group(sparse, sparse->rares + near, count, heap - take, seen);
        }
    }
    forget_equal_pieces_in_group(sparse, heap, seen);
}

void gs_see_samples_in_group(const GsSparse *sparse, uint64_t heap, uint8_t *seen)
{
    for (uint32_t i = 0; i < sparse->break_count && sparse->sample_count > 0; i++) {
        see_in_group(sparse, sparse->samples, sparse->sample_count, heap - sparse->breaks[i].least,
                     seen);
    }
    forget_equal_pieces_in_group(sparse, heap, seen);
}

uint32_t gs_seen_guess(const GsSparse *sparse, const uint8_t *seen, const uint8_t *wanted)
{
    uint64_t span = sparse->values.span;
    for (uint64_t at = 0; at < span; at += 8) {
        uint64_t unseen = ~load_word(seen + at) & load_word(wanted + at);
        if (unseen) {
            return (uint32_t)(at + __builtin_ctzll(unseen) / 8);
        }
    }
    return (uint32_t)span;
}

/* A 1 in the byte of each unseen value from `at`, which is a multiple of 8, to below `end`. */
static inline uint64_t unseen_in_word(const uint8_t *seen, uint64_t at, uint64_t end)
{
    uint64_t unseen = load_word(seen + at) ^ BYTE_ONES;
    return end - at < 8 ? unseen & ~(UINT64_MAX << 8 * (end - at)) : unseen;
}

static uint64_t count_unseen(const uint8_t *seen, uint64_t end)
{
    uint64_t count = 0;
    for (uint64_t at = 0; at < end; at += 8) {
        count += unseen_in_word(seen, at, end) * BYTE_ONES >> 56;
    }
    return count;
}

/* A run of breaks by one take: the values of the smaller pieces, and of the larger. */
typedef struct Pairs {
    const char *smaller, *larger;
    uint64_t count;
} Pairs;

/* At most `most` breaks, from the one whose smaller piece is `first`. */
static inline Pairs pairs_of(const GsSparse *sparse, const GsHeapTake *take, uint64_t heap,
                             uint64_t first, uint64_t most)
{
    const GsValues *values = &sparse->values;
    uint64_t last = gs_take_break_count(take, heap);
    if (first > last) {
        return (Pairs){0};
    }
    return (Pairs){(const char *)values->forward + first * values->width,
                   downward_from(values, heap - take->least - first),
                   last - first < most ? last - first + 1 : most};
}

SPECIALISED void mark_pairs(Pairs pairs, uint8_t *seen, uint32_t width)
{
    enum { STEP = 2 * GS_GROUP };
    uint64_t i = 0;
    for (; i + STEP <= pairs.count; i += STEP) {
        const char *smaller = pairs.smaller + i * width;
        const char *larger = pairs.larger + i * width;
        Lanes low = xor_lanes(load_lanes(smaller, width), load_lanes(larger, width), width);
        Lanes high = xor_lanes(load_lanes(smaller + GS_GROUP * width, width),
                               load_lanes(larger + GS_GROUP * width, width), width);
        mark_lanes(low, seen, 0, width);
        mark_lanes(high, seen, 0, width);
    }
    for (; i < pairs.count; i++) {
        seen[gs_value_load(pairs.smaller, width, i) ^ gs_value_load(pairs.larger, width, i)] = 1;
    }
}

/* Marks breaks for as long as that beats scanning for each unseen value. Returns the next piece. */
static uint64_t mark_while_it_pays(const GsSparse *sparse, uint64_t heap, uint64_t first,
                                   uint32_t guess, uint8_t *seen)
{
    uint32_t width = sparse->values.width;
    uint64_t unseen = count_unseen(seen, guess);
    uint64_t gained = unseen;
    for (uint64_t length = 16 + guess / sparse->break_count / 16 * 16; first <= heap / 2;) {
        uint64_t marks = length * sparse->break_count;
        uint64_t saved = gained * SCAN_START_MARKS + unseen * marks * width / SCAN_BYTES_A_MARK;
        if (gained == 0 || saved <= marks) {
            break;
        }
        for (uint32_t i = 0; i < sparse->break_count; i++) {
            BY_WIDTH(width, mark_pairs, pairs_of(sparse, &sparse->breaks[i], heap, first, length),
                     seen);
        }
        first += length;
        gained = unseen - count_unseen(seen, guess);
        unseen -= gained;
    }
    return first;
}

/* The takes are scanned in turns, since a value may come from only one of them. */
static bool some_break_has(const GsSparse *sparse, GsScanFunc scan, uint64_t heap, uint64_t first,
                           uint32_t value)
{
    uint64_t length = sparse->break_count > 1 ? FIRST_SCAN : heap;
    for (; first <= heap / 2; first += length, length *= 2) {
        for (uint32_t i = 0; i < sparse->break_count; i++) {
            Pairs pairs = pairs_of(sparse, &sparse->breaks[i], heap, first, length);
            if (scan(pairs.smaller, pairs.larger, pairs.count, value) < pairs.count) {
                return true;
            }
        }
    }
    return false;
}

uint32_t gs_seen_confirm(const GsSparse *sparse, uint64_t heap, uint64_t settled, uint32_t guess,
                         uint8_t *seen)
{
    uint64_t first = heap - settled + 1;
    if (sparse->break_count > 0) {
        first = mark_while_it_pays(sparse, heap, first, guess, seen);
    }
    GsScanFunc scan = sparse->scans[sparse->values.width / 2];
    for (uint64_t at = 0; at < guess; at += 8) {
        for (uint64_t unseen = unseen_in_word(seen, at, guess); unseen; unseen &= unseen - 1) {
            uint32_t value = (uint32_t)(at + __builtin_ctzll(unseen) / 8);
            if (!some_break_has(sparse, scan, heap, first, value)) {
                return value;
            }
            seen[value] = 1;
        }
    }
    return guess;
}
