/* Planning a certificate: draw each generator's consequences, and where they run out, refute an
 * assumption. Nothing here need be trusted, as the certificate is checked. */
#include "constraints/algebra/certificate/lemmas.h"

#include "constraints/algebra/list.h"

#include <glib.h>

enum { MOST_DEPTH = 64 };

/* A multiplier has a term for each subset of the cells that its lemma leaves unknown. */
enum { FEW_UNKNOWN = 4 };

typedef struct Planner {
    GsLemmas *plan;
    GsRun *run;
    const GsGenerators *generators;
    uint32_t cells;
    GsList *holders;  /* for each cell, its generators */
    GsFact *trail;    /* what is known, in order */
    uint32_t *places; /* for each cell, its place in the trail plus one, or 0 */
    uint32_t known, drawn;
    uint32_t scope, depth;
    uint64_t work, patience;
} Planner;

typedef enum Truth { IS_FALSE, IS_TRUE, IS_OPEN } Truth;

static Truth truth_of(const Planner *self, GsLiteral literal)
{
    uint32_t place = self->places[gs_literal_cell(literal)];
    return !place ? IS_OPEN : self->trail[place - 1].literal == literal ? IS_TRUE : IS_FALSE;
}

static void tally(const Planner *self, const GsGenerator *generator, int counts[3])
{
    counts[IS_FALSE] = counts[IS_TRUE] = counts[IS_OPEN] = 0;
    for (uint32_t i = 0; i < generator->count; i++) {
        counts[truth_of(self, gs_generator_literals(generator)[i])]++;
    }
}

static bool going(const Planner *self)
{
    return gs_run_ok(self->run) && (!self->patience || self->work < self->patience);
}

static void learn(Planner *self, GsFact fact)
{
    self->trail[self->known++] = fact;
    self->places[gs_literal_cell(fact.literal)] = self->known;
}

/* Adds to a lemma's facts, in the order that they became known. */
static void cite(Planner *self, GsLemma *lemma, uint32_t place)
{
    GsFact *facts = self->plan->facts + lemma->first_fact;
    uint32_t at = lemma->fact_count++;
    for (; at > 0 && self->places[gs_literal_cell(facts[at - 1].literal)] > place; at--) {
        facts[at] = facts[at - 1];
    }
    facts[at] = self->trail[place - 1];
}

/* A lemma from the first `needed` of a generator's literals that have this truth. */
static uint32_t add_lemma(Planner *self, uint32_t index, Truth truth, int needed, GsLiteral denied)
{
    GsLemmas *plan = self->plan;
    const GsGenerator *generator = &self->generators->items[index];
    if ((++self->work % 1024 == 0 && !gs_run_advance(self->run, 0)) ||
        !gs_run_reserve(self->run, &plan->lemmas, &plan->lemma_capacity, plan->lemma_count + 1,
                        sizeof *plan->lemmas) ||
        !gs_run_reserve(self->run, &plan->facts, &plan->fact_capacity,
                        plan->fact_count + generator->count + 1, sizeof *plan->facts)) {
        return GS_NO_LEMMA;
    }
    GsLemma lemma = {0, self->scope, denied, index, plan->fact_count, 0};
    bool cites_all = (int)generator->count - needed > FEW_UNKNOWN;
    for (uint32_t i = 0; i < generator->count; i++) {
        GsLiteral literal = gs_generator_literals(generator)[i];
        if (truth_of(self, literal) == truth || (cites_all && truth_of(self, literal) != IS_OPEN)) {
            cite(self, &lemma, self->places[gs_literal_cell(literal)]);
        }
    }
    lemma.fact_count = cites_all ? lemma.fact_count : (uint32_t)MAX(needed, 0);
    for (uint32_t i = 0; i < lemma.fact_count; i++) {
        lemma.depths |= plan->facts[plan->fact_count++].depths;
    }
    plan->lemmas[plan->lemma_count] = lemma;
    return plan->lemma_count++;
}

