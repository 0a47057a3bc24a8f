/* The engines for impartial games. Neither gives distances. */
#ifndef GS_GRUNDY_ENGINE_H
#define GS_GRUNDY_ENGINE_H

#include "game/engine.h"

/* Normal play: values and nim-values. With GS_OPTION_WEAK, a nim-value only where it is free. */
GsEngine *gs_grundy_new(GsRules *rules, GsRun *run);

/* Games with GS_GAME_MISERE and GS_GAME_ACYCLIC: values, at once for Nim and else by search. */
GsEngine *gs_misere_new(GsRules *rules, GsRun *run);

#endif
