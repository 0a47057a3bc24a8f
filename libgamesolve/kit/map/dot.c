/* Reads a map of arcs in Graphviz's DOT. Attributes and ports only affect a drawing. */
#include "kit/map/map.h"

#include <strings.h>

enum { MOST_DEPTH = 32, MOST_ARCS = 1 << 28 };

/* Any other token is its own character. */
enum { END = 0, NAME = 256, QUOTED, ARROW, EDGE };

/* The text is read twice: first with no `map`, to count the mentions of nodes and the arcs. */
typedef struct {
    GsWords words; /* for the place, the last name and faults */
    int token;
    GsMap *map;
    uint32_t *mentions; /* the node that each one names */
    uint32_t mention_count;
    uint64_t arc_count;
    bool has_attributes;
} Dot;

/* The mentions in a node or a subgraph. */
typedef struct {
    uint32_t first, end;
} Span;

static void skip_space(GsWords *words)
{
    for (const char *at = words->next;; words->next = at) {
        if (*at == '#' || (at[0] == '/' && at[1] == '/') || strncmp(at, "```", 3) == 0) {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*' && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 2;
        } else if (*at && strchr(" \t\r\n", *at)) {
            at++;
        } else {
            return;
        }
        for (; words->next < at; words->next++) {
            words->line += *words->next == '\n';
        }
    }
}

static bool is_in_name(const char *at)
{
    unsigned char byte = (unsigned char)*at;
    return (byte >= 0x80 && !gs_map_arrow_length(at)) || (unsigned)((byte | 0x20) - 'a') < 26 ||
           (unsigned)(byte - '0') < 10 || byte == '_' || byte == '.';
}

/* A name that does not fit is left empty, which matters only if it is a node's. */
static void read_name(Dot *dot)
{
    GsWords *words = &dot->words;
    const char *at = words->next;
    char opener = *at == '"' || *at == '<' ? *at++ : '\0';
    size_t length = 0;
    for (int depth = 1; *at; at++, length++) {
        depth += opener == '<' ? (*at == '<') - (*at == '>') : -(*at == opener);
        if (opener ? depth == 0 : length > 0 && !is_in_name(at)) {
            break;
        }
        bool escaped = opener == '"' && at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        at += escaped;
        words->line += *at == '\n';
        words->word[length % GS_WORD_SIZE] = *at;
    }
    words->word[length < GS_WORD_SIZE ? length : 0] = '\0';
    words->next = at + (opener && *at);
    dot->token = opener ? QUOTED : NAME;
    if (opener && !*at) {
        gs_words_fail(words, "a quote is not closed");
    }
}

static void advance(Dot *dot)
{
    GsWords *words = &dot->words;
    skip_space(words);
    const char *at = words->next;
    if (gs_map_arrow_length(at) || (at[0] == '-' && at[1] == '-')) {
        dot->token = gs_map_arrow_length(at) ? ARROW : EDGE;
        words->next += dot->token == ARROW ? gs_map_arrow_length(at) : 2;
    } else if (is_in_name(at + (*at == '-')) || *at == '"' || *at == '<') {
        read_name(dot);
    } else {
        dot->token = (unsigned char)*at;
        words->next += *at != '\0';
    }
    dot->token = words->failed ? END : dot->token;
}

static bool is_name(const Dot *dot)
{
    return dot->token == NAME || dot->token == QUOTED;
}

static bool accept(Dot *dot, int token)
{
    bool found = dot->token == token;
    if (found) {
        advance(dot);
    }
    return found;
}

static bool accept_name(Dot *dot)
{
    return accept(dot, NAME) || accept(dot, QUOTED);
}

static bool accept_keyword(Dot *dot, const char *keyword)
{
    return dot->token == NAME && strcasecmp(dot->words.word, keyword) == 0 && accept(dot, NAME);
}

static void refuse(Dot *dot, const char *expected)
{
    if (!dot->words.failed) {
        gs_words_fail(&dot->words, "DOT needs %s here", expected);
    }
    dot->token = END;
}

/* `dir` draws an arc's arrow at its other end, at both or at neither, so it may be a rule. */
static bool accept_direction(Dot *dot)
{
    if (!is_name(dot) || strcmp(dot->words.word, "dir") != 0) {
        return false;
    }
    accept_name(dot);
    if (accept(dot, '=') && is_name(dot) && strcmp(dot->words.word, "forward") != 0) {
        gs_words_fail(&dot->words,
                      "dir=%s may change which way a move goes; remove it, and write "
                      "each move as `a -> b`",
                      dot->words.word);
    }
    return true;
}

static void skip_attributes(Dot *dot)
{
    while (accept(dot, '[')) {
        dot->has_attributes = true;
        while (accept_direction(dot) || accept_name(dot) || accept(dot, '=') || accept(dot, ',') ||
               accept(dot, ';')) {
        }
        if (!accept(dot, ']')) {
            refuse(dot, "an attribute or ']'");
        }
    }
}

