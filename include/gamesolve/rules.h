/**
 * @file rules.h
 * @brief A game with its parameters fixed, and its positions and moves.
 *
 * A position is a buffer of gs_rules_position_size() bytes that the caller owns, aligned as
 * `malloc` or the game's own struct would align it. Threads may share a #GsRules. Any call that
 * runs a hook returns #GS_ERROR_GAME if the hook fails, and may return #GS_ERROR_MEMORY.
 */
#ifndef GAMESOLVE_RULES_H
#define GAMESOLVE_RULES_H

#include <gamesolve/game.h>

GS_BEGIN_DECLS

/** @brief A game with its parameters fixed. */
typedef struct GsRules GsRules;

/**
 * @brief Fix a game's parameters.
 * @param game       The descriptor. It is copied, but what it points to must outlive the rules.
 * @param params     `key=value` words, quoted as in a shell where they hold spaces; or NULL.
 * @param user_data  Reaches every hook as GsContext::user_data.
 * @param[out] rules Free with gs_rules_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT for a bad parameter; #GS_ERROR_GAME for a bad descriptor.
 */
GS_API GsStatus gs_rules_new(const GsGame *game, const char *params, void *user_data,
                             GsRules **rules, GsError *error);

/**
 * @brief gs_game_load() and gs_rules_new() in one call.
 * @param name       As for gs_game_load().
 * @param params     As for gs_rules_new().
 * @param[out] rules Free with gs_rules_free().
 * @param[out] error Names the cause on failure.
 * @return As those two.
 */
GS_API GsStatus gs_rules_open(const char *name, const char *params, GsRules **rules,
                              GsError *error);

/**
 * @brief Give up the caller's hold on the rules. Solvers and tables keep their own.
 * @param rules The rules, or NULL.
 */
GS_API void gs_rules_free(GsRules *rules);

/**
 * @brief The descriptor as `setup` left it, with the flags that others imply.
 * @param rules The rules.
 * @return The descriptor, which the rules own.
 */
GS_API const GsGame *gs_rules_game(const GsRules *rules);

/**
 * @brief The size of a position.
 * @param rules The rules.
 * @return The size in bytes.
 */
GS_API size_t gs_rules_position_size(const GsRules *rules);

/**
 * @brief Every parameter with its value, defaults included, as gs_rules_new() reads them.
 *
 * One with a #GsParamFlag is left out while it has its default.
 *
 * @param rules The rules.
 * @return Text that the rules own, such as "n=15 take=3".
 */
GS_API const char *gs_rules_params(const GsRules *rules);

/**
 * @brief One parameter's value in its normal spelling: "15", "3,4,5", a choice or a path.
 * @param rules The rules.
 * @param index The parameter's place in GsGame::params.
 * @return Text that the rules own, or NULL after the last parameter.
 */
GS_API const char *gs_rules_param(const GsRules *rules, uint32_t index);

/**
 * @brief A SHA-256 digest of the game's name, rules version, parameters and files' contents.
 * @param rules The rules.
 * @return 64 hexadecimal digits that the rules own.
 */
GS_API const char *gs_rules_fingerprint(const GsRules *rules);

/**
 * @brief Take the next note that the game has left with gs_note(), such as what it passed over.
 *
 * Ask after gs_rules_new() and gs_position_parse(), and show the notes to the user. Each wording
 * comes once in the life of the rules, and only the first 32 are kept.
 *
 * @param rules The rules.
 * @return Text that the rules own, or NULL if there is no new note.
 */
GS_API const char *gs_rules_take_note(GsRules *rules);

/**
 * @brief A player's name.
 * @param rules  The rules.
 * @param player As gs_position_to_move() gives it.
 * @return A name that fits "... wins"; for -1, "the player to move".
 */
GS_API const char *gs_rules_player(const GsRules *rules, int32_t player);

/**
 * @brief The first position.
 * @param rules         The rules.
 * @param[out] position Receives it.
 * @param[out] error    Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_start(GsRules *rules, void *position, GsError *error);

/**
 * @brief Read a position.
 * @param rules         The rules.
 * @param text          In the game's notation; space around it is ignored.
 * @param[out] position Written only on success.
 * @param[out] error    Names the cause on failure.
 * @return #GS_OK, or #GS_ERROR_INPUT if the text is no legal position.
 */
GS_API GsStatus gs_position_parse(GsRules *rules, const char *text, void *position, GsError *error);

