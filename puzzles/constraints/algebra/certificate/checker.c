/* Multiplies a certificate out in the free polynomial ring over Q, where x^2 is just x^2. Modulo a
 * prime, the difference from the claim must be a multiple of it. */
#include "constraints/algebra/certificate/checker.h"

#include "base/digits.h"
#include "base/headroom.h"

#include <glib.h>
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEGREE = 4096, MOST_DIGITS = 100000, ENTRY_BYTES = 192 };
enum { SCRATCH_FACTOR = 8 }; /* what GMP may need for an operation, over its operands' size */

typedef struct Term {
    mpq_t coefficient;
    uint32_t degree;
    uint32_t variables[]; /* in order, repeated for powers */
} Term;

typedef struct Checker {
    GsRun *run;
    GsCertificateInfo *info;
    uint32_t prime, line, claim_line;
    GsForeignBytes foreign; /* all that GLib and GMP hold */
    uint64_t held_by_sum;
    GHashTable *members; /* the text of the generators, and of the claims that are proved */
    GHashTable *names;   /* to their numbers */
    GHashTable *sum;     /* the terms of the products so far, less the claim */
    const char *claim;
} Checker;

static bool damaged(Checker *self, uint32_t line, const char *fault)
{
    return gs_run_fail(self->run, GS_ERROR_DAMAGED, "the certificate is wrong at line %u: %s", line,
                       fault);
}

static bool charge(Checker *self, uint64_t bytes)
{
    return gs_foreign_add(self->run, &self->foreign, bytes);
}

static uint64_t term_bytes(const Term *term)
{
    size_t limbs =
        mpz_size(mpq_numref(term->coefficient)) + mpz_size(mpq_denref(term->coefficient));
    return ENTRY_BYTES + term->degree * sizeof(uint32_t) + 2 * limbs * sizeof(mp_limb_t);
}

static int rising(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* The product of two lists of variables, with the coefficient 0. */
static Term *term_new(const uint32_t *a, uint32_t a_count, const uint32_t *b, uint32_t b_count)
{
    Term *term = g_malloc(sizeof *term + (a_count + b_count) * sizeof *a);
    mpq_init(term->coefficient);
    term->degree = a_count + b_count;
    memcpy(term->variables, a, a_count * sizeof *a);
    memcpy(term->variables + a_count, b, b_count * sizeof *b);
    qsort(term->variables, term->degree, sizeof *a, rising);
    return term;
}

static void term_free(void *term)
{
    mpq_clear(((Term *)term)->coefficient);
    g_free(term);
}

static guint term_hash(const void *key)
{
    const Term *term = key;
    guint hash = 1;
    for (uint32_t i = 0; i < term->degree; i++) {
        hash = (hash + term->variables[i]) * 0x9e3779b1U;
    }
    return hash;
}

static gboolean term_alike(const void *a, const void *b)
{
    const Term *x = a;
    const Term *y = b;
    return x->degree == y->degree &&
           memcmp(x->variables, y->variables, x->degree * sizeof(uint32_t)) == 0;
}

static bool read_integer(const Checker *self, char **text, mpz_ptr integer)
{
    size_t length = strspn(*text, "0123456789");
    if (length == 0 || length > MOST_DIGITS ||
        (SCRATCH_FACTOR * length > GS_HEADROOM / 2 &&
         !gs_headroom_ensure(self->run, SCRATCH_FACTOR * length))) {
        return false;
    }
    char *digits = g_strndup(*text, length);
    mpz_set_str(integer, digits, 10);
    g_free(digits);
    *text += length;
    return true;
}

static bool read_coefficient(const Checker *self, char **text, mpq_ptr value)
{
    bool read = read_integer(self, text, mpq_numref(value));
    if (read && **text == '/') {
        ++*text;
        read = read_integer(self, text, mpq_denref(value)) &&
               !mpz_divisible_ui_p(mpq_denref(value), self->prime);
    }
    if (read) {
        mpq_canonicalize(value);
    }
    return read;
}

static bool read_power(Checker *self, char **text, uint32_t *variables, uint32_t *degree)
{
    size_t length = 0;
    while (g_ascii_isalnum((*text)[length]) || (*text)[length] == '_') {
        length++;
    }
    if (!g_ascii_isalpha(**text) || length >= GS_CLAIM_BYTES) {
        return false;
    }
    char name[GS_CLAIM_BYTES] = {0};
    memcpy(name, *text, length);
    *text += length;
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(self->names, name));
    if (number == 0 && charge(self, ENTRY_BYTES)) {
        number = g_hash_table_size(self->names) + 1;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        g_hash_table_insert(self->names, g_strdup(name), GUINT_TO_POINTER(number));
    }
    uint64_t power =
        **text == '^' && g_ascii_isdigit((*text)[1]) ? strtoull(*text + 1, text, 10) : 1;
    for (; power > 0 && *degree < MOST_DEGREE; power--) {
        variables[(*degree)++] = number;
    }
    return power == 0;
}

