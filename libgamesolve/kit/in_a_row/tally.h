/* A line game's position as the speed hooks see it: how many marks each player needs in each line.
 */
#ifndef GS_KIT_IN_A_ROW_TALLY_H
#define GS_KIT_IN_A_ROW_TALLY_H

#include "kit/in_a_row/lines.h"

/* Added to a player's need for each enemy mark in the line. */
enum { BLOCKED = 2 * GS_MARKS_MOST_CELLS };

/* A line in which a player needs two marks. */
typedef struct Lever {
    Cell gaps[2];
} Lever;

/* Lives in a thread's scratch. */
typedef struct Tally {
    const LineGame *rules;
    int32_t (*needs)[2];  /* [line][player] */
    int32_t *spare_lines; /* room for a list of lines */
    uint8_t owner[GS_MARKS_MOST_CELLS];

    /* Room for threats.c. */
    Lever *levers;
    uint64_t *trails;
    int trail_bits; /* there are two to the power of this */
    uint64_t hunts;

    uint64_t room[];
} Tally;

/* The cells at which a player would complete a line: none, one, or two for any more. */
typedef struct Threats {
    int count;
    int cells[2];
} Threats;

size_t gs_tally_size(const LineGame *rules);
Tally *gs_tally_load(GsContext *ctx, const uint64_t *position);

/* Puts a mark down with a `change` of 1, or takes it up with -1. */
static inline void tally_change(Tally *tally, int cell, int player, int change)
{
    const LineGame *rules = tally->rules;
    tally->owner[cell] = change > 0 ? player : GS_NOBODY;
    const int *end = rules->crossing + rules->first_crossing[cell + 1];
    for (const int *line = rules->crossing + rules->first_crossing[cell]; line < end; line++) {
        tally->needs[*line][player] -= change;
        tally->needs[*line][!player] += change * BLOCKED;
    }
}

/* The first empty cell of a line, other than `besides`. There must be one. */
static inline int tally_gap(const Tally *tally, int line, int besides)
{
    int cell = tally->rules->lines[line].first;
    while (tally->owner[cell] != GS_NOBODY || cell == besides) {
        cell += tally->rules->lines[line].step;
    }
    return cell;
}

/* How many lines through a cell need just so many marks of a player's. */
static inline int tally_lines_at(const Tally *tally, int cell, int player, int need)
{
    const LineGame *rules = tally->rules;
    int count = 0;
    for (int i = rules->first_crossing[cell]; i < rules->first_crossing[cell + 1]; i++) {
        count += tally->needs[rules->crossing[i]][player] == need;
    }
    return count;
}

static inline void threats_add(Threats *threats, int cell)
{
    if (threats->count == 0 || (threats->count == 1 && threats->cells[0] != cell)) {
        threats->cells[threats->count++] = cell;
    }
}

/* The threats that a mark on this empty cell would add. */
static inline Threats tally_threats_by(const Tally *tally, int cell, int player)
{
    const LineGame *rules = tally->rules;
    Threats threats = {0};
    for (int i = rules->first_crossing[cell]; i < rules->first_crossing[cell + 1]; i++) {
        if (tally->needs[rules->crossing[i]][player] == 2) {
            threats_add(&threats, tally_gap(tally, rules->crossing[i], cell));
        }
    }
    return threats;
}

#endif
