/* Saving and loading a tier that ranks hold in slices.
 *
 * A file's blocks cut across the stripes. To save, each rank fetches the stripes of a few blocks,
 * packs them, and hands the bale to rank 0. To load, rank 0 unpacks blocks and deals them out. */
#include "store/pool.h"

#include "cluster/exchange.h"
#include "store/tier.h"
#include "store/writer.h"

#include <glib.h>

enum { ROUND_BLOCKS = 32 };

typedef struct Pool {
    GsRun *run;
    GsShare share;
    const GsSection *shape;
    const uint8_t *source; /* this rank's slice, when saving */
    uint8_t *target;       /* and when loading */
    GsRequest *requests;   /* by rank, and then one for the bale */
    GsWords plain;         /* the blocks in hand, */
    uint64_t first, end;   /* which are these */
} Pool;

static bool begin(Pool *pool)
{
    pool->share = gs_cluster_share(pool->run);
    pool->requests = gs_run_alloc(pool->run, pool->share.size + 1, sizeof *pool->requests);
    uint64_t blocks = MIN(gs_section_blocks(pool->shape), ROUND_BLOCKS);
    return pool->requests &&
           gs_words_for_bytes(pool->run, &pool->plain, blocks * gs_block_bytes(pool->shape, 0));
}

static bool end(Pool *pool)
{
    gs_requests_free(pool->requests, pool->share.size + 1);
    gs_block_free(pool->plain.items);
    return gs_run_ok(pool->run);
}

static uint64_t index_of(const Pool *pool, uint64_t block)
{
    return MIN(block * pool->shape->block_entries, pool->shape->size);
}

/* The stretch of a rank's slice that lies in the blocks in hand, in bytes. */
typedef struct Piece {
    uint64_t start, length;
} Piece;

static Piece piece_of(const Pool *pool, uint32_t rank)
{
    GsShare share = gs_share(rank, pool->share.size);
    uint64_t first = gs_share_slots(share, index_of(pool, pool->first));
    uint64_t count = gs_share_slots(share, index_of(pool, pool->end)) - first;
    return (Piece){gs_tier_bytes(first, pool->shape->bits),
                   gs_tier_bytes(count, pool->shape->bits)};
}

/* Copies a rank's piece into the blocks in hand, or out of them. */
static void move_piece(const Pool *pool, uint32_t rank, uint8_t *piece, bool inwards)
{
    GsShare share = gs_share(rank, pool->share.size);
    uint32_t bits = pool->shape->bits;
    uint64_t first = index_of(pool, pool->first);
    uint64_t end = gs_share_slots(share, index_of(pool, pool->end));
    for (uint64_t slot = gs_share_slots(share, first), count = 0; slot < end; slot += count) {
        count = MIN(GS_STRIPE - slot % GS_STRIPE, end - slot);
        uint8_t *plain =
            (uint8_t *)pool->plain.items + gs_tier_bytes(gs_share_index(share, slot) - first, bits);
        memcpy(inwards ? plain : piece, inwards ? piece : plain, gs_tier_bytes(count, bits));
        piece += gs_tier_bytes(count, bits);
    }
}

/* Makes a question of a piece's place, and returns the room for `more` bytes after that. */
static uint8_t *address(const Pool *pool, GsRequest *request, Piece piece, uint64_t more)
{
    uint8_t *room = gs_words_for_bytes(pool->run, &request->question, sizeof piece + more);
    return room ? (uint8_t *)memcpy(room, &piece, sizeof piece) + sizeof piece : NULL;
}

static bool await_all(const Pool *pool)
{
    for (uint32_t rank = 0; rank < pool->share.size; rank++) {
        gs_exchange_await(pool->run, 0, &pool->requests[rank]);
    }
    return gs_run_ok(pool->run);
}

static void give_piece(void *data, const GsQuestion *question, GsWords *answer)
{
    const Pool *pool = data;
    Piece piece = {question->words[0], question->words[1]};
    void *room = gs_words_for_bytes(pool->run, answer, piece.length);
    if (room) {
        memcpy(room, pool->source + piece.start, piece.length);
    }
}

static bool fetch_blocks(Pool *pool)
{
    gs_exchange_open(pool->run, give_piece, pool);
    for (uint32_t rank = 0; rank < pool->share.size; rank++) {
        Piece piece = piece_of(pool, rank);
        if (piece.length && address(pool, &pool->requests[rank], piece, 0)) {
            gs_exchange_ask(pool->run, rank, 0, &pool->requests[rank]);
        }
    }
    await_all(pool);
    if (!gs_exchange_close(pool->run)) {
        return false;
    }
    for (uint32_t rank = 0; rank < pool->share.size; rank++) {
        move_piece(pool, rank, (uint8_t *)pool->requests[rank].answer.items, true);
    }
    return true;
}

