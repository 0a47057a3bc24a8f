/* Reading a Queens board: its regions' labels, and its marks. */
#include "games.h"
#include "shape.h"

#include <stdio.h>

enum { MAX_NOTE_LINES = 8 };

typedef struct {
    const char *text, *at;
    int length;
} Token;

/* The tokens beyond the first MAX_SIZE + 1 are only counted. */
typedef struct {
    const Row *row;
    int count;
    Token tokens[MAX_SIZE + 1];
} Line;

static void add_token(Line *line, const Field *field, const char *start, const char *end)
{
    if (line->count <= MAX_SIZE) {
        line->tokens[line->count] = (Token){start, field->at + (start - field->text), end - start};
    }
    line->count++;
}

static void cut_line(const Row *row, bool packed, Line *line)
{
    line->row = row;
    line->count = 0;
    for (int i = 0; i < row_width(row); i++) {
        const Field *field = row_field(row, i);
        for (const char *at = field->text, *end; *at && line->count < MAX_FIELDS; at = end) {
            end = packed ? gs_grid_glyph_end(at) : at + strlen(at);
            add_token(line, field, at, end);
        }
    }
}

int gs_grid_usual_width(const int *widths, int count)
{
    int best = 0;
    int most = 0;
    for (int i = 0; i < count; i++) {
        int votes = widths[i] == count;
        for (int j = 0; j < count; j++) {
            votes += 2 * (widths[j] == widths[i]);
        }
        if (votes > most) {
            most = votes;
            best = widths[i];
        }
    }
    return best;
}

bool gs_grid_check_width(Fault *fault, const Row *row, int width, int n, const char *extra,
                         const char *things)
{
    return width == n || gs_grid_fault_at(fault, width > n ? extra : row->end,
                                          "this row has too %s %s: %d, where the board is %d wide",
                                          width > n ? "many" : "few", things, width, n);
}

static bool has_token(const Line *line, const Token *wanted, int before)
{
    for (int i = 0; i < MIN(MIN(line->count, before), MAX_SIZE); i++) {
        const Token *token = &line->tokens[i];
        if (token->length == wanted->length && !memcmp(token->text, wanted->text, token->length)) {
            return true;
        }
    }
    return false;
}

/* An extra line is a title if it has labels that the other lines lack. One that is as wide as the
 * board needs several such labels. */
static bool is_title(const Line *line, const Line *others, int count, int n)
{
    int strange = 0;
    for (int i = 0; i < MIN(line->count, MAX_SIZE); i++) {
        bool seen = has_token(line, &line->tokens[i], i);
        for (int j = 0; j < count && !seen; j++) {
            seen = others[j].count == n && has_token(&others[j], &line->tokens[i], n);
        }
        strange += !seen;
    }
    return strange >= (line->count == n ? 3 : 1);
}

/* Ragged lines in which no label comes twice are a note, and not a board with a slip. */
static bool is_note(const Line *lines, int count, int n)
{
    bool ragged = false;
    for (int i = 0; i < count; i++) {
        ragged |= lines[i].count != n;
        for (int k = 0; k < MIN(lines[i].count, MAX_SIZE); k++) {
            for (int j = 0; j <= i; j++) {
                if (has_token(&lines[j], &lines[i].tokens[k], j < i ? MAX_SIZE : k)) {
                    return false;
                }
            }
        }
    }
    return ragged;
}

typedef struct {
    Attempt *attempt;
    const Line *lines;
    int n;
} Regions;

static const Token *token_of(const Regions *regions, int cell)
{
    return &regions->lines[cell / regions->n].tokens[cell % regions->n];
}

/* The mark in a label such as "bq" or "12x". */
static GsMark suffix_of(const Token *token)
{
    int stem = token->length - 1;
    bool simple = stem > 0 && (gs_grid_glyph_end(token->text) == token->text + stem ||
                               strspn(token->text, "0123456789") == (size_t)stem);
    char last = simple ? g_ascii_tolower(token->text[stem]) : '\0';
    return last == 'q' ? GS_MARK_TRUE : last == 'x' ? GS_MARK_FALSE : GS_MARK_OPEN;
}

typedef struct {
    bool suffixes, folded;
} LabelStyle;

/* The key by which labels are compared, the same for all the ways to write one. */
static char *key_of(const char *text, int length, bool folded)
{
    g_autoptr(GString) label = g_string_new_len(text, length);
    if (g_str_is_ascii(label->str)) {
        return folded ? g_ascii_strdown(text, length) : g_strdup(label->str);
    }
    g_string_replace(label, "\ufe0f", "", 0); /* asks for an emoji's coloured form */
    g_autofree char *cased = folded ? g_utf8_casefold(label->str, -1) : g_strdup(label->str);
    return g_utf8_normalize(cased, -1, G_NORMALIZE_NFKC);
}

