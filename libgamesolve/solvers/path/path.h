/* Shortest solutions of one-player puzzles. */
#ifndef GS_PATH_PATH_H
#define GS_PATH_PATH_H

#include "game/engine.h"

GsEngine *gs_path_new(GsRules *rules, GsRun *run);

#endif