static const void *give_block(void *data, GsCodec *codec, uint64_t block, uint8_t *room)
{
    const Pool *pool = data;
    return (uint8_t *)pool->plain.items + (block - pool->first) * gs_block_bytes(pool->shape, 0);
}

/* Rank 0 keeps a bale where it had that rank's piece. */
static void take_bale(void *data, const GsQuestion *question, GsWords *answer)
{
    const Pool *pool = data;
    uint64_t length = question->count * sizeof(uint64_t);
    void *room = gs_words_for_bytes(pool->run, &pool->requests[question->from].answer, length);
    if (room) {
        memcpy(room, question->words, length);
    }
}

static bool hand_in(Pool *pool, GsPacker *packer)
{
    GsRun *run = pool->run;
    GsRequest *request = &pool->requests[pool->share.size];
    size_t length = 0;
    const uint8_t *bale = gs_packer_pack(packer, pool->first, pool->end, &length);
    void *room = bale ? gs_words_for_bytes(run, &request->question, length) : NULL;
    gs_exchange_open(run, take_bale, pool);
    if (room && length) {
        memcpy(room, bale, length);
        gs_exchange_ask(run, 0, 0, request);
        gs_exchange_await(run, 0, request);
    }
    return gs_exchange_close(run);
}

/* Takes in hand a rank's part of the round that begins at block `base`. */
static void take_part(Pool *pool, uint64_t base, uint32_t rank)
{
    uint64_t blocks = gs_section_blocks(pool->shape);
    uint64_t each = MIN((blocks - base - 1) / MAX(pool->share.size, 1) + 1, ROUND_BLOCKS);
    pool->first = MIN(base + rank * each, blocks);
    pool->end = MIN(pool->first + each, blocks);
}

static void write_rounds(Pool *pool, GsPacker *packer, GsFile *file, GsSection *section)
{
    uint64_t round = (uint64_t)ROUND_BLOCKS * pool->share.size;
    for (uint64_t base = 0; base < gs_section_blocks(pool->shape); base += round) {
        take_part(pool, base, pool->share.rank);
        if (!fetch_blocks(pool) || !hand_in(pool, packer)) {
            return;
        }
        for (uint32_t rank = 0; file && rank < pool->share.size && gs_run_ok(pool->run); rank++) {
            take_part(pool, base, rank);
            gs_writer_append(file, pool->run, section, pool->first, pool->end,
                             (uint8_t *)pool->requests[rank].answer.items);
        }
    }
}

bool gs_pool_write(GsFile *file, GsRun *run, const GsSection *shape, const void *slice)
{
    Pool pool = {.run = run, .shape = shape, .source = slice};
    GsSection section = *shape;
    GsPacker *packer = gs_packer_new(run, shape, (GsBlockSource){.give = give_block, .data = &pool},
                                     MIN(gs_section_blocks(shape), ROUND_BLOCKS));
    if (begin(&pool) && packer && (!file || gs_writer_begin(file, run, &section))) {
        write_rounds(&pool, packer, file, &section);
        if (file) {
            gs_writer_end(file, run, &section);
        }
    }
    gs_packer_free(packer);
    return end(&pool);
}

static void take_piece(void *data, const GsQuestion *question, GsWords *answer)
{
    const Pool *pool = data;
    if (pool->target) {
        memcpy(pool->target + question->words[0], question->words + 2, question->words[1]);
    }
}

/* Each round is unpacked while the last is on its way. */
static void deal_out(Pool *pool, const GsFile *file)
{
    GsRun *run = pool->run;
    uint64_t blocks = gs_section_blocks(pool->shape);
    for (; pool->first < blocks; pool->first = pool->end) {
        pool->end = MIN(pool->first + ROUND_BLOCKS, blocks);
        if (!gs_file_read_blocks(file, run, pool->shape, pool->first, pool->end,
                                 pool->plain.items) ||
            !await_all(pool)) {
            return;
        }
        for (uint32_t rank = 0; rank < pool->share.size; rank++) {
            Piece piece = piece_of(pool, rank);
            uint8_t *room = address(pool, &pool->requests[rank], piece, piece.length);
            if (room && piece.length) {
                move_piece(pool, rank, room, false);
                gs_exchange_ask(run, rank, 0, &pool->requests[rank]);
            }
        }
    }
    await_all(pool);
}

bool gs_pool_read(const GsFile *file, GsRun *run, uint32_t tier, void *slice)
{
    Pool pool = {.run = run, .shape = file ? &file->sections[tier] : NULL, .target = slice};
    gs_exchange_open(run, take_piece, &pool);
    if (file && begin(&pool)) {
        deal_out(&pool, file);
    }
    gs_exchange_close(run);
    return end(&pool);
}
