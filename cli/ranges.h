/* The settings that a sweep goes through, from words such as `n=1..101:2` and `take=2,3,5`. */
#ifndef CLI_RANGES_H
#define CLI_RANGES_H

#include "support/all.h"

typedef struct Ranges Ranges;

/* Begins at the first setting. What it cannot read as a range is left for the library to judge. */
Ranges *ranges_new(Cli *cli, const GsGame *game, char *const *words, int count);
void ranges_free(Ranges *ranges);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranges, ranges_free)

/* How many settings there are, up to UINT64_MAX. */
uint64_t ranges_count(const Ranges *ranges);

/* Moves to the next setting, the last range changing fastest. False after the last setting. */
bool ranges_next(Ranges *ranges);

/* The setting as `key=value` words, for g_strfreev(): all of them, or only those that vary. */
char **ranges_words(const Ranges *ranges, bool only_varying);

/* Where the fastest range stands. */
typedef struct RangeStep {
    const char *key;
    int64_t first, step;
    bool last; /* the next setting begins it again */
} RangeStep;

/* False unless the fastest range is evenly spaced numbers. */
bool ranges_fastest(const Ranges *ranges, RangeStep *step);

#endif
