/* CRC-32, as in gzip and PNG. */
#ifndef GS_STORE_CRC_H
#define GS_STORE_CRC_H

#include <stdint.h>
#include <zlib.h>

/* Continues `sum`, which begins as 0, over more bytes. */
static inline uint32_t gs_crc(uint32_t sum, const void *bytes, size_t length)
{
    return (uint32_t)crc32_z(sum, bytes, length);
}

#endif
