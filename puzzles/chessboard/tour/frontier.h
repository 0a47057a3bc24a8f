/* Building a tour square by square in reading order. The moves chosen so far form paths, and all
 * that later choices depend on is where those paths end in the next two rows. That state is a
 * frontier. */
#ifndef TOUR_FRONTIER_H
#define TOUR_FRONTIER_H

#include "base/run.h"
#include "chessboard/tour/board.h"

enum { FRONTIER_MOST_WIDTH = 7, FRONTIER_MOST_CHOICES = 10, FRONTIER_ENDS = 1 << 4 };

/* Four bits for each square from the current one on. The first frontier is 0, and the top
 * four bits are always free. */
typedef uint64_t Frontier;
#define FRONTIER_DONE UINT64_MAX /* the tour is whole */

/* What the current square may do. Sets have a bit for each square from this one on. */
typedef struct {
    int offsets[4]; /* to the later squares that are a move away */
    int count;
    int ends;        /* it may be an end of the tour if there are fewer than this so far */
    bool must_end;   /* it is the start */
    int all_ends;    /* 2, or 0 in a closed tour */
    Frontier filled; /* the frontier of a whole tour; 0 if squares lie beyond its reach */
    uint64_t near;   /* the later squares whose moves the frontier can block */
    uint64_t may_end;
    uint64_t leapers[4]; /* the squares that have a move forward by each of `strides` */
    int strides[4];
} Stage;

typedef struct {
    Frontier next;
    uint32_t moves; /* a bit for each of the stage's offsets, and FRONTIER_ENDS */
} Choice;

/* The same problem, transposed if that makes the rows shorter. */
Board gs_chess_frontier_narrow(const Board *board);

/* The rest need a board that is no wider than high, at most FRONTIER_MOST_WIDTH wide. */
Stage gs_chess_frontier_stage(const Board *board, int square);

/* Writes each way to give the current square its two moves, and returns how many there are. */
int gs_chess_frontier_choices(const Stage *stage, Frontier frontier, Choice *choices);

/* A hash table from keys below UINT64_MAX to `width` words each. Begin with {.width = N}. */
typedef struct {
    uint32_t width;
    uint32_t bits;   /* of a slot's number */
    uint64_t count;  /* of keys */
    uint64_t *slots; /* a key plus one, or 0, and then its words */
} Frontiers;

static inline uint64_t frontiers_slot_count(const Frontiers *table)
{
    return table->slots ? (uint64_t)1 << table->bits : 0;
}

static inline uint64_t *frontiers_slot(const Frontiers *table, uint64_t number)
{
    return table->slots + number * (table->width + 1);
}

/* Where the search for a key begins. The table must have slots. */
static inline uint64_t frontiers_home(const Frontiers *table, uint64_t key)
{
    return (key ^ key >> 29) * 0x9e3779b97f4a7c15U >> (64 - table->bits);
}

/* Makes room for so many keys in all. */
bool gs_chess_frontiers_reserve(Frontiers *table, GsRun *run, uint64_t count);

/* The key's words, which are zero if it is new; NULL after failing. */
uint64_t *gs_chess_frontiers_add(Frontiers *table, GsRun *run, uint64_t key);

#endif
