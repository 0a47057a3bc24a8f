/* Reads a map of arcs. A line is a node and those that it leads to, as in `a b c` or `a: b c`;
 * arrows may be written, and make chains, as in `a -> b -> c`. Below a heading such as
 * `from,to`, each line is one arc. */
#include "kit/map/map.h"

#include <stdlib.h>

#define ARROW "->"

/* The length of the arrow that `text` starts with; or 0. */
static size_t arrow_length(const char *text)
{
    static const char *const arrows[] = {ARROW, "-->", "=>", "\u2192"};
    for (size_t i = 0; i < sizeof arrows / sizeof arrows[0]; i++) {
        if (strncmp(text, arrows[i], strlen(arrows[i])) == 0) {
            return strlen(arrows[i]);
        }
    }
    return 0;
}

/* A copy in which arrows are words of their own, and colons are form feeds, which part words. */
static char *set_marks_apart(GsContext *ctx, const char *text)
{
    char *copy = gs_alloc(ctx, 2 * strlen(text) + 1);
    bool quoted = false;
    for (char *end = copy; copy && *text;) {
        quoted = *text != '\n' && quoted != (*text == '"');
        size_t arrow = arrow_length(text);
        if (!quoted && arrow > 0) {
            end = stpcpy(end, " " ARROW " ");
            text += arrow;
        } else {
            *end++ = !quoted && *text == ':' ? '\f' : *text;
            text++;
        }
    }
    return copy;
}

/* What a heading says of the lines below it. Without one, `count` is 0. */
typedef struct {
    uint32_t count;
    uint32_t ends[2]; /* the words that are an arc's first node and its second, from 1 */
    uint32_t cells[2], last_cell; /* the same as GsWords::column, where empty cells count too */
} Columns;

static bool read_heading(GsWords line, Columns *columns)
{
    static const char *const names[][2] = {
        {"from", "to"}, {"source", "target"}, {"src", "dst"}, {"origin", "destination"}};
    Columns found = {0};
    while (gs_words_next(&line)) {
        found.count++;
        found.last_cell = line.column;
        for (size_t i = 0; i < 2 * (sizeof names / sizeof names[0]); i++) {
            if (gs_word_equal(line.word, names[i / 2][i % 2])) {
                found.ends[i % 2] = found.count;
                found.cells[i % 2] = line.column;
            }
        }
    }
    /* In a title such as "Moves from left to right" other words stand between the two. */
    bool is_heading =
        found.ends[0] && found.ends[1] && abs((int)(found.ends[0] - found.ends[1])) == 1;
    *columns = is_heading ? found : *columns;
    return is_heading;
}

static bool line_has(GsWords line, const char *word)
{
    while (gs_words_next(&line)) {
        if (gs_word_equal(line.word, word)) {
            return true;
        }
    }
    return false;
}

/* Whether a line has no arrow, and shares no word with the lines below it, of which there are
 * some. */
static bool stands_apart(GsWords line)
{
    GsWords below = line;
    bool any_below = false;
    while (gs_words_next_line(&below)) {
        any_below = true;
        while (gs_words_next(&below)) {
            if (line_has(line, below.word) && !gs_word_equal(below.word, ARROW)) {
                return false;
            }
        }
    }
    return any_below && !line_has(line, ARROW);
}

/* Whether one of `marks` comes before the first of `ends`. It reads no further than that. */
static bool comes_before(const char *text, const char *marks, const char *ends)
{
    for (const char *end = text + strcspn(text, ends); text < end; text++) {
        if (strchr(marks, *text)) {
            return true;
        }
    }
    return false;
}

/* Whether the rest of the line has an arrow, or a separator other than a space. */
static bool has_marks(GsWords line)
{
    return comes_before(line.next, ",;\t\f", "#\n") || line_has(line, ARROW);
}

/* Whether a line is written as a phrase is, and the next one is not. */
static bool looks_like_title(GsWords line)
{
    GsWords below = line;
    return gs_words_left(&line) > 2 && !has_marks(line) && gs_words_next_line(&below) &&
           has_marks(below);
}

