/* Fuzz targets for the files that the library saves: tables, heap values and playbooks. */
#include "fuzz/fuzz.h"

enum { PAGE = 256 };

/* Checksums would stop nearly every altered file, so here and in the corpus they are all zero. */
unsigned long no_checksum(void) __asm__("__wrap_crc32_z");
unsigned long no_checksum(void)
{
    return 0;
}

static bool read_table(GsTable *table)
{
    GsError error;
    GsRules *rules = gs_table_rules(table);
    g_autofree void *positions = g_malloc0_n(PAGE, gs_rules_position_size(rules));
    GsResult result = {.struct_size = sizeof result};
    uint8_t values[PAGE];
    int64_t distances[PAGE];
    uint64_t cursor = 0;
    uint64_t count = 0;
    return fuzz_accepted(gs_position_start(rules, positions, &error), &error) &&
           fuzz_accepted(gs_table_lookup(table, positions, &result, &error), &error) &&
           fuzz_accepted(
               gs_table_read(table, &cursor, PAGE, positions, values, distances, &count, &error),
               &error);
}

/* Verifying gives the file's positions to the hooks, so the corpus has games that survive any. */
bool fuzz_table(const FuzzInput *input)
{
    GsError error;
    GsTable *table = NULL;
    if (!fuzz_accepted(gs_table_open(input->path, NULL, &fuzz_limits, &table, &error), &error)) {
        return false;
    }
    bool read = read_table(table);
    bool verified = fuzz_accepted(gs_table_verify(table, &fuzz_limits, &error), &error);
    gs_table_free(table);
    return read && verified;
}

/* The input is the saved values of Kayles. */
bool fuzz_heaps(const FuzzInput *input)
{
    enum { ANY = GS_LEAVES_NOTHING | GS_LEAVES_ONE | GS_LEAVES_TWO };
    static const GsHeapTake takes[] = {{1, 1, ANY}, {2, 2, ANY}};
    static const GsHeapRule kayles = {sizeof kayles, 2, takes};
    GsError error;
    GsSequence *sequence = NULL;
    uint64_t values[PAGE];
    bool accepted =
        fuzz_accepted(gs_sequence_new(&kayles, &fuzz_limits, &sequence, &error), &error) &&
        fuzz_accepted(gs_sequence_load(sequence, input->path, &error), &error) &&
        fuzz_accepted(gs_sequence_values(sequence, 0, PAGE, values, &error), &error);
    gs_sequence_free(sequence);
    return accepted;
}

/* The input is a playbook for the Pebble Game or for k in a row. */
bool fuzz_playbook(const FuzzInput *input)
{
    GsError error;
    GsRules *rules = NULL;
    GsPlaybook *playbook = NULL;
    GsStrategyReport *report = NULL;
    bool marks = strstr(input->text, "mnk");
    bool accepted =
        fuzz_accepted(gs_rules_open(marks ? "mnk" : "pebbles", "", &rules, &error), &error) &&
        fuzz_accepted(gs_playbook_open(input->path, rules, &fuzz_limits, &playbook, &error),
                      &error) &&
        fuzz_accepted(gs_playbook_check(playbook, &fuzz_limits, &report, &error), &error);
    gs_strategy_report_free(report);
    gs_playbook_free(playbook);
    gs_rules_free(rules);
    return accepted;
}