/* Here and below, the result is a lemma that denies the assumptions alone, if one was found. */
static uint32_t apply(Planner *self, uint32_t index)
{
    const GsGenerator *generator = &self->generators->items[index];
    const int most[] = {(int)generator->count - (int)generator->lo, (int)generator->hi};
    int counts[3];
    tally(self, generator, counts);
    for (Truth truth = IS_FALSE; truth <= IS_TRUE; truth++) {
        if (counts[truth] > most[truth]) {
            return add_lemma(self, index, truth, most[truth] + 1, GS_NO_LITERAL);
        }
    }
    Truth full = counts[IS_TRUE] == most[IS_TRUE] ? IS_TRUE : IS_FALSE;
    for (uint32_t i = 0; counts[full] == most[full] && i < generator->count; i++) {
        GsLiteral literal = gs_generator_literals(generator)[i];
        GsLiteral denied = full == IS_TRUE ? literal : ~literal;
        uint32_t lemma = truth_of(self, literal) == IS_OPEN
                             ? add_lemma(self, index, full, most[full], denied)
                             : GS_NO_LEMMA;
        if (lemma != GS_NO_LEMMA) {
            learn(self, (GsFact){self->plan->lemmas[lemma].depths, ~denied, lemma});
        }
    }
    return GS_NO_LEMMA;
}

static uint32_t draw_consequences(Planner *self)
{
    uint32_t found = GS_NO_LEMMA;
    while (self->drawn < self->known && found == GS_NO_LEMMA && going(self)) {
        const GsList *holders = &self->holders[gs_literal_cell(self->trail[self->drawn++].literal)];
        for (uint64_t i = 0; i < holders->count && found == GS_NO_LEMMA; i++) {
            found = apply(self, holders->items[i]);
        }
    }
    return found;
}

/* The generators that need no fact at all. */
static uint32_t apply_clues(Planner *self)
{
    uint32_t found = GS_NO_LEMMA;
    for (uint32_t i = 0; i < self->generators->count && found == GS_NO_LEMMA; i++) {
        const GsGenerator *generator = &self->generators->items[i];
        if (generator->hi == 0 || generator->lo >= generator->count) {
            found = apply(self, i);
        }
    }
    return found;
}

static bool assume(Planner *self, GsLiteral literal)
{
    GsLemmas *plan = self->plan;
    if (self->depth == MOST_DEPTH ||
        !gs_run_reserve(self->run, &plan->scopes, &plan->scope_capacity, plan->scope_count + 1,
                        sizeof *plan->scopes)) {
        return false;
    }
    plan->scopes[plan->scope_count] = (GsScope){literal, self->depth, self->scope};
    self->scope = plan->scope_count++;
    learn(self, (GsFact){UINT64_C(1) << self->depth++, literal, GS_NO_LEMMA});
    return true;
}

enum { BY_CASES = -1 };

static uint32_t refute(Planner *self, int reach);

/* Tries to refute an open literal, and if so learns its opposite. */
static uint32_t try_literal(Planner *self, GsLiteral literal, int reach)
{
    GsLemmas *plan = self->plan;
    const GsLemmas before = *plan;
    uint32_t known = self->known;
    if (!assume(self, literal)) {
        return GS_NO_LEMMA;
    }
    self->work++;
    uint32_t found = refute(self, reach);
    while (self->known > known) {
        self->places[gs_literal_cell(self->trail[--self->known].literal)] = 0;
    }
    self->drawn = known;
    self->scope = plan->scopes[self->scope].outer;
    uint64_t own = UINT64_C(1) << --self->depth;
    if (found == GS_NO_LEMMA) {
        plan->lemma_count = before.lemma_count;
        plan->fact_count = before.fact_count;
        plan->scope_count = before.scope_count;
        return GS_NO_LEMMA;
    }
    if (!(plan->lemmas[found].depths & own)) {
        return found;
    }
    learn(self, (GsFact){plan->lemmas[found].depths & ~own, ~literal, found});
    return draw_consequences(self);
}

