/* Expanding a node of node.h, for any game. */
#ifndef GS_SEARCH_EXPAND_H
#define GS_SEARCH_EXPAND_H

#include "game/caller.h"
#include "solvers/search/score.h"

/* Does the work of GsGame::search_expand with the required hooks. A node that is `last` may look
 * at no child, so it gets children only to show that it has some. */
void gs_expand_plainly(GsCaller *caller, GsNode *node, bool last);

#endif
