/* The verifier, against tables that are wrong in ways that no checksum would show. */
#include "tables.h"

#include "store/tiers.h"
#include "support/reference.h"

#include <stdlib.h>

enum { END = -1 };

/* An explored table of a game whose positions are the numbers below `size`. */
typedef struct Listed {
    GsTable base;
    const GsEntry *entries;
    uint32_t size;
} Listed;

static GsEntry find(GsTable *table, GsCaller *caller, const uint64_t *position)
{
    const Listed *listed = (Listed *)table;
    return *position < listed->size ? listed->entries[*position] : GS_ENTRY_NONE;
}

static GsEntry next(GsTable *table, GsCaller *caller, uint64_t *cursor, uint64_t *position)
{
    GsEntry entry = GS_ENTRY_NONE;
    while (!entry && *cursor < ((Listed *)table)->size) {
        *position = (*cursor)++;
        entry = find(table, caller, position);
    }
    return entry;
}

static void free_listed(GsTable *table)
{
    free(table);
}

/* A table with these entries and the counts to match; dense if the game has codes. */
static GsTable *forge(GsRules *rules, uint32_t flags, const GsEntry *entries, uint32_t size)
{
    static const GsTableKind kind = {.find = find, .next = next, .free = free_listed};
    GsRun run;
    gs_run_init(&run, &(GsOptions){.struct_size = sizeof(GsOptions), .flags = flags}, NULL);
    GsTier source = {.data = (void *)entries, .size = size, .bits = 64};
    gs_tier_count(&source, 0, size, &source.counts);
    GsTable *table;
    if (rules->game.encode) {
        GsDense *dense = gs_dense_new(rules, &run, &(uint64_t){0});
        GsTier *tier = gs_dense_begin(dense, 0, size, 64);
        memcpy(tier->data, entries, size * sizeof *entries);
        tier->counts = source.counts;
        gs_dense_commit(dense, 0);
        gs_dense_finish(dense);
        table = gs_dense_table(dense);
    } else {
        Listed *listed = malloc(sizeof *listed);
        *listed = (Listed){.entries = entries, .size = size};
        table = &listed->base;
        gs_table_init(table, &kind, rules, &run, &(uint64_t){0});
        table->counts = source.counts;
    }
    gs_run_clear(&run);
    return table;
}

static GsStatus verify_entries(GsRules *rules, uint32_t flags, const GsEntry *entries,
                               uint32_t size, GsError *error)
{
    g_autoptr(GsTable) table = forge(rules, flags, entries, size);
    return gs_table_verify(table, &(GsOptions){.struct_size = sizeof(GsOptions), .threads = 2},
                           error);
}

static GsEntry entry_of(GsResult result, uint32_t flags)
{
    bool timed = result.has & GS_HAS_DISTANCE && !(flags & GS_OPTION_WEAK);
    return gs_entry(result.value, timed ? result.distance : 0);
}

static GsEntry *solved_entries(GsRules *rules, uint32_t flags, uint32_t size)
{
    GsEntry *entries = g_new0(GsEntry, size);
    for (uint32_t root = 0; root < (flags & GS_OPTION_ALL ? size : 1); root++) {
        Reference *reference = reference_new(rules, &root);
        for (size_t i = 0; i < reference_count(reference); i++) {
            const uint32_t *node = reference_position(reference, i);
            entries[*node] = entry_of(reference_result(reference, i), flags);
        }
        reference_free(reference);
    }
    return entries;
}

START_TEST(test_any_one_altered_or_missing_entry_is_caught)
{
    enum { NODES = 40 };
    static const uint32_t kinds[] = {LOOPY, GRAPH_CYCLES, GRAPH_TIES,
                                     GRAPH_TIES | GRAPH_EXTRA_TURNS};
    g_autoptr(GsRules) rules = graph_rules(_i, NODES, kinds[_i % 4] | (_i & 4 ? GRAPH_CODES : 0));
    uint32_t flags = (_i & 8 ? GS_OPTION_WEAK : 0) | (_i & 4 && _i & 16 ? GS_OPTION_ALL : 0);
    g_autofree GsEntry *entries = solved_entries(rules, flags, NODES);
    assert_ok(verify_entries(rules, flags, entries, NODES, &error));
    for (uint32_t node = 0; node < NODES; node++) {
        GsEntry right = entries[node];
        GsEntry wrongs[] = {0, 1, 2, 3, 4, 8, right + 4, right - 4, right ^ 3, UINT64_MAX};
        for (size_t i = 0; right && i < G_N_ELEMENTS(wrongs); i++) {
            entries[node] = wrongs[i];
            if (wrongs[i] != right &&
                verify_entries(rules, flags, entries, NODES, NULL) != GS_ERROR_DAMAGED) {
                ck_abort_msg("%s: node %u passes as %" PRIu64, gs_rules_params(rules), node,
                             wrongs[i]);
            }
        }
        entries[node] = right;
    }
}
END_TEST

