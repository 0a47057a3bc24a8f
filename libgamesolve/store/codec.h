/* Compression of blocks, which is all that needs zstd. */
#ifndef GS_STORE_CODEC_H
#define GS_STORE_CODEC_H

#include "base/run.h"

#ifdef GS_HAVE_ZSTD
#define GS_CAN_PACK true
#else
#define GS_CAN_PACK false
#endif

/* One thread's working memory, of a size that no game changes. Begin with {0}. */
typedef struct GsCodec {
    void *packer, *unpacker;
    uint8_t *packed; /* for gs_codec_room() */
    size_t capacity;
} GsCodec;

void gs_codec_clear(GsCodec *codec);

/* The most that `length` bytes take when packed. */
static inline size_t gs_codec_bound(size_t length)
{
    return length + length / 128 + 128;
}

/* A buffer for packed bytes, valid until the next such call; NULL after failing the run. */
uint8_t *gs_codec_room(GsCodec *codec, GsRun *run, size_t length);

/* Packs into gs_codec_bound() bytes and returns how many it used; 0 after failing the run. */
size_t gs_codec_pack(GsCodec *codec, GsRun *run, const void *plain, size_t length, void *packed);

/* False unless the result is exactly `length` bytes. Only lack of memory fails the run. */
bool gs_codec_unpack(GsCodec *codec, GsRun *run, const void *packed, size_t packed_length,
                     void *plain, size_t length);

#endif
