/* One thread's examination of entries: is each what the rules and its children's entries imply? */
#ifndef GS_VERIFY_EXAMINER_H
#define GS_VERIFY_EXAMINER_H

#include "check/table/view.h"

typedef struct GsLink {
    GsCode slot;
    GsEntry worth; /* of the move to its player, as an entry */
    GsTurn turn;
} GsLink;

typedef struct GsExaminer {
    _Alignas(64) const GsView *view;
    GsCaller *caller;
    uint64_t *position, *child;
    GsLink *links; /* the moves of the position that was examined last */
    uint32_t link_count;
    uint64_t link_capacity;
    GsCounts counts; /* for its owner */
} GsExaminer;

/* Call gs_examiner_clear() afterwards, even on failure. Calls are false after failing the run. */
bool gs_examiner_init(GsExaminer *examiner, const GsView *view);
void gs_examiner_clear(GsExaminer *examiner);

/* Checks a stored entry against its children, and leaves its position and links. */
bool gs_examine(GsExaminer *examiner, GsCode slot, GsEntry entry);

/* Checks that the table holds a position, which is changed. */
bool gs_examine_presence(GsExaminer *examiner, uint64_t *position);

/* Fails the run as gs_table_prove() says, naming the table and `position` (or NULL). */
GS_PRINTF(3, 4)
bool gs_examiner_fault(GsExaminer *examiner, const uint64_t *position, const char *format, ...);

#endif
