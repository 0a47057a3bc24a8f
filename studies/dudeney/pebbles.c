/* 392. The Pebble Game. */
#include "dudeney/study.h"

enum { PEBBLES = 15 };

static Study *open_heap(Claims *claims, int pebbles)
{
    return study_open(claims, "pebbles", claims_format(claims, "n=%d", pebbles), GS_METHOD_RETRO);
}

static const char *lost_starts(Claims *claims, int most)
{
    const char *lost = "";
    for (int pebbles = 1; pebbles <= most; pebbles += 2) {
        g_autoptr(Study) study = open_heap(claims, pebbles);
        if (study_solve(study, study_start(study)).value == GS_VALUE_LOSS) {
            lost = claims_append(claims, lost, claims_format(claims, "%d", pebbles));
        }
    }
    return lost;
}

static const char *winning_moves(Study *study, Position position)
{
    g_auto(GStrv) moves = study_moves(study, position);
    const char *winning = "";
    for (char **move = moves; *move; move++) {
        if (study_solve(study, study_after(study, position, *move)).value == GS_VALUE_LOSS) {
            winning = claims_append(study->claims, winning, *move);
        }
    }
    return winning;
}

/* For each number left and parity held by whoever left it: whether a reply can win so. */
typedef struct {
    bool seen[PEBBLES + 1][2], wins[PEBBLES + 1][2];
} Replies;

static void find_replies(Study *study, Position position, bool opening, Replies *replies)
{
    g_auto(GStrv) moves = study_moves(study, position);
    for (char **move = moves; *move; move++) {
        Position child = study_after(study, position, *move);
        int64_t left = study_field(study, child, "left");
        int64_t held = (PEBBLES - left - study_field(study, child, "odd")) % 2;
        if (opening || !replies->seen[left][held]) {
            replies->seen[left][held] |= !opening;
            replies->wins[left][held] |=
                !opening && study_solve(study, child).value == GS_VALUE_LOSS;
            find_replies(study, child, false, replies);
        }
    }
}

static const char *numbers_to_leave(Claims *claims, const Replies *replies, int held)
{
    const char *numbers = "";
    for (int left = 1; left <= PEBBLES; left++) {
        if (replies->wins[left][held]) {
            numbers = claims_append(claims, numbers, claims_format(claims, "%d", left));
        }
    }
    return numbers;
}

static const char *dudeneys_rule(Study *study, Position position, uint32_t *memory, void *data)
{
    int64_t left = study_field(study, position, "left");
    if (left == PEBBLES) {
        return "2";
    }
    for (int64_t take = 1; take <= left; take++) {
        int64_t rest = left - take;
        bool odd = (study_field(study, position, "odd") + take) % 2;
        if (odd ? rest == 0 || rest == 1 || rest == 8 || rest == 9
                : rest == 4 || rest == 5 || rest == 12) {
            return claims_format(study->claims, "%d", (int)take);
        }
    }
    return NULL;
}

void check_pebbles(Claims *claims)
{
    g_autoptr(Study) fifteen = open_heap(claims, PEBBLES);
    g_autoptr(Study) thirteen = open_heap(claims, 13);
    Position start = study_start(fifteen);
    claim_text(claims, "With 15 pebbles the first player wins.", "win",
               study_value(fifteen, start));
    claim_text(claims, "Taking 2 is the only winning move.", "2", winning_moves(fifteen, start));
    claim_text(claims, "With 13 he loses.", "loss", study_value(thirteen, study_start(thirteen)));
    claim_text(claims,
               "Of the odd starts up to 101 he loses just those that are 5 more than a "
               "multiple of 8.",
               "5 13 21 29 37 45 53 61 69 77 85 93 101", lost_starts(claims, 101));

    Replies replies = {0};
    find_replies(fifteen, start, true, &replies);
    claim_text(claims,
               "Between the first move and the last, a player who holds an odd number "
               "wins by leaving 1, 8 or 9.",
               "1 8 9", numbers_to_leave(claims, &replies, 1));
    claim_text(claims, "One who holds an even number wins by leaving 4, 5 or 12.", "4 5 12",
               numbers_to_leave(claims, &replies, 0));
    claim_text(claims, "Taking 2 and then keeping to that rule wins.", STUDY_RULE_WINS,
               study_rule(fifteen, dudeneys_rule, false, NULL).verdict);
}
