/* 395. A War Puzzle Game. */
#include "dudeney/study.h"

#include <gamesolve/kit/words.h>

#include <stdlib.h>

static const char *const shaded[] = {"S4", "S13", "S14", NULL};
static const char *const opening[] = {"24", "20", "19", "15", "11", "7", "3", "1", "2"};
enum { OPENING = G_N_ELEMENTS(opening) };

static const char *enemys_town(Study *study, Position position)
{
    GsWords words = gs_words_open(NULL, NULL, study_format(study, position));
    gs_words_next(&words); /* the general's */
    return claims_format(study->claims, "%s", gs_words_next(&words) ? words.word : "");
}

/* The towns one road away, which are the general's moves wherever the enemy is. */
static char **neighbours(Study *study, const char *town)
{
    char buffer[2 * GS_WORD_SIZE + 8];
    GsText text = {buffer, sizeof buffer, 0};
    gs_word_print(&text, town);
    gs_print(&text, " %s", gs_word_equal(town, "E") ? "B" : "E");
    return study_moves(study, study_parse(study, buffer));
}

/* Tries to colour the towns that can be reached from B so that every road changes the colour. */
static const char *colouring(Study *study)
{
    static char red[] = "red";
    static char blue[] = "blue";
    g_autoptr(GHashTable) colours = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(queue, g_strdup("B"));
    g_hash_table_insert(colours, queue->pdata[0], red);
    for (guint i = 0; i < queue->len; i++) {
        char *opposite = g_hash_table_lookup(colours, queue->pdata[i]) == red ? blue : red;
        g_auto(GStrv) towns = neighbours(study, queue->pdata[i]);
        for (char **town = towns; *town; town++) {
            const char *colour = g_hash_table_lookup(colours, *town);
            if (colour && colour != opposite) {
                return "two colours are too few";
            }
            if (!colour) {
                g_ptr_array_add(queue, g_strdup(*town));
                g_hash_table_insert(colours, queue->pdata[queue->len - 1], opposite);
            }
        }
    }
    const char *colour = g_hash_table_lookup(colours, "E");
    return colour ? claims_format(study->claims, "two colours; B and E have %s",
                                  colour == red ? "the same" : "one each")
                  : "no road leads from B to E";
}

static const char *triangle_roads(Study *study)
{
    static const char *const corners[] = {"1", "2", "3", "1"};
    const char *roads = "";
    for (int i = 0; i < 3; i++) {
        g_auto(GStrv) towns = neighbours(study, corners[i]);
        if (g_strv_contains((const char *const *)towns, corners[i + 1])) {
            roads =
                claims_append(study->claims, roads,
                              claims_format(study->claims, "%s-%s", corners[i], corners[i + 1]));
        }
    }
    return roads;
}

static void check_colours(Study *study)
{
    Claims *claims = study->claims;
    g_autoptr(Study) closed = study_try(claims, "war", "closed=1", GS_METHOD_RETRO);
    claim_text(claims,
               "Without town 1 every road joins towns of two colours, and B and E share one.",
               "two colours; B and E have the same", colouring(closed));
    claim_text(claims, "The enemy then escapes for ever.", "draw",
               study_value(closed, study_start(closed)));
    claim_text(claims, "The triangle 1-2-3 is what lets the general change colour.",
               "1-2 2-3 3-1; two colours are too few",
               claims_format(claims, "%s; %s", triangle_roads(study), colouring(study)));
}

/* How many positions leave the enemy moves, but only into shaded towns. */
static int64_t count_forced(Study *study)
{
    g_autoptr(GArray) all = study_all(study);
    int64_t forced = 0;
    for (guint i = 0; i < all->len; i++) {
        Position position = g_array_index(all, Position, i);
        g_auto(GStrv) towns = study_moves(study, position);
        bool only_shaded = *towns && study_field(study, position, "enemy_moves");
        for (char **town = towns; *town; town++) {
            only_shaded &= g_strv_contains(shaded, *town);
        }
        forced += only_shaded;
    }
    return forced;
}

