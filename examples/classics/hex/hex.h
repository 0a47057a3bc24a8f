/* The board of Hex, shared by its plain rules and its speed hooks. */
#ifndef HEX_H
#define HEX_H

#include <gamesolve/kit/marks.h>

enum { MAX_SIZE = 19, MAX_NEIGHBOURS = 6 };

typedef struct Hex {
    Board board;
    int size;
    uint8_t neighbour_count[MAX_CELLS];
    Cell neighbours[MAX_CELLS][MAX_NEIGHBOURS];
    /* How far each cell is from each player's first edge: X joins the rows, O the columns. */
    uint8_t level[2][MAX_CELLS];
} Hex;

/* Gives the game its speed hooks. */
void hex_add_search(GsGame *game);

/* Replaces the square grid of the other marking games. */
void hex_add_drawing(GsGame *game);

#endif
