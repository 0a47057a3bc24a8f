/* Tokens on a map: the hooks that gs_map_setup() supplies. kit/map.h has the layout of a position.
 */
#ifndef GS_KIT_MAP_TOKENS_H
#define GS_KIT_MAP_TOKENS_H

#include "kit/map/map.h"

/* Room for any position. */
typedef uint16_t GsTokens[GS_MAP_MOST_TOKENS + 1];

/* The side whose tokens move: 0 unless the position says otherwise. */
static inline int gs_tokens_mover(const GsMapPrivate *own, const uint16_t *at)
{
    return own->spec.sides[0] ? at[own->token_count] : 0;
}

/* Where in a position a side's tokens begin. */
static inline int gs_tokens_first(const GsMapPrivate *own, int side)
{
    return side ? own->spec.tokens[0] : 0;
}

/* tokens.c */

/* Puts each side's tokens in rising order. */
void gs_tokens_sort(const GsMapPrivate *own, uint16_t *at);
/* Why the position cannot occur, or NULL if it can. */
const char *gs_tokens_objection(GsContext *ctx, const uint16_t *at);
bool gs_tokens_supply_rules(GsContext *ctx, GsGame *game, GsMap *map);

/* tokens_text.c, tokens_drawing.c and symmetries.c */
bool gs_tokens_supply_text(GsContext *ctx, GsGame *game, GsMap *map);
void gs_tokens_supply_drawing(GsGame *game);
bool gs_tokens_supply_symmetry(GsContext *ctx, GsGame *game, GsMap *map);

#endif
