/* Saving and loading a tier that ranks hold in slices.
 *
 * A file's blocks cut across the stripes. To save, each rank fetches the stripes of a few blocks,
 * packs them, and sends the batch to rank 0. To load, rank 0 unpacks blocks and sends each rank its
 * part. */
#include "store/slices.h"

#include "cluster/exchange.h"
#include "store/tier.h"
#include "store/writer.h"

#include <glib.h>

enum { ROUND_BLOCKS = 32 };

typedef struct Transfer {
    GsRun *run;
    GsShare share;
    const GsSection *shape;
    const uint8_t *source; /* this rank's slice, when saving */
    uint8_t *target;       /* and when loading */
    GsRequest *requests;   /* by rank, and then one for the batch */
    GsWords plain;         /* the current blocks, unpacked */
    uint64_t first, end;   /* their numbers */
} Transfer;

static bool begin(Transfer *transfer)
{
    transfer->share = gs_cluster_share(transfer->run);
    transfer->requests =
        gs_run_alloc(transfer->run, transfer->share.size + 1, sizeof *transfer->requests);
    uint64_t blocks = MIN(gs_section_blocks(transfer->shape), ROUND_BLOCKS);
    return transfer->requests && gs_words_for_bytes(transfer->run, &transfer->plain,
                                                    blocks * gs_block_bytes(transfer->shape, 0));
}

static bool end(Transfer *transfer)
{
    gs_requests_free(transfer->requests, transfer->share.size + 1);
    gs_block_free(transfer->plain.items);
    return gs_run_ok(transfer->run);
}

static uint64_t index_of(const Transfer *transfer, uint64_t block)
{
    return MIN(block * transfer->shape->block_entries, transfer->shape->size);
}

/* The stretch of a rank's slice that lies in the current blocks, in bytes. */
typedef struct Piece {
    uint64_t start, length;
} Piece;

static Piece piece_of(const Transfer *transfer, uint32_t rank)
{
    GsShare share = gs_share(rank, transfer->share.size);
    uint64_t first = gs_share_slots(share, index_of(transfer, transfer->first));
    uint64_t count = gs_share_slots(share, index_of(transfer, transfer->end)) - first;
    return (Piece){gs_tier_bytes(first, transfer->shape->bits),
                   gs_tier_bytes(count, transfer->shape->bits)};
}

/* Copies a rank's piece into the current blocks, or out of them. */
static void move_piece(const Transfer *transfer, uint32_t rank, uint8_t *piece, bool inwards)
{
    GsShare share = gs_share(rank, transfer->share.size);
    uint32_t bits = transfer->shape->bits;
    uint64_t first = index_of(transfer, transfer->first);
    uint64_t end = gs_share_slots(share, index_of(transfer, transfer->end));
    for (uint64_t slot = gs_share_slots(share, first), count = 0; slot < end; slot += count) {
        count = MIN(GS_STRIPE - slot % GS_STRIPE, end - slot);
        uint8_t *plain = (uint8_t *)transfer->plain.items +
                         gs_tier_bytes(gs_share_index(share, slot) - first, bits);
        memcpy(inwards ? plain : piece, inwards ? piece : plain, gs_tier_bytes(count, bits));
        piece += gs_tier_bytes(count, bits);
    }
}

/* Writes a piece's place into a request, and returns room for `more` bytes after it. */
static uint8_t *begin_request(const Transfer *transfer, GsRequest *request, Piece piece,
                              uint64_t more)
{
    uint8_t *room = gs_words_for_bytes(transfer->run, &request->question, sizeof piece + more);
    return room ? (uint8_t *)memcpy(room, &piece, sizeof piece) + sizeof piece : NULL;
}

static bool await_all(const Transfer *transfer)
{
    for (uint32_t rank = 0; rank < transfer->share.size; rank++) {
        gs_exchange_await(transfer->run, 0, &transfer->requests[rank]);
    }
    return gs_run_ok(transfer->run);
}

static void answer_with_piece(void *data, const GsQuestion *question, GsWords *answer)
{
    const Transfer *transfer = data;
    Piece piece = {question->words[0], question->words[1]};
    void *room = gs_words_for_bytes(transfer->run, answer, piece.length);
    if (room) {
        memcpy(room, transfer->source + piece.start, piece.length);
    }
}

static bool fetch_blocks(Transfer *transfer)
{
    gs_exchange_open(transfer->run, answer_with_piece, transfer);
    for (uint32_t rank = 0; rank < transfer->share.size; rank++) {
        Piece piece = piece_of(transfer, rank);
        if (piece.length && begin_request(transfer, &transfer->requests[rank], piece, 0)) {
            gs_exchange_ask(transfer->run, rank, 0, &transfer->requests[rank]);
        }
    }
    await_all(transfer);
    if (!gs_exchange_close(transfer->run)) {
        return false;
    }
    for (uint32_t rank = 0; rank < transfer->share.size; rank++) {
        move_piece(transfer, rank, (uint8_t *)transfer->requests[rank].answer.items, true);
    }
    return true;
}

