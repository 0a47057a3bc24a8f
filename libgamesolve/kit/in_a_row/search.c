/* The speed hooks of a line game. All that `search_expand` says is proved, and keeps distances. */
#include "kit/in_a_row/blocking.h"
#include "kit/in_a_row/effort.h"
#include "kit/in_a_row/threats.h"

#include <gamesolve/bits.h>
#include <gamesolve/node.h>

enum { SURE_GUESS = 1000000 };

/* A cube has so many symmetries that finding a position's class pays only while it has few marks.
 */
enum { FEW_MARKS = 9, FEWER_MARKS = 6, VERY_MANY_SYMMETRIES = 1000 };

/* What one pass over the lines shows of a player. */
typedef struct Outlook {
    int need;   /* the fewest marks that would fill a line; over its length if all are blocked */
    int levers; /* lines that need two */
    Threats threats;
} Outlook;

typedef struct Candidate {
    Cell cell;
    int32_t priority;
} Candidate;

typedef struct Candidates {
    int count;
    Candidate items[GS_MARKS_MOST_CELLS];
} Candidates;

static int count_marks(const GsMarks *marks, const uint64_t *position)
{
    int count = 0;
    for (int word = 0; word < marks->words; word++) {
        count += (int)gs_bits_count(0, position[word]);
    }
    return count;
}

static Outlook outlook_of(const Tally *tally, int player)
{
    Outlook outlook = {.need = tally->rules->length + 1};
    for (int line = 0; line < tally->rules->line_count; line++) {
        int need = tally->needs[line][player];
        outlook.need = need < outlook.need ? need : outlook.need;
        outlook.levers += need == 2;
        if (need == 1) {
            threats_add(&outlook.threats, tally_gap(tally, line, -1));
        }
    }
    return outlook;
}

/* A guess at what a line with this need is worth. */
static int line_worth(const LineGame *rules, int need)
{
    static const int worths[] = {0, 32, 8, 6, 2};
    return need > rules->length ? 0 : need < 5 ? worths[need] : 1;
}

static GsChild *add_child(GsNode *node, const GsMarks *marks, int cell, int mover)
{
    GsChild *child =
        gs_node_add(node, cell, node->position, marks->words * sizeof(uint64_t), GS_TURN_PASSES);
    if (child) {
        gs_marks_toggle(gs_child_position(node, child), cell, mover);
        child->effort = 1;
    }
    return child;
}

/* How many attacks a sequence may have if it is to be over within `plies`. */
static int attacks_within(GsScore plies)
{
    return plies > 2 * MAX_THREATS ? MAX_THREATS : (int)(plies - 1) / 2;
}

/* Looks for a threat sequence of the mover's that meets the target. */
static void seek_win(Tally *tally, GsNode *node, int mover, Threats against)
{
    Sequence sequence;
    int most = node->target > 0 ? attacks_within(GS_SCORE_MAX - node->target) : MAX_THREATS;
    if (!gs_threats_find(tally, mover, against, most, &sequence)) {
        if (most > 0 && node->upper > gs_win_in(5)) {
            node->upper = gs_win_in(5); /* a win in 3 is a single attack */
        }
        return;
    }
    /* The shorter the sequence, the smaller a strategy that follows the hint. */
    for (Sequence shorter; gs_threats_find(tally, mover, against, sequence.length - 1, &shorter);) {
        sequence = shorter;
    }
    node->lower = gs_win_in(sequence_plies(&sequence));
    add_child(node, &tally->rules->marks, sequence.attacks[0], mover);
}

/* Whether another cell is at least as good as one that lies in no open line but `line`: it has that
 * line too, and more, or else comes first. */
static bool is_dominated(const Tally *tally, const int *open_counts, int cell, int line)
{
    for (int i = 0; i < tally->rules->length; i++) {
        int other = line_cell(tally->rules, line, i);
        if (tally->owner[other] == GS_NOBODY && (open_counts[other] > 1 || other < cell)) {
            return true;
        }
    }
    return false;
}

