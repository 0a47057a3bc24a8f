/* Wins in cubes of side 4, played out against every reply by a referee with its own rules.
 *
 * The solver only suggests X's moves: the lines, and the symmetries that spare the images of early
 * positions, are the referee's. A playbook for four dimensions would be too large to store, so this
 * is what tests the win there. */
#include "support/support.h"

#include "proof/cube_lines.h"
#include <gamesolve/kit/marks.h>

enum { PLAYER_X, PLAYER_O };

enum { MOST_CELLS = 256, MOST_CROSSING = 15, EARLY_MARKS = 6, NO_CELL = -1 };
enum { RELABELLINGS = 4, MOST_SYMMETRIES = 24 * 16 * RELABELLINGS };

typedef struct Referee {
    GsRules *rules;
    GsSolver *solver;
    GHashTable *confirmed; /* positions that are, or are being, played out */
    uint64_t position[GS_MARKS_MOST_WORDS];
    int cells, marks;
    int lines[MOST_LINES][SIDE];
    int crossing[MOST_CELLS][MOST_CROSSING], crossing_count[MOST_CELLS];
    int symmetry_count;
    uint8_t images[MOST_SYMMETRIES][MOST_CELLS];
    int held[MOST_LINES][2];
    int threats[2]; /* lines with three of a player's marks and a gap */
} Referee;

/* X's moves in a win by threats alone. */
typedef struct Attack {
    int length;
    uint8_t cells[MOST_CELLS / 2];
} Attack;

static bool is_threat(const Referee *referee, int line, int player)
{
    return referee->held[line][player] == SIDE - 1 && referee->held[line][!player] == 0;
}

/* Puts a mark down with a `change` of 1, or takes it up with -1. */
static void mark(Referee *referee, int cell, int player, int change)
{
    gs_marks_toggle(referee->position, cell, player);
    referee->marks += change;
    for (int i = 0; i < referee->crossing_count[cell]; i++) {
        int line = referee->crossing[cell][i];
        for (int side = 0; side < 2; side++) {
            referee->threats[side] -= is_threat(referee, line, side);
        }
        referee->held[line][player] += change;
        for (int side = 0; side < 2; side++) {
            referee->threats[side] += is_threat(referee, line, side);
        }
    }
}

static bool is_empty(const Referee *referee, int cell)
{
    return gs_marks_owner(referee->position, cell) == GS_NOBODY;
}

/* The gap in a threat of X's through this cell. Unless O can win at once, O must fill it. */
static int forced_reply(const Referee *referee, int cell)
{
    for (int i = 0; i < referee->crossing_count[cell]; i++) {
        int line = referee->crossing[cell][i];
        for (int j = 0; j < SIDE && is_threat(referee, line, PLAYER_X); j++) {
            if (is_empty(referee, referee->lines[line][j])) {
                return referee->lines[line][j];
            }
        }
    }
    return NO_CELL;
}

/* Whether an attack that won after another reply, from this step on, wins here too. */
static bool wins_again(Referee *referee, const Attack *attack, int step)
{
    if (referee->threats[PLAYER_X] > 0) {
        return true;
    }
    if (step == attack->length || !is_empty(referee, attack->cells[step])) {
        return false;
    }
    mark(referee, attack->cells[step], PLAYER_X, 1);
    int reply = forced_reply(referee, attack->cells[step]);
    bool wins = reply != NO_CELL && referee->threats[PLAYER_O] == 0;
    if (wins) {
        mark(referee, reply, PLAYER_O, 1);
        wins = wins_again(referee, attack, step + 1);
        mark(referee, reply, PLAYER_O, -1);
    }
    mark(referee, attack->cells[step], PLAYER_X, -1);
    return wins;
}

static bool keeps_line(const Referee *referee, const uint8_t *image, const int *line)
{
    int first = image[line[0]];
    for (int i = 0; i < referee->crossing_count[first]; i++) {
        const int *other = referee->lines[referee->crossing[first][i]];
        int shared = 0;
        for (int j = 0; j < SIDE * SIDE; j++) {
            shared |= (other[j / SIDE] == image[line[j % SIDE]]) << j / SIDE;
        }
        if (shared == (1 << SIDE) - 1) {
            return true;
        }
    }
    return false;
}

/* Tries every way to deal out the axes, flip some and relabel the levels of all alike, and keeps
 * those maps that take lines to lines. A coordinate is two bits of a cell's number. */
static void list_symmetries(Referee *referee, int dims, int line_count)
{
    static const int levels[RELABELLINGS][SIDE] = {
        {0, 1, 2, 3}, {0, 2, 1, 3}, {1, 0, 3, 2}, {1, 3, 0, 2}};
    for (int code = 0; code < RELABELLINGS << 3 * dims; code++) {
        uint8_t image[MOST_CELLS] = {0};
        int sources = 0;
        for (int axis = 0; axis < dims; axis++) {
            int source = code >> 3 * axis & 3;
            int flip = code >> 3 * axis & 4 ? SIDE - 1 : 0;
            sources |= 1 << source;
            for (int cell = 0; cell < referee->cells; cell++) {
                image[cell] |= (levels[code >> 3 * dims][cell >> 2 * source & 3] ^ flip)
                               << 2 * axis;
            }
        }
        bool keeps = sources == (1 << dims) - 1;
        for (int line = 0; line < line_count && keeps; line++) {
            keeps = keeps_line(referee, image, referee->lines[line]);
        }
        if (keeps) {
            memcpy(referee->images[referee->symmetry_count++], image, sizeof image);
        }
    }
}

