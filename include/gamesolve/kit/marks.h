/**
 * @file marks.h
 * @brief For a game's author: X and O take turns to mark an empty cell, and a mark never moves.
 *
 * This is the kit's board for games such as Hex, with up to 512 cells. A game says only what wins.
 * It gets every hook, with a `canonical` that suits groups of thousands of symmetries.
 *
 * A move is a cell. A position is two bits a cell, X's below O's, in as many `uint64_t` as it
 * takes. As text it is the rows, as in "X../.O./...", or the moves so far.
 *
 * Who moves follows from the number of bits that are set. Where marks alone would name the wrong
 * player, as after a pass, X's bit of the cell after the last is set too; see gs_marks_pass().
 */
#ifndef GAMESOLVE_KIT_MARKS_H
#define GAMESOLVE_KIT_MARKS_H

#include <gamesolve/kit/board.h>

GS_BEGIN_DECLS

/** @brief The limits of a board of marks. */
enum GsMarksLimit {
    GS_MARKS_MOST_CELLS = 512, /**< Cells of a board. */
    GS_MARKS_PER_WORD = 32,    /**< Cells in a word of a position. */
    GS_MARKS_MOST_WORDS = 16,  /**< Words of a position. */
};

/** @brief The bits of a word that are X's. */
#define GS_MARKS_X_BITS UINT64_C(0x5555555555555555)

/** @brief A board of marks, as hooks find it in `ctx->rules`. */
typedef struct GsMarks GsMarks;

/** @brief Whether a player, 0 for X or 1 for O, has won. More marks must never undo a win. */
typedef bool (*GsMarksWin)(const GsMarks *marks, const uint64_t *position, int player);

/** @brief A board of marks, as hooks find it in `ctx->rules`. */
struct GsMarks {
    GsBoard board;          /**< Its shape. */
    int cells;              /**< How many cells it has. */
    int words;              /**< How many words a position has. */
    GsMarksWin has_won;     /**< The game's rule. */
    int symmetry_count;     /**< From gs_board_symmetries(). */
    const uint16_t *images; /**< Likewise. */
    int16_t *weights;       /**< Private. */
    int first;              /**< Who begins: 0, unless gs_marks_allow_passes() changed it. */
};

/**
 * @brief In `setup`: make a board of marks, and give the game its hooks.
 *
 * Unless the game has its own `status`, it ends when a player has won, or tied on a full board.
 *
 * @param ctx     The hook's context.
 * @param game    The hook's descriptor.
 * @param spec    The board's size, layers and symmetries, and whether its cells are hexagons. Its
 *                `rules_size` may be that of a struct that begins with a #GsMarks.
 * @param has_won The rule.
 * @return The #GsMarks, or NULL after a failure.
 */
void *gs_marks_setup(GsContext *ctx, GsGame *game, const GsBoardSpec *spec, GsMarksWin has_won);

/**
 * @brief After gs_marks_setup(): make sure that there is a bit for gs_marks_pass().
 *
 * A board whose cells fill its last word gets one more word; any other has the bit already. If
 * GsBoardSpec::movers is "XO", a text may end in who moves, and then have any numbers of marks.
 *
 * @param marks The board, of fewer than #GS_MARKS_MOST_CELLS cells.
 * @param game  The hook's descriptor.
 * @param first Who begins, 0 or 1.
 */
void gs_marks_allow_passes(GsMarks *marks, GsGame *game, int first);

/**
 * @brief Replace a position by the representative of its symmetry class.
 * @param marks    The board.
 * @param position The position.
 */
void gs_marks_reduce(const GsMarks *marks, uint64_t *position);

/**
 * @brief The kit's `draw`, which shades the marks that have won.
 * @param ctx      The hook's context.
 * @param position The position.
 * @param canvas   The hook's canvas.
 */
void gs_marks_draw(GsContext *ctx, const void *position, GsCanvas *canvas);

/**
 * @brief Whose mark is on a cell.
 * @param position The position.
 * @param cell     The cell.
 * @return 0, 1 or #GS_NOBODY.
 */
static inline int gs_marks_owner(const uint64_t *position, unsigned cell)
{
    unsigned bits = position[cell / GS_MARKS_PER_WORD] >> (cell % GS_MARKS_PER_WORD * 2) & 3;
    return bits ? (int)bits - 1 : GS_NOBODY;
}

/**
 * @brief Put a mark on an empty cell, or take it off again.
 * @param position The position.
 * @param cell     The cell.
 * @param player   Whose mark it is.
 */
static inline void gs_marks_toggle(uint64_t *position, unsigned cell, unsigned player)
{
    position[cell / GS_MARKS_PER_WORD] ^= UINT64_C(1) << (cell % GS_MARKS_PER_WORD * 2 + player);
}

/**
 * @brief Give the turn to the other player, without a mark.
 * @param marks    The board, which must have a bit to spare; see gs_marks_allow_passes().
 * @param position The position.
 */
static inline void gs_marks_pass(const GsMarks *marks, uint64_t *position)
{
    gs_marks_toggle(position, marks->cells, 0);
}

/**
 * @brief Whether a position has the bit that gs_marks_pass() toggles.
 * @param marks    The board.
 * @param position The position.
 * @return true if it has.
 */
static inline bool gs_marks_has_passed(const GsMarks *marks, const uint64_t *position)
{
    return marks->cells < marks->words * GS_MARKS_PER_WORD &&
           gs_marks_owner(position, marks->cells) == 0;
}

/**
 * @brief Who moves, which the number of marks tells.
 * @param marks    The board.
 * @param position The position.
 * @return 0 or 1.
 */
static inline int gs_marks_mover(const GsMarks *marks, const uint64_t *position)
{
    uint64_t all = 0;
    for (int word = 0; word < marks->words; word++) {
        all ^= position[word];
    }
    return __builtin_parityll(all);
}

/**
 * @brief The empty cells of one word of a position.
 * @param marks    The board.
 * @param position The position.
 * @param word     Which word.
 * @return X's bit of each.
 */
static inline uint64_t gs_marks_empty(const GsMarks *marks, const uint64_t *position, int word)
{
    int beyond = (word + 1) * GS_MARKS_PER_WORD - marks->cells;
    uint64_t on_board = beyond > 0 ? GS_MARKS_X_BITS >> beyond >> beyond : GS_MARKS_X_BITS;
    return on_board & ~(position[word] | position[word] >> 1);
}

/**
 * @brief The cell that holds the lowest of some bits of a position.
 * @param word The word that they come from.
 * @param bits Not 0.
 * @return The cell.
 */
static inline int gs_marks_lowest(int word, uint64_t bits)
{
    return word * GS_MARKS_PER_WORD + (int)gs_bits_first(bits) / 2;
}

GS_END_DECLS

#endif
