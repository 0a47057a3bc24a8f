/**
 * @file side_codes.h
 * @brief For a game on patterns.h: dense codes in which symmetric positions take no room, and the
 *        means to write GsGame::expand_codes on them.
 *
 * The positions with the same mover's marks and the same player form a row, in the order of the
 * other's marks. A tier begins with the rows that can hold a canonical position, so that those lie
 * together and a table with symmetry needs no room for the rest. The game's `canonical` must be
 * gs_symmetry_least() of the two sides. `examples/classics/quixo` is a worked example.
 */
#ifndef GAMESOLVE_KIT_SIDE_CODES_H
#define GAMESOLVE_KIT_SIDE_CODES_H

#include <gamesolve/codes.h>
#include <gamesolve/kit/patterns.h>
#include <gamesolve/rank.h>
#include <gamesolve/symmetry.h>

GS_BEGIN_DECLS

/** @brief The limits of the tables. */
enum GsSideLimit {
    GS_SIDE_MOST_CODED = 16, /**< Marks of one side. */
    GS_SIDE_MOST_TIERS = 81, /**< Tiers. */
    GS_SIDE_MOST_RUNS = 8,   /**< Runs in a tier. */
    GS_SIDE_LOW_CELLS = 12,  /**< Cells in the first look-up of a #GsSideRanker. */
    GS_SIDE_HIGH_CELLS = 13, /**< Cells in its second. */
};

/** @brief So many marks of each side, with one player to move. */
typedef struct GsSideShape {
    int mover;      /**< How many marks the mover has. */
    int other;      /**< How many the other has. */
    int player;     /**< As GsSides::player. */
    bool canonical; /**< `canonical` can leave this player to move. */
} GsSideShape;

/** @brief Rows of one shape that follow each other in a tier. */
typedef struct GsSideRun {
    GsSideShape shape;    /**< Their shape. */
    uint32_t first_place; /**< Of the mover's marks in the first row. */
    uint64_t begin;       /**< The first index. */
    uint64_t end;         /**< One past the last. */
} GsSideRun;

/** @brief One tier. */
typedef struct GsSideTier {
    GsSideRun runs[GS_SIDE_MOST_RUNS]; /**< Its runs, in order. */
    int run_count;                     /**< How many there are. */
    uint64_t size;                     /**< For GsGame::tier_size. */
    uint64_t canonical_size;           /**< For GsGame::canonical_size. */
} GsSideTier;

/** @brief What is known of a set of cells. */
typedef struct GsSideSet {
    /** Its number among the sets of its size, where the least of each class come first. */
    uint32_t place;
    uint32_t least_place : 23; /**< The place of the least of its images. */
    uint32_t wins : 1;         /**< It holds a winning pattern. */
    uint32_t turns : 8;        /**< A bit for each symmetry that gives that image. */
} GsSideSet;

/** @brief gs_rank() of the sets of one size, as a sum of two look-ups. */
typedef struct GsSideRanker {
    const uint16_t *low;  /**< By the low cells. NULL on a board that is too large for this. */
    const uint16_t *high; /**< By the high cells. */
} GsSideRanker;

/** @brief All the sets of one size. */
typedef struct GsSideSets {
    GsSideRanker ranker;      /**< Gives their ranks. */
    GsSideSet *by_rank;       /**< What is known of each. */
    uint64_t *cells_by_rank;  /**< The sets, in the order of their ranks. */
    uint64_t *cells_by_place; /**< The sets, in the order of their places. */
    uint32_t count;           /**< How many there are. */
    uint32_t class_count;     /**< How many are the least of their class. */
    /** By the other's count, the player, and whether a place is past the classes: the code at which
     *  the row of place 0 would begin. */
    GsCode origins[GS_SIDE_MOST_CODED + 1][2][2];
} GsSideSets;

/** @brief The tables behind a board's codes. */
struct GsSideCodes {
    GsSymmetry symmetry;                     /**< The square's eight symmetries. */
    GsRanks ranks;                           /**< Binomial coefficients. */
    int cells;                               /**< How many cells the board has. */
    GsSideSets sets[GS_SIDE_MOST_CODED + 1]; /**< By their size. */
    GsSideTier tiers[GS_SIDE_MOST_TIERS];    /**< The tiers. */
    uint32_t tier_count;                     /**< How many there are. */
};

/**
 * @brief In `setup`: make GsPatterns::codes, with only the symmetry ready.
 * @param ctx      The hook's context.
 * @param patterns The board.
 * @return The tables, or NULL if memory ran out.
 */
GsSideCodes *gs_side_codes_new(GsContext *ctx, GsPatterns *patterns);

/**
 * @brief Next, list the sets of cells.
 * @param ctx      The hook's context.
 * @param patterns The board, with all its winning patterns.
 * @param most     The most marks that a side can have.
 * @return false if the sets are too many, so that the game must do without codes, or if memory
 *         ran out.
 */
bool gs_side_codes_list_sets(GsContext *ctx, GsPatterns *patterns, int most);

/**
 * @brief Then add each tier in turn. This also gives the game its plain hooks for codes.
 * @param codes  The tables.
 * @param game   The descriptor.
 * @param shapes The shapes of the tier's positions.
 * @param count  How many there are; up to 4.
 */
void gs_side_codes_add_tier(GsSideCodes *codes, GsGame *game, const GsSideShape *shapes, int count);

/** @brief All that it takes to code positions of one shape. Keep it in a local variable, where
 *  writing links cannot change it, so that it stays in registers. */
