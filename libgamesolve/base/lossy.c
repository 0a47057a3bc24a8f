/* Resizing and freeing a lossy table. */
#include "base/lossy.h"

bool gs_lossy_resize(GsLossyTable *table, GsBudget *budget, uint64_t slots)
{
    GsLossyTable resized = *table;
    resized.slots = slots;
    resized.records = gs_budget_alloc(budget, slots, gs_lossy_record_bytes(table));
    if (!resized.records) {
        return false;
    }
    for (uint64_t slot = 0; slot < table->slots; slot++) {
        const uint64_t *record = table->records + slot * (table->value_words + table->key_words);
        const uint64_t *key = record + table->value_words;
        if (gs_lossy_worth(record)) {
            memcpy(gs_lossy_claim(&resized, gs_lossy_bucket(&resized, key), key), record,
                   table->value_words * sizeof *record);
        }
    }
    gs_block_free(table->records);
    *table = resized;
    return true;
}

void gs_lossy_clear(GsLossyTable *table)
{
    gs_block_free(table->records);
    table->records = NULL;
    table->slots = 0;
}