/* The opening, and then the solver's moves. `data` collects the enemy's towns when it is over. */
static const char *opening_rule(Study *study, Position position, uint32_t *played, void *data)
{
    const char *enemy = enemys_town(study, position);
    if (*played == OPENING) {
        g_hash_table_add(data, (char *)enemy);
    }
    uint32_t step = *played;
    *played += step <= OPENING;
    g_auto(GStrv) towns = study_moves(study, position);
    if (g_strv_contains((const char *const *)towns, enemy)) {
        return enemy;
    }
    if (step < OPENING) {
        return opening[step];
    }
    g_auto(GStrv) best = study_best(study, position);
    return *best ? claims_format(study->claims, "%s", *best) : NULL;
}

/* Numbered towns in their order, and then the others. */
static int compare_towns(const void *a, const void *b)
{
    const char *first = *(const char *const *)a;
    const char *second = *(const char *const *)b;
    int kinds = g_ascii_isdigit(*second) - g_ascii_isdigit(*first);
    int lengths = (int)strlen(first) - (int)strlen(second);
    return kinds ? kinds : lengths ? lengths : strcmp(first, second);
}

static const char *moves_to_win(Study *study, const char *text)
{
    Position position = study_parse(study, text);
    GsResult result = study_solve(study, position);
    bool quick = result.value == GS_VALUE_WIN && (result.distance + 1) / 2 <= 8;
    return quick ? "8 moves suffice" : study_outcome(study, position);
}

static void check_opening(Study *study)
{
    Claims *claims = study->claims;
    g_autoptr(GHashTable) refuges = g_hash_table_new(g_str_hash, g_str_equal);
    Trial trial = study_rule(study, opening_rule, false, refuges);
    claim_text(claims,
               "The opening 24 20 19 15 11 7 3 1 2, played whatever the enemy does unless "
               "he can be taken, leaves at most 8 more moves.",
               "at most 8 more moves",
               trial.plies ? claims_format(claims, "at most %d more moves",
                                           MAX((int)(trial.plies + 1) / 2 - OPENING, 0))
                           : trial.verdict);

    guint count = 0;
    g_autofree char **towns = (char **)g_hash_table_get_keys_as_array(refuges, &count);
    qsort(towns, count, sizeof *towns, compare_towns);
    claim_text(claims,
               "After it the enemy is at 5, 8, 11, 13, 14, 16, 19, 21, 24 or 27, or at 3 "
               "or 6 where he is caught at once.",
               "3 5 6 8 11 13 14 16 19 21 24 27", study_join(study, g_strdupv(towns)));
    claim_text(claims, "If he is at 22, 8 moves still suffice.", "8 moves suffice",
               moves_to_win(study, "2 22 general"));
    claim_text(claims, "So they do if he is at S4.", "8 moves suffice",
               moves_to_win(study, "2 S4 general"));
}

static void check_example(Study *study)
{
    static const char game[] = "24-13 20-9 19-13 15-17 11-21 7-20 3-24 1-23 2-19 6-15 10-19 14-23 "
                               "18-24 19-25 20-27 24";
    Claims *claims = study->claims;
    Position end;
    claim_text(claims, claims_format(claims, "The example game %s is legal.", game),
               STUDY_GAME_GOES_ON, study_replay(study, game, &end));
    char **towns = study_moves(study, end);
    qsort(towns, g_strv_length(towns), sizeof *towns, compare_towns);
    claim_text(
        claims, "The enemy must then go to 25 or B, and is caught.", "25 B; loss in 2 plies",
        claims_format(claims, "%s; %s", study_join(study, towns), study_outcome(study, end)));
}

void check_war(Claims *claims)
{
    g_autoptr(Study) study = study_open(claims, "war", "", GS_METHOD_RETRO);
    claim_text(claims, "The general wins in 17 moves, which is 33 plies, and in no fewer.",
               "win in 33 plies", study_outcome(study, study_start(study)));
    check_colours(study);

    g_autoptr(Study) barred = study_try(claims, "war", "barred=S4,S13,S14", GS_METHOD_RETRO);
    claim_text(claims, "The general wins as fast without the shaded towns.", "win in 33 plies",
               study_outcome(barred, study_start(barred)));
    claim_none(claims, "No position forces the enemy into one.", count_forced(study),
               "such positions");
    check_opening(study);
    check_example(study);
}
