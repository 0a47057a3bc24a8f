/* 397. The Montenegrin Dice Game. */
#include "dudeney/study.h"

#include <math.h>

/* The first player's chance, as the simplest fraction within the solver's error bound. */
static const char *chance_to_win(Claims *claims, const char *params)
{
    enum { LARGEST_DENOMINATOR = 10000 };
    g_autoptr(Study) study = study_try(claims, "dice", params, GS_METHOD_CHANCE);
    GsResult result = study_solve(study, study_start(study));
    if (!(result.has & GS_HAS_PROBABILITY)) {
        return "no such game";
    }
    for (int denominator = 1; denominator <= LARGEST_DENOMINATOR; denominator++) {
        double numerator = round(result.win_probability * denominator);
        if (fabs(numerator / denominator - result.win_probability) <= result.probability_error) {
            return claims_format(claims, "%d/%d", (int)numerator, denominator);
        }
    }
    return claims_format(claims, "%.9f", result.win_probability);
}

/* Each split of four totals comes once, with the lowest total on the first player's side. */
static const char *fair_choices(Claims *claims)
{
    enum { LOWEST = 5, TOTALS = 7 };
    const char *fair = "";
    for (int i = 0; i < TOTALS * TOTALS * TOTALS * TOTALS; i++) {
        int totals[4];
        for (int k = 3, rest = i; k >= 0; k--, rest /= TOTALS) {
            totals[k] = LOWEST + 2 * (rest % TOTALS);
        }
        if (totals[0] < totals[1] && totals[0] < totals[2] && totals[2] < totals[3]) {
            const char *params = claims_format(claims, "first=%d,%d second=%d,%d", totals[0],
                                               totals[1], totals[2], totals[3]);
            if (strcmp(chance_to_win(claims, params), "1/2") == 0) {
                fair = claims_append(claims, fair, params);
            }
        }
    }
    return fair;
}

/* The share of the throws from one position that lead to another. */
static const char *throws_between(Study *study, const char *from, const char *to)
{
    Cli *cli = study->claims->cli;
    Position position = study_parse(study, from);
    g_auto(GStrv) totals = study_moves(study, position);
    uint64_t all = 0;
    uint64_t leading = 0;
    for (char **total = totals; *total && !cli->status; total++) {
        GsMove move = 0;
        uint64_t ways = 0;
        if (cli_check(cli,
                      gs_move_parse(study->rules, position.bytes, *total, &move, &cli->error))) {
            cli_check(cli, gs_move_weight(study->rules, position.bytes, move, &ways, &cli->error));
        }
        all += ways;
        leading += strcmp(study_format(study, study_after(study, position, *total)), to) ? 0 : ways;
    }
    return claims_format(study->claims, "%" PRIu64 " of %" PRIu64, leading, all);
}

void check_dice(Claims *claims)
{
    g_autoptr(Study) study = study_open(claims, "dice", "", GS_METHOD_CHANCE);
    claim_text(claims,
               "Of the odd totals from 5 to 17, 5 and 9 against 13 and 15 is the only fair "
               "choice.",
               "first=5,9 second=13,15", fair_choices(claims));
    claim_text(
        claims, "With it each player succeeds in 31 of the 216 throws.", "31 of 216; 31 of 216",
        claims_format(claims, "%s; %s", throws_between(study, "new-round", "first-succeeded"),
                      throws_between(study, "first-failed", "second-won")));
    claim_text(claims, "Each wins with probability 1/2.", "1/2", chance_to_win(claims, ""));
    claim_text(claims,
               "If the first success ended the game at once, the first thrower would win "
               "with probability 216/401.",
               "216/401", chance_to_win(claims, "rounds=0"));
    claim_text(claims, "7 and 15 against 5 and 13 wins with probability 175/366.", "175/366",
               chance_to_win(claims, "first=7,15 second=5,13"));
}
