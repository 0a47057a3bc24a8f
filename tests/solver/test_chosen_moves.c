/* In a game with cycles, a player who keeps to the library's moves gets the value that it reported.
 *
 * Each test gathers every move that one source offers, and judges the worst way to pick among them:
 * each must keep the reference solver's value, and no win or tie may be put off round a cycle. */
#include "retro/tiers.h"
#include "support/graph.h"
#include "support/reference.h"
#include "support/support.h"

enum { NODES = 40, MOST_MOVES = 32, GAMES = 12, SEEDS = 3 };

typedef enum { RANDOM, CODED, TIERED, IMPARTIAL } Kind;

typedef struct Setting {
    Kind kind;
    GsMethod method;
    uint32_t flags;
    bool weak_table;
} Setting;

static const Setting settings[] = {
    {RANDOM, GS_METHOD_AUTO, 0, false},
    {RANDOM, GS_METHOD_RETRO, GS_OPTION_WEAK, false},
    {CODED, GS_METHOD_RETRO, GS_OPTION_WEAK, false},
    {TIERED, GS_METHOD_RETRO, GS_OPTION_WEAK, false},
    {RANDOM, GS_METHOD_SEARCH, 0, false},
    {RANDOM, GS_METHOD_SEARCH, GS_OPTION_WEAK, false},
    {RANDOM, GS_METHOD_PROOF, 0, false},
    {RANDOM, GS_METHOD_CHANCE, 0, false},
    {IMPARTIAL, GS_METHOD_GRUNDY, 0, false},
    {RANDOM, GS_METHOD_AUTO, 0, true},
    {TIERED, GS_METHOD_TABLE, 0, true},
    {RANDOM, GS_METHOD_SEARCH, 0, true},
    {RANDOM, GS_METHOD_SEARCH, GS_OPTION_WEAK, true},
};

typedef struct Place {
    GsValue value; /* by the reference solver */
    uint64_t count;
    GsMove moves[MOST_MOVES];
    size_t children[MOST_MOVES];
    GsTurn turns[MOST_MOVES];
    bool offered[MOST_MOVES];
    GsValue reported; /* beside the moves offered; unknown if there are none */
    bool ends;
} Place;

typedef struct Trial {
    GsRules *rules;
    Reference *reference;
    GsOptions options;
    size_t count;
    Place *places;
} Trial;

static size_t index_of(const Trial *trial, const void *position)
{
    size_t index = 0;
    while (memcmp(reference_position(trial->reference, index), position, sizeof(uint32_t)) != 0) {
        index++;
    }
    return index;
}

static void list_moves(const Trial *trial, const void *position, Place *place)
{
    assert_ok(gs_position_moves(trial->rules, position, 0, place->moves, MOST_MOVES, &place->count,
                                &error));
    for (uint64_t i = 0; i < place->count; i++) {
        uint32_t child = *(const uint32_t *)position;
        assert_ok(gs_position_play(trial->rules, &child, place->moves[i], &place->turns[i], NULL,
                                   &error));
        place->children[i] = index_of(trial, &child);
    }
}

static GsRules *rules_of(Kind kind, uint32_t seed)
{
    uint32_t traits = GRAPH_CYCLES | GRAPH_TIES | GRAPH_EXTRA_TURNS;
    if (kind == TIERED) {
        return tiers_rules(seed, 3, NODES / 3,
                           TIERS_CYCLES | TIERS_TIES | TIERS_EXTRA_TURNS | TIERS_SYMMETRY,
                           FAULT_NONE);
    }
    return graph_rules(seed, NODES,
                       kind == IMPARTIAL ? GRAPH_CYCLES | GRAPH_IMPARTIAL
                                         : traits | (kind == CODED ? GRAPH_CODES : 0));
}

static Trial trial_new(const Setting *setting, uint32_t seed)
{
    Trial trial = {.rules = rules_of(setting->kind, seed),
                   .options = {.method = setting->method, .flags = setting->flags, .threads = 1}};
    trial.reference = reference_new(trial.rules, NULL);
    trial.count = reference_count(trial.reference);
    trial.places = g_new0(Place, trial.count);
    for (size_t i = 0; i < trial.count; i++) {
        trial.places[i].value = reference_result(trial.reference, i).value;
        list_moves(&trial, reference_position(trial.reference, i), &trial.places[i]);
    }
    if (setting->weak_table) {
        GsSolver *solver = test_solver(trial.rules, (GsOptions){.flags = GS_OPTION_WEAK});
        assert_ok(gs_solver_table(solver, NULL, &trial.options.table, &error));
        gs_solver_free(solver);
    }
    return trial;
}

