/* Reads lines of words, and numbers the names among them. No part depends on the locale. */
#include <gamesolve/kit/words.h>

#include <gamesolve/kit/whole.h>

enum { TITLE_LINES = 10, TITLE_WORDS = 32, NAME_BLOCK = 4096 };

static const char spaces[] = " \r\f\v";
static const char word_ends[] = " \t\r\f\v,;#\n";
static const char cell_ends[] = "\t\r\f\v,;#\n";

/* Takes a letter from `*text`, in lower case if it is Latin, Greek or Cyrillic. Other letters come
 * a byte at a time. */
static uint32_t take_folded(const char **text)
{
    /* Every step-th letter from the first to the last is a capital, `shift` before its small one.
     */
    static const struct {
        uint16_t first, last, step, shift;
    } capitals[] = {
        {'A', 'Z', 1, 32},     {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},   {0x100, 0x12e, 2, 1},
        {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},  {0x179, 0x17d, 2, 1},
        {0x218, 0x21a, 2, 1},  {0x386, 0x386, 1, 38}, {0x388, 0x38a, 1, 37}, {0x38c, 0x38c, 1, 64},
        {0x38e, 0x38f, 1, 63}, {0x391, 0x3ab, 1, 32}, {0x3c2, 0x3c2, 1, 1},  {0x400, 0x40f, 1, 80},
        {0x410, 0x42f, 1, 32}, {0x490, 0x4be, 2, 1},
    };
    uint32_t letter = (unsigned char)*(*text)++;
    if ((letter & 0xe0) == 0xc0 && (**text & 0xc0) == 0x80) {
        letter = (letter & 0x1f) << 6 | (*(*text)++ & 0x3f);
    } else if (letter >= 0x80) {
        return letter << 16;
    }
    for (size_t i = 0; i < sizeof capitals / sizeof *capitals && letter >= capitals[i].first; i++) {
        if (letter <= capitals[i].last && (letter - capitals[i].first) % capitals[i].step == 0) {
            return letter + capitals[i].shift;
        }
    }
    return letter;
}

bool gs_word_equal(const char *a, const char *b)
{
    while (*a && *b) {
        if (take_folded(&a) != take_folded(&b)) {
            return false;
        }
    }
    return !*a && !*b;
}

/* The length of the double quote, straight or curly, that `text` starts with; or 0. */
static size_t quote_length(const char *text)
{
    if (strncmp(text, "\u201c", 3) == 0 || strncmp(text, "\u201d", 3) == 0) {
        return 3;
    }
    return *text == '"';
}

void gs_word_print(GsText *text, const char *word)
{
    if (!strpbrk(word, word_ends) && !quote_length(word)) {
        gs_print(text, "%s", word);
        return;
    }
    gs_print(text, "\"");
    for (; *word; word++) {
        gs_print(text, *word == '"' ? "%c\"" : "%c", *word);
    }
    gs_print(text, "\"");
}

GsWords gs_words_open(GsContext *ctx, const char *source, const char *text)
{
    return (GsWords){.ctx = ctx, .source = source, .next = text};
}

bool gs_words_fail(GsWords *words, const char *format, ...)
{
    char message[512];
    va_list args;
    va_start(args, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): misfires on a file in many targets */
    (void)vsnprintf(message, sizeof message, format, args);
    va_end(args);
    words->failed = true;
    if (!words->ctx) {
        return false; /* only looking ahead */
    }
    if (!words->source) {
        return gs_fail(words->ctx, "%s", message);
    }
    return gs_fail(words->ctx, "%s, line %u: %s", words->source, words->line, message);
}

/* Passes separators and the empty cells that a spreadsheet quotes. */
static bool at_word(GsWords *words)
{
    for (;; words->column++) {
        words->next += strspn(words->next, spaces);
        while (strncmp(words->next, "\"\"", 2) == 0 && strchr(word_ends, words->next[2])) {
            words->next += 2 + strspn(words->next + 2, spaces);
        }
        if (!*words->next || !strchr(",;\t", *words->next)) {
            break;
        }
        words->next++;
    }
    static const char *const errors[] = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"};
    for (size_t i = 0; *words->next == '#' && i < sizeof errors / sizeof *errors; i++) {
        if (!words->failed && strncmp(words->next, errors[i], strlen(errors[i])) == 0) {
            gs_words_fail(words, "a cell holds the spreadsheet's error %s", errors[i]);
        }
    }
    return !words->failed && !strchr("#\n", *words->next);
}

/* Whether the line begins with two cells, parted by a comma, a semicolon or a tab. */
static bool has_cells(GsWords ahead)
{
    ahead.ctx = NULL;
    ahead.in_cells = true;
    bool any = gs_words_next(&ahead);
    uint32_t column = ahead.column;
    return any && at_word(&ahead) && ahead.column > column;
}

bool gs_words_next_line(GsWords *words)
{
    while (!words->failed) {
        if (words->line > 0) {
            words->next += strcspn(words->next, "\n");
            if (!*words->next) {
                return false;
            }
            words->next++;
        }
        words->line++;
        words->column = 0;
        if (at_word(words) && strncmp(words->next, "```", 3) != 0) {
            words->in_cells = words->table && has_cells(*words);
            return true;
        }
    }
    return false;
}

static bool append(GsWords *words, size_t *length)
{
    if (*length + 1 == GS_WORD_SIZE) {
        return gs_words_fail(words, "a word is longer than %d bytes", GS_WORD_SIZE - 1);
    }
    words->word[(*length)++] = *words->next++;
    words->word[*length] = '\0';
    return true;
}

