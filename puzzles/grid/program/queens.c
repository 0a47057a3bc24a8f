/* What makes the program gamesolve-queens. */
#include "job.h"

const GsGridGame program_game = GS_GRID_QUEENS;