static const void *give_block(void *data, GsCodec *codec, uint64_t block, uint8_t *room)
{
    const Transfer *transfer = data;
    return (uint8_t *)transfer->plain.items +
           (block - transfer->first) * gs_block_bytes(transfer->shape, 0);
}

/* Rank 0 stores a rank's batch in the buffer that held that rank's piece. */
static void receive_batch(void *data, const GsQuestion *question, GsWords *answer)
{
    const Transfer *transfer = data;
    uint64_t length = question->count * sizeof(uint64_t);
    void *room =
        gs_words_for_bytes(transfer->run, &transfer->requests[question->from].answer, length);
    if (room) {
        memcpy(room, question->words, length);
    }
}

static bool send_batch(Transfer *transfer, GsPacker *packer)
{
    GsRun *run = transfer->run;
    GsRequest *request = &transfer->requests[transfer->share.size];
    size_t length = 0;
    const uint8_t *batch = gs_packer_pack(packer, transfer->first, transfer->end, &length);
    void *room = batch ? gs_words_for_bytes(run, &request->question, length) : NULL;
    gs_exchange_open(run, receive_batch, transfer);
    if (room && length) {
        memcpy(room, batch, length);
        gs_exchange_ask(run, 0, 0, request);
        gs_exchange_await(run, 0, request);
    }
    return gs_exchange_close(run);
}

/* Makes current a rank's part of the round that begins at block `base`. */
static void select_blocks(Transfer *transfer, uint64_t base, uint32_t rank)
{
    uint64_t blocks = gs_section_blocks(transfer->shape);
    uint64_t each = MIN((blocks - base - 1) / MAX(transfer->share.size, 1) + 1, ROUND_BLOCKS);
    transfer->first = MIN(base + rank * each, blocks);
    transfer->end = MIN(transfer->first + each, blocks);
}

static void write_rounds(Transfer *transfer, GsPacker *packer, GsFile *file, GsSection *section)
{
    uint64_t round = (uint64_t)ROUND_BLOCKS * transfer->share.size;
    for (uint64_t base = 0; base < gs_section_blocks(transfer->shape); base += round) {
        select_blocks(transfer, base, transfer->share.rank);
        if (!fetch_blocks(transfer) || !send_batch(transfer, packer)) {
            return;
        }
        for (uint32_t rank = 0; file && rank < transfer->share.size && gs_run_ok(transfer->run);
             rank++) {
            select_blocks(transfer, base, rank);
            gs_writer_append(file, transfer->run, section, transfer->first, transfer->end,
                             (uint8_t *)transfer->requests[rank].answer.items);
        }
    }
}

bool gs_slices_write(GsFile *file, GsRun *run, const GsSection *shape, const void *slice)
{
    Transfer transfer = {.run = run, .shape = shape, .source = slice};
    GsSection section = *shape;
    GsPacker *packer =
        gs_packer_new(run, shape, (GsBlockSource){.give = give_block, .data = &transfer},
                      MIN(gs_section_blocks(shape), ROUND_BLOCKS));
    if (begin(&transfer) && packer && (!file || gs_writer_begin(file, run, &section))) {
        write_rounds(&transfer, packer, file, &section);
        if (file) {
            gs_writer_end(file, run, &section);
        }
    }
    gs_packer_free(packer);
    return end(&transfer);
}

static void receive_piece(void *data, const GsQuestion *question, GsWords *answer)
{
    const Transfer *transfer = data;
    if (transfer->target) {
        memcpy(transfer->target + question->words[0], question->words + 2, question->words[1]);
    }
}

/* Each round is unpacked while the one before is being sent. */
static void scatter_blocks(Transfer *transfer, const GsFile *file)
{
    GsRun *run = transfer->run;
    uint64_t blocks = gs_section_blocks(transfer->shape);
    for (; transfer->first < blocks; transfer->first = transfer->end) {
        transfer->end = MIN(transfer->first + ROUND_BLOCKS, blocks);
        if (!gs_file_read_blocks(file, run, transfer->shape, transfer->first, transfer->end,
                                 transfer->plain.items) ||
            !await_all(transfer)) {
            return;
        }
        for (uint32_t rank = 0; rank < transfer->share.size; rank++) {
            Piece piece = piece_of(transfer, rank);
            uint8_t *room = begin_request(transfer, &transfer->requests[rank], piece, piece.length);
            if (room && piece.length) {
                move_piece(transfer, rank, room, false);
                gs_exchange_ask(run, rank, 0, &transfer->requests[rank]);
            }
        }
    }
    await_all(transfer);
}

bool gs_slices_read(const GsFile *file, GsRun *run, uint32_t tier, void *slice)
{
    Transfer transfer = {.run = run, .shape = file ? &file->sections[tier] : NULL, .target = slice};
    gs_exchange_open(run, receive_piece, &transfer);
    if (file && begin(&transfer)) {
        scatter_blocks(&transfer, file);
    }
    gs_exchange_close(run);
    return end(&transfer);
}
