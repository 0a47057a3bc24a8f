/* Arrows, and the other formats of graphs, which would pass for lists of arcs but mean something
 * else. */
#include "kit/map/map.h"

#include <stdlib.h>
#include <strings.h>

static bool is_whole(const char *word)
{
    return !word[strspn(word, "0123456789")];
}

/* Whether a word is a number with a sign, a point or an exponent, as a weight may be. */
static bool is_measure(const char *word)
{
    return !is_whole(word) && !word[strspn(word, "0123456789+-.eE")] &&
           strchr("+-.0123456789", *word) && strpbrk(word, "0123456789");
}

/* After its comments `c ...`, it has a line such as `p sp 3 2`. */
static bool is_dimacs(GsWords line)
{
    while (gs_words_next_line(&line) && gs_words_next(&line) && strcmp(line.word, "c") == 0) {
    }
    return strcmp(line.word, "p") == 0 && gs_words_left(&line) == 3 && gs_words_next(&line) &&
           !is_whole(line.word) && gs_words_next(&line) && is_whole(line.word);
}

/* The first byte gives the nodes, and each further one six cells of the matrix's triangle. */
static bool is_graph6(const char *text)
{
    size_t length = 0;
    while (text[length] >= '?' && text[length] <= '~') {
        length++;
    }
    size_t nodes = length ? (size_t)(*text - '?') : 0;
    return length > 1 && strchr("\n", text[length]) &&
           (*text == '~' || length == 1 + (nodes * (nodes - 1) / 2 + 5) / 6) &&
           !strpbrk(text, " \t,;:-");
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + strspn(line, " \t\n");
}

/* Whether a word is the first of some line before `end`. */
static bool begins_a_line(const char *word, const char *line, const char *end)
{
    size_t length = strcspn(word, " \t\n");
    for (; line < end; line = next_line(line)) {
        if (strcspn(line, " \t\n") == length && strncmp(line, word, length) == 0) {
            return true;
        }
    }
    return false;
}

/* The Trivial Graph Format has a node a line, then a line that is only `#`, then arcs between those
 * nodes. Elsewhere such a line is an empty comment. */
static bool is_tgf(const char *text)
{
    while (*text == '#') {
        text = next_line(text);
    }
    const char *mark = text;
    while (*mark && *mark != '#') {
        mark = next_line(mark);
    }
    if (!*mark || !strchr("\n", mark[1 + strspn(mark + 1, " \t")])) {
        return false;
    }
    const char *from = next_line(mark);
    const char *to = from + strcspn(from, " \t\n");
    to += strspn(to, " \t");
    return *from ? begins_a_line(from, text, mark) && begins_a_line(to, text, mark)
                 : !strpbrk(text, ">:,");
}

bool gs_map_check_format(GsContext *ctx, const GsMapSpec *spec)
{
    static const char *const openings[][2] = {
        {"*vertices", "Pajek"}, {"*network", "Pajek"},    {"%%MatrixMarket", "Matrix Market"},
        {">>graph6", "graph6"}, {">>sparse6", "sparse6"}, {">>digraph6", "digraph6"},
        {"graph [", "GML"},     {"<?xml", "XML"},         {"<graphml", "GraphML"},
    };
    const char *text = spec->text + strspn(spec->text, " \t\n");
    const char *name = is_graph6(text)                              ? "graph6"
                       : is_dimacs(gs_words_open(NULL, NULL, text)) ? "DIMACS"
                       : is_tgf(text)                               ? "TGF (Trivial Graph Format)"
                                                                    : NULL;
    while (text[0] == '%' && text[1] != '%') {
        text += strcspn(text, "\n");
        text += strspn(text, " \t\n");
    }
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
        name = strncasecmp(text, openings[i][0], strlen(openings[i][0])) ? name : openings[i][1];
    }
    return !name || gs_fail(ctx,
                            "%s is in the format %s, which is not read; save it as DOT, or with "
                            "an arc a line, as `a -> b`",
                            spec->source, name);
}

/* What some lines have in common. */
typedef struct {
    uint32_t lines, least_words, most_words;
    bool whole;        /* every word is a whole number */
    bool numbers;      /* so is every word but a line's first, give or take a sign and a point */
    bool repeats;      /* some line has 0 twice after its first word */
    bool last_numbers; /* each line ends in a number */
    bool measures[2];  /* is_measure() holds for some line's first two words, and for a later one */
    unsigned long largest; /* of a line's first two words */
} Survey;

