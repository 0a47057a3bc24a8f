/* The hooks that all heap games share. A game gives its rule as data, and its first heaps. */
#ifndef EXAMPLES_HEAPS_H
#define EXAMPLES_HEAPS_H

#include <gamesolve/impartial.h>

#define HEAPS_LARGEST 1000000000000000000

#define HEAPS_NOTATION                                                                             \
    "A position is the heaps, as in 14,11,5. The move 2:9 takes 9 from the second heap; with one " \
    "heap it is just 9."
#define HEAPS_BREAK_NOTATION                                                                       \
    HEAPS_NOTATION " The move 2/5+13 takes 2 and leaves heaps of 5 and 13, and 5+13 takes none."

#define HEAPS_SIZE_PARAM                                                                           \
    {                                                                                              \
        .name = "n", .fallback = "20", .help = "counters in the heap", .max = HEAPS_LARGEST        \
    }
#define HEAPS_MISERE_PARAM                                                                         \
    {                                                                                              \
        .name = "misere", .fallback = "0", .help = "1 if whoever moves last loses", .max = 1       \
    }

/* For a descriptor, whose `setup` must then call heaps_setup(). */
#define HEAPS_HOOKS                                                                                \
    .struct_size = sizeof(GsGame), .position_size = sizeof(uint64_t),                              \
    .flags = GS_GAME_IMPARTIAL | GS_GAME_ACYCLIC | GS_GAME_NO_TIES, .start = heaps_start,          \
    .status = heaps_status, .moves = heaps_moves, .play = heaps_play, .format = heaps_format,      \
    .parse = heaps_parse, .diagram = heaps_diagram, .move_name = heaps_move_name,                  \
    .parse_move = heaps_parse_move, .draw = heaps_draw, .draw_move = heaps_draw_move

/* Under a rule that breaks heaps, the non-empty ones come first. Otherwise each keeps its place. */
typedef struct Heaps {
    GsHeapRule rule;
    const int64_t *first;
    uint32_t first_count;
    uint32_t room; /* heaps in a position */
    bool breaks;
    bool misere;
} Heaps;

/* What `rule` and `first` point to must last as long as the rules. */
void heaps_setup(GsContext *ctx, GsGame *game, GsHeapRule rule, const int64_t *first,
                 int64_t first_count, bool misere);

/* Sorts the takes, and drops those that allow nothing or repeat another. */
GsHeapRule heaps_sorted_rule(GsHeapTake *takes, uint32_t count);

/* How many places of a position are in use. */
uint32_t heaps_count(const Heaps *heaps, const uint64_t *sizes);
/* Fails if the moves of a position are too many to number. */
bool heaps_check_size(GsContext *ctx, const uint64_t *sizes, uint32_t count);
/* What a legal move does, and to which heap. */
GsHeapMove heaps_decode(const Heaps *heaps, const uint64_t *sizes, GsMove move, uint32_t *place);
/* Reads digits and steps past them. False if there are none, or they exceed HEAPS_LARGEST. */
bool heaps_read_number(const char **text, uint64_t *number);

void heaps_start(GsContext *ctx, void *position);
GsOutcome heaps_status(GsContext *ctx, const void *position);
void heaps_moves(GsContext *ctx, const void *position, GsMoveList *list);
GsTurn heaps_play(GsContext *ctx, void *position, GsMove move);

void heaps_format(GsContext *ctx, const void *position, GsText *text);
bool heaps_parse(GsContext *ctx, const char *text, void *position);
void heaps_diagram(GsContext *ctx, const void *position, GsText *text);
void heaps_move_name(GsContext *ctx, const void *position, GsMove move, GsText *text);
bool heaps_parse_move(GsContext *ctx, const void *position, const char *text, GsMove *move);

void heaps_draw(GsContext *ctx, const void *position, GsCanvas *canvas);
void heaps_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas);

#endif
