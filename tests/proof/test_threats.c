/* The moves that Qubic's `search_expand` leaves out in a real proof, against a naive search.
 * Brute force reaches only late positions, where sequences are short and few moves are left out. */
#include "support/support.h"

#include "proof/cube_lines.h"
#include <gamesolve/kit/marks.h>

#include <gamesolve/node.h>

enum { CELLS = 64, LINES = 76 };

/* A bit for each cell. */
typedef struct Marks {
    uint64_t mover, other;
} Marks;

static uint64_t lines[LINES];
static void (*real_expand)(GsContext *ctx, GsNode *node);
static int omissions_audited;

static void list_lines(void)
{
    int cells[MOST_LINES][SIDE];
    ck_assert_int_eq(list_cube_lines(3, cells), LINES);
    for (int i = 0; i < LINES * SIDE; i++) {
        lines[i / SIDE] |= UINT64_C(1) << cells[i / SIDE][i % SIDE];
    }
}

/* The empty cells of the open lines in which `own` lacks just so many. */
static uint64_t gaps(uint64_t own, uint64_t enemy, int lacking)
{
    uint64_t cells = 0;
    for (int i = 0; i < LINES; i++) {
        if (!(lines[i] & enemy) && __builtin_popcountll(lines[i] & ~own) == lacking) {
            cells |= lines[i] & ~own;
        }
    }
    return cells;
}

/* Whether the mover wins within so many plies, with a threat at every move. */
static bool forces_win(Marks marks, int plies, GHashTable *seen)
{
    if (gaps(marks.mover, marks.other, 1)) {
        return plies >= 1;
    }
    if (plies < 3 || !g_hash_table_add(seen, g_bytes_new(&marks, sizeof marks))) {
        return false;
    }
    for (uint64_t left = gaps(marks.mover, marks.other, 2); left; left &= left - 1) {
        uint64_t own = marks.mover | (left & -left);
        uint64_t threats = gaps(own, marks.other, 1);
        Marks next = {own, marks.other | (threats & -threats)};
        if (!gaps(marks.other, own, 1) && forces_win(next, plies - 2, seen)) {
            return true;
        }
    }
    return false;
}

static void assert_forced_win(Marks marks, int plies)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    if (!forces_win(marks, plies, seen)) {
        ck_abort_msg("%" PRIx64 " has no forced win in %d against %" PRIx64, marks.mover, plies,
                     marks.other);
    }
}

static Marks read_marks(const uint64_t *position)
{
    uint64_t owned[GS_NOBODY + 1] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        owned[gs_marks_owner(position, cell)] |= UINT64_C(1) << cell;
    }
    int mover = __builtin_parityll(owned[GS_NOBODY]);
    return (Marks){owned[mover], owned[!mover]};
}

/* A cell in fewer than two open lines may be left out for being no better than another. */
static bool is_weak_cell(Marks marks, uint64_t cell)
{
    int open = 0;
    for (int i = 0; i < LINES; i++) {
        open += lines[i] & cell && !(lines[i] & marks.mover && lines[i] & marks.other);
    }
    return open < 2;
}

static void audit_expand(GsContext *ctx, GsNode *node)
{
    real_expand(ctx, node);
    Marks marks = read_marks(node->position);
    if (gs_node_settled(node) || node->count > node->capacity) {
        return;
    }
    uint64_t omitted = ~(marks.mover | marks.other);
    for (uint64_t i = 0; i < node->count; i++) {
        omitted &= ~(UINT64_C(1) << gs_node_child(node, i)->move);
    }
    for (; omitted; omitted &= omitted - 1) {
        uint64_t cell = omitted & -omitted;
        if (!is_weak_cell(marks, cell)) {
            int plies = (int)(node->others + GS_SCORE_MAX);
            assert_forced_win((Marks){marks.other, marks.mover | cell}, plies - 1);
            omissions_audited++;
        }
    }
}

static void setup_with_audit(GsContext *ctx, GsGame *game)
{
    ((const GsGame *)ctx->user_data)->setup(ctx, game);
    real_expand = game->search_expand;
    game->search_expand = audit_expand;
}

START_TEST(test_every_omitted_move_loses_by_force)
{
    static const char *const openings[] = {"a1.1 d4.4 d1.1 b2.2", "a1.1 d4.4", "a1.1 d1.1"};
    list_lines();
    const GsGame *cube = NULL;
    assert_ok(gs_game_load("cube", &cube, &error));
    GsGame audited = *cube;
    audited.setup = setup_with_audit;
    GsRules *rules = NULL;
    assert_ok(gs_rules_new(&audited, NULL, (void *)cube, &rules, &error));
    g_autofree void *position = test_position(rules, openings[_i], NULL);
    GsSolver *solver = test_solver(rules, (GsOptions){.method = GS_METHOD_PROOF});
    ck_assert_int_eq(test_solve(solver, position).value, GS_VALUE_WIN);
    ck_assert_int_gt(omissions_audited, 1000);
    gs_solver_free(solver);
    gs_rules_free(rules);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("threats");
    TCase *tests = test_case(suite, "threats");
    tcase_add_loop_test(tests, test_every_omitted_move_loses_by_force, 0, 1);
    tests = test_case(suite, "long");
    tcase_add_loop_test(tests, test_every_omitted_move_loses_by_force, 1, 3);
    return suite;
}
