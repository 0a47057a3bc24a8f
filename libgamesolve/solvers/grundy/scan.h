/* Looking through two runs of values for a pair with a given XOR. */
#ifndef GS_GRUNDY_SCAN_H
#define GS_GRUNDY_SCAN_H

#include <stdint.h>

/* The first i below `count` for which left[i] ^ right[i] is `value`, or `count`. */
typedef uint64_t (*GsScanFunc)(const void *left, const void *right, uint64_t count, uint32_t value);

/* For values of `width` bytes: the scan that runs anywhere, and the best on this processor. */
GsScanFunc gs_scan_portable(uint32_t width);
GsScanFunc gs_scan_fastest(uint32_t width);

#endif
