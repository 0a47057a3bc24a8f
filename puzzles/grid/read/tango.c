/* Reading a Tango board. Unless the user names a spelling, the file format's is tried first, and
 * then the other common ones: one that fits is noted, and several that fit are refused. */
#include "symbols.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Symbol symbol;
    int place; /* its field in a spreadsheet, or else its column on the line */
    const char *at;
} Token;

typedef struct {
    const Row *row;
    int count, cells;
    Token tokens[MAX_FIELDS];
} Line;

/* What a spreadsheet's empty fields stand for. */
typedef enum {
    BLANKS_NOTHING,
    BLANKS_OPEN,
    BLANKS_SPACED, /* open cells in every other row and column, with the signs between them */
} Blanks;

typedef struct {
    const Spelling *spelling;
    Attempt *attempt;
    Line *lines;
    int count;
    int seen[UNKNOWN];
    bool padded; /* each row ends in a separator, after which there is no cell */
} Parse;

static void add_token(Line *line, Token token)
{
    if (line->count < MAX_FIELDS) {
        line->tokens[line->count++] = token;
        line->cells += token.symbol <= OPEN;
    }
}

static bool cut_line(Parse *parse, Line *line, bool blanks, int stride)
{
    const Row *row = line->row;
    line->count = line->cells = 0;
    for (int i = 0; i < row_width(row); i++) {
        const Field *field = row_field(row, i);
        if (!field->text[0] && blanks && i % stride == 0 && i + parse->padded < row_width(row)) {
            add_token(line, (Token){OPEN, i, field->at});
        }
        for (const char *at = field->text; *at && line->count < MAX_FIELDS; at += strspn(at, " ")) {
            const char *start = at;
            const char *source = field->at + (start - field->text);
            Symbol symbol = gs_grid_take_symbol(&at, parse->spelling);
            if (symbol == UNKNOWN) {
                return gs_grid_fault_at(
                    &parse->attempt->fault, source,
                    "'%.*s' is no cell or sign; write S, M or . for a cell, or name "
                    "your symbols for sun, moon and open with --cells",
                    (int)MIN(at - start, SYMBOL_SIZE), start);
            }
            parse->seen[symbol]++;
            int place = row->delimited ? i : (int)g_utf8_strlen(row->at, source - row->at);
            add_token(line, (Token){symbol, place, source});
        }
    }
    return true;
}

/* Empty fields are cells only if nothing else is open, and they do more than pad the rows. */
static Blanks judge_blanks(const Parse *parse)
{
    bool matter = false;
    bool spaced = true;
    bool signed_between = false;
    int width = 0;
    int first_place = -1;
    int first_cells = 0;
    for (int i = 0; i < parse->count; i++) {
        const Line *line = &parse->lines[i];
        width = MAX(width, line->row->delimited ? row_width(line->row) : 0);
        for (int j = 0; j < line->count; j++) {
            const Token *token = &line->tokens[j];
            spaced &= token->symbol > OPEN || (token->place % 2 == 0 && i % 2 == 0);
            signed_between |= token->symbol > OPEN && token->place % 2 == 1 && i % 2 == 0;
            matter |= j > 0 && token->place > token[-1].place + 1 && line->row->delimited;
        }
        if (line->cells && first_place < 0) {
            first_place = line->tokens[0].place;
            first_cells = line->cells;
        }
        matter |= line->cells && (line->tokens[0].place != first_place || line->cells == 1 ||
                                  line->cells != first_cells);
    }
    if (parse->seen[OPEN] || !width || !matter) {
        return BLANKS_NOTHING;
    }
    return spaced && (width % 2 || signed_between) ? BLANKS_SPACED : BLANKS_OPEN;
}

