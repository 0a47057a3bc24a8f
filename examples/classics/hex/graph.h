/* A Hex position as each player's graph of the empty cells, and the cells that cannot matter.
 *
 * The empty cells are renumbered from 0, so that a set of them is one word on any board. */
#ifndef HEX_GRAPH_H
#define HEX_GRAPH_H

#include "hex.h"

enum { MAX_SPOTS = 64 };

/* A set of spots, which are the empty cells by their new numbers. */
typedef uint64_t Spots;

/* What one player can use. Spots are linked if they touch, or both touch one of the player's chains
 * or edges. */
typedef struct Links {
    Spots linked[MAX_SPOTS]; /* includes the spot itself, and may include some no longer empty */
    Spots edges[2];          /* those linked to each of the player's edges */
    bool joined;             /* the player has a chain from edge to edge */
} Links;

typedef struct Graph {
    Spots empty;
    Links of[2];
} Graph;

/* A player's chains, each as the spots that touch it. The first two are the edges. */
typedef struct Chains {
    int count;
    bool joined;
    Spots borders[GS_MARKS_MOST_CELLS / 2];
} Chains;

/* The two numberings of the empty cells. */
typedef struct SpotMap {
    int count;
    Cell cells[MAX_SPOTS];
    uint8_t spots[GS_MARKS_MOST_CELLS];
    Spots touching[MAX_SPOTS];
} SpotMap;

static inline Spots spot_bit(int spot)
{
    return (Spots)1 << spot;
}

static inline int first_spot(Spots spots)
{
    return __builtin_ctzll(spots);
}

/* Returns false if there are more than MAX_SPOTS empty cells. */
bool spots_map(const Hex *hex, const uint64_t *position, SpotMap *map);

/* The position may have more marks than when it was mapped. */
void chains_find(const Hex *hex, const SpotMap *map, const uint64_t *position, int player,
                 Chains *chains);

void graph_build(const Hex *hex, const SpotMap *map, const uint64_t *position, Graph *graph);
void graph_play(Graph *graph, int spot, int player);

/* Fills dead and captured cells, which keeps the winner whoever moves, and gives each player's new
 * marks. The last dead cell is left empty if that is needed to make their number even. */
void graph_fill(Graph *graph, Spots filled[2]);

/* The spots where a mark of the player's could be made dead by one reply. If the player has a
 * winning move, one of them is not among these (Hayward and van Rijswijck 2006). */
Spots graph_vulnerable(const Graph *graph, int player);

#endif