/* Whether a line may be a spreadsheet's row with a space in a name, as `Old Town,Mill`. */
static bool has_spaced_cell(GsWords line)
{
    line.ctx = NULL;
    uint32_t first = line.column;
    if (line_has(line, ARROW) || comes_before(line.next, "\f", "#\n")) {
        return false;
    }
    bool numbers = true;
    bool spaced = false;
    uint32_t last = UINT32_MAX;
    for (; gs_words_next(&line); last = line.column) {
        numbers &= !line.word[strspn(line.word, "0123456789")];
        spaced |= line.column == last;
    }
    return spaced && !numbers && last > first;
}

/* Whether the last word read was not in quotes. */
static bool is_bare(const GsWords *words)
{
    size_t length = strlen(words->word);
    return strncmp(words->next - length, words->word, length) == 0;
}

static bool is_mark(const GsWords *words, const char *mark)
{
    return is_bare(words) && gs_word_equal(words->word, mark);
}

/* Numbers the last word read. The marks of other notations, as in `a <- b` or `(1,2)`, would
 * quietly become nodes and change the game, so they need quotes. */
static uint32_t add_node(GsMap *map, GsWords *words)
{
    const char *word = words->word;
    if (is_bare(words) && (strpbrk(word, "()[]{}<>=|") || !word[strspn(word, "-")])) {
        gs_words_fail(words,
                      "'%s' is not a name; write an arc as `a -> b`, and put a name with such "
                      "marks in double quotes",
                      word);
        return GS_NAMES_NONE;
    }
    return gs_names_add(&map->points, words);
}

/* These three read a line, and return its first node. */
static uint32_t read_cells(GsMap *map, GsWords *words, const Columns *columns)
{
    uint32_t ends[2] = {GS_NAMES_NONE, GS_NAMES_NONE};
    bool fits = true;
    while (gs_words_next(words)) {
        int end = words->column == columns->cells[1];
        if (words->column == columns->cells[end]) {
            fits &= ends[end] == GS_NAMES_NONE;
            ends[end] = add_node(map, words);
        }
        fits &= words->column <= columns->last_cell;
    }
    if (!words->failed && (!fits || ends[0] == GS_NAMES_NONE || ends[1] == GS_NAMES_NONE)) {
        gs_words_fail(words, "the heading has %u columns, and this row does not match them",
                      columns->last_cell + 1);
    }
    if (!words->failed) {
        gs_map_add_link(map, ends[0], ends[1]);
    }
    return ends[0];
}

static uint32_t read_row(GsMap *map, GsWords *words, const Columns *columns)
{
    /* Tabs may be doubled to line the columns up, so they are counted only if cells are missing. */
    uint32_t count = gs_words_left(words);
    bool tabbed = !comes_before(words->next, ",;", "\n");
    if (words->in_cells && !(tabbed && count == columns->count)) {
        return read_cells(map, words, columns);
    }
    if (count > columns->count || count < columns->ends[0] || count < columns->ends[1]) {
        gs_words_fail(words, "the heading has %u columns; put a name with spaces in double quotes",
                      columns->count);
    }
    uint32_t ends[2] = {GS_NAMES_NONE, GS_NAMES_NONE};
    for (uint32_t column = 1; gs_words_next(words); column++) {
        if (column == columns->ends[0] || column == columns->ends[1]) {
            ends[column == columns->ends[1]] = add_node(map, words);
        }
    }
    if (!words->failed) {
        gs_map_add_link(map, ends[0], ends[1]);
    }
    return ends[0];
}