/* Whether there is an odd number of columns, of which the last is empty and the first is not. */
static bool is_padded(const Parse *parse)
{
    bool padded = !parse->seen[SAME] && !parse->seen[DIFFER];
    bool begun = false;
    for (int i = 0; i < parse->count && padded; i++) {
        const Row *row = parse->lines[i].row;
        padded = row_width(row) % 2 && !row_field(row, row_width(row) - 1)->text[0];
        begun |= padded && row_field(row, 0)->text[0];
    }
    return padded && begun;
}

static bool cut_lines(Parse *parse)
{
    for (int i = 0; i < parse->count; i++) {
        if (!cut_line(parse, &parse->lines[i], false, 1)) {
            return false;
        }
    }
    Blanks blanks = judge_blanks(parse);
    parse->padded = blanks == BLANKS_OPEN && is_padded(parse);
    for (int i = 0; blanks && i < parse->count; i++) {
        Line *line = &parse->lines[i];
        bool of_cells = blanks == BLANKS_SPACED ? i % 2 == 0 : line->cells || !line->count;
        cut_line(parse, line, of_cells, blanks == BLANKS_SPACED ? 2 : 1);
        g_strlcpy(parse->attempt->note, "read empty fields as open cells", NOTE_SIZE);
    }
    return true;
}

static bool put_sign(Attempt *attempt, int cell, Side side, const Token *token)
{
    GsGrid *grid = &attempt->grid;
    if (token->symbol == DASH) {
        return true;
    }
    if (grid->signs[side][cell]) {
        return gs_grid_fault_at(&attempt->fault, token->at, "these two cells have a sign already");
    }
    if (board_next(grid, cell, side) < 0) {
        return gs_grid_fault_at(
            &attempt->fault, token->at,
            "this clue crosses the %s border, which is not glued on the surface '%s'",
            side == RIGHT ? "right" : "bottom", gs_grid_surface_name(grid->surface));
    }
    grid->signs[side][cell] = token->symbol == SAME ? '=' : 'x';
    return true;
}

static bool read_cells(Attempt *attempt, const Line *line, int row)
{
    static const GsMark marks[] = {[SUN] = GS_MARK_TRUE, [MOON] = GS_MARK_FALSE, [OPEN] = 0};
    int n = attempt->grid.size;
    const char *extra = NULL;
    for (int i = 0, cells = 0; i < line->count && !extra; i++) {
        cells += line->tokens[i].symbol <= OPEN;
        extra = cells > n ? line->tokens[i].at : NULL;
    }
    if (!gs_grid_check_width(&attempt->fault, line->row, line->cells, n, extra, "cells")) {
        return false;
    }
    for (int i = 0, col = 0; i < line->count; i++) {
        const Token *token = &line->tokens[i];
        if (token->symbol <= OPEN) {
            attempt->grid.marks[row * n + col++] = marks[token->symbol];
        } else if (col == 0) {
            return gs_grid_fault_at(
                &attempt->fault, token->at,
                "a row cannot begin with a sign; one across the border follows the "
                "row's last cell");
        } else if (!put_sign(attempt, row * n + col - 1, RIGHT, token)) {
            return false;
        }
    }
    return true;
}

/* The column whose cell stands right above a sign, or -1. */
static int column_above(const Line *above, const Token *sign)
{
    for (int i = 0, col = 0; i < above->count; i++) {
        if (above->tokens[i].symbol <= OPEN) {
            if (above->tokens[i].place == sign->place) {
                return col;
            }
            col++;
        }
    }
    return -1;
}

/* A sign for each column; or a drawn rule or a spreadsheet's row, with signs under their cells. */
static bool read_signs(Attempt *attempt, const Line *line, const Line *above, int row)
{
    int n = attempt->grid.size;
    bool placed =
        line->count != n && (line->row->delimited || above->row->drawn || line->count >= 2 * n - 1);
    const char *extra = line->count > n ? line->tokens[n].at : NULL;
    if (!placed &&
        !gs_grid_check_width(&attempt->fault, line->row, line->count, n, extra, "signs")) {
        return false;
    }
    for (int i = 0; i < line->count; i++) {
        const Token *token = &line->tokens[i];
        int col = placed ? column_above(above, token) : i;
        if (col < 0 && token->symbol != DASH) {
            return gs_grid_fault_at(&attempt->fault, token->at,
                                    "this sign does not stand under a cell");
        }
        if (col >= 0 && !put_sign(attempt, row * n + col, BELOW, token)) {
            return false;
        }
    }
    return true;
}

