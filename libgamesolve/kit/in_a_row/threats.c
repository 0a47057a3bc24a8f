/* The search for threat sequences.
 *
 * A line in which the attacker needs two marks is a lever: either gap makes a threat. Most short
 * sequences are chains, in which each attack uses a lever that the last one made, so those are
 * tried first. But a mark may be of use only many attacks later, and Qubic is not proved in any
 * sensible time without such sequences. So a wide hunt then tries every lever, and remembers where
 * it has been, as it would otherwise try them in every order.
 *
 * What is found is played out in full, so it is sound: a false memory can only hide a sequence. */
#include "kit/in_a_row/threats.h"

/* On a flat board few lines cross, and a long wide hunt costs more than it finds. */
enum { MOST_ATTACKS_TRIED = 2000, FLAT_WIDE_ATTACKS_TRIED = 100 };

typedef struct Hunt {
    Tally *tally;
    int attacker;
    int most;
    int allowance; /* attacks that may still be tried */
    bool wide;
    Sequence *sequence;
} Hunt;

/* Where the hunt stands before an attack. */
typedef struct Stage {
    int depth;
    int fresh, levers; /* of the tally's levers, those from `fresh` came with the last attack */
    Threats against;
    uint64_t trail; /* a hash of the attacks and replies so far, in any order */
} Stage;

static bool continue_hunt(Hunt *hunt, const Stage *stage);

static Lever lever_in(const Tally *tally, int line)
{
    int gap = tally_gap(tally, line, -1);
    return (Lever){{gap, tally_gap(tally, line, gap)}};
}

static bool is_intact(const Tally *tally, Lever lever)
{
    return tally->owner[lever.gaps[0]] == GS_NOBODY && tally->owner[lever.gaps[1]] == GS_NOBODY;
}

