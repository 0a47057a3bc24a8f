/* Breadth-first search: from the start, and from the goals too if the puzzle has a way back. */
#ifndef GS_PATH_BIDIRECTIONAL_H
#define GS_PATH_BIDIRECTIONAL_H

#include "solvers/path/tree.h"

/* One end of the search. It holds every position within `radius`, and maybe some just beyond. */
typedef struct GsBall {
    GsPathTree tree;
    uint32_t radius;
    uint32_t expanded;     /* positions whose neighbours are in */
    uint32_t frontier_end; /* positions within the radius */
    uint64_t spent;        /* expansions at this end, earlier queries' included */
} GsBall;

/* What is kept between queries: the ball round the goals serves them all. Begin with {0}. */
typedef struct GsBidirectional {
    GsBall ahead, behind;
    bool has_goals; /* `behind` has been begun */
} GsBidirectional;

void gs_bidirectional_clear(GsBidirectional *balls);

/* Answers the query, or returns false after failing the run. */
bool gs_bidirectional_search(GsBidirectional *balls, GsPathQuery *query);

#endif
