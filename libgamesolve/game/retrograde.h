/* Retrograde analysis of an explorer's graph: values and distances, spread back from the positions
 * that are over or whose results are known already. Not for games with dice or points. */
#ifndef GS_GAME_RETROGRADE_H
#define GS_GAME_RETROGRADE_H

#include "game/explorer.h"

#include <gamesolve/result.h>

/* A value and a distance for each of an explorer's positions. Begin with {0}. */
typedef struct GsLabels {
    uint8_t *values; /* GS_VALUE_UNKNOWN where there is no label */
    uint32_t *distances;
    uint64_t value_capacity, distance_capacity;
} GsLabels;

void gs_labels_clear(GsLabels *labels);

/* Records the known result of a position that is not expanded. `distance` must be below 2^31. */
bool gs_labels_set(GsLabels *labels, GsRun *run, uint32_t number, GsValue value, uint64_t distance);

/* Labels the expanded positions afresh. One that is left unknown is a draw, if every position is
 * expanded or was given a label. */
bool gs_labels_spread(GsLabels *labels, const GsExplorer *explorer);

#endif