static bool read_quoted(GsWords *words)
{
    bool curly = *words->next != '"';
    size_t length = 0;
    words->next += quote_length(words->next);
    for (;;) {
        if (strncmp(words->next, "\"\"", 2) == 0) {
            words->next++;
        } else if (*words->next == '"' || (curly && quote_length(words->next))) {
            break;
        } else if (strchr("\n", *words->next)) {
            return gs_words_fail(words, "a quote is not closed");
        }
        if (!append(words, &length)) {
            return false;
        }
    }
    words->next += quote_length(words->next);
    if (length == 0 || !strchr(word_ends, *words->next)) {
        return gs_words_fail(words, "quotes must go round one whole name");
    }
    return true;
}

static bool read_bare(GsWords *words)
{
    const char *end = words->next + strcspn(words->next, words->in_cells ? cell_ends : word_ends);
    while (end[-1] == ' ') {
        end--;
    }
    for (size_t length = 0; words->next < end;) {
        if (!append(words, &length)) {
            return false;
        }
    }
    return true;
}

bool gs_words_next(GsWords *words)
{
    if (!at_word(words)) {
        return false;
    }
    if (!(quote_length(words->next) ? read_quoted(words) : read_bare(words))) {
        return false;
    }
    gs_whole_simplify(words->word);
    return true;
}

/* A copy that reports nothing, since the reading itself will meet any fault. */
static GsWords look_ahead(const GsWords *words)
{
    GsWords ahead = *words;
    ahead.ctx = NULL;
    return ahead;
}

uint32_t gs_words_left(const GsWords *words)
{
    GsWords ahead = look_ahead(words);
    uint32_t count = 0;
    while (gs_words_next(&ahead)) {
        count++;
    }
    return count + (ahead.failed && !words->failed);
}

uint32_t gs_words_total(const GsWords *words)
{
    GsWords ahead = look_ahead(words);
    uint32_t count = ahead.line > 0 ? gs_words_left(&ahead) : 0;
    while (gs_words_next_line(&ahead)) {
        count += gs_words_left(&ahead);
    }
    return count;
}

bool gs_words_accept(GsWords *words, const char *keyword)
{
    GsWords ahead = look_ahead(words);
    if (!gs_words_next(&ahead)) {
        return false;
    }
    char *last = ahead.word + strlen(ahead.word) - 1;
    if (*last == ':') {
        *last = '\0';
    }
    return gs_word_equal(ahead.word, keyword) && gs_words_next(words);
}

bool gs_words_number(GsWords *words, double *number)
{
    if (!gs_words_next(words)) {
        return gs_words_fail(words, "a number is missing");
    }
    const char *next = words->word + (*words->word == '-' || *words->word == '+');
    double value = 0;
    double scale = 1;
    bool fraction = false;
    bool digits = false;
    for (; (*next >= '0' && *next <= '9') || (*next == '.' && !fraction); next++) {
        if (*next == '.') {
            fraction = true;
        } else {
            value = 10 * value + (*next - '0');
            scale *= fraction ? 10 : 1;
            digits = true;
        }
    }
    if (*next || !digits) {
        return gs_words_fail(words, "'%s' is not a number such as 3 or -2.5", words->word);
    }
    *number = (*words->word == '-' ? -value : value) / scale;
    return true;
}

static bool is_seen_below(const GsWords *words)
{
    for (GsWords ahead = *words; gs_words_next_line(&ahead);) {
        for (GsWords line = ahead; gs_words_next(&line);) {
            if (gs_word_equal(line.word, words->word)) {
                return true;
            }
        }
    }
    return false;
}

bool gs_words_is_title(const GsWords *words)
{
    bool title = words->line <= TITLE_LINES && gs_words_left(words) <= TITLE_WORDS;
    for (GsWords ahead = look_ahead(words); title && gs_words_next(&ahead);) {
        title = !is_seen_below(&ahead);
    }
    return title;
}

bool gs_names_init(GsNames *names, GsContext *ctx, uint32_t capacity)
{
    *names = (GsNames){.capacity = capacity};
    names->names = gs_alloc(ctx, (capacity + 1ULL) * sizeof *names->names);
    names->slots = gs_alloc(ctx, (2ULL * capacity + 1) * sizeof *names->slots);
    return names->names && names->slots;
}

static uint32_t *find_slot(const GsNames *names, const char *name)
{
    uint64_t hash = 0;
    for (const char *next = name; *next;) {
        hash = (hash + take_folded(&next)) * 0x9e3779b97f4a7c15U;
    }
    uint64_t size = 2ULL * names->capacity + 1;
    uint64_t slot = (hash >> 24) % size;
    while (names->slots[slot] && !gs_word_equal(names->names[names->slots[slot] - 1], name)) {
        slot = (slot + 1) % size;
    }
    return &names->slots[slot];
}

uint32_t gs_names_find(const GsNames *names, const char *name)
{
    return *find_slot(names, name) - 1;
}

uint32_t gs_names_add(GsNames *names, GsWords *words)
{
    uint32_t *slot = find_slot(names, words->word);
    if (*slot) {
        return *slot - 1;
    }
    if (names->count == names->capacity) {
        gs_words_fail(words, "there are more than %u names", names->capacity);
        return GS_NAMES_NONE;
    }
    size_t size = strlen(words->word) + 1;
    if (names->spare_size < size) {
        names->spare = gs_alloc(words->ctx, NAME_BLOCK);
        names->spare_size = NAME_BLOCK;
    }
    if (!names->spare) {
        words->failed = true;
        return GS_NAMES_NONE;
    }
    names->names[names->count] = memcpy(names->spare, words->word, size);
    names->spare += size;
    names->spare_size -= size;
    *slot = ++names->count;
    return *slot - 1;
}