/* Lists the moves worth trying, best first. Some line must be open, so that a cell in none is no
 * better than passing. */
static void list_candidates(const Tally *tally, int mover, bool attacking, Candidates *candidates)
{
    const LineGame *rules = tally->rules;
    int open_counts[GS_MARKS_MOST_CELLS];
    int open_line[GS_MARKS_MOST_CELLS];
    int priorities[GS_MARKS_MOST_CELLS];
    memset(open_counts, 0, rules->marks.cells * sizeof(int));
    memset(priorities, 0, rules->marks.cells * sizeof(int));
    memset(open_line, 0, rules->marks.cells * sizeof(int));
    for (int line = 0; line < rules->line_count; line++) {
        int worth = (attacking ? 2 : 1) * line_worth(rules, tally->needs[line][mover]) +
                    (attacking ? 1 : 2) * line_worth(rules, tally->needs[line][!mover]);
        for (int i = 0; i < rules->length && worth > 0; i++) {
            int cell = line_cell(rules, line, i);
            open_counts[cell]++;
            open_line[cell] = line;
            priorities[cell] += worth;
        }
    }
    candidates->count = 0;
    for (int cell = 0; cell < rules->marks.cells; cell++) {
        if (tally->owner[cell] != GS_NOBODY || open_counts[cell] == 0 ||
            (open_counts[cell] == 1 && is_dominated(tally, open_counts, cell, open_line[cell]))) {
            continue;
        }
        int place = candidates->count++;
        for (; place > 0 && candidates->items[place - 1].priority < priorities[cell]; place--) {
            candidates->items[place] = candidates->items[place - 1];
        }
        candidates->items[place] = (Candidate){cell, priorities[cell]};
    }
}

static void note_loss(GsNode *node, const Sequence *sequence)
{
    GsScore worth = gs_loss_in(1 + sequence_plies(sequence));
    node->others = worth > node->others ? worth : node->others;
}

/* If the opponent would have a threat sequence after a pass, drops the moves that leave one. */
static void drop_losers(Tally *tally, GsNode *node, int mover, Candidates *candidates)
{
    int most = node->target < 0 ? attacks_within(node->target + GS_SCORE_MAX - 2) : MAX_THREATS;
    Sequence sequence;
    if (!gs_threats_find(tally, !mover, (Threats){0}, most, &sequence)) {
        return;
    }
    bool zone[GS_MARKS_MOST_CELLS];
    memset(zone, true, sizeof zone);
    gs_threats_narrow_zone(tally, !mover, &sequence, zone);
    note_loss(node, &sequence);
    int kept = 0;
    for (int i = 0; i < candidates->count; i++) {
        int cell = candidates->items[i].cell;
        if (!zone[cell]) {
            continue;
        }
        Threats made = tally_threats_by(tally, cell, mover);
        tally_change(tally, cell, mover, 1);
        bool loses = gs_threats_find(tally, !mover, made, most, &sequence);
        tally_change(tally, cell, mover, -1);
        if (loses) {
            note_loss(node, &sequence);
            gs_threats_narrow_zone(tally, !mover, &sequence, zone);
        } else {
            candidates->items[kept++] = candidates->items[i];
        }
    }
    candidates->count = kept;
}

static void add_candidates(Tally *tally, GsNode *node, int mover, int enemy_levers)
{
    Candidates candidates;
    int marks = count_marks(&tally->rules->marks, node->position);
    list_candidates(tally, mover, node->target > 0, &candidates);
    drop_losers(tally, node, mover, &candidates);
    for (int place = 0; place < candidates.count; place++) {
        int cell = candidates.items[place].cell;
        GsChild *child = add_child(node, &tally->rules->marks, cell, mover);
        if (!child) {
            continue;
        }
        child->priority = candidates.items[place].priority;
        if (node->target == GS_SCORE_WINS) {
            double ratio = (double)candidates.items[0].priority / child->priority;
            Standing standing = {place, ratio, candidates.count, marks, enemy_levers};
            child->effort = gs_effort_to_win(tally, cell, mover, standing);
        }
    }
}

