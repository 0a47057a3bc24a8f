/**
 * @file playbook.h
 * @brief A proved win written out as a strategy: an answer to every reply.
 *
 * A playbook needs no solver to follow, and gs_playbook_check() confirms it from the rules. It says
 * nothing where a move wins at once, and has one answer for each class of symmetric positions
 * unless it was made with #GS_OPTION_NO_SYMMETRY. It never changes, and threads may share it.
 */
#ifndef GAMESOLVE_PLAYBOOK_H
#define GAMESOLVE_PLAYBOOK_H

#include <gamesolve/solver.h>
#include <gamesolve/strategy.h>

GS_BEGIN_DECLS

/** @brief A strategy for one player from one position. */
typedef struct GsPlaybook GsPlaybook;

/**
 * @brief Solve a position, and write out how its winner wins. The limits hold for the whole call.
 * @param solver        The solver.
 * @param position      Where play begins, or NULL for the start. Either player may be the winner.
 * @param[out] playbook Free with gs_playbook_free(). It may outlive the solver.
 * @param[out] error    Names the cause on failure.
 * @return #GS_ERROR_INPUT if neither player can force a win; #GS_ERROR_UNSUPPORTED for a game with
 *         luck or points; else as gs_solver_solve().
 */
GS_API GsStatus gs_playbook_new(GsSolver *solver, const void *position, GsPlaybook **playbook,
                                GsError *error);

/**
 * @brief Read a playbook's file. Its moves must be legal.
 *
 * Unless #GS_OPTION_TRUST is set, it is also played against every reply, because the rules may have
 * changed since it was saved. One that does not win can be checked and saved, but gives no moves.
 *
 * @param path          The file, or "-" for standard input.
 * @param rules         The game.
 * @param options       Limits, progress and cancelling; or NULL.
 * @param[out] playbook Free with gs_playbook_free().
 * @param[out] error    Names the cause, with the row, on failure.
 * @return #GS_OK; #GS_ERROR_INPUT if the file is no playbook for these rules; or a limit's status.
 */
GS_API GsStatus gs_playbook_open(const char *path, GsRules *rules, const GsOptions *options,
                                 GsPlaybook **playbook, GsError *error);

/**
 * @brief Write a playbook as comma-separated text. A file is replaced only by a whole new one.
 * @param playbook   The playbook.
 * @param path       The file.
 * @param options    Limits, progress and cancelling; or NULL.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_IO; or a limit's status.
 */
GS_API GsStatus gs_playbook_save(const GsPlaybook *playbook, const char *path,
                                 const GsOptions *options, GsError *error);

/**
 * @brief Free a playbook.
 * @param playbook The playbook, or NULL.
 */
GS_API void gs_playbook_free(GsPlaybook *playbook);

/**
 * @brief Where play begins.
 * @param playbook The playbook.
 * @return The position, which the playbook owns.
 */
GS_API const void *gs_playbook_position(const GsPlaybook *playbook);

/**
 * @brief Whose strategy it is.
 * @param playbook The playbook.
 * @return true if it plays against the player to move in its first position.
 */
GS_API bool gs_playbook_second(const GsPlaybook *playbook);

/**
 * @brief How long it is.
 * @param playbook The playbook.
 * @return The number of its steps, each of which is a row of its file.
 */
GS_API uint64_t gs_playbook_steps(const GsPlaybook *playbook);

/**
 * @brief The move that the playbook makes.
 * @param playbook   The playbook.
 * @param position   One with the playbook's player to move, or NULL for the game's start.
 * @param[out] move  A legal move.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_NOT_STORED if the playbook has no answer there;
 *         #GS_ERROR_INPUT if it was read from a file, and does not win.
 */
GS_API GsStatus gs_playbook_move(const GsPlaybook *playbook, const void *position, GsMove *move,
                                 GsError *error);

/**
 * @brief Have gs_strategy_check() play the playbook against every reply.
 *
 * It relies on the required hooks and GsGame::canonical alone. Symmetric positions are visited once
 * unless the options have #GS_OPTION_NO_SYMMETRY, and all that can be won at once count as one.
 *
 * @param playbook    The playbook.
 * @param options     Flags, limits, progress and cancelling; or NULL.
 * @param[out] report Free with gs_strategy_report_free().
 * @param[out] error  Names the cause on failure.
 * @return As gs_strategy_check().
 */
GS_API GsStatus gs_playbook_check(const GsPlaybook *playbook, const GsOptions *options,
                                  GsStrategyReport **report, GsError *error);

GS_END_DECLS

#endif
