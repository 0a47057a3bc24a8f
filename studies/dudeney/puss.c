/* 394. Puss in the Corner. A user's board stands in for both the printed and the corrected one. */
#include "dudeney/study.h"

/* One board, with each player moving first. */
typedef struct {
    const char *name;
    Study *a, *b;
} Board;

static Board open_board(Claims *claims, const char *name)
{
    return (Board){
        name,
        study_open(claims, "puss", claims_format(claims, "board=%s first=a", name),
                   GS_METHOD_RETRO),
        study_open(claims, "puss", claims_format(claims, "board=%s first=b", name),
                   GS_METHOD_RETRO),
    };
}

static const char *winner(Study *study, const char *mover, const char *other)
{
    GsValue value = study_solve(study, study_start(study)).value;
    if (value != GS_VALUE_WIN && value != GS_VALUE_LOSS) {
        return claims_format(study->claims, "drawn if %s begins", mover);
    }
    return claims_format(study->claims, "%s wins if %s begins",
                         value == GS_VALUE_WIN ? mover : other, mover);
}

static void check_counts(const Board *board, int positions, int draws)
{
    Claims *claims = board->a->claims;
    g_autoptr(GArray) all = study_all(board->a);
    int64_t drawn = 0;
    for (guint i = 0; i < all->len; i++) {
        drawn += study_solve(board->a, g_array_index(all, Position, i)).value == GS_VALUE_DRAW;
    }
    claim_text(
        claims, claims_format(claims, "On the %s board A always wins.", board->name),
        "A wins if A begins; A wins if B begins",
        claims_format(claims, "%s; %s", winner(board->a, "A", "B"), winner(board->b, "B", "A")));
    g_autofree char *position_count = cli_number(positions);
    g_autofree char *draw_count = cli_number(draws);
    claim_number(claims, claims_format(claims, "It has %s positions.", position_count), positions,
                 all->len);
    claim_number(claims,
                 claims_format(claims, "%s of them are drawn.", draws ? draw_count : "None"), draws,
                 drawn);
}

static void check_games(const Board *board)
{
    static const struct {
        const char *title, *moves;
        bool b_begins;
    } games[] = {
        {"The illustrative game", "52-13 23-15 26-13 21-2 7-3 6-4 11", false},
        {"The game that A begins", "33-8 32-15 31-22 30-21 29-14 22-7 15-6 14-2 7-3 6-4 11", false},
        {"The game that B begins",
         "13 54-20 53-27 52-34 51-41 50-34 42-27 35-20 28-13 21-6 14-2 7-3 6-4 11", true},
    };
    Claims *claims = board->a->claims;
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        claim_text(claims,
                   claims_format(claims, "%s, %s, leaves B no safe move on the %s board.",
                                 games[i].title, games[i].moves, board->name),
                   STUDY_GAME_IS_OVER,
                   study_replay(games[i].b_begins ? board->b : board->a, games[i].moves, NULL));
    }
}

/* A player with no safe move steps into the line of fire, and is captured two plies later. */
static const char *capture(Study *study, GsValue wanted)
{
    GsResult result = study_solve(study, study_start(study));
    const char *outcome = study_outcome(study, study_start(study));
    if (result.value != wanted) {
        return outcome;
    }
    return claims_format(study->claims, "%s; A captures on move %d", outcome,
                         (int)(result.distance + 3) / 2);
}

static void check_corrected(const Board *board)
{
    Claims *claims = board->a->claims;
    claim_text(claims, "Moving first, A wins in 21 plies, and so captures on his 12th move.",
               "win in 21 plies; A captures on move 12", capture(board->a, GS_VALUE_WIN));
    claim_text(claims, "Moving first, B loses in 26 plies, and so A captures on his 14th move.",
               "loss in 26 plies; A captures on move 14", capture(board->b, GS_VALUE_LOSS));
    g_auto(GStrv) best = study_best(board->a, study_start(board->a));
    claim_text(claims, "33, diagonally in line with B, is a best first move for A.", "33 is best",
               g_strv_contains((const char *const *)best, "33") ? "33 is best" : "33 is not best");
}

void check_puss(Claims *claims)
{
    Board printed = open_board(claims, "printed");
    check_counts(&printed, 2828, 1956);
    claim_text(claims, "B escapes to the left-hand column, and meets A's 33 with 5.", "draw",
               study_value(printed.a, study_after(printed.a, study_start(printed.a), "33 5")));
    check_games(&printed);
    study_free(printed.a);
    study_free(printed.b);

    Board corrected = open_board(claims, "corrected");
    check_counts(&corrected, 2812, 0);
    check_corrected(&corrected);
    check_games(&corrected);
    study_free(corrected.a);
    study_free(corrected.b);
}