/* A frame or a title's underline, which has one symbol throughout. */
static bool is_plain_rule(const Line *line)
{
    for (int i = 0; i < line->count; i++) {
        if (line->tokens[i].symbol != line->tokens[0].symbol) {
            return false;
        }
    }
    return line->tokens[0].symbol == DASH || gs_grid_row_filled(line->row) == 1;
}

/* Empty rows at the top are open cells only as far as the board has room for them. */
static const Line *first_line(const Parse *parse)
{
    int rows = 0;
    int needed = 0;
    for (int i = 0; i < parse->count; i++) {
        rows += parse->lines[i].cells > 0;
        needed = gs_grid_row_filled(parse->lines[i].row) ? rows : needed;
    }
    const Line *first = parse->lines;
    parse->attempt->open_rows = 0;
    for (const Line *line = first;
         line < parse->lines + parse->count && !gs_grid_row_filled(line->row); line++) {
        if (needed > parse->attempt->grid.size) {
            needed -= line->cells > 0;
            first = line + 1;
        } else {
            parse->attempt->open_rows += line->cells > 0;
        }
    }
    return first;
}

static bool read_lines(const Parse *parse, const char *start)
{
    Attempt *attempt = parse->attempt;
    int n = attempt->grid.size;
    int rows = 0;
    const Line *above = NULL;
    for (const Line *line = first_line(parse); line < parse->lines + parse->count; line++) {
        if (!line->count || (rows == n && !gs_grid_row_filled(line->row))) {
            continue;
        }
        if (line->cells && rows == n) {
            return gs_grid_fault_at(&attempt->fault, line->row->at,
                                    "the board is %d wide, so this row is one too many", n);
        }
        if (!line->cells && !above && !(rows == 0 && is_plain_rule(line))) {
            return gs_grid_fault_at(&attempt->fault, line->row->at,
                                    "a line of signs must follow a line of cells");
        }
        if (line->cells ? !read_cells(attempt, line, rows)
                        : above && !read_signs(attempt, line, above, rows - 1)) {
            return false;
        }
        rows += line->cells > 0;
        above = line->cells ? line : NULL;
    }
    attempt->fault.wanted = rows < n ? 4 * n : 0;
    return rows == n ||
           gs_grid_fault_at(&attempt->fault, start,
                            "the board is %d wide and %d high, but must be square", n, rows);
}

static bool read_board(const Parse *parse, const char *start)
{
    Attempt *attempt = parse->attempt;
    int widths[MAX_ROWS] = {0};
    int rows = 0;
    for (int i = 0; i < parse->count; i++) {
        if (parse->lines[i].cells) {
            start = rows ? start : parse->lines[i].row->at;
            widths[rows++] = parse->lines[i].cells;
        }
    }
    int n = gs_grid_usual_width(widths, rows);
    if (n > MAX_SIZE) {
        return gs_grid_fault_too_large(&attempt->fault, start);
    }
    if (n == 0) {
        return gs_grid_fault_at(&attempt->fault, start, "there are no cells here");
    }
    if (n % 2) {
        return gs_grid_fault_at(&attempt->fault, start,
                                "this board is %d wide, but a Tango board's size must be even", n);
    }
    gs_grid_board_init(&attempt->grid, GS_GRID_TANGO, n, attempt->surface);
    return read_lines(parse, start);
}

/* How far a spelling gets. */
typedef enum { FOREIGN, IDLE, MISSHAPEN, FITS } Fit;