static uint32_t read_list(GsMap *map, GsWords *words)
{
    bool unclear = has_spaced_cell(*words);
    uint32_t first = GS_NAMES_NONE;
    uint32_t from = GS_NAMES_NONE;
    uint32_t last = GS_NAMES_NONE;
    uint32_t listed = 0; /* nodes since the last arrow */
    while (gs_words_next(words)) {
        if (is_mark(words, ARROW)) {
            if (listed != 1) {
                gs_words_fail(words, "an arrow needs exactly one node before it; give each node's "
                                     "arcs a line of their own");
            }
            from = last;
            listed = 0;
            continue;
        }
        if (is_mark(words, "{") || is_mark(words, "}")) {
            continue; /* they enclose a graph in DOT */
        }
        last = add_node(map, words);
        listed++;
        if (first == GS_NAMES_NONE) {
            first = from = last;
        } else if (last != GS_NAMES_NONE) {
            gs_map_add_link(map, from, last);
        }
    }
    if (unclear && !words->failed) {
        gs_words_fail(words, "this parts names by spaces and in another way too; put a name with "
                             "spaces in double quotes, or the heading 'from,to' above the arcs");
    }
    return first;
}

/* Whether the lines read so far may be arcs with weights, as `a,b,3`. */
typedef struct {
    uint32_t lines;
    uint32_t weighed; /* those of three words, the last a number, with no arrow or colon */
    /* Some line is not as a list of numbered nodes would be: it has a name, or a fraction, or the
     * first node of the line before. */
    bool unlike_list;
    char first[GS_WORD_SIZE];
} Weights;

static void look_for_weight(GsWords line, Weights *weights)
{
    line.ctx = NULL;
    weights->lines++;
    if (gs_words_left(&line) != 3 || line_has(line, ARROW) ||
        comes_before(line.next, "\f", "#\n")) {
        return;
    }
    for (int word = 0; word < 3 && gs_words_next(&line); word++) {
        weights->unlike_list |= line.word[strspn(line.word, "0123456789")] != '\0';
        if (word == 0) {
            weights->unlike_list |= gs_word_equal(line.word, weights->first);
            memcpy(weights->first, line.word, sizeof weights->first);
        }
    }
    weights->weighed += !line.word[strspn(line.word, "0123456789+-.")];
}

/* A line at the top that stands apart is a title. One of two words might be an arc, so it is kept
 * as one, though play does not start there. */
static void read_lines(GsMap *map, GsWords *words)
{
    enum { MOST_TITLES = 8 };
    Columns columns = {0};
    Weights weights = {0};
    for (uint32_t line = 0; gs_words_next_line(words); line++) {
        bool at_top = map->start[0] == GS_NAMES_NONE;
        if (at_top && read_heading(*words, &columns)) {
            words->table = columns.cells[0] != columns.cells[1];
            continue;
        }
        if (!at_top || columns.count > 0 || line >= MOST_TITLES || !stands_apart(*words)) {
            if (at_top && columns.count == 0 && looks_like_title(*words)) {
                gs_words_fail(words, "this may be a title, but it names a node; put # before a "
                                     "title, or a colon after a line's first node");
            }
            look_for_weight(*words, &weights);
            uint32_t first =
                columns.count > 0 ? read_row(map, words, &columns) : read_list(map, words);
            map->start[0] = at_top ? first : map->start[0];
        } else if (gs_words_left(words) == 2) {
            read_list(map, words);
        }
    }
    if (columns.count == 0 && weights.lines > 1 && weights.unlike_list &&
        weights.weighed == weights.lines) {
        gs_words_fail(words,
                      "every line ends in a number, which may be a weight or a node; put the "
                      "heading 'from,to,weight' above the arcs, or a colon after each line's "
                      "first node");
    }
}

bool gs_map_read_arcs(GsContext *ctx, GsMap *map)
{
    const GsMapSpec *spec = &map->own->spec;
    char *spaced = set_marks_apart(ctx, spec->text);
    if (!spaced) {
        return false;
    }
    GsWords words = gs_words_open(ctx, spec->source, spaced);
    uint32_t most = gs_words_total(&words) + 1;
    if (!gs_map_reserve(ctx, map, most, most)) {
        return false;
    }
    map->start[0] = GS_NAMES_NONE;
    read_lines(map, &words);
    gs_release(ctx, spaced);
    gs_map_sort_links(map);
    for (int token = 1; token < map->own->token_count; token++) {
        map->start[token] = map->start[0];
    }
    return !words.failed &&
           (map->start[0] != GS_NAMES_NONE ||
            gs_fail(ctx, "%s has no %ss; write an arc a line, as `a b`", spec->source, spec->noun));
}
