/* The exact numbers against GMP's, across the border between one word and many. */
#include "base/hash.h"
#include "constraints/algebra/number.h"
#include "support/support.h"

#include <gmp.h>

static bool agree(GsField *field, GsNumber number, mpq_srcptr wanted)
{
    GsWriting text = {.run = field->run};
    gs_number_write(field, number, &text);
    char digits[4096];
    gmp_snprintf(digits, sizeof digits, "%+Qd", wanted);
    bool same = strcmp(text.bytes, digits) == 0 && gs_number_is_zero(number) == !mpq_sgn(wanted);
    gs_block_free(text.bytes);
    return same;
}

START_TEST(test_rationals_equal_those_of_gmp)
{
    static const int32_t seeds[] = {1, -1, 2, 3, -7, 65536, INT32_MAX, INT32_MIN};
    enum { COUNT = G_N_ELEMENTS(seeds) };
    GsRun run;
    assert_ok(gs_run_init(&run, NULL, &error));
    GsField field = {.run = &run};
    GsNumber ours[COUNT];
    mpq_t theirs[COUNT];
    int large = 0;
    for (int i = 0; i < COUNT; i++) {
        mpq_init(theirs[i]);
    }
    for (uint64_t step = 0, state = 1; step < 20000; step++) {
        for (int i = 0; step % 25 == 0 && i < COUNT; i++) {
            ours[i] = gs_number_of(&field, seeds[i]);
            mpq_set_si(theirs[i], seeds[i], 1);
        }
        uint64_t a = gs_random(&state) % COUNT;
        uint64_t b = gs_random(&state) % COUNT;
        uint64_t operation = gs_random(&state) % 4;
        if (operation == 0) {
            ours[a] = gs_number_add(&field, ours[a], ours[b]);
            mpq_add(theirs[a], theirs[a], theirs[b]);
        } else if (operation == 1 && mpz_size(mpq_numref(theirs[a])) < 8) {
            ours[a] = gs_number_times(&field, ours[a], ours[b]);
            mpq_mul(theirs[a], theirs[a], theirs[b]);
        } else if (operation == 2 && mpq_sgn(theirs[b])) {
            ours[a] = gs_number_invert(&field, ours[b]);
            mpq_inv(theirs[a], theirs[b]);
        } else {
            ours[a] = gs_number_negate(&field, ours[b]);
            mpq_neg(theirs[a], theirs[b]);
        }
        large += ours[a].denominator == 0;
        if (!agree(&field, ours[a], theirs[a])) {
            ck_abort_msg("step %" PRIu64, step);
        }
    }
    ck_assert_int_gt(large, 500);
    for (int i = 0; i < COUNT; i++) {
        mpq_clear(theirs[i]);
    }
    gs_field_clear(&field);
    gs_run_clear(&run);
}
END_TEST

START_TEST(test_a_number_cannot_grow_without_end)
{
    GsRun run;
    assert_ok(gs_run_init(&run, NULL, &error));
    GsField field = {.run = &run};
    GsNumber power = gs_number_of(&field, 3);
    for (int i = 0; i < 64; i++) {
        power = gs_number_times(&field, power, power);
    }
    assert_fails(gs_run_end(&run, &error), GS_ERROR_LIMIT, "coefficient");
    gs_field_clear(&field);
    gs_run_clear(&run);
}
END_TEST

START_TEST(test_residues_have_inverses_up_to_the_largest_prime)
{
    static const uint32_t primes[] = {3, 32003, 4294967291U};
    GsField field = {.prime = primes[_i]};
    for (int32_t value = -50; value <= 50; value++) {
        GsNumber a = gs_number_of(&field, value);
        if (!gs_number_is_zero(a)) {
            ck_assert_int_eq(gs_number_times(&field, a, gs_number_invert(&field, a)).numerator, 1);
        }
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("numbers");
    TCase *tests = test_case(suite, "numbers");
    tcase_add_test(tests, test_rationals_equal_those_of_gmp);
    tcase_add_test(tests, test_a_number_cannot_grow_without_end);
    tcase_add_loop_test(tests, test_residues_have_inverses_up_to_the_largest_prime, 0, 3);
    return suite;
}
