/* The solver for games with dice. Each player maximises P(win) - P(loss); a tie and endless play
 * both count as 0. */
#ifndef GS_CHANCE_CHANCE_H
#define GS_CHANCE_CHANCE_H

#include "game/engine.h"

GsEngine *gs_chance_new(GsRules *rules, GsRun *run);

#endif
