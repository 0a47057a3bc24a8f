/* The geometry of real cigars, and that the mirror game can fail. */
#include "dudeney/shapes.h"
#include "dudeney/suite.h"

static bool fits_beside(Cigar first, Cigar second)
{
    g_autoptr(GArray) cigars = g_array_new(FALSE, FALSE, sizeof(Cigar));
    return table_has_room(&(Table){24, g_array_append_val(cigars, first)}, &second);
}

START_TEST(test_cigars_may_come_close_but_not_touch)
{
    Cigar lying = cigar_lying((Point){0, 0}, 4, 0);
    ck_assert(!fits_beside(lying, cigar_lying((Point){0, 0.5}, 4, 0)));
    ck_assert(fits_beside(lying, cigar_lying((Point){0, 0.5001}, 4, 0)));
    ck_assert(!fits_beside(lying, cigar_lying((Point){4, 0}, 4, 0))); /* point to flat end */
    ck_assert(fits_beside(lying, cigar_lying((Point){4.0001, 0}, 4, 0)));
    ck_assert(!fits_beside(lying, cigar_lying((Point){0, 0}, 4, G_PI / 2))); /* no corner inside */
    ck_assert(!fits_beside(lying, cigar_standing((Point){0, 0})));
    ck_assert(fits_beside(lying, cigar_standing((Point){11.75, 0})));
    ck_assert(!fits_beside(lying, cigar_standing((Point){11.76, 0}))); /* over the edge */
}
END_TEST

static int count_lost_games(Cigar first, Push push, int *answered)
{
    int lost = 0;
    for (guint32 seed = 0; seed < 10; seed++) {
        lost += !mirror_game(&first, &(Opponent){24, 4.5, push, seed}, answered);
    }
    return lost;
}

START_TEST(test_only_a_cigar_that_stands_at_the_centre_is_safe)
{
    int answered = 0;
    ck_assert_int_eq(count_lost_games(cigar_standing((Point){0, 0}), _i, &answered), 0);
    ck_assert_int_gt(answered, 200);
    ck_assert_int_gt(count_lost_games(cigar_standing((Point){1, 0}), _i, &answered), 0);
}
END_TEST

START_TEST(test_an_awkward_opponent_beats_a_lying_first_cigar)
{
    int answered = 0;
    Cigar lying = cigar_lying((Point){0, 0}, 4.5, 0);
    ck_assert_int_gt(count_lost_games(lying, PUSH_TO_CENTRE, &answered), 0);
}
END_TEST

void add_shape_tests(Suite *suite)
{
    TCase *tests = test_case(suite, "shapes");
    tcase_add_test(tests, test_cigars_may_come_close_but_not_touch);
    tcase_add_loop_test(tests, test_only_a_cigar_that_stands_at_the_centre_is_safe, 0, PUSHES);
    tcase_add_test(tests, test_an_awkward_opponent_beats_a_lying_first_cigar);
}