static Survey survey(GsWords line)
{
    Survey all = {.least_words = UINT32_MAX, .whole = true, .numbers = true, .last_numbers = true};
    for (; gs_words_next_line(&line); all.lines++) {
        uint32_t count = 0;
        uint32_t zeros = 0;
        bool number = false;
        for (; gs_words_next(&line); count++) {
            number = !line.word[strspn(line.word, "0123456789+-.")];
            unsigned long value = count < 2 ? strtoul(line.word, NULL, 10) : 0;
            all.largest = value > all.largest ? value : all.largest;
            all.whole &= is_whole(line.word);
            all.measures[count >= 2] |= is_measure(line.word);
            all.numbers &= number || count == 0;
            zeros += count > 0 && strcmp(line.word, "0") == 0;
        }
        all.repeats |= zeros > 1;
        all.last_numbers &= number;
        all.least_words = count < all.least_words ? count : all.least_words;
        all.most_words = count > all.most_words ? count : all.most_words;
    }
    return all;
}

/* Whether the first one or two numbers may count the nodes and the arcs that follow. */
static bool has_counts(GsWords line)
{
    unsigned long counts[2] = {0};
    int found = 0;
    while (found < 2 && gs_words_next_line(&line) && gs_words_left(&line) + found <= 2) {
        while (gs_words_next(&line)) {
            if (!is_whole(line.word)) {
                return false;
            }
            counts[found++] = strtoul(line.word, NULL, 10);
        }
        Survey arcs = survey(line);
        bool fits = found == 2 ? counts[1] == arcs.lines && counts[0] >= arcs.largest
                               : counts[0] == arcs.lines || counts[0] - arcs.largest <= 1;
        fits |= found == 1 && !arcs.whole && arcs.largest == 0; /* above nodes with names */
        if (fits && arcs.least_words == arcs.most_words && arcs.most_words <= 3 &&
            arcs.most_words >= 2) {
            return true;
        }
    }
    return false;
}

/* Its rows may have labels, and its columns too. */
static bool is_matrix(GsWords top, const Survey *all)
{
    gs_words_next_line(&top);
    Survey rows = survey(top);
    bool square = all->lines == rows.most_words || all->lines + 1 == rows.most_words;
    return square && rows.least_words == rows.most_words && rows.most_words > 2 && rows.numbers &&
           (rows.repeats || all->repeats || (all->whole && all->largest <= 1));
}

/* Whether two words without a digit, such as `u v`, stand above lines of nothing but numbers. */
static bool has_other_heading(GsWords line)
{
    if (!gs_words_next_line(&line) || gs_words_left(&line) != 2) {
        return false;
    }
    while (gs_words_next(&line)) {
        if (strpbrk(line.word, "0123456789")) {
            return false;
        }
    }
    Survey arcs = survey(line);
    return arcs.lines > 0 && arcs.whole;
}

bool gs_map_check_numbers(GsWords top)
{
    GsContext *ctx = top.ctx;
    top.ctx = NULL;
    Survey all = survey(top);
    if (is_matrix(top, &all)) {
        return gs_fail(ctx,
                       "%s looks like a matrix, which is not read; write an arc a line, as "
                       "`a -> b`",
                       top.source);
    }
    if (has_counts(top)) {
        return gs_fail(ctx,
                       "%s may begin with the counts of its nodes and arcs; put # before "
                       "them, or else a colon after the first node",
                       top.source);
    }
    if (has_other_heading(top)) {
        return gs_fail(ctx,
                       "%s may begin with a heading; write it as 'from,to', or else put a colon "
                       "after the first node",
                       top.source);
    }
    bool in_columns = all.least_words == all.most_words && all.most_words >= 3 && all.last_numbers;
    if (in_columns || (all.measures[1] && !all.measures[0])) {
        return gs_fail(ctx,
                       "%s: a number after a line's first two words may be a weight or a node; put "
                       "the heading 'from,to,weight' above the arcs, or a colon after each line's "
                       "first node",
                       top.source);
    }
    return true;
}
