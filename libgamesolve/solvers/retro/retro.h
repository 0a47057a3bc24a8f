/* Backward induction: the value and distance of every position that can be reached from one. */
#ifndef GS_RETRO_RETRO_H
#define GS_RETRO_RETRO_H

#include "game/engine.h"

/* Refuses scored games and games of chance. Only the first table that it makes is saved. */
GsEngine *gs_retro_new(GsRules *rules, GsRun *run);

#endif