/* An open literal of the unmet constraint that has fewest, or of any. */
static GsLiteral tightest(const Planner *self)
{
    GsLiteral best = GS_NO_LITERAL;
    int fewest = INT_MAX;
    for (uint32_t index = 0; index < self->generators->count; index++) {
        const GsGenerator *generator = &self->generators->items[index];
        if (generator->lo == 0 && best != GS_NO_LITERAL) {
            continue;
        }
        int counts[3];
        tally(self, generator, counts);
        int open = counts[IS_TRUE] < (int)generator->lo ? counts[IS_OPEN] : INT_MAX - 1;
        for (uint32_t i = 0; i < generator->count && open < fewest; i++) {
            if (truth_of(self, gs_generator_literals(generator)[i]) == IS_OPEN) {
                best = gs_generator_literals(generator)[i];
                fewest = open;
            }
        }
    }
    return best;
}

static uint32_t refute_by_cases(Planner *self)
{
    uint32_t found = GS_NO_LEMMA;
    for (uint32_t known = UINT32_MAX;
         found == GS_NO_LEMMA && known != self->known && going(self);) {
        known = self->known;
        GsLiteral literal = tightest(self);
        found = literal == GS_NO_LITERAL ? GS_NO_LEMMA : try_literal(self, literal, BY_CASES);
    }
    return found;
}

/* Nests at most `reach` more assumptions, and as few as it can. */
static uint32_t refute(Planner *self, int reach)
{
    uint32_t found = draw_consequences(self);
    if (found == GS_NO_LEMMA && reach == BY_CASES) {
        return refute_by_cases(self);
    }
    for (int inner = 0; inner < reach && found == GS_NO_LEMMA && going(self);) {
        uint32_t known = self->known;
        for (uint32_t i = 0; i < 2 * self->cells && found == GS_NO_LEMMA && going(self); i++) {
            GsLiteral literal = i < self->cells ? (GsLiteral)i : ~(GsLiteral)(i - self->cells);
            if (truth_of(self, literal) == IS_OPEN && (inner == 0 || known == self->known)) {
                found = try_literal(self, literal, inner);
            }
        }
        inner = known == self->known ? inner + 1 : 0;
    }
    return found;
}

static uint32_t prove(Planner *self, GsLiteral denied, GsTactic tactic)
{
    uint32_t found = GS_NO_LEMMA;
    if (tactic.clues_first) {
        found = apply_clues(self);
        found = found == GS_NO_LEMMA ? draw_consequences(self) : found;
    }
    if (denied != GS_NO_LITERAL && truth_of(self, denied) != IS_OPEN) {
        return self->trail[self->places[gs_literal_cell(denied)] - 1].lemma;
    }
    if (denied != GS_NO_LITERAL && !assume(self, denied)) {
        return GS_NO_LEMMA;
    }
    found = found == GS_NO_LEMMA ? apply_clues(self) : found;
    return found == GS_NO_LEMMA ? refute(self, tactic.by_cases ? BY_CASES : MOST_DEPTH) : found;
}

bool gs_lemmas_find(GsLemmas *plan, const GsCellRing *ring, const GsGenerators *generators,
                    GsLiteral denied, GsTactic tactic)
{
    GsRun *run = ring->run;
    uint32_t cells = ring->puzzle->cells;
    Planner self = {
        .plan = plan,
        .run = run,
        .generators = generators,
        .cells = cells,
        .holders = gs_run_alloc(run, cells, sizeof *self.holders),
        .trail = gs_run_alloc(run, cells, sizeof *self.trail),
        .places = gs_run_alloc(run, cells, sizeof *self.places),
        .patience = tactic.patience,
    };
    for (uint32_t index = 0; index < generators->count && gs_run_ok(run); index++) {
        const GsGenerator *generator = &generators->items[index];
        for (uint32_t i = 0; i < generator->count; i++) {
            GsLiteral literal = gs_generator_literals(generator)[i];
            gs_list_push(&self.holders[gs_literal_cell(literal)], run, index);
        }
    }
    plan->goal = gs_run_ok(run) ? prove(&self, denied, tactic) : GS_NO_LEMMA;
    gs_lists_free(self.holders, cells);
    gs_block_free(self.trail);
    gs_block_free(self.places);
    return plan->goal != GS_NO_LEMMA && gs_run_ok(run);
}

void gs_lemmas_clear(GsLemmas *plan)
{
    gs_block_free(plan->lemmas);
    gs_block_free(plan->facts);
    gs_block_free(plan->scopes);
    *plan = (GsLemmas){0};
}
