/* Tango's signs as a list. Whatever the brackets and keys, an item is four numbers, which are the
 * row and column of two cells, with a sign before, between or after them. */
#include "signs.h"

#include "base/text/fields.h"
#include "symbols.h"

enum { MOST_SIGNS = 4 * MAX_CELLS };

static const char expected[] = "expected signs as in (1,1) = (1,2) or (2,1) x (3,1), where a cell "
                               "is its row and then its column";

static char sign_named(const char *word)
{
    static const char *const same[] = {"equal", "equals", "eq", "same", NULL};
    static const char *const differ[] = {"opposite", "opposites", "differ", "different",
                                         "diff",     "neq",       "!=",     NULL};
    Symbol symbol =
        *word ? gs_grid_take_symbol(&(const char *){word}, gs_grid_common_spellings) : UNKNOWN;
    symbol = *word && *gs_grid_glyph_end(word) ? UNKNOWN : symbol;
    return symbol == SAME || g_strv_contains(same, word)       ? '='
           : symbol == DIFFER || g_strv_contains(differ, word) ? 'x'
                                                               : 0;
}

bool gs_grid_is_signs_key(const char *key, char *sign)
{
    static const char *const keys[] = {"signs", "constraints", "relations", NULL};
    g_autofree char *small = g_ascii_strdown(key, -1);
    *sign = strlen(small) > 3 ? sign_named(small) : 0;
    return *sign || g_strv_contains(keys, small);
}

typedef struct {
    Sheet *sheet;
    guint first; /* of its signs, the one that this list began with */
    guint numbers, symbols;
    char key; /* 'r' or 'c' if a key says that a row or a column is next; '?' for others */
} List;

static Sign *item(const List *list, guint index, const char *at)
{
    GArray *signs = list->sheet->signs;
    if (list->first + index >= signs->len) {
        g_array_append_vals(signs, &(Sign){.at = at}, 1);
    }
    return &g_array_index(signs, Sign, list->first + index);
}

/* Returns false if the word is no part of a list of signs, or is out of its place. */
static bool take_word(List *list, const char *word, const char *at)
{
    int number = 0;
    bool lettered = (*word == 'r' || *word == 'c') && g_ascii_isdigit(word[1]);
    size_t length = gs_whole_read(word + lettered, &number);
    if (!length) {
        char sign = sign_named(word);
        if (!sign || list->numbers < 4 * list->symbols || list->numbers > 4 * list->symbols + 4) {
            return false;
        }
        item(list, list->symbols++, at)->sign = sign;
        return true;
    }
    char key = lettered ? *word : list->key;
    if (key && key != "rc"[list->numbers % 2]) {
        return false;
    }
    Sign *sign = item(list, list->numbers / 4, at);
    sign->numbers[list->numbers++ % 4] = number;
    sign->from_one |= lettered;
    word += lettered + length;
    return !*word || (lettered && key == 'r' && *word == 'c' && take_word(list, word, at));
}

static char axis_named(const char *key)
{
    if (strstr(key, "row") || strstr(key, "col")) {
        return strstr(key, "row") ? 'r' : 'c';
    }
    return (*key == 'r' || *key == 'c') && !g_ascii_isalpha(key[1]) ? *key : '?';
}

static const char *word_end(const char *at)
{
    bool alphanumeric = g_ascii_isalnum(*at);
    const char *end = alphanumeric ? at : gs_grid_glyph_end(at + (at[0] == '!' && at[1] == '='));
    while (alphanumeric && (g_ascii_isalnum(*end) || *end == '_' || *end == '.')) {
        end++;
    }
    return end;
}

/* Reads to the end of the brackets that begin at `at`; or, with `whole_line`, of their line. */
static const char *scan(Sheet *sheet, const char *at, char sign, bool whole_line)
{
    List list = {.sheet = sheet, .first = sheet->signs->len};
    const char *start = at;
    int depth = 0;
    sheet->signs_at = sheet->signs_at ? sheet->signs_at : at;
    while (*at && (depth > 0 || (whole_line ? *at != '\n' : at == start))) {
        if (*at == '#') {
            at += strcspn(at, "\n");
        } else if (strchr("[]{}() \t\n,;:\"'", *at)) {
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            list.key = strchr("[{(,", *at) ? 0 : list.key;
            at++;
        } else {
            const char *end = word_end(at);
            g_autofree char *word = g_ascii_strdown(at, end - at);
            if (depth > 0 && end[strspn(end, "\"' ")] == ':') {
                list.key = axis_named(word);
            } else if (sheet->signs->len > MOST_SIGNS || !take_word(&list, word, at)) {
                gs_grid_fault_at(&sheet->fault, at, "%s", expected);
            }
            at = end;
        }
    }
    bool whole = list.numbers % 4 == 0 && list.symbols == (sign ? 0 : list.numbers / 4);
    if (!whole || depth != 0) {
        gs_grid_fault_at(&sheet->fault, start, "%s", expected);
    }
    for (guint i = list.first; sign && i < sheet->signs->len; i++) {
        g_array_index(sheet->signs, Sign, i).sign = sign;
    }
    return at;
}

