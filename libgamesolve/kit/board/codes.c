/* Dense codes for the kit's layout of a position.
 *
 * The positions with the same number of each kind of piece form a block. Within one, an index is a
 * number in mixed radix: the rank of each kind's set among the cells that the earlier kinds leave,
 * and then each hand. A tier lists its blocks with the first player to move, and then again with
 * the second, so that an exchange of the players halves the table. */
#include "kit/board/private.h"

#include <gamesolve/codes.h>
#include <gamesolve/rank.h>

#include <stdlib.h>

enum { MOST_BLOCKS = 1 << 16 };

typedef struct Tier {
    uint64_t half;  /* indices for one player to move */
    int first, end; /* its blocks, in `listed` */
} Tier;

/* A block's number has a digit for each kind: how many pieces it has above the least. */
struct GsBoardCodes {
    GsRanks ranks;
    int cells;
    int spans[GS_BOARD_MOST_KINDS]; /* the radix of each digit */
    int least_total, most_total;
    uint32_t tier_count;
    Tier tiers[65];
    uint64_t *offsets; /* where each block begins in its tier */
    int *listed;       /* the blocks that have positions, by tier and then by offset */
};

/* A product that stops growing once it is too large for a tier. */
static uint64_t times(uint64_t first, uint64_t second)
{
    return second && first > GS_MAX_TIER_SIZE / second ? GS_MAX_TIER_SIZE + 1 : first * second;
}

static uint32_t tier_of(const GsBoardPrivate *own, int total)
{
    const GsBoardCodes *codes = own->codes;
    int growth = own->spec.growth;
    return growth > 0 ? total - codes->least_total : growth < 0 ? codes->most_total - total : 0;
}

/* Writes a block's number of each kind of piece, and returns their sum. */
static int count_pieces(const GsBoardPrivate *own, int block, int *counts)
{
    int total = 0;
    for (int kind = own->kinds; kind-- > 0; block /= own->codes->spans[kind]) {
        counts[kind] = own->spec.pieces[kind].least + block % own->codes->spans[kind];
        total += counts[kind];
    }
    return total;
}

static GsCode encode(GsContext *ctx, const void *position)
{
    const GsBoard *board = ctx->rules;
    const GsBoardPrivate *own = board->own;
    const GsBoardCodes *codes = own->codes;
    const uint64_t *words = position;
    uint64_t room = board->all;
    uint64_t index = 0;
    int block = 0;
    int total = 0;
    for (int kind = 0; kind < own->kinds; kind++) {
        const GsPieceKind *piece = &own->spec.pieces[kind];
        int count = (int)gs_bits_count(board->features, words[kind]);
        uint64_t hand = own->hand_word[kind] ? words[own->hand_word[kind]] : 0;
        if (count < piece->least || count > piece->most || hand > (uint64_t)piece->hand ||
            words[kind] & ~room) {
            gs_fail(ctx,
                    "the pieces '%c' are fewer or more than the board's description allows, or "
                    "one is off the board or shares a cell",
                    *piece->letters);
            return 0;
        }
        index = index * gs_choose(&codes->ranks, codes->cells - total, count) +
                gs_rank_within(&codes->ranks, words[kind], room);
        index = index * (piece->hand + 1ULL) + hand;
        block = block * codes->spans[kind] + count - piece->least;
        total += count;
        room ^= words[kind];
    }
    uint32_t tier = tier_of(own, total);
    index += own->has_mover && words[own->kinds] ? codes->tiers[tier].half : 0;
    return gs_code(tier, codes->offsets[block] + index);
}

static int find_block(const GsBoardCodes *codes, const Tier *tier, uint64_t index)
{
    int first = tier->first;
    for (int end = tier->end; end - first > 1;) {
        int middle = (first + end) / 2;
        *(codes->offsets[codes->listed[middle]] <= index ? &first : &end) = middle;
    }
    return codes->listed[first];
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    const GsBoard *board = ctx->rules;
    const GsBoardPrivate *own = board->own;
    const GsBoardCodes *codes = own->codes;
    const Tier *tier = &codes->tiers[gs_code_tier(code)];
    uint64_t *words = position;
    uint64_t index = gs_code_index(code);
    if (index >= tier->half) {
        words[own->kinds] = 1;
        index -= tier->half;
    }
    int block = find_block(codes, tier, index);
    int counts[GS_BOARD_MOST_KINDS] = {0};
    int earlier = count_pieces(own, block, counts);
    index -= codes->offsets[block];
    for (int kind = own->kinds; kind-- > 0;) {
        if (own->hand_word[kind]) {
            words[own->hand_word[kind]] = index % (own->spec.pieces[kind].hand + 1ULL);
            index /= own->spec.pieces[kind].hand + 1ULL;
        }
        earlier -= counts[kind];
        uint64_t ways = gs_choose(&codes->ranks, codes->cells - earlier, counts[kind]);
        words[kind] = index % ways;
        index /= ways;
    }
    uint64_t room = board->all;
    for (int kind = 0; kind < own->kinds; kind++) {
        words[kind] = gs_unrank_within(&codes->ranks, words[kind], room, counts[kind]);
        room ^= words[kind];
    }
    return !own->spec.objection || !own->spec.objection(ctx, position);
}

