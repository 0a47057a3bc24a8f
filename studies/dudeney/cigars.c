/* 398. The Cigar Puzzle: on a grid, and with real shapes. */
#include "dudeney/shapes.h"
#include "dudeney/study.h"

static Study *open_grid(Claims *claims, int side)
{
    return study_open(claims, "cigars", claims_format(claims, "side=%d", side), GS_METHOD_GRUNDY);
}

static const char *nim_values(Claims *claims, int least, int most)
{
    const char *values = "";
    for (int side = least; side <= most; side++) {
        g_autoptr(Study) study = open_grid(claims, side);
        uint64_t value = study_solve(study, study_start(study)).nim_value;
        values = claims_append(claims, values, claims_format(claims, "%" PRIu64, value));
    }
    return values;
}

/* The name of the image of "c3" or "c3-d3", on a side of up to 9. Its two ends change places. */
static const char *image_name(Claims *claims, const char *name, int side)
{
    const char *image = "";
    for (const char *cell = name; cell; cell = cell[2] ? cell + 3 : NULL) {
        image = claims_format(claims, "%c%c%s%s", 'a' + side - 1 - (cell[0] - 'a'),
                              '1' + side - 1 - (cell[1] - '1'), *image ? "-" : "", image);
    }
    return image;
}

/* There are many positions to answer in, so each move's image is looked up by name only once. */
typedef struct {
    GsMove centre;
    GHashTable *images;
} Mirror;

static bool centre_then_mirror(const GsStrategyTurn *turn, GsMove *move, void *data)
{
    const Mirror *mirror = data;
    const GsMove *answer =
        turn->has_previous ? g_hash_table_lookup(mirror->images, &turn->previous) : &mirror->centre;
    *move = answer ? *answer : 0;
    return answer != NULL;
}

static GsMove first_move(Study *study, const char *name)
{
    Cli *cli = study->claims->cli;
    Position start = study_start(study);
    GsMove move = 0;
    if (start.legal) {
        cli_check(cli, gs_move_parse(study->rules, start.bytes, name, &move, &cli->error));
    }
    return move;
}

static const char *try_mirror(Claims *claims, int side)
{
    g_autoptr(Study) study = open_grid(claims, side);
    g_auto(GStrv) names = study_moves(study, study_start(study));
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (char **name = names; *name; name++) {
        GsMove *pair = g_new(GsMove, 2);
        pair[0] = first_move(study, *name);
        pair[1] = first_move(study, image_name(claims, *name, side));
        g_hash_table_insert(images, pair, pair + 1);
    }
    const char *centre = claims_format(claims, "%c%d", 'a' + side / 2, side / 2 + 1);
    Mirror mirror = {first_move(study, centre), images};
    GsStrategy strategy = {.struct_size = sizeof strategy,
                           .choose = centre_then_mirror,
                           .data = &mirror,
                           .sees_previous = 1};
    return study_strategy(study, &strategy).verdict;
}

static void check_grid(Claims *claims)
{
    claim_text(claims,
               "On a grid, with cigars two cells long, the nim-values of sides 2 to 6 are "
               "1, 1, 0, 4 and 4.",
               "1 1 0 4 4", nim_values(claims, 2, 6));
    for (int side = 3; side <= 7; side += 2) {
        claim_text(claims,
                   claims_format(claims,
                                 "On side %d, to stand a cigar at the centre and "
                                 "then answer each with its image wins.",
                                 side),
                   STUDY_RULE_WINS, try_mirror(claims, side));
    }
    g_autoptr(Study) even = open_grid(claims, 4);
    claim_text(claims, "Side 4 has no centre cell, and the first player loses.", "loss",
               study_value(even, study_start(even)));
}

/* Plays games on tables of 24 inches and more, with cigars of 4.5 inches and less. Returns in how
 * many of them an image had no room. */
static int count_failures(const Cigar *first, Push push, int games, int *answered)
{
    int failures = 0;
    for (int game = 0; game < games; game++) {
        Opponent opponent = {24 + 1.5 * game, 4.5 - 0.5 * (game % 3), push, 398 + game};
        failures += !mirror_game(first, &opponent, answered);
    }
    return failures;
}

static void check_shapes(Claims *claims)
{
    enum { GAMES = 6 };
    static const char *const opponents[PUSHES] = {
        [PUSH_NOWHERE] = "plays at random",
        [PUSH_TO_CENTRE] = "crowds the centre",
        [PUSH_TO_LAST] = "crowds the last cigar",
        [PUSH_TO_EDGE] = "crowds the edge",
    };
    Cigar standing = cigar_standing((Point){0, 0});
    for (Push push = 0; push < PUSHES; push++) {
        int answered = 0;
        int failures = count_failures(&standing, push, GAMES, &answered);
        claim_none(claims,
                   claims_format(claims,
                                 "With real shapes no image lacks room when the "
                                 "opponent %s (%d games, %d cigars answered).",
                                 opponents[push], GAMES, answered),
                   failures, "failed games");
    }

    Cigar lying, beside;
    cigars_across_centre(&lying, &beside);
    Cigar image = cigar_image(&beside);
    g_autoptr(GArray) cigars = g_array_new(FALSE, FALSE, sizeof(Cigar));
    Table table = {24, g_array_append_val(cigars, lying)};
    claim_text(claims,
               "If the first cigar lies across the centre, one can stand beside its point, "
               "2.2 inches along and 0.4 across, whose image meets its flat end.",
               "the cigar has room, and its image has none",
               claims_format(claims, "the cigar has %s, and its image has %s",
                             table_has_room(&table, &beside) ? "room" : "none",
                             table_has_room(&table, &image) ? "room" : "none"));
}

void check_cigars(Claims *claims)
{
    check_grid(claims);
    check_shapes(claims);
}