typedef struct GsSideCoder {
    const GsSideCodes *codes;       /**< The tables. */
    GsSideRanker movers;            /**< Ranks the mover's marks. */
    GsSideRanker others;            /**< Ranks the other's. */
    const GsSideSet *sets;          /**< The mover's sets, by rank. */
    const uint64_t *cells_by_place; /**< The same, by place. */
    const GsCode *origins;          /**< The shape's two GsSideSets::origins. */
    uint64_t length;                /**< Of a row. */
    uint32_t class_count;           /**< Of the mover's sets. */
    uint32_t features;              /**< From gs_cpu_features(). */
    bool symmetry;                  /**< Codes are those of canonical positions. */
} GsSideCoder;

/**
 * @brief Prepare to code positions of one shape.
 * @param codes    The tables.
 * @param shape    The shape.
 * @param symmetry As GsCodeBatch::symmetry.
 * @return The coder.
 */
static inline GsSideCoder gs_side_coder(const GsSideCodes *codes, GsSideShape shape, bool symmetry)
{
    const GsSideSets *sets = &codes->sets[shape.mover];
    return (GsSideCoder){codes,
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

/**
 * @brief The rank of a set of cells.
 * @param codes  The tables.
 * @param ranker For sets of its size.
 * @param cells  The set.
 * @return What gs_rank() gives.
 */
static inline uint64_t gs_side_rank(const GsSideCodes *codes, GsSideRanker ranker, uint64_t cells)
{
    if (!ranker.low) {
        return gs_rank(&codes->ranks, cells);
    }
    return ranker.low[cells % (1 << GS_SIDE_LOW_CELLS)] + ranker.high[cells >> GS_SIDE_LOW_CELLS];
}

/**
 * @brief Look up a set of cells.
 * @param codes The tables.
 * @param count How many cells it has.
 * @param cells The set.
 * @return What is known of it.
 */
static inline const GsSideSet *gs_side_set(const GsSideCodes *codes, int count, uint64_t cells)
{
    return &codes->sets[count].by_rank[gs_side_rank(codes, codes->sets[count].ranker, cells)];
}

/** @brief The positions that share the mover's marks. */
typedef struct GsSideRow {
    GsCode first;   /**< The code of the first. */
    uint64_t room;  /**< The cells that the other's marks can be on. */
    uint32_t turns; /**< The symmetries to try on those marks; 0 if symmetry is not in use. */
} GsSideRow;

/**
 * @brief The row of the mover's marks, or with symmetry that of their least image.
 * @param coder For the position's shape.
 * @param mover The marks.
 * @return The row.
 */
static inline GsSideRow gs_side_row(const GsSideCoder *coder, uint64_t mover)
{
    GsSideSet set = coder->sets[gs_side_rank(coder->codes, coder->movers, mover)];
    uint32_t place = coder->symmetry ? set.least_place : set.place;
    return (GsSideRow){coder->origins[place >= coder->class_count] + place * coder->length,
                       ~coder->cells_by_place[place], coder->symmetry ? set.turns : 0};
}

/**
 * @brief The code of a position in a row.
 * @param coder For the position's shape.
 * @param row   The row.
 * @param image The other's marks, turned as the mover's were.
 * @return The code.
 */
static inline GsCode gs_side_code(const GsSideCoder *coder, const GsSideRow *row, uint64_t image)
{
    uint64_t packed = gs_bits_extract(coder->features, image, row->room);
    return row->first + gs_side_rank(coder->codes, coder->others, packed);
}

/**
 * @brief The least image of a set under some symmetries.
 * @param codes The tables.
 * @param turns A bit for each symmetry; with none, the set stays as it is.
 * @param cells The set.
 * @return The image.
 */
static inline uint64_t gs_side_least_image(const GsSideCodes *codes, uint32_t turns, uint64_t cells)
{
    uint64_t least = turns ? UINT64_MAX : cells;
    for (; turns; turns &= turns - 1) {
        uint64_t image = gs_symmetry_apply(&codes->symmetry, gs_bits_first(turns), cells);
        least = image < least ? image : least;
    }
    return least;
}

/** @brief Decodes the codes of a batch, which mostly stay in one row. Begin with zeros. */
typedef struct GsSideReader {
    GsCode first;      /**< The row's first code. */
    GsCode end;        /**< One past its last. */
    GsSideShape shape; /**< Its shape. */
    uint64_t mover;    /**< The mover's marks. */
    uint64_t other;    /**< The other's marks. */
    bool mover_wins;   /**< The mover's marks hold a winning pattern. */
    bool canonical;    /**< The row can hold canonical positions. */
    uint32_t turns;    /**< The symmetries, but the identity, that keep the mover's marks. */
} GsSideReader;

/**
 * @brief A reader for the row that holds a code.
 * @param codes The tables.
 * @param code  The code.
 * @return The reader, which lacks only the other's marks.
 */
GsSideReader gs_side_find_row(const GsSideCodes *codes, GsCode code);

/**
 * @brief Decode a code that is no less than the last.
 * @param codes    The tables.
 * @param reader   Receives the two sides.
 * @param code     The code.
 * @param symmetry As GsCodeBatch::symmetry.
 * @return false if symmetry is in use and the position is not canonical.
 */
static inline bool gs_side_read(const GsSideCodes *codes, GsSideReader *reader, GsCode code,
                                bool symmetry)
{
    if (code >= reader->end) {
        *reader = gs_side_find_row(codes, code);
    }
    if (symmetry && !reader->canonical) {
        return false;
    }
    uint64_t packed = codes->sets[reader->shape.other].cells_by_rank[code - reader->first];
    reader->other = gs_bits_deposit(codes->ranks.features, packed, ~reader->mover);
    return !symmetry || gs_side_least_image(codes, reader->turns, reader->other) >= reader->other;
}

GS_END_DECLS

#endif
