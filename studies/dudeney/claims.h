/* Reports claims. A verdict comes only from comparing what is claimed with what is computed. */
#ifndef DUDENEY_CLAIMS_H
#define DUDENEY_CLAIMS_H

#include "support/all.h"

typedef struct {
    const char *claim, *claimed, *computed;
    bool agree;
} Verdict;

typedef struct {
    Cli *cli; /* once its status is set, nothing more is computed or reported */
    int puzzle;
    GPtrArray *changes; /* the user's key=value words for this puzzle */
    GPtrArray *texts;   /* all the text made for this puzzle, which is freed with it */
    GArray *verdicts;   /* on this puzzle's claims so far */
    int confirmed, corrected;
} Claims;

void claim_text(Claims *claims, const char *claim, const char *claimed, const char *computed);
void claim_number(Claims *claims, const char *claim, int64_t claimed, int64_t computed);
/* Claims that there are no such `things`, of which `count` were found. */
void claim_none(Claims *claims, const char *claim, int64_t count, const char *things);

/* Text that lasts until the puzzle is done. */
GS_PRINTF(2, 3) const char *claims_format(Claims *claims, const char *format, ...);

/* A list with one more item. Begin with "". */
const char *claims_append(Claims *claims, const char *list, const char *item);

void check_pebbles(Claims *claims);
void check_rooks(Claims *claims);
void check_puss(Claims *claims);
void check_war(Claims *claims);
void check_matches(Claims *claims);
void check_dice(Claims *claims);
void check_cigars(Claims *claims);

#endif
