/* Reads what maps of roads and of lines share: the `start` and `at` lines, and titles. */
#include "kit/map/map.h"

const char *gs_map_count_word(int count)
{
    static const char *const words[GS_MAP_MOST_TOKENS + 1] = {
        "no",   "one", "two", "three", "four", "five", "six", "seven", "eight",
        "nine", "ten", "11",  "12",    "13",   "14",   "15",  "16"};
    return words[count];
}

static uint32_t add_point(GsMap *map, GsWords *words)
{
    uint32_t point = gs_names_add(&map->points, words);
    if (point != GS_NAMES_NONE && map->own->points[point].line == 0) {
        map->own->points[point].line = words->line;
    }
    return point;
}

uint32_t gs_map_join(GsMap *map, GsWords *words)
{
    uint32_t point = add_point(map, words);
    if (point != GS_NAMES_NONE) {
        map->own->points[point].joined = true;
    }
    return point;
}

static bool read_start(GsMap *map, GsWords *words)
{
    GsMapPrivate *own = map->own;
    if (own->start_line) {
        return gs_words_fail(words, "there is already a start on line %u", own->start_line);
    }
    own->start_line = words->line;
    int count = 0;
    while (count < own->token_count && gs_words_next(words)) {
        map->start[count++] = add_point(map, words);
    }
    if (count == own->token_count && !gs_words_next(words)) {
        return !words->failed;
    }
    return gs_words_fail(words, "'start' takes %s %s%s; put a name with spaces in double quotes",
                         gs_map_count_word(own->token_count), own->spec.noun,
                         own->token_count == 1 ? "" : "s");
}

static bool read_place(GsMap *map, GsWords *words)
{
    uint32_t count = gs_words_left(words);
    uint32_t number = gs_words_next(words) ? add_point(map, words) : GS_NAMES_NONE;
    if (count != 3 || number == GS_NAMES_NONE) {
        return gs_words_fail(words, "write 'at NAME X Y', with a point and no comma in a number");
    }
    GsMapPoint *point = &map->own->points[number];
    if (point->placed) {
        return gs_words_fail(words, "'%s' already has an 'at' line", words->word);
    }
    point->placed = true;
    return gs_words_number(words, &point->at[0]) && gs_words_number(words, &point->at[1]);
}

static bool check_points(const GsMap *map, GsWords *words)
{
    const GsMapPrivate *own = map->own;
    if (own->token_count > 0 && !own->start_line) {
        return gs_fail(words->ctx, "%s has no line 'start' to name the %ss where the players begin",
                       words->source, own->spec.noun);
    }
    for (uint32_t point = 0; point < map->points.count; point++) {
        if (!own->points[point].joined) {
            words->line = own->points[point].line;
            return gs_words_fail(words, "the %s '%s' is joined to no other", own->spec.noun,
                                 map->points.names[point]);
        }
    }
    words->line = own->start_line;
    for (int first = 0; first < own->spec.tokens[0]; first++) {
        for (int second = own->spec.tokens[0]; second < own->token_count; second++) {
            if (map->start[first] == map->start[second]) {
                return gs_words_fail(words, "the players must start on different %ss",
                                     own->spec.noun);
            }
        }
    }
    return map->points.count > 0 ||
           gs_fail(words->ctx, "%s has no %ss", words->source, own->spec.noun);
}

void gs_map_note_title(const GsWords *words)
{
    gs_note(words->ctx, "%s, line %u: passed over as a title", words->source, words->line);
}

static bool pass_title(const GsMap *map, const GsWords *words)
{
    bool is_title = map->points.count == 0 && gs_words_is_title(words);
    if (is_title) {
        gs_map_note_title(words);
    }
    return is_title;
}

/* Whether the line 'start' has a cell for each word, as a spreadsheet would write it. */
static bool is_table(GsWords ahead, int token_count)
{
    ahead.ctx = NULL;
    ahead.table = true;
    while (gs_words_next_line(&ahead)) {
        if (gs_words_accept(&ahead, "start")) {
            return ahead.in_cells && gs_words_left(&ahead) == (uint32_t)token_count;
        }
    }
    return false;
}

bool gs_map_read_file(GsMap *map, GsWords *words, const char *keyword,
                      bool (*read_line)(GsWords *words, void *data), void *data)
{
    map->own->points = gs_alloc(words->ctx, (map->points.capacity + 1ULL) * sizeof(GsMapPoint));
    if (!map->own->points) {
        return false;
    }
    words->table = is_table(*words, map->own->token_count);
    for (bool ok = true; gs_words_next_line(words);) {
        if (gs_words_accept(words, "start")) {
            ok = read_start(map, words);
        } else if (gs_words_accept(words, "at")) {
            ok = read_place(map, words);
        } else if (keyword ? gs_words_accept(words, keyword) : !pass_title(map, words)) {
            ok = read_line(words, data);
        } else if (keyword && !pass_title(map, words)) {
            ok = gs_words_next(words) &&
                 gs_words_fail(words,
                               "expected 'start', '%s' or 'at', not '%s'; a remark begins with #",
                               keyword, words->word);
        }
        if (!ok) {
            return false;
        }
    }
    return !words->failed && check_points(map, words);
}