static uint64_t step_hash(int attack, int reply)
{
    uint64_t mixed = (attack * GS_MARKS_MOST_CELLS + reply) * UINT64_C(0x9e3779b97f4a7c15);
    return (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

/* Notes a trail, and says whether this hunt has left it before. */
static bool is_trodden(Tally *tally, uint64_t trail)
{
    uint64_t *slot = &tally->trails[trail >> (64 - tally->trail_bits)];
    bool trodden = *slot == trail + tally->hunts;
    *slot = trail + tally->hunts;
    return trodden;
}

/* Plays an attack that makes just one threat, and its reply, and hunts on from there. */
static bool try_attack(Hunt *hunt, const Stage *stage, int cell, int reply)
{
    Tally *tally = hunt->tally;
    const LineGame *rules = tally->rules;
    int attacker = hunt->attacker;
    uint64_t trail = stage->trail + step_hash(cell, reply);
    bool is_idle = hunt->wide ? is_trodden(tally, trail)
                              : !stage->against.count && !tally_lines_at(tally, cell, attacker, 3);
    if (is_idle || --hunt->allowance < 0) {
        return false;
    }
    Stage next = {.depth = stage->depth + 1, .levers = stage->levers, .trail = trail};
    next.fresh = stage->against.count ? stage->fresh : stage->levers;
    tally_change(tally, cell, attacker, 1);
    for (int i = rules->first_crossing[cell]; i < rules->first_crossing[cell + 1]; i++) {
        if (tally->needs[rules->crossing[i]][attacker] == 2) {
            tally->levers[next.levers++] = lever_in(tally, rules->crossing[i]);
        }
    }
    next.against = tally_threats_by(tally, reply, !attacker);
    tally_change(tally, reply, !attacker, 1);
    bool won = continue_hunt(hunt, &next);
    tally_change(tally, reply, !attacker, -1);
    tally_change(tally, cell, attacker, -1);
    if (won) {
        hunt->sequence->attacks[stage->depth] = cell;
        hunt->sequence->replies[stage->depth] = reply;
    }
    return won;
}

static bool try_fork(Hunt *hunt, const Stage *stage, int cell)
{
    Threats made = tally_threats_by(hunt->tally, cell, hunt->attacker);
    if (made.count < 2) {
        return false;
    }
    hunt->sequence->length = stage->depth + 1;
    hunt->sequence->attacks[stage->depth] = cell;
    hunt->sequence->replies[stage->depth] = made.cells[0];
    hunt->sequence->second_threat = made.cells[1];
    return true;
}

/* The attacker must block, and keeps the initiative only if the block is an attack too. */
static bool try_block(Hunt *hunt, const Stage *stage)
{
    int cell = stage->against.cells[0];
    Threats made = tally_threats_by(hunt->tally, cell, hunt->attacker);
    if (made.count != 1) {
        return try_fork(hunt, stage, cell);
    }
    return stage->depth + 1 < hunt->most && try_attack(hunt, stage, cell, made.cells[0]);
}

static bool continue_hunt(Hunt *hunt, const Stage *stage)
{
    if (stage->against.count > 0) {
        return stage->against.count == 1 && try_block(hunt, stage);
    }
    const Tally *tally = hunt->tally;
    /* A fork of two older levers would have been found before, so no other attack makes two. */
    for (int i = stage->fresh; i < stage->levers; i++) {
        Lever lever = tally->levers[i];
        if (is_intact(tally, lever) &&
            (try_fork(hunt, stage, lever.gaps[0]) || try_fork(hunt, stage, lever.gaps[1]))) {
            return true;
        }
    }
    int oldest = hunt->wide ? 0 : stage->fresh;
    for (int i = stage->levers - 1; i >= oldest && stage->depth + 1 < hunt->most; i--) {
        Lever lever = tally->levers[i];
        if (is_intact(tally, lever) && (try_attack(hunt, stage, lever.gaps[0], lever.gaps[1]) ||
                                        try_attack(hunt, stage, lever.gaps[1], lever.gaps[0]))) {
            return true;
        }
    }
    return false;
}

bool gs_threats_find(Tally *tally, int attacker, Threats against, int most, Sequence *sequence)
{
    Hunt hunt = {tally, attacker, most, MOST_ATTACKS_TRIED, false, sequence};
    Stage stage = {.against = against};
    for (int line = 0; line < tally->rules->line_count; line++) {
        if (tally->needs[line][attacker] == 2) {
            tally->levers[stage.levers++] = lever_in(tally, line);
        }
    }
    if (most == 0 || stage.levers == 0) {
        return false;
    }
    if (continue_hunt(&hunt, &stage)) {
        return true;
    }
    if (tally->rules->dims == 2) {
        hunt.allowance = stage.levers > 1 ? FLAT_WIDE_ATTACKS_TRIED : 0;
    }
    hunt.wide = true;
    tally->hunts++;
    return hunt.allowance > 0 && continue_hunt(&hunt, &stage);
}

/* Marks the line if one more mark there would give the defender a threat, or a win. */
static void mark_if_dangerous(const Tally *tally, int line, int defender, bool *zone)
{
    for (int i = 0; i < tally->rules->length && tally->needs[line][defender] <= 2; i++) {
        zone[line_cell(tally->rules, line, i)] = true;
    }
}

/* A mark off the sequence's own cells leaves every attack and reply as it was. It can matter only
 * by making a threat, now or together with replies. */
static void mark_zone(Tally *tally, int attacker, const Sequence *sequence, bool *zone)
{
    const LineGame *rules = tally->rules;
    for (int line = 0; line < rules->line_count; line++) {
        mark_if_dangerous(tally, line, !attacker, zone);
    }
    int last = sequence->length - 1;
    for (int step = 0; step < last; step++) {
        int reply = sequence->replies[step];
        tally_change(tally, sequence->attacks[step], attacker, 1);
        tally_change(tally, reply, !attacker, 1);
        for (int i = rules->first_crossing[reply]; i < rules->first_crossing[reply + 1]; i++) {
            mark_if_dangerous(tally, rules->crossing[i], !attacker, zone);
        }
    }
    for (int step = 0; step <= last; step++) {
        if (step < last) {
            tally_change(tally, sequence->attacks[step], attacker, -1);
            tally_change(tally, sequence->replies[step], !attacker, -1);
        }
        zone[sequence->attacks[step]] = true;
        zone[sequence->replies[step]] = true;
    }
    zone[sequence->second_threat] = true;
}

void gs_threats_narrow_zone(Tally *tally, int attacker, const Sequence *sequence, bool *zone)
{
    bool spoilers[GS_MARKS_MOST_CELLS];
    int cells = tally->rules->marks.cells;
    memset(spoilers, false, cells);
    mark_zone(tally, attacker, sequence, spoilers);
    for (int cell = 0; cell < cells; cell++) {
        zone[cell] &= spoilers[cell];
    }
}
