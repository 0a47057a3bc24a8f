/* Reading a tour as people write it down. */
#ifndef TOUR_READ_H
#define TOUR_READ_H

#include "base/run.h"
#include "chessboard/tour/board.h"

enum { NOTE_SIZE = 160 };

typedef struct {
    int rows, cols; /* on entry those that were asked for, or 0 */
    int *route;     /* for gs_block_free(); it may repeat squares or miss some */
    int length;
    GsError fault;        /* set if the text is readable, but no route on this board */
    char note[NOTE_SIZE]; /* names the first word that was passed over, or is empty */
} Reading;

/* False, after failing, if the text is neither a grid of numbers nor a list of squares. */
bool gs_chess_tour_read(const char *text, GsRun *run, Reading *reading);

#endif
