/* Compiling a puzzle into a net. An everyday puzzle takes longer to set up than to solve, so this
 * is two passes over the literals and one allocation. */
#include "constraints/search/net.h"

#include "constraints/search/families.h"

#include <glib.h>

/* Needs have a table, and are all scanned at each node. Any more than this become rules. */
enum { MOST_NEEDS = GS_PUZZLE_MAX_CELLS, TICK_CONSTRAINTS = 1024 };

typedef struct {
    bool conflict, need, rule;
    bool negate; /* all its literals are negated, so it is read the other way up */
    uint32_t lo, hi;
} Kind;

static Kind classify(const GsPuzzle *puzzle, const GsConstraint *constraint, uint32_t needs)
{
    const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
    uint32_t count = constraint->count;
    Kind kind = {.lo = constraint->lo, .hi = constraint->hi};
    if (kind.lo > kind.hi || (kind.lo == 0 && kind.hi == count)) {
        return kind;
    }
    uint32_t negated = 0;
    for (uint32_t i = 0; i < count; i++) {
        negated += literals[i] < 0;
    }
    if (negated == count) {
        kind = (Kind){.negate = true, .lo = count - kind.hi, .hi = count - kind.lo};
    }
    bool plain = negated == 0 || kind.negate;
    kind.conflict = plain && kind.hi == 1 && count > 1;
    kind.need = plain && kind.lo == 1 && (kind.hi == 1 || kind.hi == count) && needs < MOST_NEEDS;
    kind.rule = !kind.need && !(kind.conflict && kind.lo == 0);
    return kind;
}

GsTerm *gs_terms_write(GsTerm *terms, const GsLiteral *literals, uint32_t count, bool negate,
                       uint64_t *scratch)
{
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = gs_literal_cell(literals[i]);
        scratch[cell / 64 * 2 + ((literals[i] < 0) != negate)] |= gs_bitset_bit(cell);
        first = MIN(first, cell / 64);
        last = MAX(last, cell / 64);
    }
    for (size_t word = first; word <= last; word++) {
        uint64_t *pair = scratch + 2 * word;
        if (pair[0] | pair[1]) {
            *terms++ = (GsTerm){pair[0], pair[1], word};
            pair[0] = pair[1] = 0;
        }
    }
    return terms;
}

static void add_conflicts(GsNet *net, const GsLiteral *literals, const GsRule *clique)
{
    for (const GsTerm *term = clique->terms; term < clique->end; term++) {
        uint64_t *column = net->conflicts + term->word;
        uint64_t cells = term->plain;
        size_t words = net->words;
        for (uint32_t i = 0; i < clique->count; i++) {
            column[gs_literal_cell(literals[i]) * words] |= cells;
        }
    }
}

/* Counts each list's length two places on, and then, when `fill`, writes the lists. */
static void watch_rules(GsNet *net, bool fill)
{
    for (uint32_t number = 0; number < net->rule_count; number++) {
        const GsRule *rule = &net->rules[number];
        const bool binds[2] = {rule->lo > 0, rule->hi < rule->count}; /* by a literal's value */
        for (const GsTerm *term = rule->terms; term < rule->end; term++) {
            for (uint64_t bits = term->plain | term->negated; bits;) {
                uint32_t cell = gs_bitset_pop(&bits, term->word);
                uint32_t negated = (term->negated & gs_bitset_bit(cell)) != 0;
                for (uint32_t value = 0; value < 2; value++) {
                    uint32_t *start = &net->watch_starts[2 * cell + value + 1];
                    if (binds[value ^ negated] && fill) {
                        net->watchers[(*start)++] = number;
                    } else if (binds[value ^ negated]) {
                        start[1]++;
                    }
                }
            }
        }
    }
}

static void add_watchers(GsNet *net)
{
    watch_rules(net, false);
    for (uint32_t i = 1; i < 2 * net->cells + 2; i++) {
        net->watch_starts[i] += net->watch_starts[i - 1];
    }
    watch_rules(net, true);
}

static void *carve(char **block, size_t count, size_t size)
{
    void *part = *block;
    *block += count * size;
    return part;
}