static void offer(Place *place, GsMove move, const GsResult *result)
{
    for (uint64_t i = 0; i < place->count; i++) {
        place->offered[i] |= place->moves[i] == move;
    }
    place->reported = result->value;
    if (result->value == GS_VALUE_CHANCE) {
        place->reported = result->win_probability == 1 ? GS_VALUE_WIN : GS_VALUE_LEVEL;
    }
}

static int sign_of(GsValue value)
{
    return (value == GS_VALUE_WIN) - (value == GS_VALUE_LOSS);
}

static bool must_end(const Place *place)
{
    return place->reported == GS_VALUE_WIN || place->reported == GS_VALUE_TIE ||
           place->value == GS_VALUE_LOSS;
}

/* The loser may make any move. Where no win or tie was promised, there is nothing to wait for. */
static bool is_sure_to_end(const Trial *trial, const Place *place)
{
    bool ends = true;
    for (uint64_t i = 0; i < place->count && must_end(place); i++) {
        ends &= trial->places[place->children[i]].ends ||
                !(place->offered[i] || place->value == GS_VALUE_LOSS);
    }
    return ends;
}

static void judge(Trial *trial)
{
    for (size_t round = 0; round <= trial->count; round++) {
        for (Place *place = trial->places; place < trial->places + trial->count; place++) {
            place->ends = is_sure_to_end(trial, place);
        }
    }
    for (Place *place = trial->places; place < trial->places + trial->count; place++) {
        bool keeps = true;
        for (uint64_t i = 0; i < place->count && place->reported != GS_VALUE_UNKNOWN; i++) {
            GsValue after = trial->places[place->children[i]].value;
            int worth = place->turns[i] == GS_TURN_PASSES ? -sign_of(after) : sign_of(after);
            keeps &=
                !place->offered[i] || (worth == sign_of(place->value) &&
                                       (place->reported != GS_VALUE_TIE || after == GS_VALUE_TIE));
        }
        ck_assert_msg(keeps && place->ends, "%s: at position %td, a %s, the moves %s",
                      gs_rules_params(trial->rules), place - trial->places,
                      gs_value_name(place->value), keeps ? "go round" : "lose the value");
    }
    gs_table_free(trial->options.table);
    g_free(trial->places);
    reference_free(trial->reference);
    gs_rules_free(trial->rules);
}

/* Proof-number search may refuse a position from which it meets a cycle. */
static bool answered(const Trial *trial, GsStatus status, const GsError *error)
{
    bool refused = status == GS_ERROR_UNSUPPORTED && trial->options.method == GS_METHOD_PROOF;
    ck_assert_msg(status == GS_OK || refused, "%s: %s", gs_rules_params(trial->rules),
                  error->message);
    return !refused;
}

/* Each move comes from a new solver, as it does from the command line. */
static void gather_chosen(Trial *trial, GsOptions options)
{
    for (size_t i = 0; i < trial->count; i++) {
        GsSolver *solver = test_solver(trial->rules, options);
        GsResult result = {.struct_size = sizeof result};
        GsMove move = 0;
        GsError error = {0};
        if (trial->places[i].count > 0 &&
            answered(trial,
                     gs_solver_best_move(solver, reference_position(trial->reference, i), &move,
                                         &result, &error),
                     &error) &&
            result.value != GS_VALUE_UNKNOWN) {
            offer(&trial->places[i], move, &result);
        }
        gs_solver_free(solver);
    }
}

START_TEST(test_chosen_moves_get_the_value_whatever_the_seed)
{
    for (uint32_t game = 0; game < GAMES; game++) {
        Trial trial = trial_new(&settings[_i], game);
        for (uint32_t seed = 0; seed < 2 * SEEDS; seed++) {
            GsOptions options = trial.options;
            options.seed = seed / 2;
            options.flags |= seed % 2 ? GS_OPTION_TRICKY : 0;
            gather_chosen(&trial, options);
        }
        judge(&trial);
    }
}
END_TEST

START_TEST(test_a_value_reported_under_a_limit_is_one_that_the_move_gets)
{
    for (uint32_t game = 0; game < GAMES; game++) {
        Trial trial = trial_new(&(Setting){RANDOM, GS_METHOD_SEARCH, 0, false}, game);
        trial.options.max_nodes = UINT64_C(8) << _i;
        for (trial.options.seed = 0; trial.options.seed < SEEDS; trial.options.seed++) {
            gather_chosen(&trial, trial.options);
        }
        judge(&trial);
    }
}
END_TEST

