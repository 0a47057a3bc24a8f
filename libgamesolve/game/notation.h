/* A game's positions and moves as text, with the defaults for hooks that it lacks.
 * Text is returned for free(); NULL means that the caller's run has failed. */
#ifndef GS_GAME_NOTATION_H
#define GS_GAME_NOTATION_H

#include "game/caller.h"

char *gs_call_format(GsCaller *caller, const void *position);
char *gs_call_diagram(GsCaller *caller, const void *position);
char *gs_call_move_name(GsCaller *caller, const void *position, GsMove move);

#endif