static void search_expand(GsContext *ctx, GsNode *node)
{
    const LineGame *rules = ctx->rules;
    Tally *tally = gs_tally_load(ctx, node->position);
    int mover = gs_marks_mover(&rules->marks, node->position);
    Outlook own = outlook_of(tally, mover);
    Outlook enemy = outlook_of(tally, !mover);
    if (enemy.need == 0 || (own.need > 1 && enemy.threats.count == 2)) {
        gs_node_exact(node, gs_loss_in(2 * enemy.need));
        return;
    }
    if (own.need == 1) {
        gs_node_exact(node, gs_win_in(1));
        add_child(node, &rules->marks, own.threats.cells[0], mover);
        return;
    }
    node->upper = own.need > rules->length ? 0 : gs_win_in(2 * own.need - 1);
    node->lower = enemy.need > rules->length ? 0 : gs_loss_in(2 * enemy.need);
    if (!gs_node_settled(node)) {
        seek_win(tally, node, mover, enemy.threats);
    }
    if (gs_node_settled(node)) {
        return;
    }
    if (node->target > 0 && gs_blocking_holds(tally, mover, true)) {
        node->upper = 0;
    } else if (node->target <= 0 && gs_blocking_holds(tally, !mover, false)) {
        node->lower = 0;
    } else if (enemy.threats.count == 1) {
        node->others = gs_loss_in(2);
        add_child(node, &rules->marks, enemy.threats.cells[0], mover);
    } else {
        add_candidates(tally, node, mover, enemy.levers);
    }
    node->flags = GS_NODE_ORDERED;
}

static int32_t evaluate(GsContext *ctx, const void *position)
{
    const LineGame *rules = ctx->rules;
    const Tally *tally = gs_tally_load(ctx, position);
    int mover = gs_marks_mover(&rules->marks, position);
    int32_t lead = 0;
    for (int line = 0; line < rules->line_count; line++) {
        if (tally->needs[line][mover] == 1) {
            return SURE_GUESS;
        }
        lead += line_worth(rules, tally->needs[line][mover]) -
                line_worth(rules, tally->needs[line][!mover]);
    }
    return lead > SURE_GUESS ? SURE_GUESS : lead < -SURE_GUESS ? -SURE_GUESS : lead;
}

static void key(GsContext *ctx, const void *position, void *key)
{
    const GsMarks *marks = ctx->rules;
    memcpy(key, position, ctx->position_size);
    int few = marks->symmetry_count < VERY_MANY_SYMMETRIES ? FEW_MARKS : FEWER_MARKS;
    if (count_marks(marks, position) <= few) {
        gs_marks_reduce(marks, key);
    }
}

bool gs_in_a_row_add_search(GsContext *ctx, GsGame *game, LineGame *rules)
{
    rules->crossing = gs_alloc(ctx, sizeof(int) * (rules->line_count * rules->length + 1));
    if (!rules->crossing) {
        return false;
    }
    /* Count to the end of each cell's run, and then fill the run backwards to its start. */
    for (int i = 0; i < rules->line_count * rules->length; i++) {
        rules->first_crossing[line_cell(rules, i / rules->length, i % rules->length)]++;
    }
    for (int cell = 1; cell <= rules->marks.cells; cell++) {
        rules->first_crossing[cell] += rules->first_crossing[cell - 1];
    }
    for (int i = 0; i < rules->line_count * rules->length; i++) {
        int cell = line_cell(rules, i / rules->length, i % rules->length);
        rules->crossing[--rules->first_crossing[cell]] = i / rules->length;
    }
    game->scratch_size = gs_tally_size(rules);
    game->search_expand = search_expand;
    game->evaluate = evaluate;
    if (rules->dims > 2) {
        game->key = key;
        game->key_size = game->position_size;
    }
    return true;
}
