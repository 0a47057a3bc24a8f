/* Plays Dudeney's strategy with real cigars against seeded opponents. */
#include "dudeney/shapes.h"

#include <math.h>

static bool find_room(const Table *table, const Opponent *opponent, GRand *random, Cigar *cigar)
{
    enum { TRIES = 40, STANDING_ONE_IN = 16 };
    for (int i = 0; i < TRIES; i++) {
        double x = g_rand_double_range(random, -table->side / 2, table->side / 2);
        double y = g_rand_double_range(random, -table->side / 2, table->side / 2);
        *cigar =
            g_rand_int_range(random, 0, STANDING_ONE_IN) == 0
                ? cigar_standing((Point){x, y})
                : cigar_lying((Point){x, y}, opponent->length, 2 * G_PI * g_rand_double(random));
        if (table_has_room(table, cigar)) {
            return true;
        }
    }
    return false;
}

/* A place for the middle of a cigar that is sure not to be free. */
static Point target(const Table *table, const Cigar *cigar, Push push)
{
    if (push == PUSH_TO_EDGE) {
        return (Point){copysign(table->side, cigar->middle.x), cigar->middle.y};
    }
    guint place = push == PUSH_TO_LAST ? table->cigars->len - 1 : 0;
    return g_array_index(table->cigars, Cigar, place).middle;
}

/* Halves the step again and again, and takes it whenever there is room. */
static void push_cigar(const Table *table, Cigar *cigar, Push push)
{
    enum { HALVINGS = 32 };
    Point goal = target(table, cigar, push);
    Point step = {goal.x - cigar->middle.x, goal.y - cigar->middle.y};
    for (int i = 0; i < HALVINGS; i++) {
        step = (Point){step.x / 2, step.y / 2};
        Cigar moved = cigar_moved(cigar, step);
        if (table_has_room(table, &moved)) {
            *cigar = moved;
        }
    }
}

bool mirror_fill(GArray *cigars, const Cigar *first, const Opponent *opponent)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(opponent->seed);
    Table table = {opponent->side, cigars};
    g_array_append_vals(cigars, first, 1);
    for (Cigar cigar; find_room(&table, opponent, random, &cigar);) {
        if (opponent->push != PUSH_NOWHERE) {
            push_cigar(&table, &cigar, opponent->push);
        }
        g_array_append_val(cigars, cigar);
        Cigar image = cigar_image(&cigar);
        if (!table_has_room(&table, &image)) {
            return false;
        }
        g_array_append_val(cigars, image);
    }
    return true;
}

bool mirror_game(const Cigar *first, const Opponent *opponent, int *answered)
{
    g_autoptr(GArray) cigars = g_array_new(FALSE, FALSE, sizeof(Cigar));
    bool always = mirror_fill(cigars, first, opponent);
    *answered += (int)(cigars->len - 1) / 2;
    return always;
}

void cigars_across_centre(Cigar *lying, Cigar *beside)
{
    *lying = cigar_lying((Point){0, 0}, 4.5, 0);
    *beside = cigar_standing((Point){2.2, 0.4});
}
