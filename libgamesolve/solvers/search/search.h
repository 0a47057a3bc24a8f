/* Exact minimax: alpha-beta with null windows and a transposition table. */
#ifndef GS_SEARCH_SEARCH_H
#define GS_SEARCH_SEARCH_H

#include "game/engine.h"

/* Refuses a game of chance. */
GsEngine *gs_search_new(GsRules *rules, GsRun *run);

#endif