static uint64_t first_player_size(GsContext *ctx, uint32_t tier)
{
    return gs_board_private(ctx)->codes->tiers[tier].half;
}

static uint64_t tier_size(GsContext *ctx, uint32_t tier)
{
    return first_player_size(ctx, tier) << gs_board_private(ctx)->has_mover;
}

static uint32_t child_tiers(GsContext *ctx, uint32_t tier, uint32_t *tiers)
{
    const GsBoardPrivate *own = gs_board_private(ctx);
    uint32_t count = 0;
    for (; count < llabs(own->spec.growth) && tier + count + 1 < own->codes->tier_count; count++) {
        tiers[count] = tier + count + 1;
    }
    return count;
}

static uint64_t block_size(const GsBoardPrivate *own, const int *counts)
{
    uint64_t size = 1;
    int room = own->codes->cells;
    for (int kind = 0; kind < own->kinds; room -= counts[kind++]) {
        size = times(size, gs_choose(&own->codes->ranks, room, counts[kind]));
        size = times(size, own->spec.pieces[kind].hand + 1ULL);
    }
    return size;
}

/* False if a tier is too large to have codes. */
static bool list_blocks(const GsBoardPrivate *own, int block_count)
{
    GsBoardCodes *codes = own->codes;
    int listed = 0;
    for (uint32_t number = 0; number < codes->tier_count; number++) {
        Tier *tier = &codes->tiers[number];
        tier->first = listed;
        for (int block = 0; block < block_count; block++) {
            int counts[GS_BOARD_MOST_KINDS] = {0};
            int total = count_pieces(own, block, counts);
            if (total <= codes->cells && tier_of(own, total) == number) {
                codes->listed[listed++] = block;
                codes->offsets[block] = tier->half;
                tier->half += block_size(own, counts);
            }
            if (tier->half << own->has_mover > GS_MAX_TIER_SIZE) {
                return false;
            }
        }
        tier->end = listed;
    }
    return true;
}

bool gs_board_add_codes(GsContext *ctx, GsGame *game, GsBoard *board)
{
    GsBoardPrivate *own = board->own;
    uint64_t blocks = own->words && !game->encode;
    for (int kind = 0; kind < own->kinds; kind++) {
        const GsPieceKind *piece = &own->spec.pieces[kind];
        blocks = piece->most ? times(blocks, piece->most - piece->least + 1ULL) : 0;
    }
    if (blocks == 0 || blocks > MOST_BLOCKS) {
        return true;
    }
    GsBoardCodes *codes = own->codes = gs_alloc(ctx, sizeof *codes);
    if (!codes) {
        return false;
    }
    codes->offsets = gs_alloc(ctx, blocks * sizeof *codes->offsets);
    codes->listed = gs_alloc(ctx, blocks * sizeof *codes->listed);
    if (!codes->offsets || !codes->listed) {
        return false;
    }
    gs_ranks_init(&codes->ranks);
    codes->cells = (int)gs_bits_count(0, board->all);
    for (int kind = 0; kind < own->kinds; kind++) {
        const GsPieceKind *piece = &own->spec.pieces[kind];
        if (piece->least > codes->cells - codes->least_total) {
            return gs_fail(ctx, "the least numbers of the pieces do not fit on the board");
        }
        codes->spans[kind] = piece->most - piece->least + 1;
        codes->least_total += piece->least;
        codes->most_total += piece->most;
    }
    codes->most_total = codes->most_total < codes->cells ? codes->most_total : codes->cells;
    codes->tier_count = own->spec.growth ? codes->most_total - codes->least_total + 1 : 1;
    if (list_blocks(own, (int)blocks)) {
        game->tier_count = codes->tier_count;
        game->encode = encode;
        game->decode = decode;
        game->tier_size = tier_size;
        game->child_tiers = child_tiers;
        game->canonical_size = own->exchanges ? first_player_size : NULL;
    }
    return true;
}
