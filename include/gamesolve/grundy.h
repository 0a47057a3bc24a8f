/**
 * @file grundy.h
 * @brief Sprague-Grundy theory: sums of positions of different games, and heap sequences.
 *
 * Both handles keep what they have computed, also after a limit, and one thread may use each at a
 * time. Of their #GsOptions they heed the limits, threads, progress, cancel token, `save_path` and
 * #GS_OPTION_NO_SYMMETRY. Any call that computes may return #GS_ERROR_LIMIT, #GS_ERROR_MEMORY or
 * #GS_ERROR_CANCELLED.
 */
#ifndef GAMESOLVE_GRUNDY_H
#define GAMESOLVE_GRUNDY_H

#include <gamesolve/impartial.h>
#include <gamesolve/result.h>
#include <gamesolve/rules.h>

GS_BEGIN_DECLS

/** @brief Positions of impartial games, side by side. A move is made in any one of them. */
typedef struct GsSum GsSum;

/** @brief Bits for gs_sum_new(). */
enum GsSumFlag {
    /** Whoever makes the last move of the whole sum loses, however the games end on their own. */
    GS_SUM_MISERE = 1 << 0,
};

/** @brief In place of a term's number: the sum of them all. */
#define GS_WHOLE_SUM UINT64_MAX

/** @brief A nim-value, generalised to games with cycles. Set `struct_size` before passing one. */
typedef struct GsNimValue {
    uint32_t struct_size; /**< `sizeof(GsNimValue)`. */
    uint32_t infinite;    /**< 1 if, for lack of a way to end a cycle, it equals no nim heap. */
    uint64_t value;       /**< The nim heap that it equals, unless it is infinite. */
    /** If it is infinite, the finite values that one move reaches, in rising order. The mover wins
     *  if 0 is among them, and otherwise draws. They last until the next call on the sum. */
    const uint64_t *exits;
    uint64_t exit_count; /**< How many `exits` there are. */
} GsNimValue;

/** @brief A move in a sum. Its layout never changes. */
typedef struct GsSumMove {
    uint64_t term; /**< Which position it is made in. */
    GsMove move;   /**< A move of that position. */
} GsSumMove;

/**
 * @brief Make a sum with no terms.
 * @param flags      #GsSumFlag bits.
 * @param options    Copied; NULL gives the defaults. `save_path` acts as in gs_sequence_new(), for
 *                   the one heap rule, other than Nim's, that the terms must then have.
 * @param[out] sum   Free with gs_sum_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK, or #GS_ERROR_INPUT for a bad option.
 */
GS_API GsStatus gs_sum_new(uint32_t flags, const GsOptions *options, GsSum **sum, GsError *error);

/**
 * @brief Free a sum and its tables.
 * @param sum The sum, or NULL.
 */
GS_API void gs_sum_free(GsSum *sum);

/**
 * @brief Change the limits for later calls, and keep the tables.
 * @param sum         The sum.
 * @param max_seconds As GsOptions::max_seconds.
 * @param max_nodes   As GsOptions::max_nodes.
 */
GS_API void gs_sum_set_limits(GsSum *sum, double max_seconds, uint64_t max_nodes);

/**
 * @brief Add a term. Terms are numbered from 0 in the order that they are added.
 * @param sum        The sum.
 * @param rules      The term's game. Terms with the same rules or heap rule share their tables.
 * @param position   Copied. NULL means the start.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_UNSUPPORTED if the game is not impartial, or is misère and the sum is
 *         not; for a saved file, as gs_sequence_load().
 */
GS_API GsStatus gs_sum_add(GsSum *sum, GsRules *rules, const void *position, GsError *error);

/**
 * @brief Change a term's position, as after a move, and keep the tables.
 * @param sum        The sum.
 * @param term       The term's number.
 * @param position   Copied. NULL means the start.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK, or #GS_ERROR_INPUT if there is no such term.
 */
GS_API GsStatus gs_sum_set_position(GsSum *sum, uint64_t term, const void *position,
                                    GsError *error);

/**
 * @brief Find who wins the sum.
 * @param sum         The sum.
 * @param[out] result A win, loss or draw, with the nim-value if play is normal and it is finite.
 *                    Written on failure too, as #GS_VALUE_UNKNOWN.
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_UNSUPPORTED if a game proves to have ties, chance, extra turns or an
 *         ending that its flags deny, or a cycle under misère play.
 */
GS_API GsStatus gs_sum_solve(GsSum *sum, GsResult *result, GsError *error);

/**
 * @brief The nim-value of one term, or of all.
 * @param sum        The sum.
 * @param term       The term's number, or #GS_WHOLE_SUM.
 * @param[out] value Written only on success.
 * @param[out] error Names the cause on failure.
 * @return As gs_sum_solve(); #GS_ERROR_UNSUPPORTED for a misère sum, which has none.
 */
GS_API GsStatus gs_sum_nim_value(GsSum *sum, uint64_t term, GsNimValue *value, GsError *error);

/**
 * @brief The moves that leave the opponent lost, by term and then in each game's order.
 *
 * Where there are cycles, such moves could go round for ever, so only ones that are sure to
 * make progress are listed: playing any listed move at every turn wins.
 *
 * @param sum        The sum.
 * @param most       The most to list, since a huge heap can have billions. 0 means 1,048,576.
 * @param[out] moves The moves, which last until the next call on the sum.
 * @param[out] count How many there are: 0 unless the sum is a win. After a limit, those found.
 * @param[out] error Names the cause on failure.
 * @return As gs_sum_solve().
 */
