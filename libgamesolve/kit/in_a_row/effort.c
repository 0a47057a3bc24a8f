/* A move's effort is about the number of replies that a proof will have to answer at length. */
#include "kit/in_a_row/effort.h"

#include "kit/in_a_row/threats.h"

enum { LEVER_EFFORT = 30, PLACE_EFFORT = 8, OPENING_MARKS = 4, MOST_REPLIES = 1 << 20 };

/* A move below these is seldom tried, so it is not worth a search for the sequence it prepares. */
enum { PROMISING_MOVES = 16 };

/* A quiet move leaves every reply open. Its effort rises steeply as its priority falls, or the
 * search would share its time among all; and as the board fills, since the lead then fades. */
static int quiet_effort(Standing standing)
{
    double square = standing.ratio * standing.ratio;
    double scaled = standing.candidates * square * square;
    int replies = scaled < MOST_REPLIES ? (int)scaled : MOST_REPLIES;
    int late = standing.marks > OPENING_MARKS ? standing.marks - OPENING_MARKS : 0;
    return 2 * (replies + replies * late / 2);
}

/* A move that prepares a threat sequence leaves few replies. A threat leaves one, but counts as
 * quiet, since the search for sequences has been down that road. Each lever that is left to the
 * opponent is a threat that the proof must sit out, in every order. */
int gs_effort_to_win(Tally *tally, int cell, int mover, Standing standing)
{
    int effort = quiet_effort(standing);
    int levers = standing.enemy_levers - tally_lines_at(tally, cell, !mover, 2);
    Threats made = tally_threats_by(tally, cell, mover);
    if (made.count > 0) {
        levers += tally_lines_at(tally, made.cells[0], !mover, 3);
    } else if (standing.place < PROMISING_MOVES) {
        Sequence sequence;
        tally_change(tally, cell, mover, 1);
        if (gs_threats_find(tally, mover, (Threats){0}, MAX_THREATS, &sequence)) {
            effort = 2 * sequence.length;
        }
        tally_change(tally, cell, mover, -1);
    }
    return 1 + effort + LEVER_EFFORT * levers + PLACE_EFFORT * standing.place;
}
