/* Boards as the nested arrays of JSON, Python or JavaScript.
 *
 * Each innermost array is a row, and the array around the rows is a board. In an object some keys
 * are headers or list signs. Any other is passed over, unless it holds numbers in brackets, a
 * sign, a cell or a rule, and so may be part of the puzzle. No JSON library would do: most such
 * files are not JSON, and a fault needs its line and column and must lose no other board.
 */
#include "scan.h"

#include "base/text/fields.h"
#include "games.h"
#include "shape.h"
#include "signs.h"

#include <stdlib.h>

typedef struct {
    Scanner *scanner;
    Sheet *sheet;
    Row *row;      /* the innermost array, if it is open */
    Header key;    /* of the object's member that is being read */
    bool passing;  /* that member is a solution */
    bool harmless; /* it is known to be no part of the puzzle */
    const char *key_at;
    int board_depth; /* of the array whose rows the sheet has; 0 before the first */
    bool complete;   /* that array is closed */
} Walk;

/* The value of a "\uXXXX" at `at`, or 0. */
static gunichar code_unit(const char *at, const char *end)
{
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u') {
        return 0;
    }
    gunichar unit = 0;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i])) {
            return 0;
        }
        unit = unit * 16 + g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

/* Returns the end of the escape sequence at `at`. */
static const char *put_escape(GString *text, const char *at, const char *end)
{
    gunichar letter = code_unit(at, end);
    if (!letter) {
        g_string_append_c(text, strchr("nrt", at[1]) ? ' ' : at[1]);
        return at + 2;
    }
    at += 6;
    gunichar low = code_unit(at, end);
    if (letter >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
        letter = 0x10000 + ((letter & 0x3ff) << 10 | (low & 0x3ff));
        at += 6;
    }
    g_string_append_unichar(text, letter < ' '                 ? ' '
                                  : g_unichar_validate(letter) ? letter
                                                               : 0xfffd);
    return at;
}

/* Reads the string literal at `*at`, with its escapes, and moves on. NULL if there is none, or if
 * it is not closed on its line. */
