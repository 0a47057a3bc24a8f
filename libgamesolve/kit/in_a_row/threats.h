/* Threat sequences: wins in which every move leaves the opponent a single reply. */
#ifndef GS_KIT_IN_A_ROW_THREATS_H
#define GS_KIT_IN_A_ROW_THREATS_H

#include "kit/in_a_row/tally.h"

enum { MAX_THREATS = 16 };

/* Each attack but the last makes one threat, which its reply blocks. The last makes two. */
typedef struct Sequence {
    int length;
    Cell attacks[MAX_THREATS];
    Cell replies[MAX_THREATS];
    Cell second_threat;
} Sequence;

static inline int sequence_plies(const Sequence *sequence)
{
    return 2 * sequence->length + 1;
}

/* Looks for a sequence of at most `most` attacks, for an attacker who is to move and has no threat
 * yet. `against` is the defender's threats. It may miss a sequence, but not one of a single attack.
 */
bool gs_threats_find(Tally *tally, int attacker, Threats against, int most, Sequence *sequence);

/* Clears `zone[cell]` wherever one more mark of the defender's cannot spoil the sequence. That may
 * have been found with some other extra mark of the defender's, since taken up. */
void gs_threats_narrow_zone(Tally *tally, int attacker, const Sequence *sequence, bool *zone);

#endif
