/* The parts of `gamesolve grundy`. */
#ifndef CLI_GRUNDY_H
#define CLI_GRUNDY_H

#include "support/all.h"

#include <gamesolve/grundy.h>

/* What --upto and its companions ask of a heap game. */
typedef struct HeapRequest {
    uint64_t upto;
    bool values;
    const char *bfile, *plot;
} HeapRequest;

void grundy_print_heaps(Cli *cli, GsRules *rules, const HeapRequest *request);

typedef struct Term {
    GsRules *rules;
    void *position;
    char *text;       /* the position */
    bool has_value;   /* false under misere play, and after a limit */
    GsNimValue value; /* with exits of its own */
} Term;

/* All that is found of a sum, which may have one term. */
typedef struct SumAnswer {
    Term *terms;
    guint count;
    bool misere;
    const CliPosition *batch; /* the batch's line; else NULL */
    Term whole;               /* only its value is used */
    GsResult result;
    GArray *moves;    /* of GsSumMove */
    GPtrArray *names; /* of those moves */
    bool listed;      /* the moves were looked for, and no limit cut that short */
    bool more;        /* there are more than were asked for */
    GsStats stats;
} SumAnswer;

void grundy_print_sum(Cli *cli, const SumAnswer *answer);

#endif
