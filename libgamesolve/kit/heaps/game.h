/* What the hooks of a game of heaps share. */
#ifndef GS_KIT_HEAPS_GAME_H
#define GS_KIT_HEAPS_GAME_H

#include <gamesolve/kit/heaps.h>

enum { GS_MOST_DENSE_HEAPS = 64 };

/* Under a rule that breaks heaps, the non-empty ones come first. Otherwise each keeps its place. */
typedef struct GsHeapGame {
    GsHeapRule rule;
    uint64_t *first; /* the first position */
    uint32_t room;   /* heaps in a position */
    bool breaks, misere;
    bool dense; /* no heap may exceed that of `first` */
    /* In a dense game, the places in falling order of their first heaps. */
    uint8_t by_size[GS_MOST_DENSE_HEAPS];
    void (*own_moves)(GsContext *ctx, const void *position, GsMoveList *list); /* or NULL */
} GsHeapGame;

/* rule.c */

/* Reads digits and steps past them. False if there are none, or they exceed GS_HEAP_LARGEST. */
bool gs_heap_read_number(const char **text, uint64_t *number);
/* The rule that a description gives, as text or as takes. */
bool gs_heap_read_rule(GsContext *ctx, const GsHeapSpec *spec, GsHeapRule *rule);

/* game.c: play under a rule. */

/* How many places of a position are in use. */
uint32_t gs_heap_count(const GsHeapGame *heaps, const uint64_t *sizes);
/* Fails if the moves of a position are too many to number. */
bool gs_heap_check_size(GsContext *ctx, const uint64_t *sizes, uint32_t count);
/* What a legal move does, and to which heap. */
GsHeapMove gs_heap_decode(const GsHeapGame *heaps, const uint64_t *sizes, GsMove move,
                          uint32_t *place);
bool gs_heap_supply_rules(GsContext *ctx, GsGame *game, GsHeapGame *heaps, const GsHeapSpec *spec);

/* dense.c: codes, and play with a game's own moves. Such a move is the code of what it takes. */

void gs_heap_unpack(const GsHeapGame *heaps, GsCode code, uint64_t *sizes);
bool gs_heap_supply_codes(GsContext *ctx, GsGame *game, GsHeapGame *heaps, bool ordered);

/* text.c and drawing.c */

bool gs_heap_supply_text(GsContext *ctx, GsGame *game, const GsHeapGame *heaps);
void gs_heap_supply_drawing(GsGame *game, const GsHeapGame *heaps);

#endif