GS_API GsStatus gs_sum_winning_moves(GsSum *sum, uint64_t most, const GsSumMove **moves,
                                     uint64_t *count, GsError *error);

/**
 * @brief The work behind the last answer: its nodes, time and memory.
 * @param sum        The sum.
 * @param[out] stats Receives it.
 */
GS_API void gs_sum_stats(const GsSum *sum, GsStats *stats);

/** @brief The nim-values of single heaps of 0, 1, 2, ... counters under one #GsHeapRule. */
typedef struct GsSequence GsSequence;

/** @brief What is known of a sequence. Set `struct_size` before passing one to be filled. */
typedef struct GsSequenceInfo {
    uint32_t struct_size; /**< `sizeof(GsSequenceInfo)`. */
    uint32_t value_bytes; /**< How wide the stored values have had to become: 1, 2 or 4. */
    uint64_t count;       /**< Heaps below this have been computed. */
    uint64_t period;      /**< The least period, or 0 unless the computed values prove it. */
    uint64_t preperiod;   /**< The first heap from which a proved period holds. */
    uint64_t peak_bytes;  /**< The most that has been taken from the budget. */
} GsSequenceInfo;

/**
 * @brief Make a sequence. It computes nothing until it is asked.
 * @param rule          Copied. A heap game's is `gs_rules_game(rules)->heap_rule`.
 * @param options       Copied; NULL gives the defaults. If `save_path` exists it is loaded, and new
 *                      values are saved there every minute and whenever computing ends or stops.
 * @param[out] sequence Free with gs_sequence_free().
 * @param[out] error    Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT for a bad rule or option; or as gs_sequence_load().
 */
GS_API GsStatus gs_sequence_new(const GsHeapRule *rule, const GsOptions *options,
                                GsSequence **sequence, GsError *error);

/**
 * @brief Free a sequence.
 * @param sequence The sequence, or NULL.
 */
GS_API void gs_sequence_free(GsSequence *sequence);

/**
 * @brief The nim-values of consecutive heaps.
 *
 * Values are computed up to the last heap, or until they prove a period, which gives all the rest.
 *
 * @param sequence    The sequence.
 * @param first       The first heap.
 * @param count       How many heaps.
 * @param[out] values Receives @p count values.
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK unless stopped; #GS_ERROR_IO if `save_path` cannot be written.
 */
GS_API GsStatus gs_sequence_values(GsSequence *sequence, uint64_t first, uint64_t count,
                                   uint64_t *values, GsError *error);

/**
 * @brief The largest nim-value of the heaps from 0 to @p last.
 * @param sequence   The sequence.
 * @param last       The last heap.
 * @param[out] value The largest value.
 * @param[out] heap  The first heap that has it.
 * @param[out] error Names the cause on failure.
 * @return As gs_sequence_values().
 */
GS_API GsStatus gs_sequence_largest(GsSequence *sequence, uint64_t last, uint64_t *value,
                                    uint64_t *heap, GsError *error);

/**
 * @brief How far the sequence has been computed, and its period if that is proved.
 * @param sequence  The sequence.
 * @param[out] info Receives it.
 */
GS_API void gs_sequence_info(const GsSequence *sequence, GsSequenceInfo *info);

/**
 * @brief Save the computed values. The file appears whole or not at all.
 * @param sequence   The sequence.
 * @param path       The file. Unless the sequence has #GS_OPTION_FORCE, one that exists is replaced
 *                   only if it is empty, or has no more values of the same rule.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT if the file may not be replaced; or #GS_ERROR_IO.
 */
GS_API GsStatus gs_sequence_save(GsSequence *sequence, const char *path, GsError *error);

/**
 * @brief Continue from a saved file, if it has more values. On failure the sequence is unchanged.
 * @param sequence   The sequence.
 * @param path       The file.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT if it is missing, of another kind or for another rule;
 *         #GS_ERROR_DAMAGED if it is truncated or altered.
 */
GS_API GsStatus gs_sequence_load(GsSequence *sequence, const char *path, GsError *error);

/**
 * @brief Write an OEIS b-file: a line `n G(n)` for each heap from 0 to @p last.
 * @param sequence   The sequence.
 * @param last       The last heap.
 * @param path       The file, which appears whole or not at all.
 * @param[out] error Names the cause on failure.
 * @return As gs_sequence_values(), or #GS_ERROR_IO.
 */
GS_API GsStatus gs_sequence_export(GsSequence *sequence, uint64_t last, const char *path,
                                   GsError *error);

/**
 * @brief Plot the nim-values of the heaps from 0 to @p last as SVG, with any proved period.
 *
 * Beyond 2,000 heaps it shows how densely the values lie, so the file stays under 1.5 MB.
 *
 * @param sequence   The sequence.
 * @param last       The last heap.
 * @param title      The game's name, as plain text; or NULL.
 * @param path       The file, which appears whole or not at all.
 * @param[out] error Names the cause on failure.
 * @return As gs_sequence_export().
 */
GS_API GsStatus gs_sequence_plot(GsSequence *sequence, uint64_t last, const char *title,
                                 const char *path, GsError *error);

/**
 * @brief The same plot as text.
 * @param sequence   The sequence.
 * @param last       The last heap.
 * @param title      As for gs_sequence_plot().
 * @param[out] svg   Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return As gs_sequence_values().
 */
GS_API GsStatus gs_sequence_svg(GsSequence *sequence, uint64_t last, const char *title, char **svg,
                                GsError *error);

GS_END_DECLS

#endif
