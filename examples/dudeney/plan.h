/* What a board of Puss in the Corner and a map of the war game share: named points, the `start`
 * and `at` lines of the file, and the picture that these give. */
#ifndef DUDENEY_PLAN_H
#define DUDENEY_PLAN_H

#include <gamesolve/kit/network.h>
#include <gamesolve/kit/words.h>

typedef struct {
    double at[2];         /* X and Y, if `placed` */
    uint32_t column, row; /* in the picture */
    uint32_t line;        /* where the file first names it */
    bool placed, joined;
} PlanPoint;

typedef struct {
    const char *noun; /* "point" or "town" */
    GsNames names;
    PlanPoint *points;
    uint16_t start[2];
    uint32_t start_line;
    bool numbered; /* every name is a number or a junction */

    uint32_t width, height; /* of the picture; 0 if there is none */
    char *strokes;
    uint16_t *labels; /* the point, plus one, whose label begins at each character */
} Plan;

/* Reads a file of at most `most` points, up to 65,535. `read_line` gets each line that is no title,
 * `start` or `at` line. `keyword` begins those lines, or is NULL. */
bool plan_read(Plan *plan, GsWords *words, uint32_t most, const char *keyword,
               bool (*read_line)(GsWords *words, void *data), void *data);

/* For `read_line`: the point that the last word names, which is then joined to others.
 * GS_NAMES_NONE after failing. */
uint32_t plan_join(Plan *plan, GsWords *words);

/* Reads the next word as a point that exists, or fails. */
bool plan_parse(const Plan *plan, GsWords *words, uint16_t *point);

/* A point as an integer: its name if all are numbers, else its place in the file from 1. */
int64_t plan_number(const Plan *plan, uint32_t point);

bool plan_is_placed(const Plan *plan);

/* Gives a layout the places of the `at` lines, if every point has one. */
void plan_place(const Plan *plan, Layout *layout);

/* Starts the picture, if every point has an `at` line and they fit a screen. */
bool picture_init(Plan *plan, GsContext *ctx);
void picture_join(Plan *plan, uint32_t from, uint32_t to);

/* Prints any picture with one point in [square] and another in (round) brackets. */
void picture_print(const Plan *plan, uint32_t square, uint32_t round, GsText *text);

#endif