static void mention_node(Dot *dot)
{
    GsWords *words = &dot->words;
    if (!words->word[0] || strpbrk(words->word, "\n\r")) {
        refuse(dot, "a node's name of 1 to 127 bytes, on one line,");
    } else if (dot->map) {
        uint32_t node = gs_names_add(&dot->map->points, words);
        const char *known = node == GS_NAMES_NONE ? words->word : dot->map->points.names[node];
        if (strcmp(known, words->word) != 0) {
            gs_words_fail(words, "'%s' and '%s' differ only in letter case; rename one", known,
                          words->word);
        }
        dot->mentions[dot->mention_count] = node;
    }
    dot->mention_count++;
    advance(dot);
    while (accept(dot, ':')) {
        dot->has_attributes = true;
        if (!accept_name(dot)) {
            refuse(dot, "a port");
        }
    }
}

static void read_block(Dot *dot, int depth);

static Span read_end(Dot *dot, int depth)
{
    uint32_t first = dot->mention_count;
    if (accept_keyword(dot, "subgraph")) {
        accept_name(dot);
        read_block(dot, depth + 1);
    } else if (dot->token == '{') {
        read_block(dot, depth + 1);
    } else if (is_name(dot)) {
        do {
            mention_node(dot);
        } while (accept(dot, ',') && is_name(dot));
    } else {
        refuse(dot, "a node");
    }
    return (Span){first, dot->mention_count};
}

static void add_arcs(Dot *dot, Span from, Span to)
{
    dot->arc_count += (uint64_t)(from.end - from.first) * (to.end - to.first);
    if (dot->arc_count > MOST_ARCS && !dot->words.failed) {
        gs_words_fail(&dot->words, "there are more than %d arcs", MOST_ARCS);
    }
    for (uint32_t i = from.first; dot->map && !dot->words.failed && i < from.end; i++) {
        for (uint32_t j = to.first; j < to.end; j++) {
            gs_map_add_link(dot->map, dot->mentions[i], dot->mentions[j]);
        }
    }
}

static void read_statement(Dot *dot, int depth)
{
    Dot ahead = *dot;
    ahead.words.ctx = NULL;
    if (accept_name(&ahead) && accept(&ahead, '=') && is_name(&ahead)) {
        accept_name(dot);
        accept(dot, '=');
        accept_name(dot);
        dot->has_attributes = true;
    } else if (accept_keyword(dot, "node") || accept_keyword(dot, "edge") ||
               accept_keyword(dot, "graph")) {
        if (dot->token != '[') {
            refuse(dot, "'['");
        }
    } else {
        for (Span from = read_end(dot, depth); accept(dot, ARROW);) {
            Span to = read_end(dot, depth);
            add_arcs(dot, from, to);
            from = to;
        }
    }
    skip_attributes(dot);
    if (dot->token == EDGE) {
        refuse(dot, "`a -> b`, since a move has a direction, and not `a -- b`");
    }
}

static void read_block(Dot *dot, int depth)
{
    if (depth > MOST_DEPTH || !accept(dot, '{')) {
        refuse(dot, depth > MOST_DEPTH ? "fewer nested braces" : "'{'");
    }
    while (dot->token != END && dot->token != '}') {
        if (!accept(dot, ';')) {
            read_statement(dot, depth);
        }
    }
    if (!accept(dot, '}')) {
        refuse(dot, "'}'");
    }
}

/* Reads up to the first brace, and returns whether the text begins as DOT does. */
static bool begin(Dot *dot, GsContext *ctx, const GsMapSpec *spec)
{
    *dot = (Dot){.words = gs_words_open(NULL, spec->source, spec->text)};
    dot->words.line = 1;
    advance(dot);
    accept_keyword(dot, "strict");
    bool is_graph = accept_keyword(dot, "digraph") || accept_keyword(dot, "graph");
    accept_name(dot);
    dot->words.ctx = ctx;
    return is_graph && dot->token == '{';
}

bool gs_map_is_dot(const GsMapSpec *spec)
{
    return begin(&(Dot){0}, NULL, spec);
}

bool gs_map_read_dot(GsContext *ctx, GsMap *map)
{
    const GsMapSpec *spec = &map->own->spec;
    Dot dot;
    begin(&dot, ctx, spec);
    read_block(&dot, 0);
    accept(&dot, ';');
    if (dot.token != END) {
        refuse(&dot, "the end of the file, after one graph,");
    }
    uint32_t most = dot.mention_count + 1;
    uint32_t *mentions = dot.words.failed ? NULL : gs_alloc(ctx, most * sizeof *mentions);
    if (!mentions || !gs_map_reserve(ctx, map, most, dot.arc_count + 1)) {
        return false;
    }
    begin(&dot, ctx, spec);
    dot.map = map;
    dot.mentions = mentions;
    read_block(&dot, 0);
    map->start[0] = dot.mention_count > 0 ? 0 : GS_NAMES_NONE;
    gs_release(ctx, mentions);
    if (dot.has_attributes) {
        gs_note(ctx, "%s: passed over DOT's attributes", spec->source);
    }
    return !dot.words.failed;
}

size_t gs_map_arrow_length(const char *text)
{
    static const char *const arrows[] = {"->", "-->", "=>", "\u2192"};
    for (size_t i = 0; i < sizeof arrows / sizeof arrows[0]; i++) {
        if (strncmp(text, arrows[i], strlen(arrows[i])) == 0) {
            return strlen(arrows[i]);
        }
    }
    return 0;
}