/* Reads a term with its sign. Returns NULL if there is none. */
static Term *read_term(Checker *self, char **text)
{
    uint32_t variables[MOST_DEGREE];
    uint32_t degree = 0;
    mpq_t value;
    mpq_init(value);
    mpq_set_ui(value, 1, 1);
    bool negative = **text == '-';
    *text += negative || **text == '+';
    bool read = g_ascii_isdigit(**text) ? read_coefficient(self, text, value)
                                        : read_power(self, text, variables, &degree);
    while (read && **text == '*') {
        ++*text;
        read = read_power(self, text, variables, &degree);
    }
    Term *term = NULL;
    if (read && (**text == '\0' || **text == '+' || **text == '-')) {
        term = term_new(variables, degree, variables, 0);
        (negative ? mpq_neg : mpq_set)(term->coefficient, value);
    }
    mpq_clear(value);
    return term;
}

static void add_to_sum(Checker *self, const Term *a, const Term *b)
{
    uint64_t scratch = SCRATCH_FACTOR * (term_bytes(a) + term_bytes(b));
    if (scratch > GS_HEADROOM / 2 && !gs_headroom_ensure(self->run, scratch)) {
        return;
    }
    Term *product = term_new(a->variables, a->degree, b->variables, b->degree);
    mpq_mul(product->coefficient, a->coefficient, b->coefficient);
    self->info->degree = MAX(self->info->degree, product->degree);
    Term *known = g_hash_table_lookup(self->sum, product);
    if (known) {
        mpq_add(product->coefficient, product->coefficient, known->coefficient);
        self->held_by_sum -= term_bytes(known);
        self->foreign.held -= term_bytes(known);
        g_hash_table_remove(self->sum, known);
    }
    if (mpq_sgn(product->coefficient) && charge(self, term_bytes(product))) {
        self->held_by_sum += term_bytes(product);
        g_hash_table_add(self->sum, product);
    } else {
        term_free(product);
    }
}

/* Adds g*f to the sum, and returns the number of terms of g. */
static uint64_t add_product(Checker *self, char *g, char *f)
{
    GPtrArray *terms = g_ptr_array_new_with_free_func(term_free);
    uint64_t held_by_f = 0;
    uint64_t count = 0;
    bool read = true;
    do {
        Term *term = read_term(self, &f);
        read = term != NULL;
        if (read) {
            g_ptr_array_add(terms, term);
            held_by_f += term_bytes(term);
            charge(self, term_bytes(term));
        }
    } while (read && *f && gs_run_ok(self->run));
    while (read && (*g || !count) && gs_run_advance(self->run, 0)) {
        Term *term = read_term(self, &g);
        read = term != NULL;
        for (guint i = 0; read && i < terms->len && gs_run_ok(self->run); i++) {
            add_to_sum(self, term, terms->pdata[i]);
        }
        g_clear_pointer(&term, term_free);
        count++;
    }
    if (!read) {
        damaged(self, self->line, "this is not a polynomial over the field, written out in terms");
    }
    self->foreign.held -= held_by_f;
    g_ptr_array_unref(terms);
    return count;
}

static bool add_member(Checker *self, const char *text, size_t length)
{
    if (charge(self, ENTRY_BYTES + length)) {
        g_hash_table_add(self->members, g_strndup(text, length));
    }
    return gs_run_ok(self->run);
}