/* Replaces an early position by the least of its images. */
static void reduce(const Referee *referee, uint64_t *position)
{
    int cells[EARLY_MARKS];
    int count = 0;
    for (int cell = 0; cell < referee->cells; cell++) {
        if (!is_empty(referee, cell)) {
            cells[count++] = cell;
        }
    }
    for (int symmetry = 0; symmetry < referee->symmetry_count; symmetry++) {
        uint64_t image[GS_MARKS_MOST_WORDS] = {0};
        for (int i = 0; i < count; i++) {
            gs_marks_toggle(image, referee->images[symmetry][cells[i]],
                            gs_marks_owner(referee->position, cells[i]));
        }
        if (memcmp(image, position, sizeof image) < 0) {
            memcpy(position, image, sizeof image);
        }
    }
}

static bool is_new(Referee *referee)
{
    uint64_t key[GS_MARKS_MOST_WORDS];
    memcpy(key, referee->position, sizeof key);
    if (referee->marks <= EARLY_MARKS) {
        reduce(referee, key);
    }
    return g_hash_table_add(referee->confirmed,
                            g_bytes_new(key, gs_rules_position_size(referee->rules)));
}

static bool confirm_turn(Referee *referee, Attack *attack);

static void confirm_every_reply(Referee *referee)
{
    Attack *known = g_new(Attack, referee->cells);
    int count = 0;
    ck_assert_int_lt(referee->marks, referee->cells);
    for (int cell = 0; cell < referee->cells; cell++) {
        if (!is_empty(referee, cell)) {
            continue;
        }
        mark(referee, cell, PLAYER_O, 1);
        bool wins = false;
        for (int i = count - 1; i >= 0 && !wins; i--) {
            wins = wins_again(referee, &known[i], 0);
        }
        if (!wins && is_new(referee)) {
            known[count].length = 0;
            count += confirm_turn(referee, &known[count]);
        }
        mark(referee, cell, PLAYER_O, -1);
    }
    g_free(known);
}

/* Fails the test unless X, to move, wins. Returns whether `attack`, which it extends, does it. */
static bool confirm_turn(Referee *referee, Attack *attack)
{
    if (referee->threats[PLAYER_X] > 0) {
        return true;
    }
    GsMove move = 0;
    assert_ok(gs_solver_best_move(referee->solver, referee->position, &move, NULL, &error));
    int cell = (int)move;
    ck_assert(cell < referee->cells && is_empty(referee, cell));
    attack->cells[attack->length++] = (uint8_t)cell;
    mark(referee, cell, PLAYER_X, 1);
    ck_assert_int_eq(referee->threats[PLAYER_O], 0);
    int reply = forced_reply(referee, cell);
    bool forced = false;
    if (reply != NO_CELL) {
        mark(referee, reply, PLAYER_O, 1);
        forced = confirm_turn(referee, attack);
        mark(referee, reply, PLAYER_O, -1);
    } else if (is_new(referee)) {
        confirm_every_reply(referee);
    }
    mark(referee, cell, PLAYER_X, -1);
    return forced;
}

static const struct {
    int dims;
    const char *moves;
} starts[] = {
    {4, "a1.1.1 d4.4.4 d1.1.1 b2.2.2"},
    /* The rest are long. */
    {3, ""},
    {4, ""},
};

START_TEST(test_the_first_player_wins_against_every_reply)
{
    int dims = starts[_i].dims;
    g_autofree char *params = g_strdup_printf("dims=%d", dims);
    g_autofree Referee *referee = g_new0(Referee, 1);
    referee->rules = test_rules("cube", params);
    referee->solver = test_solver(referee->rules, (GsOptions){.method = GS_METHOD_PROOF});
    referee->confirmed =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    referee->cells = 1 << (2 * dims);
    int line_count = list_cube_lines(dims, referee->lines);
    for (int line = line_count; line-- > 0;) {
        for (int i = 0; i < SIDE; i++) {
            int cell = referee->lines[line][i];
            referee->crossing[cell][referee->crossing_count[cell]++] = line;
        }
    }
    list_symmetries(referee, dims, line_count);
    ck_assert_int_eq(referee->symmetry_count, dims == 3 ? 192 : 1536); /* 2^d d! times 4 */
    g_autofree uint64_t *start = test_position(referee->rules, starts[_i].moves, NULL);
    for (int cell = 0; cell < referee->cells; cell++) {
        if (gs_marks_owner(start, cell) != GS_NOBODY) {
            mark(referee, cell, gs_marks_owner(start, cell), 1);
        }
    }
    confirm_turn(referee, &(Attack){0});
    ck_assert_uint_gt(g_hash_table_size(referee->confirmed), 1);
    g_hash_table_unref(referee->confirmed);
    gs_solver_free(referee->solver);
    gs_rules_free(referee->rules);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("referee");
    TCase *tests = test_case(suite, "referee");
    tcase_add_loop_test(tests, test_the_first_player_wins_against_every_reply, 0, 1);
    tests = test_case(suite, "long");
    tcase_add_loop_test(tests, test_the_first_player_wins_against_every_reply, 1,
                        G_N_ELEMENTS(starts));
    return suite;
}
