/* The board of Hex, shared by its plain rules and its speed hooks. */
#ifndef HEX_H
#define HEX_H

#include <gamesolve/kit/marks.h>

enum { MAX_SIZE = 19, MAX_NEIGHBOURS = 6 };
enum { PLAYER_X, PLAYER_O };

typedef uint16_t Cell;

typedef struct Hex {
    GsMarks marks;
    int size;
    uint8_t neighbour_count[GS_MARKS_MOST_CELLS];
    Cell neighbours[GS_MARKS_MOST_CELLS][MAX_NEIGHBOURS];
    /* How far each cell is from each player's first edge: X joins the rows, O the columns. */
    uint8_t level[2][GS_MARKS_MOST_CELLS];
} Hex;

/* Gives the game its speed hooks. */
void hex_add_search(GsGame *game);

#endif
