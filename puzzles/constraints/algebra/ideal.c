/* The public calls on ideals: checking their arguments, and handing text back. */
#include <gamesolve/ideal.h>

#include "base/error.h"
#include "constraints/algebra/certificate/certify.h"
#include "constraints/algebra/certificate/checker.h"
#include "constraints/algebra/interpolate.h"
#include "constraints/algebra/singular.h"
#include "constraints/algebra/variety.h"
#include "constraints/methods.h"

#include <stdlib.h>

typedef struct Call {
    GsRun run;
    GsRing given;
    GsCellRing ring;
    GsGenerators generators;
    GsWriting text;
} Call;

/* Call end() if this succeeds. `present` says whether the other required arguments are. */
static GsStatus begin(Call *call, const GsPuzzle *puzzle, const GsRing *ring,
                      const GsOptions *options, bool present, GsError *error)
{
    *call = (Call){.given.struct_size = sizeof call->given, .text.run = &call->run};
    if (!puzzle || !present) {
        return gs_error_set(error, GS_ERROR_INPUT, "%s is NULL",
                            puzzle ? "a required argument" : "the puzzle");
    }
    if (ring && gs_struct_read(&call->given, ring, "GsRing", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (call->given.encoding != GS_ENCODING_BITS && call->given.encoding != GS_ENCODING_SIGNS) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no encoding %d", call->given.encoding);
    }
    return gs_run_init(&call->run, options, error);
}

static bool check_names(const GsPuzzle *puzzle, GsRun *run)
{
    GsSet names = {.words = GS_CELL_NAME_BYTES / sizeof(uint64_t)};
    for (uint32_t cell = 0; cell < puzzle->cells && gs_run_ok(run); cell++) {
        char buffer[GS_CELL_NAME_BYTES];
        uint64_t key[GS_CELL_NAME_BYTES / sizeof(uint64_t)] = {0};
        const char *name = gs_puzzle_cell_name(puzzle, cell, buffer);
        memcpy(key, name, strlen(name) + 1);
        uint32_t first = gs_set_add(&names, run, key);
        if (first != cell) {
            gs_run_fail(run, GS_ERROR_INPUT,
                        "cells %u and %u are both named %s, but each needs its own variable", first,
                        cell, name);
        }
    }
    gs_set_clear(&names);
    return gs_run_ok(run);
}

static bool make_ring(Call *call, const GsPuzzle *puzzle)
{
    bool signs = call->given.encoding == GS_ENCODING_SIGNS;
    uint32_t prime = call->given.characteristic;
    return gs_generators_check_field(puzzle, &call->run, signs, prime) &&
           gs_cell_ring_init(&call->ring, &call->run, puzzle, signs, prime) &&
           check_names(puzzle, &call->run);
}

static bool make_generators(Call *call, const GsPuzzle *puzzle)
{
    return make_ring(call, puzzle) && gs_generators_build(&call->generators, &call->ring);
}

static GsStatus end(Call *call, char **text, GsError *error)
{
    gs_generators_clear(&call->generators);
    gs_cell_ring_clear(&call->ring);
    if (text) {
        bool wanted = call->text.bytes && gs_run_ok(&call->run);
        *text = wanted ? strdup(call->text.bytes) : NULL;
        if (wanted && !*text) {
            gs_run_fail(&call->run, GS_ERROR_MEMORY, "out of memory");
        }
    }
    gs_block_free(call->text.bytes);
    GsStatus status = gs_run_end(&call->run, error);
    gs_run_clear(&call->run);
    return status;
}

GsStatus gs_ideal_generators(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                             char **text, GsError *error)
{
    Call call;
    GsStatus status = begin(&call, puzzle, ring, options, text, error);
    if (status == GS_OK && make_generators(&call, puzzle)) {
        gs_generators_write(&call.generators, &call.ring, "", "\n", &call.text);
    }
    return status == GS_OK ? end(&call, text, error) : status;
}

GsStatus gs_ideal_singular(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                           const char *title, char **text, GsError *error)
{
    Call call;
    GsStatus status = begin(&call, puzzle, ring, options, text, error);
    if (status == GS_OK && make_generators(&call, puzzle)) {
        gs_singular_write(&call.ring, &call.generators, title, &call.text);
    }
    return status == GS_OK ? end(&call, text, error) : status;
}

GsStatus gs_ideal_basis(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                        char **text, uint64_t *dimension, GsError *error)
{
    Call call;
    GsSet points = {0};
    GsStatus status = begin(&call, puzzle, ring, options, text, error);
    if (status == GS_OK && make_ring(&call, puzzle) &&
        gs_variety_points(puzzle, &call.run, &points) &&
        gs_interpolate(&call.ring, &points, &call.text) && dimension) {
        *dimension = points.count;
    }
    gs_set_clear(&points);
    return status == GS_OK ? end(&call, text, error) : status;
}

/* The polynomial that says what a cell is. */
static void write_linear(GsCellRing *ring, uint32_t cell, bool truth, GsWriting *text)
{
    GsPolynomial linear = {0};
    gs_polynomial_put(ring, &linear, gs_monomial_variable(cell), 1);
    gs_polynomial_put(ring, &linear, GS_MONOMIAL_ONE, -gs_cell_value(ring, truth));
    gs_polynomial_write(ring, &linear, "", text);
    gs_polynomial_clear(&linear);
}

typedef struct Decomposition {
    Call *call;
    GsComponentFunc visit;
    void *data;
} Decomposition;

static bool pass_component(const uint8_t *solution, void *data)
{
    const Decomposition *self = data;
    Call *call = self->call;
    call->text.length = 0;
    for (uint32_t cell = 0; cell < call->ring.puzzle->cells; cell++) {
        write_linear(&call->ring, cell, solution[cell], &call->text);
        gs_writing_put(&call->text, "\n");
    }
    return gs_run_ok(&call->run) && self->visit(solution, call->text.bytes, self->data);
}

GsStatus gs_ideal_decompose(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                            GsComponentFunc visit, void *data, GsError *error)
{
    Call call;
    GsStatus status = begin(&call, puzzle, ring, options, visit, error);
    if (status == GS_OK && make_ring(&call, puzzle)) {
        gs_algebra_list(puzzle, &call.run, pass_component, &(Decomposition){&call, visit, data});
    }
    return status == GS_OK ? end(&call, NULL, error) : status;
}

/* Finds which cell's polynomial the last claim is. */
static bool read_claim(Call *call, const char *claim, GsCertificateInfo *info)
{
    GsWriting linear = {.run = &call->run};
    bool known = strcmp(claim, "1") == 0;
    for (uint32_t i = 0; i < 2 * call->ring.puzzle->cells && !known; i++) {
        linear.length = 0;
        write_linear(&call->ring, i / 2, i % 2, &linear);
        known = gs_run_ok(&call->run) && strcmp(claim, linear.bytes) == 0;
        info->cell = (int32_t)(i / 2);
        info->mark = i % 2 ? GS_MARK_TRUE : GS_MARK_FALSE;
    }
    gs_block_free(linear.bytes);
    return known ||
           gs_run_fail(&call->run, GS_ERROR_DAMAGED,
                       "the certificate is incomplete: its last claim is neither 1 nor the "
                       "linear polynomial of a cell");
}

static void check(Call *call, const char *certificate, GsCertificateInfo *info)
{
    GsWriting generators = {.run = &call->run};
    GsCertificateInfo found = {.struct_size = sizeof found, .cell = GS_NO_CELL};
    char claim[GS_CLAIM_BYTES];
    gs_generators_write(&call->generators, &call->ring, "", "\n", &generators);
    if (gs_run_ok(&call->run) &&
        gs_checker_check(&call->run, certificate, generators.bytes, &found, claim) &&
        read_claim(call, claim, &found) && info) {
        gs_struct_copy(info, &found);
    }
    gs_block_free(generators.bytes);
}

GsStatus gs_ideal_certify(GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                          int32_t cell, GsCertificateForm form, char **text,
                          GsCertificateInfo *info, GsError *error)
{
    if (info && gs_struct_check(info, "GsCertificateInfo", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    if (puzzle && (cell < GS_NO_CELL || cell >= (int32_t)puzzle->cells)) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no cell %d; the puzzle has %u", cell,
                            puzzle->cells);
    }
    if (form < GS_CERTIFICATE_AUTO || form > GS_CERTIFICATE_STEPS) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no form of certificate %d", form);
    }
    Call call;
    GsStatus status = begin(&call, puzzle, ring, options, text, error);
    if (status == GS_OK && make_generators(&call, puzzle) &&
        gs_certify(puzzle, &call.ring, &call.generators, cell, form, &call.text) &&
        call.text.bytes) {
        check(&call, call.text.bytes, info);
    }
    return status == GS_OK ? end(&call, text, error) : status;
}

GsStatus gs_ideal_check(const GsPuzzle *puzzle, const GsRing *ring, const GsOptions *options,
                        const char *certificate, GsCertificateInfo *info, GsError *error)
{
    if (info && gs_struct_check(info, "GsCertificateInfo", error) != GS_OK) {
        return GS_ERROR_INPUT;
    }
    Call call;
    GsStatus status = begin(&call, puzzle, ring, options, certificate, error);
    if (status == GS_OK && gs_checker_field(&call.run, certificate, &call.given.characteristic) &&
        make_generators(&call, puzzle)) {
        check(&call, certificate, info);
    }
    return status == GS_OK ? end(&call, NULL, error) : status;
}
