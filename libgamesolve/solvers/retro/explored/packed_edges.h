/* An explored graph's moves, packed into a stream of bytes.
 *
 * Breadth-first numbering makes most children either the very next position of their shard or a
 * recent one. So an edge is stored as its distance from the highest number seen so far in that
 * shard, in 1, 2, 3 or 5 bytes; or 6 for 5 if the stream is `wide`, as the shards of a cluster
 * need. Neither packing nor unpacking takes a branch. */
#ifndef GS_RETRO_PACKED_EDGES_H
#define GS_RETRO_PACKED_EDGES_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The most shards on one rank, and on all ranks together. */
enum { GS_MAX_PARTS = 64, GS_MAX_SHARDS = 1024 };

/* The most bytes that an edge takes, and how many must be there to read or write after its start.
 */
enum { GS_EDGE_BYTES = 6, GS_EDGE_REACH = 8 };

/* Bits of GsEdge::flags. */
enum { GS_EDGE_AGAIN = 1, GS_EDGE_LAST = 2 /* of its position */ };

typedef struct GsEdge {
    uint32_t number, shard, flags;
} GsEdge;

/* A place in a stream. Packing and unpacking must start at the same places, with `highest` zero. */
typedef struct GsEdgeCursor {
    uint8_t *next;
    uint32_t shard_bits;
    uint32_t *highest; /* by shard */
} GsEdgeCursor;

static inline void gs_edge_advance(GsEdgeCursor *cursor, GsEdge edge, uint32_t size_class,
                                   bool wide)
{
    uint32_t highest = cursor->highest[edge.shard];
    cursor->highest[edge.shard] = edge.number > highest ? edge.number : highest;
    cursor->next += size_class + 1 + (size_class == 3) * (1 + wide);
}

static inline void gs_edge_pack(GsEdgeCursor *cursor, GsEdge edge, bool wide)
{
    uint32_t step = edge.number - cursor->highest[edge.shard];
    uint32_t folded = step << 1 ^ -(step >> 31);
    uint64_t word = (((uint64_t)folded << cursor->shard_bits | edge.shard) << 2 | edge.flags) << 2;
    uint32_t size_class = (word >= 1 << 8) + (word >= 1 << 16) + (word >= 1 << 24);
    word = GUINT64_TO_LE(word | size_class);
    memcpy(cursor->next, &word, sizeof word);
    gs_edge_advance(cursor, edge, size_class, wide);
}

static inline GsEdge gs_edge_unpack(GsEdgeCursor *cursor, bool wide)
{
    static const uint64_t masks[2][4] = {{0xff, 0xffff, 0xffffff, 0xffffffffff},
                                         {0xff, 0xffff, 0xffffff, 0xffffffffffff}};
    uint64_t word = 0;
    memcpy(&word, cursor->next, sizeof word);
    word = GUINT64_FROM_LE(word);
    uint32_t size_class = word & 3;
    uint64_t target = (word & masks[wide][size_class]) >> 4;
    uint32_t folded = (uint32_t)(target >> cursor->shard_bits);
    GsEdge edge = {.shard = target & ((1U << cursor->shard_bits) - 1), .flags = word >> 2 & 3};
    edge.number = cursor->highest[edge.shard] + (folded >> 1 ^ -(folded & 1));
    gs_edge_advance(cursor, edge, size_class, wide);
    return edge;
}

#endif
