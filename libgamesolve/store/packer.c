/* Packing blocks. The buffers are not from the budget: they are small, and needed most when it has
 * run out. */
#include "store/packer.h"

#include "store/crc.h"

#include <glib.h>
#include <stdlib.h>

enum { MOST_PACKERS = 16, BLOCKS_EACH = 16 /* in one round */ };

struct GsPacker {
    GsRun *run;
    const GsSection *shape;
    GsBlockSource source;
    uint32_t workers;
    size_t record_bytes, plain_bytes, packed_bytes; /* the most that one block takes */
    uint8_t *plain, *batch;
    GsCodec codecs[MOST_PACKERS];
    uint64_t first, end;
    _Atomic uint64_t next;
};

static uint32_t count_workers(const GsRun *run, uint64_t blocks)
{
    return (uint32_t)MIN(MIN(run->options.threads, MOST_PACKERS), blocks / 8 + 1);
}

uint64_t gs_packer_round(const GsRun *run, const GsSection *shape)
{
    uint64_t blocks = gs_section_blocks(shape);
    return MIN((uint64_t)count_workers(run, blocks) * BLOCKS_EACH, blocks);
}

GsPacker *gs_packer_new(GsRun *run, const GsSection *shape, GsBlockSource source, uint64_t round)
{
    uint32_t workers = count_workers(run, round);
    size_t record = GS_INDEX_BYTES + shape->key_size;
    size_t plain = gs_block_bytes(shape, 0), packed = gs_codec_bound(plain);
    GsPacker *packer = malloc(sizeof *packer + workers * plain + round * (record + packed));
    if (!packer) {
        gs_run_fail_memory(run);
        return NULL;
    }
    *packer = (GsPacker){.run = run,
                         .shape = shape,
                         .source = source,
                         .workers = workers,
                         .record_bytes = record,
                         .plain_bytes = plain,
                         .packed_bytes = packed,
                         .plain = (uint8_t *)(packer + 1)};
    packer->batch = packer->plain + workers * plain;
    return packer;
}

void gs_packer_free(GsPacker *packer)
{
    for (uint32_t i = 0; packer && i < packer->workers; i++) {
        gs_codec_clear(&packer->codecs[i]);
    }
    free(packer);
}

static bool is_zero(const uint8_t *bytes, size_t length)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0;
}

/* Where the round's block number `i` is packed, before the gaps are closed. */
static uint8_t *room_for(const GsPacker *packer, uint64_t i)
{
    return packer->batch + (packer->end - packer->first) * packer->record_bytes +
           i * packer->packed_bytes;
}

/* Leaves each block's length where its end will be. */
static void pack_blocks(void *data, uint32_t worker)
{
    GsPacker *packer = data;
    const GsSection *shape = packer->shape;
    GsCodec *codec = &packer->codecs[worker];
    uint64_t block;
    while ((block = packer->next++) < packer->end) {
        const uint8_t *plain = packer->source.give(packer->source.data, codec, block,
                                                   packer->plain + worker * packer->plain_bytes);
        if (!plain) {
            return;
        }
        uint8_t *packed = room_for(packer, block - packer->first);
        size_t length = gs_block_bytes(shape, block);
        length =
            is_zero(plain, length) ? 0 : gs_codec_pack(codec, packer->run, plain, length, packed);

        uint8_t *record = packer->batch + (block - packer->first) * packer->record_bytes;
        gs_put_number(record, 8, length);
        gs_put_number(record + 8, GS_SUM_BYTES, gs_crc(0, packed, length));
        for (size_t i = 0; i < shape->key_size; i++) {
            record[GS_INDEX_BYTES + i] = plain[i * gs_block_entries(shape, block)];
        }
    }
}

const uint8_t *gs_packer_pack(GsPacker *packer, uint64_t first, uint64_t end, size_t *length)
{
    const GsBlockSource *source = &packer->source;
    packer->next = packer->first = first;
    packer->end = end;
    if (!gs_run_advance(packer->run, 0) ||
        (source->prepare && !source->prepare(source->data, first, end)) ||
        !gs_run_parallel(packer->run, packer->workers, pack_blocks, packer)) {
        return NULL;
    }
    uint8_t *blocks = room_for(packer, 0);
    size_t total = 0;
    for (uint64_t i = 0; i < end - first; i++) {
        uint8_t *record = packer->batch + i * packer->record_bytes;
        size_t packed = gs_get_number(record, 8);
        memmove(blocks + total, room_for(packer, i), packed);
        total += packed;
        gs_put_number(record, 8, total);
    }
    *length = blocks + total - packer->batch;
    return packer->batch;
}
