/* Reads the parts of a board or map file that both games have. */
#include "dudeney/plan.h"

#include <stdlib.h>

static uint32_t add_point(Plan *plan, GsWords *words)
{
    uint32_t point = gs_names_add(&plan->names, words);
    if (point != GS_NAMES_NONE && plan->points[point].line == 0) {
        plan->points[point].line = words->line;
    }
    return point;
}

uint32_t plan_join(Plan *plan, GsWords *words)
{
    uint32_t point = add_point(plan, words);
    if (point != GS_NAMES_NONE) {
        plan->points[point].joined = true;
    }
    return point;
}

static bool read_start(Plan *plan, GsWords *words)
{
    if (plan->start_line) {
        return gs_words_fail(words, "there is already a start on line %u", plan->start_line);
    }
    plan->start_line = words->line;
    for (int player = 0; player < 2 && gs_words_next(words); player++) {
        plan->start[player] = add_point(plan, words);
        if (player == 1 && !gs_words_next(words)) {
            return !words->failed;
        }
    }
    return gs_words_fail(words, "'start' takes two %ss; put a name with spaces in double quotes",
                         plan->noun);
}

static bool read_place(Plan *plan, GsWords *words)
{
    uint32_t count = gs_words_left(words);
    uint32_t number = gs_words_next(words) ? add_point(plan, words) : GS_NAMES_NONE;
    if (count != 3 || number == GS_NAMES_NONE) {
        return gs_words_fail(words, "write 'at NAME X Y', with a point and no comma in a number");
    }
    PlanPoint *point = &plan->points[number];
    if (point->placed) {
        return gs_words_fail(words, "'%s' already has an 'at' line", words->word);
    }
    point->placed = true;
    return gs_words_number(words, &point->at[0]) && gs_words_number(words, &point->at[1]);
}

static bool check_points(Plan *plan, GsWords *words)
{
    if (!plan->start_line) {
        return gs_fail(words->ctx, "%s has no line 'start X Y' to say where the players begin",
                       words->source);
    }
    plan->numbered = true;
    for (uint32_t point = 0; point < plan->names.count; point++) {
        const char *name = plan->names.names[point];
        if (!plan->points[point].joined) {
            words->line = plan->points[point].line;
            return gs_words_fail(words, "the %s '%s' is joined to no other", plan->noun, name);
        }
        plan->numbered &= *name == '*' || (!name[strspn(name, "0123456789")] && strlen(name) < 10);
    }
    words->line = plan->start_line;
    return plan->start[0] != plan->start[1] ||
           gs_words_fail(words, "the players must start on different %ss", plan->noun);
}

static bool is_title(const Plan *plan, const GsWords *words)
{
    return plan->names.count == 0 && gs_words_is_title(words);
}

/* Whether the line 'start' is three cells, as a spreadsheet would write it. */
static bool is_table(GsWords ahead)
{
    ahead.ctx = NULL;
    ahead.table = true;
    while (gs_words_next_line(&ahead)) {
        if (gs_words_accept(&ahead, "start")) {
            return ahead.in_cells && gs_words_left(&ahead) == 2;
        }
    }
    return false;
}

bool plan_read(Plan *plan, GsWords *words, uint32_t most, const char *keyword,
               bool (*read_line)(GsWords *words, void *data), void *data)
{
    plan->points = gs_alloc(words->ctx, (most + 1ULL) * sizeof *plan->points);
    if (!plan->points || !gs_names_init(&plan->names, words->ctx, most)) {
        return false;
    }
    words->table = is_table(*words);
    for (bool ok = true; gs_words_next_line(words);) {
        if (gs_words_accept(words, "start")) {
            ok = read_start(plan, words);
        } else if (gs_words_accept(words, "at")) {
            ok = read_place(plan, words);
        } else if (keyword ? gs_words_accept(words, keyword) : !is_title(plan, words)) {
            ok = read_line(words, data);
        } else if (!is_title(plan, words)) {
            ok = gs_words_next(words) &&
                 gs_words_fail(words,
                               "expected 'start', '%s' or 'at', not '%s'; a remark begins with #",
                               keyword, words->word);
        }
        if (!ok) {
            return false;
        }
    }
    return !words->failed && check_points(plan, words);
}

bool plan_parse(const Plan *plan, GsWords *words, uint16_t *point)
{
    if (!gs_words_next(words)) {
        return gs_words_fail(words, "a position names two %ss", plan->noun);
    }
    uint32_t found = gs_names_find(&plan->names, words->word);
    *point = found;
    return found != GS_NAMES_NONE ||
           gs_words_fail(words, "there is no %s '%s'", plan->noun, words->word);
}

int64_t plan_number(const Plan *plan, uint32_t point)
{
    return plan->numbered ? strtoll(plan->names.names[point], NULL, 10) : point + 1;
}

bool plan_is_placed(const Plan *plan)
{
    bool placed = true;
    for (uint32_t point = 0; point < plan->names.count; point++) {
        placed &= plan->points[point].placed;
    }
    return placed;
}

void plan_place(const Plan *plan, Layout *layout)
{
    layout->placed = plan_is_placed(plan);
    for (uint32_t point = 0; point < plan->names.count; point++) {
        memcpy(layout->at[point], plan->points[point].at, sizeof layout->at[point]);
    }
}
