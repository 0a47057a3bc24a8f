/* The inside of GsSum. */
#ifndef GS_GRUNDY_SUM_H
#define GS_GRUNDY_SUM_H

#include "solvers/grundy/misere.h"
#include "solvers/grundy/nimbers.h"

/* A term's tables under normal play. The first term to need each one owns it. */
typedef struct GsTermTables {
    GsHeaps *heaps;
    GsNimbers *nimbers;
    bool owns_heaps, owns_nimbers;
    GsNimValue value; /* from the latest call, without its exits */
} GsTermTables;

struct GsSum {
    GsRun run;
    GsMisere *misere; /* NULL under normal play */
    GsTerm *terms;
    GsTermTables *tables;
    uint64_t count, term_capacity, table_capacity;
    GsMoves exits, found;
    GsSumMove *moves;
    uint64_t move_count, move_capacity;
    GsStats stats;
};

/* Around each public call that computes. */
void gs_sum_begin(GsSum *sum);
GsStatus gs_sum_end(GsSum *sum, GsError *error);

GsStatus gs_sum_check_term(const GsSum *sum, uint64_t term, GsError *error);

#endif
