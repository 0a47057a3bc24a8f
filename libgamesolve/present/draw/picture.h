/* The inside of GsPicture. */
#ifndef GS_DRAW_PICTURE_H
#define GS_DRAW_PICTURE_H

#include "game/caller.h"

#include <gamesolve/picture.h>

/* A shape, with its points and text as places in the picture's arrays, which move as they grow. */
typedef struct GsStoredShape {
    GsShape shape;
    uint64_t first_number, first_byte;
} GsStoredShape;

/* Inside the library, begin with {0}. */
struct GsPicture {
    GsCanvas canvas;  /* first, so that `add` can find the rest */
    GsCaller *caller; /* while a hook draws */
    const uint64_t *drawn;
    const char *hook;
    bool takes_spots;
    GsStoredShape *shapes;
    double *numbers;
    char *bytes;
    uint64_t count, number_count, byte_count;
    uint64_t capacity, number_capacity, byte_capacity;

    /* Only in a user's picture. */
    GsRules *rules;
    uint64_t *position;
    char *title;
    uint64_t first_left, left_count; /* the shapes that moves have left */
};

/* These append to a picture, and return false after failing the caller's run. */
bool gs_call_draw(GsCaller *caller, const uint64_t *position, GsPicture *picture);
bool gs_call_draw_move(GsCaller *caller, const uint64_t *position, GsMove move, GsPicture *picture);

bool gs_call_draw_played(GsCaller *caller, const uint64_t *position, GsMove move,
                         GsPicture *picture);

/* Makes moves, appends what they leave, and keeps the canvas's GS_DRAW_SECOND up with the turns.
 * `lead` becomes the points that they gave to the player who moves afterwards, less the other's. */
bool gs_call_draw_line(GsCaller *caller, uint64_t *position, const GsMove *moves, uint64_t count,
                       GsPicture *picture, int64_t *lead);

/* Frees the shapes, and leaves an empty picture. */
void gs_picture_clear(GsPicture *picture);

#endif