static void gather_analysis(Trial *trial, GsSolver *solver, size_t index)
{
    GsAnalysis *analysis = NULL;
    GsError error = {0};
    if (answered(trial,
                 gs_solver_analyze(solver, reference_position(trial->reference, index),
                                   GS_ANALYZE_BEST | GS_ANALYZE_LINE, &analysis, &error),
                 &error)) {
        GsResult result = {.struct_size = sizeof result};
        gs_analysis_result(analysis, &result);
        uint64_t count = 0;
        const GsMove *best = gs_analysis_best(analysis, &count);
        ck_assert_int_eq(count > 0, trial->places[index].count > 0);
        for (uint64_t i = 0; i < count; i++) {
            offer(&trial->places[index], best[i], &result);
        }
        const GsMove *line = gs_analysis_line(analysis, &count);
        if (count > 0) {
            offer(&trial->places[index], line[0], &result);
        }
    }
    gs_analysis_free(analysis);
}

START_TEST(test_best_moves_and_lines_get_the_value)
{
    for (uint32_t game = 0; game < 2 * GAMES; game++) {
        Trial trial = trial_new(&settings[_i], game);
        GsSolver *solver = test_solver(trial.rules, trial.options);
        for (size_t i = 0; i < trial.count; i++) {
            gather_analysis(&trial, solver, i);
        }
        gs_solver_free(solver);
        judge(&trial);
    }
}
END_TEST

static void gather_graph(Trial *trial, const GsGraph *graph)
{
    GsGraphNode node = {.struct_size = sizeof node};
    GsGraphEdge edge = {.struct_size = sizeof edge};
    GsResult result = {.struct_size = sizeof result};
    for (uint64_t i = 0; gs_graph_node(graph, i, &node, &result); i++) {
        Place *place = &trial->places[index_of(trial, node.position)];
        for (uint64_t k = 0; gs_graph_edge(graph, i, k, &edge, NULL); k++) {
            if (edge.best) {
                offer(place, edge.move, &result);
            }
        }
        ck_assert_int_eq(place->reported != GS_VALUE_UNKNOWN, place->count > 0);
    }
}

/* A page plays the moves that its graph marks. */
START_TEST(test_the_best_moves_of_graphs_and_strategies_get_the_value)
{
    for (uint32_t game = 0; game < 2 * GAMES; game++) {
        Trial trial = trial_new(&settings[_i], game / 2);
        GsSolver *solver = test_solver(trial.rules, trial.options);
        GsGraphOptions options = {.struct_size = sizeof options,
                                  .flags = game % 2 ? GS_GRAPH_STRATEGY : 0};
        GsGraph *graph = NULL;
        GsError error = {0};
        if (answered(&trial, gs_graph_new(solver, NULL, &options, &graph, &error), &error)) {
            gather_graph(&trial, graph);
        }
        gs_graph_free(graph);
        gs_solver_free(solver);
        judge(&trial);
    }
}
END_TEST

START_TEST(test_a_playbook_from_a_weak_table_wins)
{
    Trial trial = trial_new(&(Setting){TIERED, GS_METHOD_TABLE, 0, true}, _i);
    GsSolver *solver = test_solver(trial.rules, trial.options);
    for (size_t i = 0; i < trial.count; i++) {
        if (trial.places[i].value == GS_VALUE_WIN) {
            GsPlaybook *playbook = NULL;
            GsStrategyReport *report = NULL;
            assert_ok(
                gs_playbook_new(solver, reference_position(trial.reference, i), &playbook, &error));
            assert_ok(gs_playbook_check(playbook, NULL, &report, &error));
            ck_assert_int_eq(gs_strategy_report_verdict(report), GS_VERDICT_WINS);
            gs_strategy_report_free(report);
            gs_playbook_free(playbook);
        }
    }
    gs_solver_free(solver);
    judge(&trial);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("chosen moves");
    TCase *tests = test_case(suite, "cycles");
    int count = G_N_ELEMENTS(settings);
    tcase_add_loop_test(tests, test_chosen_moves_get_the_value_whatever_the_seed, 0, count);
    tcase_add_loop_test(tests, test_a_value_reported_under_a_limit_is_one_that_the_move_gets, 0, 7);
    tcase_add_loop_test(tests, test_best_moves_and_lines_get_the_value, 0, count);
    tcase_add_loop_test(tests, test_the_best_moves_of_graphs_and_strategies_get_the_value, 0,
                        count);
    tcase_add_loop_test(tests, test_a_playbook_from_a_weak_table_wins, 0, 4);
    return suite;
}