/* A net with room for the puzzle, whose terms are to go at `*terms`. */
static GsNet *allocate(const GsPuzzle *puzzle, GsRun *run, GsTerm **terms)
{
    GsNet shape = {.cells = puzzle->cells,
                   .words = gs_bitset_words(puzzle->cells),
                   .cpu = gs_cpu_features(),
                   .literal_count = puzzle->literal_count};
    size_t term_count = shape.words; /* the spare ones serve each clique in turn */
    size_t watchers = 0;
    size_t conflicts = 0;
    for (uint32_t i = 0; i < puzzle->constraint_count; i++) {
        const GsConstraint *constraint = &puzzle->constraints[i];
        Kind kind = classify(puzzle, constraint, shape.need_count);
        shape.impossible |= kind.lo > kind.hi;
        shape.need_count += kind.need;
        shape.rule_count += kind.rule;
        conflicts = kind.conflict ? (size_t)shape.cells * shape.words : conflicts;
        term_count += kind.need || kind.rule ? MIN(constraint->count, shape.words) : 0;
        watchers +=
            kind.rule ? constraint->count * ((kind.lo > 0) + (kind.hi < constraint->count)) : 0;
    }
    shape.need_words = gs_bitset_words(shape.need_count);
    size_t meets = (size_t)shape.cells * shape.need_words;
    size_t starts = shape.rule_count ? 2 * shape.cells + 2 : 0;
    char *block = gs_run_alloc(run, 1,
                               sizeof shape + term_count * sizeof(GsTerm) +
                                   (shape.need_count + shape.rule_count) * sizeof(GsRule) +
                                   (conflicts + meets) * sizeof(uint64_t) +
                                   (starts + watchers) * sizeof(uint32_t));
    if (!block) {
        return NULL;
    }
    GsNet *net = carve(&block, 1, sizeof *net);
    *net = shape;
    *terms = carve(&block, term_count, sizeof(GsTerm));
    net->needs = carve(&block, shape.need_count, sizeof(GsRule));
    net->rules = carve(&block, shape.rule_count, sizeof(GsRule));
    net->conflicts = conflicts ? carve(&block, conflicts, sizeof(uint64_t)) : NULL;
    net->meets = carve(&block, meets, sizeof(uint64_t));
    net->watch_starts = carve(&block, starts, sizeof(uint32_t));
    net->watchers = carve(&block, watchers, sizeof(uint32_t));
    return net;
}

GsNet *gs_net_new(const GsPuzzle *puzzle, GsRun *run)
{
    GsTerm *terms = NULL;
    GsNet *net = allocate(puzzle, run, &terms);
    if (!net) {
        return NULL;
    }
    uint64_t scratch[2 * GS_PUZZLE_MAX_CELLS / 64];
    memset(scratch, 0, 2 * sizeof *scratch * net->words);
    uint32_t needs = 0;
    uint32_t rules = 0;
    for (uint32_t source = 0; source < puzzle->constraint_count; source++) {
        if ((source + 1) % TICK_CONSTRAINTS == 0 && !gs_run_advance(run, 0)) {
            gs_net_free(net);
            return NULL;
        }
        const GsConstraint *constraint = &puzzle->constraints[source];
        const GsLiteral *literals = gs_constraint_literals(puzzle, constraint);
        Kind kind = classify(puzzle, constraint, needs);
        if (!kind.conflict && !kind.need && !kind.rule) {
            continue;
        }
        GsTerm *end = gs_terms_write(terms, literals, constraint->count, kind.negate, scratch);
        GsRule rule = {terms, end, kind.lo, kind.hi, constraint->count, source};
        if (kind.conflict) {
            add_conflicts(net, literals, &rule);
        }
        if (kind.need) {
            for (uint32_t i = 0; i < rule.count; i++) {
                gs_bitset_add(net->meets + (size_t)gs_literal_cell(literals[i]) * net->need_words,
                              needs);
            }
            net->needs[needs++] = rule;
        } else if (kind.rule) {
            net->rules[rules++] = rule;
        }
        terms = kind.need || kind.rule ? end : terms;
    }
    for (uint32_t cell = 0; net->conflicts && cell < net->cells; cell++) {
        gs_bitset_remove(net->conflicts + (size_t)cell * net->words, cell);
    }
    if (rules) {
        add_watchers(net);
    }
    return net;
}

void gs_net_free(void *net)
{
    if (net) {
        gs_families_free(((GsNet *)net)->families);
        gs_block_free(net);
    }
}
