/* Reading a game's positions and moves, with the defaults for hooks that it lacks. */
#ifndef GS_GAME_PARSE_H
#define GS_GAME_PARSE_H

#include "game/caller.h"

/* These fail the run with GS_ERROR_INPUT when the text is not legal. */
bool gs_call_parse(GsCaller *caller, const char *text, uint64_t *position);
bool gs_call_parse_move(GsCaller *caller, const void *position, const char *text, GsMove *move);
/* Reads the next move of a series and steps `moves` past it. At the end, false with no failure. */
bool gs_call_next_move(GsCaller *caller, const void *position, const char **moves, size_t ordinal,
                       GsMove *move);
bool gs_call_replay(GsCaller *caller, uint64_t *position, const char *moves, int64_t *lead);

/* Whether a move is legal, without listing billions of others if the game can tell. */
bool gs_call_is_legal(GsCaller *caller, const void *position, GsMove move);
/* The same, but fails the run with GS_ERROR_INPUT if it is not. */
bool gs_call_require_legal(GsCaller *caller, const void *position, GsMove move);

#endif
