/* Real cigars on a real table, seen from above. Lengths are in inches from the table's centre. */
#ifndef DUDENEY_SHAPES_H
#define DUDENEY_SHAPES_H

#include <glib.h>
#include <stdbool.h>

enum { CIGAR_MOST_CORNERS = 12 };

typedef struct {
    double x, y;
} Point;

/* A convex outline, anticlockwise, that lies within `reach` of `middle`. */
typedef struct {
    Point corners[CIGAR_MOST_CORNERS];
    int count;
    Point middle;
    double reach;
} Cigar;

/* A cigar on its flat end. */
Cigar cigar_standing(Point middle);
/* One on its side, whose point is `angle` radians anticlockwise from the x axis. */
Cigar cigar_lying(Point middle, double length, double angle);
Cigar cigar_moved(const Cigar *cigar, Point by);
/* Its image under a half turn about the centre. */
Cigar cigar_image(const Cigar *cigar);

typedef struct {
    double side;
    GArray *cigars;
} Table;

/* Whether a cigar would lie wholly on the table, and touch no other. */
bool table_has_room(const Table *table, const Cigar *cigar);

/* Where an opponent pushes each cigar, until it all but touches something. */
typedef enum { PUSH_NOWHERE, PUSH_TO_CENTRE, PUSH_TO_LAST, PUSH_TO_EDGE, PUSHES } Push;

typedef struct {
    double side, length;
    Push push;
    guint32 seed;
} Opponent;

/* Plays `first`, and then the image of each of the opponent's cigars until he finds no room.
 * Adds the number answered to `*answered`. False if an image had no room. */
bool mirror_game(const Cigar *first, const Opponent *opponent, int *answered);

/* The same game, played into an empty array of Cigar. */
bool mirror_fill(GArray *cigars, const Cigar *first, const Opponent *opponent);

/* A first cigar that lies across the centre, and one that stands beside its point. */
void cigars_across_centre(Cigar *lying, Cigar *beside);

#endif
