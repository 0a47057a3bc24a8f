/* The rules of five shipped games on plain arrays, sharing nothing with the plug-ins or the kit. */
#ifndef TEST_BOARD_NAIVE_H
#define TEST_BOARD_NAIVE_H

#include <glib.h>
#include <stdbool.h>

enum { NAIVE_MOST_CHILDREN = 64 };

typedef struct Naive {
    char cells[8][8]; /* a letter, or 0 where there is no cell; in Kalah, two rows of numbers */
    char mover;       /* a letter; 0 in Kalah */
} Naive;

typedef struct NaiveChild {
    Naive position;
    bool again;
    int points;
} NaiveChild;

/* Lists the children. If there are none, `*result` is the mover's margin, or 1 or -1. */
typedef int NaiveRules(const Naive *position, NaiveChild *children, int *result);

NaiveRules naive_fox, naive_domineering, naive_breakthrough, naive_othello, naive_othello_empties,
    naive_kalah, naive_kalah_strict;

/* The position in the plug-in's notation, for g_free(). */
char *naive_text(const Naive *position);

/* Minimax, which remembers its results in a table from naive_memory_new(). */
GHashTable *naive_memory_new(void);
int naive_solve(NaiveRules *rules, const Naive *position, GHashTable *memory);

#endif