/* Fills the board in, as far as it has room, and returns how many labels there are. `rarest` gets a
 * cell of the smallest region, which is the likeliest slip. */
static int assign_regions(const Regions *regions, LabelStyle style, int *rarest)
{
    GsGrid *grid = &regions->attempt->grid;
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int sizes[MAX_CELLS] = {0}; /* at each label's first cell */
    for (int cell = 0; cell < regions->n * regions->n; cell++) {
        const Token *token = token_of(regions, cell);
        grid->marks[cell] = style.suffixes ? suffix_of(token) : GS_MARK_OPEN;
        int length = token->length - (grid->marks[cell] != GS_MARK_OPEN);
        char *key = key_of(token->text, length, style.folded);
        int *size = g_hash_table_lookup(firsts, key);
        if (size) {
            grid->regions[cell] = grid->regions[size - sizes];
            g_free(key);
        } else {
            grid->regions[cell] = g_hash_table_size(firsts) % MAX_SIZE;
            g_strlcpy(grid->labels[grid->regions[cell]], token->text, length + 1);
            size = &sizes[cell];
            g_hash_table_insert(firsts, key, size);
        }
        ++*size;
    }
    *rarest = 0;
    for (int cell = 0; cell < board_cells(grid); cell++) {
        *rarest = sizes[cell] && sizes[cell] <= sizes[*rarest] ? cell : *rarest;
    }
    return (int)g_hash_table_size(firsts);
}

static bool check_label(Fault *fault, const Token *token)
{
    if (token->length > GS_GRID_MAX_LABEL) {
        return gs_grid_fault_at(fault, token->at, "a region's label may have at most %d bytes",
                                GS_GRID_MAX_LABEL);
    }
    for (const char *at = token->text; at < token->text + token->length;
         at = g_utf8_next_char(at)) {
        if (!is_printable(g_utf8_get_char(at))) {
            return gs_grid_fault_at(fault, token->at,
                                    "a region's label may have no control character");
        }
    }
    return token->length > 1 || !strchr(".-_?=", token->text[0]) ||
           gs_grid_fault_at(fault, token->at, "'%c' is no region's label: every cell needs one",
                            token->text[0]);
}

static bool read_regions(const Regions *regions)
{
    Attempt *attempt = regions->attempt;
    int n = regions->n;
    bool suffixes = false;
    for (int cell = 0; cell < n * n; cell++) {
        if (!check_label(&attempt->fault, token_of(regions, cell))) {
            return false;
        }
        suffixes |= suffix_of(token_of(regions, cell)) != GS_MARK_OPEN;
    }
    /* Letter case counts only if there would else be too few regions. AQ and AX may be whole
     * labels, and not A with a mark. */
    int count = 0;
    int rarest = 0;
    for (int plain = !suffixes; plain <= 1 && count != n; plain++) {
        count = assign_regions(regions, (LabelStyle){!plain, true}, &rarest);
        if (count < n && assign_regions(regions, (LabelStyle){!plain, false}, &rarest) == n) {
            count = n;
        }
        if (count == n && !plain) {
            g_strlcpy(attempt->note, "read a final q on a label as a queen, and x as crossed out",
                      NOTE_SIZE);
        }
    }
    const Token *slip = count > n ? token_of(regions, rarest) : regions->lines->tokens;
    if (count > n) {
        return gs_grid_fault_at(
            &attempt->fault, slip->at,
            "a %dx%d board needs %d regions, but this has %d; the smallest is '%.*s'", n, n, n,
            count, slip->length, slip->text);
    }
    return count == n ||
           gs_grid_fault_at(&attempt->fault, slip->at,
                            "a %dx%d board needs %d regions, but this has %d", n, n, n, count);
}

static bool read_mark(Fault *fault, const Token *token, uint8_t *mark)
{
    static const char *const spellings[][6] = {
        [GS_MARK_OPEN] = {".", "-", "_", "·"},
        [GS_MARK_TRUE] = {"q", "👑", "♛", "♕"},
        [GS_MARK_FALSE] = {"x", "×", "✖", "❌"},
    };
    g_autofree char *key = key_of(token->text, token->length, true);
    for (*mark = GS_MARK_OPEN; *mark <= GS_MARK_FALSE; ++*mark) {
        if (g_strv_contains(spellings[*mark], key)) {
            return true;
        }
    }
    return gs_grid_fault_at(
        fault, token->at,
        "'%.*s' is no mark; write Q for a queen, x for crossed out and . for open", token->length,
        token->text);
}

