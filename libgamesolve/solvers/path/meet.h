/* Breadth-first search: from the start, and from the goals too if the puzzle has a way back. */
#ifndef GS_PATH_MEET_H
#define GS_PATH_MEET_H

#include "solvers/path/trail.h"

/* One end of the search. It holds every position within `radius`, and maybe some just beyond. */
typedef struct GsBall {
    GsTrail trail;
    uint32_t radius;
    uint32_t expanded; /* positions whose neighbours are in */
    uint32_t rim_end;  /* positions within the radius */
    uint64_t spent;    /* expansions at this end, earlier quests' included */
} GsBall;

/* What is kept between quests: the ball round the goals serves them all. Begin with {0}. */
typedef struct GsMeeting {
    GsBall ahead, behind;
    bool has_goals; /* `behind` has been begun */
} GsMeeting;

void gs_meeting_clear(GsMeeting *meeting);

/* Answers the quest, or returns false after failing the run. */
bool gs_meet(GsMeeting *meeting, GsQuest *quest);

#endif