static char *take_string(const char **at, const char *end)
{
    char quote = **at;
    if (quote != '"' && quote != '\'') {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    for (const char *next = *at + 1; next < end && *next != '\n';) {
        if (*next == quote) {
            *at = next + 1;
            return g_strstrip(g_string_free(text, FALSE));
        }
        if (*next == '\\' && next + 1 < end && next[1] != '\n') {
            next = put_escape(text, next, end);
        } else {
            g_string_append_c(text, *next++);
        }
    }
    g_string_free(text, TRUE);
    return NULL;
}

static char innermost(const Scanner *scanner)
{
    return scanner->depth ? *scanner->brackets[scanner->depth - 1] : '\0';
}

static void skip_space(Scanner *scanner)
{
    for (const char *before = NULL; before != scanner->next;) {
        before = scanner->next;
        const char *at = before + strspn(before, " \t\n,;");
        if (at[0] == '#' || (at[0] == '/' && at[1] == '/')) {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            at = close ? close + 2 : scanner->end;
        }
        scanner->next = at;
    }
}

static const char never_closed[] = "this bracket is never closed";

/* Reading goes on after the first gap in the open brackets, so that the boards beyond are kept. */
static bool give_up(Walk *walk, const char *at, const char *message)
{
    Scanner *scanner = walk->scanner;
    const char *open = scanner->brackets[scanner->depth - 1];
    const char *gap = strstr(MAX(open, walk->sheet->at), "\n\n");
    bool beyond = gap && gap < at;
    gs_grid_fault_at(&walk->sheet->fault, beyond ? open : at, "%s",
                     beyond ? never_closed : message);
    scanner->next = gap ? gap : scanner->end;
    scanner->depth = 0;
    return false;
}

/* Whether an array holds a board's packed rows: strings of which most have one length, and about as
 * many as that. Tango's rows may be longer, with their spaces and signs. */
static bool holds_strings(const Scanner *scanner, const char *inside)
{
    int lengths[MAX_ROWS];
    int count = 0;
    bool tango = true;
    for (; count < MAX_ROWS; count++) {
        inside += strspn(inside, " \t\n,");
        g_autofree char *text = take_string(&inside, scanner->end);
        if (!text) {
            break;
        }
        tango &= !text[strspn(text, "SMsmx.=- ")];
        lengths[count] = 0;
        for (const char *at = text; *at; at = gs_grid_glyph_end(at)) {
            lengths[count] += !strchr(" ,", *at);
        }
    }
    int usual = gs_grid_usual_width(lengths, count);
    int alike = 0;
    for (int i = 0; i < count; i++) {
        alike += lengths[i] == usual;
    }
    bool square = usual == count || (count > 2 && abs(usual - count) == 1);
    return count > 1 && usual > 1 && (tango || (square && 2 * alike > count));
}

static void pass_member(Walk *walk, const char *at, bool may_matter)
{
    at = walk->key_at ? walk->key_at : at;
    pass_over(&walk->sheet->passed, at);
    if (may_matter && !walk->harmless) {
        gs_grid_fault_unread(&walk->sheet->fault, at);
    }
}

static bool is_sign(const char *word)
{
    return strcmp(word, "=") == 0 || strcmp(word, "x") == 0 || strcmp(word, "×") == 0;
}

static bool value_matters(const Walk *walk, const char *value)
{
    const char *key = walk->key_at;
    return is_sign(value) || (key && gs_grid_value_matters(key, strcspn(key, "\"': \n"), value));
}

static void pass_row(Walk *walk, const Row *row)
{
    for (int i = 0; i < row_width(row); i++) {
        const char *text = row_field(row, i)->text;
        pass_member(walk, row->at, value_matters(walk, text) || !text[strspn(text, G_CSET_DIGITS)]);
    }
}

static void close_row(Walk *walk)
{
    Row *row = g_steal_pointer(&walk->row);
    char around = innermost(walk->scanner);
    bool whole = around == '{' ? holds_strings(walk->scanner, row->at) : gs_grid_row_is_board(row);
    bool lone = !around && row_width(row) > 1;
    if (walk->passing || !row_width(row) || !(around == '[' || whole || lone)) {
        pass_row(walk, row);
        gs_grid_row_free(row);
        return;
    }
    if (!walk->board_depth && !walk->sheet->headers[HEADER_MARKS].text &&
        gs_grid_sheet_is_prose(walk->sheet) && (around || whole)) {
        gs_grid_sheet_drop_rows(walk->sheet);
    }
    gs_grid_sheet_add(walk->sheet, row);
    walk->board_depth = walk->scanner->depth + whole;
    walk->complete = whole;
}

/* Each of these returns whether the board goes on. */
static bool open_bracket(Walk *walk)
{
    Scanner *scanner = walk->scanner;
    const char *at = scanner->next;
    bool in_object = innermost(scanner) == '{';
    if (scanner->depth == MAX_DEPTH) {
        return give_up(walk, scanner->brackets[0], "these brackets are nested more than 16 deep");
    }
    if (walk->row && row_width(walk->row)) {
        return give_up(walk, walk->row->at, "this row has no closing bracket");
    }
    const char *inside = at + 1 + strspn(at + 1, " \t\n");
    bool is_board = *at == '[' && (*inside == '[' || holds_strings(scanner, inside));
    if (in_object && walk->key == HEADER_MARKS) {
        gs_grid_sheet_set(walk->sheet, HEADER_MARKS, g_strdup(""), at);
    } else if (in_object && walk->complete && !walk->passing && is_board) {
        return false;
    } else if (in_object && walk->complete) {
        walk->passing = true;
    }
    g_clear_pointer(&walk->row, gs_grid_row_free);
    walk->row = *at == '[' ? gs_grid_row_new(at + 1) : NULL;
    scanner->brackets[scanner->depth++] = scanner->next++;
    return true;
}

static bool close_bracket(Walk *walk)
{
    Scanner *scanner = walk->scanner;
    if (innermost(scanner) != (*scanner->next == ']' ? '[' : '{')) {
        return give_up(walk, scanner->next, "this bracket does not match the one that is open");
    }
    scanner->depth--;
    if (walk->row) {
        walk->row->end = scanner->next;
        close_row(walk);
    }
    bool is_object = *scanner->next++ == '}';
    walk->complete |= scanner->depth < walk->board_depth;
    if (!walk->complete || scanner->depth >= walk->board_depth) {
        return scanner->depth > 0;
    }
    /* Headers may follow the board, up to the end of the object that holds it. */
    if (is_object) {
        return scanner->depth >= walk->board_depth - 1;
    }
    return innermost(scanner) == '{';
}

/* Whether a key such as "horizontal" or "v_signs" holds one direction's signs, in rows that would
 * otherwise pass for another board. */
static bool names_direction(const char *key)
{
    static const char pattern[] =
        "^(h|v|horizontal|vertical|right|down)_?(signs|constraints|relations|clues|edges)?$";
    return g_regex_match_simple(pattern, key, G_REGEX_CASELESS, 0);
}

static void take_key(Walk *walk, const char *key, const char *at, const char *value)
{
    static const char *const harmless[] = {"size", "shape", "dimensions", "tags", NULL};
    value += strspn(value, " \t\n");
    walk->key = gs_grid_header_find(key, strlen(key));
    walk->key_at = at;
    walk->passing = g_str_has_prefix(key, "solution") || g_str_has_prefix(key, "answer");
    walk->harmless = walk->passing || g_strv_contains(harmless, key);
    bool bracketed = *value == '[' || *value == '{';
    char sign = 0;
    if (bracketed && gs_grid_is_signs_key(key, &sign)) {
        value = gs_grid_signs_scan(walk->sheet, value, sign);
    } else if (*value == '[' && names_direction(key)) {
        gs_grid_fault_unread(&walk->sheet->fault, at);
        walk->passing = true;
    } else if (bracketed && walk->complete && gs_grid_key_matters(key, strlen(key))) {
        walk->passing = true;
    }
    walk->scanner->next = value;
}

static bool take_word(Walk *walk)
{
    Scanner *scanner = walk->scanner;
    const char *at = scanner->next;
    g_autofree char *word = take_string(&scanner->next, scanner->end);
    bool absent = word && !word[0];
    if (word) {
        at++;
    } else if (*at == '"' || *at == '\'') {
        return give_up(walk, at, "this quote is not closed on its line");
    } else {
        scanner->next += 1 + strcspn(at + 1, " \t\n,;:[]{}#");
        word = g_strndup(at, scanner->next - at);
        gs_whole_simplify(word);
        absent = strcmp(word, "null") == 0 || strcmp(word, "None") == 0;
    }
    const char *after = scanner->next + strspn(scanner->next, " \t");
    if (walk->row) {
        gs_grid_row_add(walk->row, word[0] ? g_steal_pointer(&word) : g_strdup("."), at);
    } else if (innermost(scanner) == '[') {
        return give_up(walk, at, "this is outside the brackets of any row");
    } else if (*after == ':') {
        take_key(walk, word, at, after + 1);
    } else if (walk->key < HEADER_MARKS && !absent &&
               !(walk->complete && walk->sheet->headers[walk->key].text)) {
        gs_grid_sheet_set(walk->sheet, walk->key, g_steal_pointer(&word), at);
    } else if (!absent) {
        pass_member(walk, at, value_matters(walk, word));
    }
    return true;
}

static bool take_token(Walk *walk)
{
    Scanner *scanner = walk->scanner;
    skip_space(scanner);
    switch (*scanner->next) {
    case '\0':
        return give_up(walk, scanner->brackets[scanner->depth - 1], never_closed);
    case '[':
    case '{':
        return open_bracket(walk);
    case ']':
    case '}':
        return close_bracket(walk);
    default:
        return take_word(walk);
    }
}

bool gs_grid_scan_arrays(Scanner *scanner, Sheet *sheet)
{
    Walk walk = {.scanner = scanner, .sheet = sheet, .key = HEADER_COUNT};
    while (take_token(&walk)) {
    }
    g_clear_pointer(&walk.row, gs_grid_row_free);
    if (!scanner->depth && !sheet->fault.at) {
        const char *end = scanner->next + strcspn(scanner->next, "\n");
        const char *more = scanner->next + strspn(scanner->next, " \t,;");
        pass_over(&sheet->passed, strchr("[{#/\n", *more) ? NULL : more);
        scanner->next = *more == '[' || *more == '{' ? more : end + (*end == '\n');
    }
    return walk.complete || sheet->fault.at;
}