/* In a spreadsheet, an empty field is an open cell. */
static void cut_marks(const Row *row, int n, Line *line)
{
    cut_line(row, true, line);
    if (line->count < n && row->delimited && row_width(row) >= n) {
        line->count = 0;
        for (int i = 0; i < row_width(row); i++) {
            const Field *field = row_field(row, i);
            const Field *shown = field->text[0] ? field : &(Field){".", field->at};
            if (i < n || shown == field) {
                add_token(line, shown, shown->text, shown->text + strlen(shown->text));
            }
        }
    }
}

static bool read_marks(const Sheet *sheet, Attempt *attempt)
{
    Fault *fault = &attempt->fault;
    int n = attempt->grid.size;
    bool dotted = false;
    Line line;
    for (guint i = 0; i < sheet->marks->len; i++) {
        cut_line(row_at(sheet->marks, (int)i), true, &line);
        dotted |= has_token(&line, &(Token){.text = ".", .length = 1}, n);
    }
    int done = 0;
    for (guint i = 0; i < sheet->marks->len; i++) {
        const Row *row = row_at(sheet->marks, (int)i);
        if (!gs_grid_row_filled(row) && (dotted || done == n)) {
            continue;
        }
        cut_marks(row, n, &line);
        if (done == n) {
            return gs_grid_fault_at(fault, row->at, "the marks have more than the board's %d rows",
                                    n);
        }
        if (!gs_grid_check_width(fault, row, line.count, n,
                                 line.count > n ? line.tokens[n].at : NULL, "marks")) {
            return false;
        }
        for (int col = 0; col < n; col++) {
            uint8_t mark = GS_MARK_OPEN;
            if (!read_mark(fault, &line.tokens[col], &mark)) {
                return false;
            }
            attempt->grid.marks[done * n + col] = mark ? mark : attempt->grid.marks[done * n + col];
        }
        done++;
    }
    fault->wanted = done < n ? (int)sheet->rows->len + 2 * n : 0;
    return done == n || gs_grid_fault_at(fault, sheet->headers[HEADER_MARKS].at,
                                         "the board has %d rows, but its marks have %d", n, done);
}

static bool check_shape(Fault *fault, const Line *lines, int count, int n)
{
    if (n > MAX_SIZE) {
        return gs_grid_fault_too_large(fault, lines[0].row->at);
    }
    for (int i = 0; i < count; i++) {
        const Line *line = &lines[i];
        const char *extra = line->count > n ? line->tokens[n].at : NULL;
        if (!gs_grid_check_width(fault, line->row, line->count, n, extra, "cells")) {
            return false;
        }
    }
    fault->wanted = count < n ? 2 * n : 0;
    return count == n ||
           gs_grid_fault_at(fault, lines[count > n ? n : 0].row->at,
                            "the board is %d wide and %d high, but must be square", n, count);
}

static bool read_board(const Sheet *sheet, Attempt *attempt, Line *all)
{
    int widths[MAX_ROWS] = {0};
    int count = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const Row *row = row_at(sheet->rows, (int)i);
        if (gs_grid_row_filled(row) && !gs_grid_row_is_rule(row)) {
            cut_line(row, gs_grid_row_filled(row) == 1, &all[count]);
            widths[count] = all[count].count;
            count++;
        }
    }
    int n = gs_grid_usual_width(widths, count);
    /* A stray character, or one among titles, is not a board of one cell. */
    bool stray = n == 1 && !(count == 1 && g_ascii_isalnum(all[0].tokens[0].text[0]));
    if (n < 1 || stray || (count <= MAX_NOTE_LINES && is_note(all, count, n))) {
        return gs_grid_fault_at(&attempt->fault, sheet->at, "there is no board here");
    }
    const Line *lines = all;
    for (; count > n && is_title(lines, lines + 1, count - 1, n); count--) {
        pass_over(&attempt->passed, lines++->row->at);
    }
    while (count > n && is_title(&lines[count - 1], lines, count - 1, n)) {
        pass_over(&attempt->passed, lines[--count].row->at);
    }
    if (!check_shape(&attempt->fault, lines, count, n)) {
        return false;
    }
    gs_grid_board_init(&attempt->grid, GS_GRID_QUEENS, n, attempt->surface);
    return read_regions(&(Regions){attempt, lines, n}) &&
           (!sheet->headers[HEADER_MARKS].text || read_marks(sheet, attempt));
}

bool gs_grid_read_queens(const Sheet *sheet, Attempt *attempt)
{
    Line *lines = g_new(Line, sheet->rows->len + 1);
    bool read = read_board(sheet, attempt, lines);
    g_free(lines);
    return read;
}