/**
 * @brief A position on one line, as gs_position_parse() reads it.
 * @param rules      The rules.
 * @param position   The position.
 * @param[out] text  Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_format(GsRules *rules, const void *position, char **text,
                                   GsError *error);

/**
 * @brief A position as a board for people, with no final newline.
 * @param rules      The rules.
 * @param position   The position.
 * @param[out] text  Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_diagram(GsRules *rules, const void *position, char **text,
                                    GsError *error);

/**
 * @brief Whether the game is over. A mover who has no move gets #GS_LOSS.
 * @param rules        The rules.
 * @param position     The position.
 * @param[out] outcome For the player to move.
 * @param[out] score   The mover's final score in a scored game that is over, else 0. May be NULL.
 * @param[out] error   Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_status(GsRules *rules, const void *position, GsOutcome *outcome,
                                   int64_t *score, GsError *error);

/**
 * @brief Who moves.
 * @param rules       The rules.
 * @param position    The position.
 * @param[out] player 0 or 1, or -1 if the game does not say.
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_to_move(GsRules *rules, const void *position, int32_t *player,
                                    GsError *error);

/**
 * @brief The named integers of one position, or of many.
 * @param rules       The rules.
 * @param positions   The positions, gs_rules_position_size() bytes apart.
 * @param count       How many there are.
 * @param[out] values For each position in turn, one for each of GsGame::field_names.
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_fields(GsRules *rules, const void *positions, uint64_t count,
                                   int64_t *values, GsError *error);

/**
 * @brief Replace a position by the representative of its symmetry class.
 * @param rules            The rules.
 * @param[in,out] position Left as it is if the game has no symmetry.
 * @param[out] error       Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_canonical(GsRules *rules, void *position, GsError *error);

/**
 * @brief A page of the legal moves. A position that is over has none.
 * @param rules      The rules.
 * @param position   The position.
 * @param first      How many moves to pass over.
 * @param[out] moves Receives up to @p capacity moves. May be NULL if that is 0.
 * @param capacity   Room in @p moves.
 * @param[out] total How many moves the position has in all.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_position_moves(GsRules *rules, const void *position, uint64_t first,
                                  GsMove *moves, uint64_t capacity, uint64_t *total,
                                  GsError *error);

/**
 * @brief Make a move, after checking that it is legal.
 *
 * Among more than 65,536 moves, the check is that `parse_move` accepts the move's name.
 *
 * @param rules            The rules.
 * @param[in,out] position Changed only on success.
 * @param move             The move.
 * @param[out] turn        Whether the turn passes. May be NULL.
 * @param[out] points      What the mover scores by it. May be NULL.
 * @param[out] error       Names the cause on failure.
 * @return #GS_OK, or #GS_ERROR_INPUT if the move is not legal.
 */
GS_API GsStatus gs_position_play(GsRules *rules, void *position, GsMove move, GsTurn *turn,
                                 int64_t *points, GsError *error);

/**
 * @brief Make a series of named moves.
 * @param rules            The rules.
 * @param[in,out] position Changed only on success.
 * @param moves            Names separated by spaces; one that holds a space is in double quotes.
 * @param[out] lead        The points that these moves gave to the player who moves afterwards,
 *                         less the opponent's. May be NULL.
 * @param[out] error       Names the move that is not legal, and those that are.
 * @return #GS_OK or #GS_ERROR_INPUT.
 */
GS_API GsStatus gs_position_replay(GsRules *rules, void *position, const char *moves, int64_t *lead,
                                   GsError *error);

/**
 * @brief Read a series of named moves.
 * @param rules      The rules.
 * @param position   Where the first is made, or NULL for the start.
 * @param text       As for gs_position_replay().
 * @param[out] moves Free with gs_free(). NULL if there is none.
 * @param[out] count How many there are.
 * @param[out] error Names the move that is not legal, and those that are.
 * @return #GS_OK, #GS_ERROR_INPUT or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_moves_parse(GsRules *rules, const void *position, const char *text,
                               GsMove **moves, uint64_t *count, GsError *error);

/**
 * @brief The name of a legal move.
 * @param rules      The rules.
 * @param position   Where it is played.
 * @param move       The move.
 * @param[out] text  Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK unless a hook fails.
 */
GS_API GsStatus gs_move_name(GsRules *rules, const void *position, GsMove move, char **text,
                             GsError *error);

/**
 * @brief Find a legal move by name. Letter case counts only where it tells two moves apart.
 * @param rules      The rules.
 * @param position   Where it is played.
 * @param text       The name.
 * @param[out] move  The move.
 * @param[out] error Lists legal moves on failure.
 * @return #GS_OK or #GS_ERROR_INPUT.
 */
GS_API GsStatus gs_move_parse(GsRules *rules, const void *position, const char *text, GsMove *move,
                              GsError *error);

/**
 * @brief How likely a legal move of a #GS_CHANCE position is, relative to the others.
 * @param rules       The rules.
 * @param position    Where it is played.
 * @param move        The move.
 * @param[out] weight At least 1.
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK, or #GS_ERROR_INPUT if luck does not pick the move here.
 */
GS_API GsStatus gs_move_weight(GsRules *rules, const void *position, GsMove move, uint64_t *weight,
                               GsError *error);

GS_END_DECLS

#endif
