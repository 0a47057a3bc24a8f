/* Makes a tally from a position. */
#include "kit/in_a_row/tally.h"

/* Only a cube of Qubic's size or more has long hunts for threats to remember. */
static int trail_bits(const LineGame *rules)
{
    return rules->dims > 2 && rules->marks.cells >= 64 ? 12 : 8;
}

size_t gs_tally_size(const LineGame *rules)
{
    return sizeof(Tally) + (sizeof(uint64_t) << trail_bits(rules)) +
           (3 * sizeof(int32_t) + sizeof(Lever)) * rules->line_count;
}

Tally *gs_tally_load(GsContext *ctx, const uint64_t *position)
{
    const LineGame *rules = ctx->rules;
    Tally *tally = ctx->scratch;
    tally->rules = rules;
    tally->trail_bits = trail_bits(rules);
    tally->trails = tally->room;
    int32_t *numbers = (int32_t *)(tally->trails + (1 << tally->trail_bits));
    tally->needs = (int32_t(*)[2])numbers;
    tally->spare_lines = numbers + 2 * rules->line_count;
    tally->levers = (Lever *)(numbers + 3 * rules->line_count);
    for (int i = 0; i < 2 * rules->line_count; i++) {
        numbers[i] = rules->length;
    }
    memset(tally->owner, GS_NOBODY, rules->marks.cells);
    for (int word = 0; word < rules->marks.words; word++) {
        for (uint64_t bits = position[word]; bits; bits &= bits - 1) {
            tally_change(tally, gs_marks_lowest(word, bits), __builtin_ctzll(bits) % 2, 1);
        }
    }
    return tally;
}