/* A game given as data: each node has up to two children, and one with none is lost. */
typedef struct Node {
    int32_t children[2];
} Node;

static void start(GsContext *ctx, void *position)
{
    *(uint32_t *)position = 0;
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Node *node = (const Node *)ctx->user_data + *(const uint32_t *)position;
    for (int i = 0; i < 2 && node->children[i] != END; i++) {
        gs_add_move(list, node->children[i]);
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    *(uint32_t *)position = move;
    return GS_TURN_PASSES;
}

static GsRules *rules_of(const Node *nodes)
{
    static const GsGame game = {.struct_size = sizeof game,
                                .name = "nodes",
                                .position_size = sizeof(uint32_t),
                                .start = start,
                                .status = status,
                                .moves = moves,
                                .play = play};
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&game, NULL, (void *)nodes, &rules, &error));
    return rules;
}

START_TEST(test_false_values_that_agree_round_a_cycle_are_caught)
{
    /* 0 and 1 lead to each other, and 1 may instead blunder to 2, which then wins. */
    static const Node nodes[] = {{{1, END}}, {{0, 2}}, {{3, END}}, {{END, END}}};
    static const GsEntry cycles[][2] = {{GS_ENTRY_DRAW, GS_ENTRY_DRAW},
                                        {GS_ENTRY_WIN, GS_ENTRY_LOSS},
                                        {GS_ENTRY_LOSS, GS_ENTRY_WIN},
                                        {GS_ENTRY_TIE, GS_ENTRY_TIE}};
    g_autoptr(GsRules) rules = rules_of(nodes);
    GsEntry entries[] = {cycles[_i][0], cycles[_i][1], GS_ENTRY_WIN, GS_ENTRY_LOSS};
    if (_i == 0) {
        assert_ok(verify_entries(rules, GS_OPTION_WEAK, entries, 4, &error));
    } else {
        assert_fails(verify_entries(rules, GS_OPTION_WEAK, entries, 4, &error), GS_ERROR_DAMAGED,
                     "rests only on a cycle");
    }
}
END_TEST

/* Sweeps alone would take a time quadratic in the length of this chain. */
START_TEST(test_a_long_shuffled_chain_is_grounded_unless_it_is_a_ring)
{
    enum { LENGTH = 100000, STRIDE = 61803 };
    g_autofree Node *nodes = g_new(Node, LENGTH);
    g_autofree GsEntry *entries = g_new(GsEntry, LENGTH);
    for (uint64_t ply = 0; ply < LENGTH; ply++) {
        bool ends = ply == LENGTH - 1 && _i == 0;
        nodes[ply * STRIDE % LENGTH] =
            (Node){{ends ? END : (int)((ply + 1) * STRIDE % LENGTH), END}};
        entries[ply * STRIDE % LENGTH] = ply % 2 ? GS_ENTRY_LOSS : GS_ENTRY_WIN;
    }
    g_autoptr(GsRules) rules = rules_of(nodes);
    ck_assert_int_eq(verify_entries(rules, GS_OPTION_WEAK, entries, LENGTH, NULL),
                     _i ? GS_ERROR_DAMAGED : GS_OK);
}
END_TEST

START_TEST(test_false_counts_and_an_empty_table_are_caught)
{
    g_autoptr(GsRules) rules = graph_rules(1, 30, LOOPY | (_i ? GRAPH_CODES : 0));
    g_autofree GsEntry *entries = solved_entries(rules, 0, 30);
    g_autoptr(GsTable) table = forge(rules, 0, entries, 30);
    (_i ? &((GsDense *)table)->tiers->tier.counts : &table->counts)->longest++;
    assert_fails(gs_table_verify(table, NULL, &error), GS_ERROR_DAMAGED, "counts");
    assert_fails(verify_entries(rules, 0, entries, 0, &error), GS_ERROR_DAMAGED,
                 "should be stored");
    assert_fails(verify_entries(rules, GS_OPTION_ALL, entries, 0, &error), GS_ERROR_DAMAGED,
                 "should be stored");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("verify");
    TCase *tests = test_case(suite, "verify");
    tcase_add_loop_test(tests, test_any_one_altered_or_missing_entry_is_caught, 0, 32);
    tcase_add_loop_test(tests, test_false_values_that_agree_round_a_cycle_are_caught, 0, 4);
    tcase_add_loop_test(tests, test_a_long_shuffled_chain_is_grounded_unless_it_is_a_ring, 0, 2);
    tcase_add_loop_test(tests, test_false_counts_and_an_empty_table_are_caught, 0, 2);
    return suite;
}
