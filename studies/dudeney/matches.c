/* 396. A Match Mystery: Nim in which whoever takes the last match loses. */
#include "dudeney/study.h"

enum { HEAPS = 3, MATCHES = 30, LARGEST = 15 };

static Position lay(Study *study, int a, int b, int c)
{
    return study_parse(study, claims_format(study->claims, "%d,%d,%d", a, b, c));
}

static bool is_lost(Study *study, Position position)
{
    return study_solve(study, position).value == GS_VALUE_LOSS;
}

static const char *lost_layouts(Study *study)
{
    const char *lost = "";
    for (int a = MATCHES; a > 0; a--) {
        for (int b = a - 1; b > 0; b--) {
            int c = MATCHES - a - b;
            if (c > 0 && c < b && is_lost(study, lay(study, a, b, c))) {
                lost = claims_append(study->claims, lost, study_format(study, lay(study, a, b, c)));
            }
        }
    }
    return lost;
}

static void check_story(Study *study)
{
    static const char *const moves[] = {"1:6", "3:2", "2:6", "1:2", "1:2",
                                        "3:2", "2:2", "1:2", "2:2", "1:1"};
    Claims *claims = study->claims;
    Position position = lay(study, 14, 11, 5);
    const char *story = study_format(study, position);
    const char *lost = "";
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        position = study_after(study, position, moves[i]);
        story = claims_append(claims, story, study_format(study, position));
        if (i % 2 && is_lost(study, position)) {
            lost = claims_append(claims, lost, study_format(study, position));
        }
    }
    claim_text(claims, "The game in the story is legal, from 14,11,5 down to 1,1,1.",
               "14,11,5 8,11,5 8,11,3 8,5,3 6,5,3 4,5,3 4,5,1 4,3,1 2,3,1 2,1,1 1,1,1", story);
    claim_text(claims, "Every position that the second player leaves in it is lost for the mover.",
               "8,11,3 6,5,3 4,5,1 2,3,1 1,1,1", lost);

    const char *exceptions = "";
    for (int size = 1; size <= LARGEST; size++) {
        if (!is_lost(study, lay(study, size, size, 0))) {
            exceptions =
                claims_append(claims, exceptions, claims_format(claims, "%d,%d", size, size));
        }
    }
    claim_text(claims, "So are two equal heaps of up to 15, except for 1,1.", "1,1", exceptions);
}

static void read_heaps(Study *study, Position position, int64_t heaps[HEAPS])
{
    static const char *const names[HEAPS] = {"heap1", "heap2", "heap3"};
    for (int i = 0; i < HEAPS; i++) {
        heaps[i] = study_field(study, position, names[i]);
    }
}

/* The powers of two that the heaps hold an odd number of times. */
static int64_t odd_powers(const int64_t heaps[HEAPS])
{
    return heaps[0] ^ heaps[1] ^ heaps[2];
}

static bool are_single(const int64_t heaps[HEAPS])
{
    return (heaps[0] | heaps[1] | heaps[2]) <= 1;
}

static bool is_safe_to_leave(const int64_t heaps[HEAPS])
{
    return odd_powers(heaps) == are_single(heaps);
}

static const char *dudeneys_rule(Study *study, Position position, uint32_t *memory, void *data)
{
    int64_t heaps[HEAPS];
    read_heaps(study, position, heaps);
    for (int i = 0; i < HEAPS; i++) {
        int64_t size = heaps[i];
        while (heaps[i]-- > 0) {
            if (is_safe_to_leave(heaps)) {
                return claims_format(study->claims, "%d:%d", i + 1, (int)(size - heaps[i]));
            }
        }
        heaps[i] = size;
    }
    return NULL;
}

/* Whether the argument for the rule holds here: every move spoils an even position, and from an odd
 * one a heap with the largest odd power can be cut so as to flip just the odd powers. */
static bool argument_holds(Study *study, Position position, const int64_t heaps[HEAPS])
{
    int64_t odd = odd_powers(heaps);
    int64_t after[HEAPS];
    for (int i = 0; odd && i < HEAPS; i++) {
        if (heaps[i] >> (g_bit_storage(odd) - 1) & 1) {
            const char *cut =
                claims_format(study->claims, "%d:%d", i + 1, (int)(heaps[i] - (heaps[i] ^ odd)));
            Position child = study_after(study, position, cut);
            read_heaps(study, child, after);
            return child.legal && odd_powers(after) == 0;
        }
    }
    g_auto(GStrv) moves = study_moves(study, position);
    bool spoilt = true;
    for (char **move = moves; *move; move++) {
        read_heaps(study, study_after(study, position, *move), after);
        spoilt &= odd_powers(after) != 0;
    }
    return spoilt;
}

static void check_rule(Study *study)
{
    enum { SIZES = LARGEST + 1 };
    int64_t wrong[2] = {0, 0};
    int64_t gaps = 0;
    for (int i = 0; i < SIZES * SIZES * SIZES; i++) {
        int64_t heaps[HEAPS] = {i / SIZES / SIZES, i / SIZES % SIZES, i % SIZES};
        Position position = lay(study, (int)heaps[0], (int)heaps[1], (int)heaps[2]);
        wrong[are_single(heaps)] += is_lost(study, position) != is_safe_to_leave(heaps);
        gaps += !argument_holds(study, position, heaps);
    }
    Claims *claims = study->claims;
    claim_none(claims,
               "To leave every power of two an even number of times is never wrong for "
               "three heaps of up to 15, if one exceeds 1.",
               wrong[0], "exceptions");
    claim_none(claims, "If none does, to leave an odd number of single matches is never wrong.",
               wrong[1], "exceptions");
    claim_none(claims,
               "The reason never fails: every move spoils an even position, and a heap "
               "with the largest odd power can be cut to mend an odd one.",
               gaps, "exceptions");
    const char *move = dudeneys_rule(study, lay(study, 5, 11, 7), NULL, NULL);
    claim_text(
        claims, "From 5,11,7 the rule takes 9 from the 11, which wins.", "2:9 leaves a loss",
        move ? claims_format(claims, "%s leaves a %s", move,
                             study_value(study, study_after(study, lay(study, 5, 11, 7), move)))
             : "no move");
}

void check_matches(Claims *claims)
{
    g_autoptr(Study) study = study_open(claims, "matches", "heaps=27,15,15", GS_METHOD_RETRO);
    study_solve(study, study_start(study)); /* so that one table answers all that follows */
    claim_text(claims, "Just 13 ways to lay 30 matches in three unequal heaps lose for the mover.",
               "15,14,1 15,13,2 15,12,3 15,11,4 15,10,5 15,9,6 15,8,7 14,13,3 14,11,5 14,9,7 "
               "13,11,6 13,10,7 12,11,7",
               lost_layouts(study));
    check_story(study);
    check_rule(study);

    g_autoptr(Study) story = study_open(claims, "matches", "heaps=14,11,5", GS_METHOD_RETRO);
    claim_text(claims, "The rule wins for the second player from 14,11,5.", STUDY_RULE_WINS,
               study_rule(story, dudeneys_rule, true, NULL).verdict);
}