static bool finish_claim(Checker *self)
{
    GHashTableIter terms;
    void *term = NULL;
    for (g_hash_table_iter_init(&terms, self->sum); g_hash_table_iter_next(&terms, &term, NULL);) {
        if (!mpz_divisible_ui_p(mpq_numref(((Term *)term)->coefficient), self->prime)) {
            return damaged(self, self->claim_line, "the products do not add up to this claim");
        }
    }
    g_hash_table_remove_all(self->sum);
    self->foreign.held -= self->held_by_sum;
    self->held_by_sum = 0;
    return !self->claim || add_member(self, self->claim, strlen(self->claim));
}

/* A line has no spaces left in it. */
static void read_line(Checker *self, char *line)
{
    if (g_str_has_prefix(line, "claim:")) {
        char minus_one[] = "-1";
        finish_claim(self);
        self->claim = line + strlen("claim:");
        self->claim_line = self->line;
        self->info->steps++;
        add_product(self, line + strlen("claim:"), minus_one);
        return;
    }
    line += *line == '=' || *line == '+';
    char *middle = strstr(line, ")*(");
    if (!self->claim || !middle || *line != '(' || !g_str_has_suffix(middle + 3, ")")) {
        damaged(self, self->line, "expected \"claim: h\", and after it lines \"+ (g)*(f)\"");
        return;
    }
    line[strlen(line) - 1] = '\0';
    *middle = '\0';
    if (!g_hash_table_contains(self->members, middle + 3)) {
        damaged(self, self->line,
                "the second factor is neither a generator of this puzzle nor an earlier claim");
        return;
    }
    self->info->products++;
    self->info->terms += add_product(self, line + 1, middle + 3);
}

/* Copies a line without its spaces and comment, and returns where the next begins. */
static const char *squeeze_line(const char *text, char *to, size_t room)
{
    const char *end = text + strcspn(text, "\n");
    for (; text < end && *text != '#' && room > 1; text++) {
        *to = *text;
        room -= !g_ascii_isspace(*text);
        to += !g_ascii_isspace(*text);
    }
    *to = '\0';
    return end + (*end != '\0');
}

bool gs_checker_field(GsRun *run, const char *certificate, uint32_t *prime)
{
    char line[GS_CLAIM_BYTES] = "";
    while (*certificate && !g_str_has_prefix(line, "field:")) {
        certificate = squeeze_line(certificate, line, sizeof line);
    }
    guint64 number = 0;
    if (!g_str_has_prefix(line, "field:") ||
        (g_ascii_strcasecmp(line, "field:Q") != 0 &&
         !gs_digits_unsigned(line + strlen("field:"), 2, UINT32_MAX, &number))) {
        return gs_run_fail(
            run, GS_ERROR_DAMAGED,
            "this is no certificate: it has no line \"field: Q\" or \"field: PRIME\"");
    }
    *prime = number;
    return true;
}

bool gs_checker_check(GsRun *run, const char *certificate, const char *generators,
                      GsCertificateInfo *info, char claim[GS_CLAIM_BYTES])
{
    Checker self = {
        .run = run,
        .info = info,
        .members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .sum = g_hash_table_new_full(term_hash, term_alike, term_free, NULL),
    };
    gs_run_phase(run, "checking", 0);
    gs_checker_field(run, certificate, &self.prime);
    for (const char *end = NULL; (end = strchr(generators, '\n')); generators = end + 1) {
        if (!add_member(&self, generators, end - generators)) {
            break;
        }
    }
    bool has_field = false;
    char *lines = gs_run_alloc(run, strlen(certificate) + 2, 1);
    for (char *line = lines; *certificate && gs_run_ok(run);) {
        certificate = squeeze_line(certificate, line, SIZE_MAX);
        size_t length = strlen(line);
        self.line++;
        if (g_str_has_prefix(line, "field:")) {
            if (has_field) {
                damaged(&self, self.line, "the field is named already");
            }
            has_field = true;
        } else if (length && !g_str_has_prefix(line, "name:")) {
            read_line(&self, line);
            line += length + 1;
        }
    }
    if (gs_run_ok(run) && finish_claim(&self)) {
        g_strlcpy(claim, self.claim ? self.claim : "", GS_CLAIM_BYTES);
    }
    gs_block_free(lines);
    g_hash_table_unref(self.members);
    g_hash_table_unref(self.names);
    g_hash_table_unref(self.sum);
    return gs_run_ok(run);
}
