/* Symmetry and dense codes for a board of marks.
 *
 * The positions with the same mover's marks and the same player form a row, in the order of the
 * other's marks. A tier begins with the rows that can hold a canonical position, so that those lie
 * together and a table with symmetry needs no room for the rest. */
#ifndef COMMON_MARKS_CODES_H
#define COMMON_MARKS_CODES_H

#include <gamesolve/kit/patterns.h>

#include <gamesolve/codes.h>
#include <gamesolve/rank.h>
#include <gamesolve/symmetry.h>

enum { MARKS_MOST_CODED = 16, MARKS_MOST_TIERS = 81, MARKS_MOST_RUNS = 8 };

/* So many marks of each side, with one player to move. */
typedef struct {
    int mover, other, player;
    bool canonical; /* `canonical` can leave this player to move */
} MarksShape;

/* Rows of one shape that follow each other in a tier. */
typedef struct {
    MarksShape shape;
    uint32_t first_place;
    uint64_t begin, end; /* indices */
} MarksRun;

typedef struct {
    MarksRun runs[MARKS_MOST_RUNS];
    int run_count;
    uint64_t size, canonical_size;
} MarksTier;

/* A set of cells. Those of one size have places from 0, the least of each class coming first. */
typedef struct {
    uint32_t place;
    uint32_t least_place : 23; /* of the least of its images */
    uint32_t wins : 1;
    uint32_t turns : 8; /* a bit for each symmetry that gives that image */
} MarksSet;

/* gs_rank() of the sets of one size, as a sum of two look-ups. NULL on a board too large for it. */
enum { MARKS_LOW_CELLS = 12, MARKS_HIGH_CELLS = 13 };
typedef struct {
    const uint16_t *low, *high;
} MarksRanker;

/* All the sets of one size. */
typedef struct {
    MarksRanker ranker;
    MarksSet *by_rank;
    uint64_t *cells_by_rank, *cells_by_place;
    uint32_t count, class_count;
    /* By the other's count, the player, and whether a place is past the classes: the code at which
     * the row of place 0 would begin. */
    GsCode origins[MARKS_MOST_CODED + 1][2][2];
} MarksSets;

struct MarksCodes {
    GsSymmetry symmetry;
    GsRanks ranks;
    int cells;
    MarksSets sets[MARKS_MOST_CODED + 1];
    MarksTier tiers[MARKS_MOST_TIERS];
    uint32_t tier_count;
};

/* For `setup`: makes `board->codes`, with only the symmetry ready. NULL if memory ran out. */
MarksCodes *marks_codes_new(GsContext *ctx, MarksBoard *board);

/* Lists the sets of up to `most` cells. False if they are too many, so that the game must do
 * without codes, or if memory ran out. */
bool marks_codes_list_sets(GsContext *ctx, MarksBoard *board, int most);

/* Adds the next tier, of up to four shapes, and points `game` at the hooks for codes. */
void marks_codes_add_tier(MarksCodes *codes, GsGame *game, const MarksShape *shapes, int count);

/* The `decode` hook of a game in which every code is a position. */
bool marks_decode(GsContext *ctx, GsCode code, void *position);

/* All that it takes to code positions of one shape. Keep it in a local, where writing links cannot
 * change it, so that it stays in registers. */
typedef struct {
    const MarksCodes *codes;
    MarksRanker movers, others;
    const MarksSet *sets;
    const uint64_t *cells_by_place;
    const GsCode *origins;
    uint64_t length; /* of a row */
    uint32_t class_count, features;
    bool symmetry;
} MarksCoder;

static inline MarksCoder marks_coder(const MarksCodes *codes, MarksShape shape, bool symmetry)
{
    const MarksSets *sets = &codes->sets[shape.mover];
    return (MarksCoder){codes,
                        sets->ranker,
                        codes->sets[shape.other].ranker,
                        sets->by_rank,
                        sets->cells_by_place,
                        sets->origins[shape.other][shape.player],
                        gs_choose(&codes->ranks, codes->cells - shape.mover, shape.other),
                        sets->class_count,
                        codes->ranks.features,
                        symmetry};
}

static inline uint64_t marks_rank(const MarksCodes *codes, MarksRanker ranker, uint64_t cells)
{
    if (!ranker.low) {
        return gs_rank(&codes->ranks, cells);
    }
    return ranker.low[cells % (1 << MARKS_LOW_CELLS)] + ranker.high[cells >> MARKS_LOW_CELLS];
}

static inline const MarksSet *marks_set(const MarksCodes *codes, int count, uint64_t cells)
{
    return &codes->sets[count].by_rank[marks_rank(codes, codes->sets[count].ranker, cells)];
}

typedef struct {
    GsCode first;
    uint64_t room;  /* the cells that the other's marks can be on */
    uint32_t turns; /* the symmetries to try on those; 0 if symmetry is not in use */
} MarksRow;

/* The row of the mover's marks, or with symmetry that of their least image. */
static inline MarksRow marks_row(const MarksCoder *coder, uint64_t mover)
{
    MarksSet set = coder->sets[marks_rank(coder->codes, coder->movers, mover)];
    uint32_t place = coder->symmetry ? set.least_place : set.place;
    return (MarksRow){coder->origins[place >= coder->class_count] + place * coder->length,
                      ~coder->cells_by_place[place], coder->symmetry ? set.turns : 0};
}

/* The code in a row of the other's marks, once they are turned as the mover's were. */
static inline GsCode marks_code(const MarksCoder *coder, const MarksRow *row, uint64_t image)
{
    uint64_t packed = gs_bits_extract(coder->features, image, row->room);
    return row->first + marks_rank(coder->codes, coder->others, packed);
}

static inline uint64_t marks_least_image(const MarksCodes *codes, uint32_t turns, uint64_t cells)
{
    uint64_t least = turns ? UINT64_MAX : cells;
    for (; turns; turns &= turns - 1) {
        uint64_t image = gs_symmetry_apply(&codes->symmetry, gs_bits_first(turns), cells);
        least = image < least ? image : least;
    }
    return least;
}

/* Decodes a batch's codes, which mostly stay in one row. Begin with {0}. */
typedef struct {
    GsCode first, end; /* of the row */
    MarksShape shape;
    uint64_t mover, other;
    bool mover_wins;
    bool canonical; /* the row can hold canonical positions */
    uint32_t turns; /* the symmetries but the identity that leave the mover's marks as they are */
} MarksReader;

MarksReader marks_find_row(const MarksCodes *codes, GsCode code);

/* Sets `mover` and `other`. With `symmetry`, false unless the position is canonical. */
static inline bool marks_read(const MarksCodes *codes, MarksReader *reader, GsCode code,
                              bool symmetry)
{
    if (code >= reader->end) {
        *reader = marks_find_row(codes, code);
    }
    if (symmetry && !reader->canonical) {
        return false;
    }
    uint64_t packed = codes->sets[reader->shape.other].cells_by_rank[code - reader->first];
    reader->other = gs_bits_deposit(codes->ranks.features, packed, ~reader->mover);
    return !symmetry || marks_least_image(codes, reader->turns, reader->other) >= reader->other;
}

#endif
