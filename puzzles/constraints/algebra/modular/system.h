/* What is known of an ideal of 0/1 variables modulo the working prime, between rounds of F4.
 *
 * The factors 2v and 2v + 1 are x_v and 1 - x_v. Members of the ideal that are one factor, or a
 * product of two, are bits of a table; the others are rows. */
#ifndef GS_ALGEBRA_SYSTEM_H
#define GS_ALGEBRA_SYSTEM_H

#include "constraints/algebra/list.h"
#include "constraints/algebra/modular/rows.h"
#include "constraints/algebra/monomials.h"

typedef struct GsSystem {
    GsRun *run;
    GsMonomials monomials;
    uint32_t variables;
    uint32_t words;     /* of a set of factors */
    uint64_t *members;  /* the factors that are in the ideal */
    uint64_t *products; /* for each factor, those whose product with it is in the ideal */
    uint32_t settled;   /* variables with a factor in the ideal */
    uint32_t weighed;   /* that number when sums of rows were last tried, plus one */
    bool unit;          /* 1 is in the ideal */
    GsRows given;       /* with the table, these generate the ideal */
    GsRows learned;     /* further members */
} GsSystem;

bool gs_system_init(GsSystem *system, GsRun *run, uint32_t variables);
void gs_system_clear(GsSystem *system);

static inline uint64_t *gs_system_products(const GsSystem *system, uint32_t factor)
{
    return system->products + (size_t)factor * system->words;
}

/* The two bits of a variable in a set of factors: 0 if it is open, 1 if they make it 0, 2 if they
 * make it 1, and 3 if both. */
enum { GS_FACTORS_OPEN, GS_FACTORS_ZERO, GS_FACTORS_ONE };
static inline uint32_t gs_factors_say(const uint64_t *factors, uint32_t variable)
{
    return factors[variable / 32] >> variable % 32 * 2 & 3;
}

/* Records that a product of two factors, which may be the same, is in the ideal. */
void gs_system_add_product(GsSystem *system, uint32_t a, uint32_t b);

/* Adds a member, with no two terms alike, to `rows` (given or learned) or to the table. */
void gs_system_add(GsSystem *system, GsRows *rows, GsRow polynomial);

/* Reduces the rows by the factors that are in the ideal. */
bool gs_system_substitute(GsSystem *system);

/* Fills the table with all that follows from multiplying one short row by one factor. If
 * `weighs` is set, also from sums of linear rows, which takes far longer. */
bool gs_system_multiply(GsSystem *system, bool weighs);

#endif