const char *gs_grid_signs_scan(Sheet *sheet, const char *at, char sign)
{
    return scan(sheet, at, sign, false);
}

/* Whether a line has a cell such as (1,2) or r1c2, a pair such as A1 = A2, or four numbers
 * and the name of a sign. */
static bool names_cells(const char *line)
{
    static const char pattern[] =
        "^[^#|[{]*(\\( *\\d+ *, *\\d+ *\\)|\\br\\d+c\\d+\\b|"
        "\\b[a-z][1-9]\\d* *(!?=|x|×|equals?|same|opposite|differs?) *[a-z][1-9]|"
        "(\\d+[ \\t,;\"]+){4}(equal|same|opposite|differ))";
    return strpbrk(line, "(=xXcCeE\xc3") && strpbrk(line, G_CSET_DIGITS) &&
           g_regex_match_simple(pattern, line, G_REGEX_CASELESS, 0);
}

const char *gs_grid_signs_scan_line(Sheet *sheet, const char *line, const char *end)
{
    const char *key = line + strspn(line, " \t\"");
    key += g_str_has_prefix(key, "const ") ? strlen("const ") : 0;
    const char *after = key + strspn(key, G_CSET_A_2_Z G_CSET_a_2_z);
    const char *value = after + strspn(after, " \t,;\"");
    g_autofree char *word = g_strndup(key, after - key);
    char sign = 0;
    if (strchr(":=\n", *value) && gs_grid_is_signs_key(word, &sign)) {
        sheet->listing = true;
        sheet->listed_sign = sign;
        return scan(sheet, value + (value < end), sign, true);
    }
    g_autofree char *copy = g_strndup(line, end - line);
    bool goes_on = sheet->listing && *value != ':';
    bool is_header = gs_grid_header_find(key, after - key) != HEADER_COUNT;
    return !is_header && (goes_on || names_cells(copy))
               ? scan(sheet, line, sheet->listed_sign, true)
               : NULL;
}

/* The number of the first row and column, or -1 after a fault. */
static int find_first_number(const Sheet *sheet, int n, Fault *fault)
{
    const Field *header = &sheet->headers[HEADER_NUMBERING];
    if (header->text) {
        bool valid = strcmp(header->text, "0") == 0 || strcmp(header->text, "1") == 0;
        if (!valid) {
            gs_grid_fault_at(fault, header->at, "the numbering must be from 0 or 1");
        }
        return valid ? header->text[0] - '0' : -1;
    }
    for (guint i = 0; i < 4 * sheet->signs->len; i++) {
        const Sign *sign = &g_array_index(sheet->signs, Sign, i / 4);
        if (sign->from_one || sign->numbers[i % 4] == 0 || sign->numbers[i % 4] >= n) {
            return sign->from_one || sign->numbers[i % 4] != 0;
        }
    }
    gs_grid_fault_at(fault, sheet->signs_at,
                     "these rows and columns may count from 0 or from 1; put 'numbering: 0' or "
                     "'numbering: 1' above the board");
    return -1;
}

static bool place(const Sign *sign, int first, GsGrid *grid, Fault *fault)
{
    int cells[2] = {0};
    for (int i = 0; i < 4; i++) {
        int number = sign->numbers[i] - first;
        if (number < 0 || number >= grid->size) {
            return gs_grid_fault_at(fault, sign->at,
                                    "this is off the board, whose rows and columns are %d to %d",
                                    first, grid->size - 1 + first);
        }
        cells[i / 2] = cells[i / 2] * grid->size + number;
    }
    for (int i = 0; i < 4; i++) {
        int from = i < 2 ? MIN(cells[0], cells[1]) : MAX(cells[0], cells[1]);
        char *slot = &grid->signs[i % 2][from];
        if (board_next(grid, from, i % 2) == cells[0] + cells[1] - from) {
            bool vacant = !*slot || *slot == sign->sign;
            *slot = sign->sign;
            return vacant ||
                   gs_grid_fault_at(fault, sign->at, "these two cells have a sign already");
        }
    }
    return gs_grid_fault_at(fault, sign->at, "these two cells are not neighbours");
}

bool gs_grid_signs_place(const Sheet *sheet, GsGrid *grid, Fault *fault)
{
    if (sheet->signs->len == 0) {
        return true;
    }
    if (grid->game != GS_GRID_TANGO) {
        return gs_grid_fault_at(fault, sheet->signs_at, "a Queens board has no signs");
    }
    int first = find_first_number(sheet, grid->size, fault);
    bool placed = first >= 0;
    for (guint i = 0; placed && i < sheet->signs->len; i++) {
        placed = place(&g_array_index(sheet->signs, Sign, i), first, grid, fault);
    }
    return placed;
}
