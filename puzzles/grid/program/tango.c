/* What makes the program gamesolve-tango. */
#include "job.h"

const GsGridGame program_game = GS_GRID_TANGO;