static Fit try_spelling(const Parse *blank, const Spelling *spelling, Attempt *attempt,
                        const char *start)
{
    Parse parse = {spelling, attempt, blank->lines, blank->count, {0}, false};
    attempt->fault = (Fault){0};
    attempt->note[0] = '\0';
    if (!cut_lines(&parse)) {
        return FOREIGN;
    }
    bool chosen = spelling == attempt->spelling || spelling == gs_grid_common_spellings;
    if (!chosen && !parse.seen[OPEN] && !(parse.seen[SUN] && parse.seen[MOON])) {
        return IDLE;
    }
    return read_board(&parse, start) ? FITS : MISSHAPEN;
}

static bool same_board(const GsGrid *a, const GsGrid *b)
{
    return a->size == b->size && memcmp(a->marks, b->marks, sizeof a->marks) == 0 &&
           memcmp(a->signs, b->signs, sizeof a->signs) == 0;
}

static bool guess_spelling(const Parse *parse, Attempt *best, const char *start)
{
    Fit best_fit = try_spelling(parse, gs_grid_common_spellings, best, start);
    if (best_fit >= MISSHAPEN) {
        return best_fit == FITS;
    }
    const Spelling *found = gs_grid_common_spellings;
    g_autofree Attempt *other = g_memdup2(best, sizeof *best);
    for (const Spelling *spelling = found + 1;
         spelling < gs_grid_common_spellings + gs_grid_common_spelling_count; spelling++) {
        Fit fit = try_spelling(parse, spelling, other, start);
        if (fit == FITS && best_fit == FITS && !same_board(&best->grid, &other->grid)) {
            return gs_grid_fault_at(
                &best->fault, start,
                "this board can be read in two ways; name its symbols for sun, moon "
                "and open, as --cells %s%s%s or --cells %s%s%s",
                found->words[SUN], found->words[MOON], found->words[OPEN], spelling->words[SUN],
                spelling->words[MOON], spelling->words[OPEN]);
        }
        bool further = fit == best_fit && fit != FITS &&
                       (other->fault.at > best->fault.at || other->fault.wanted);
        if (fit != IDLE && (fit > best_fit || further) && (fit == FITS || !best->fault.wanted)) {
            *best = *other;
            best_fit = fit;
            found = spelling;
        }
    }
    (void)snprintf(best->note, NOTE_SIZE,
                   "read %s as a sun, %s as a moon and %s as open; --cells says so, or otherwise",
                   found->words[SUN], found->words[MOON], found->words[OPEN]);
    return best_fit == FITS;
}

bool gs_grid_read_tango(const Sheet *sheet, Attempt *attempt)
{
    const GPtrArray *rows = sheet->rows;
    if (sheet->headers[HEADER_MARKS].text) {
        return gs_grid_fault_at(&attempt->fault, sheet->headers[HEADER_MARKS].at,
                                "Tango has no separate marks: fill the cells in on the board");
    }
    int first = 0;
    int end = (int)rows->len;
    while (first < end - 1 && gs_grid_is_tango_title(row_at(rows, first), attempt->spelling)) {
        first++;
    }
    while (end > first + 1 && gs_grid_is_tango_title(row_at(rows, end - 1), attempt->spelling)) {
        end--;
    }
    Line *lines = g_new(Line, end - first + 1);
    for (int i = first; i < end; i++) {
        lines[i - first].row = row_at(rows, i);
    }
    Parse parse = {.lines = lines, .count = end - first};
    const char *start = first < end ? lines[0].row->at : sheet->at;
    bool read = attempt->spelling ? try_spelling(&parse, attempt->spelling, attempt, start) == FITS
                                  : guess_spelling(&parse, attempt, start);
    gs_grid_pass_rows(&attempt->passed, rows, 0, first);
    gs_grid_pass_rows(&attempt->passed, rows, end, (int)rows->len);
    g_free(lines);
    return read;
}
