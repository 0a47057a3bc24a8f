/* Cutting lines into sheets. A gap ends a sheet, and so does a header that follows rows. */
#include "scan.h"

#include "shape.h"
#include "signs.h"
#include "unruly.h"

typedef struct {
    Header header; /* HEADER_COUNT for a key that means nothing here, such as "author" */
    const char *key;
    char *value;
    const char *at;
} Setting;

static const char *skip(const char *at, const char *end, const char *these)
{
    while (at < end && strchr(these, *at)) {
        at++;
    }
    return at;
}

/* `quoted` says that the whole line is one field of a spreadsheet. */
static char *take_value(const char *at, const char *end, bool quoted)
{
    const char *after = at;
    char *value = quoted ? NULL : gs_grid_take_quoted(&after);
    after = skip(after, end, " \t,;");
    if (value && (after == end || *after == '#')) {
        return value;
    }
    g_free(value);
    const char *comment = memchr(at, '#', end - at);
    end = comment ? comment : end;
    while (end > at && strchr(quoted ? " \t,;\"" : " \t,;", end[-1])) {
        end--;
    }
    return g_strndup(at, end - at);
}

static bool is_glued_surface(const char *name)
{
    GsSurface surface = GS_SURFACE_PLANE;
    return gs_grid_surface_parse(name, &surface, NULL) == GS_OK && surface != GS_SURFACE_PLANE;
}

/* "key: value", or a known key with its value after a comma, a space or an equals sign. */
static bool read_setting(const char *line, const char *end, Setting *setting)
{
    const char *key = skip(line, end, " \t,;\"");
    const char *after = key;
    while (after < end && g_ascii_isalpha(*after)) {
        after++;
    }
    Header header = gs_grid_header_find(key, after - key);
    const char *sign = skip(after, end, "\" ");
    bool colon = sign < end && (*sign == ':' || (*sign == '=' && header != HEADER_COUNT));
    bool delimited = sign < end && strchr(",;\t", *sign);
    bool is_title_word = header == HEADER_NAME || header == HEADER_GAME;
    if (!colon && (header == HEADER_COUNT || (is_title_word && !delimited))) {
        return false;
    }
    const char *value = skip(sign + colon, end, " ");
    bool quoted = key > line && key[-1] == '"' && *after != '"';
    if (quoted && value < end && *value == '"') {
        quoted = false;
        value++;
    }
    value = skip(value, end, " \t,;");
    *setting = (Setting){header, key, take_value(value, end, quoted), value};
    return after > key;
}

/* The first opening bracket that is not in quotes or a comment. */
static const char *find_bracket(const char *line, const char *end)
{
    for (const char *at = line; at < end && *at != '#' && *at != '"' && *at != '\''; at++) {
        if (*at == '[' || *at == '{') {
            return at;
        }
    }
    return NULL;
}

/* A spreadsheet with one column quotes each line that has a comma. NULL for a comment. */
static Row *read_row(const char *line, const char *end)
{
    Row *row = gs_grid_row_split(line, end, line);
    const Field *first = row_width(row) ? row_field(row, 0) : NULL;
    if (first && gs_grid_row_filled(row) == 1 && strpbrk(first->text, " ,;\t#")) {
        Row *inner = gs_grid_row_split(first->text, first->text + strlen(first->text), first->at);
        gs_grid_row_free(row);
        row = inner;
    }
    if (!gs_grid_row_filled(row) && memchr(line, '#', end - line)) {
        g_clear_pointer(&row, gs_grid_row_free);
    }
    return row;
}

static bool has_board(const Sheet *sheet)
{
    return sheet->marks->len || (sheet->rows->len && !gs_grid_sheet_is_prose(sheet));
}

static bool is_empty(const Sheet *sheet)
{
    for (guint i = 0; i < sheet->rows->len; i++) {
        if (gs_grid_row_filled(row_at(sheet->rows, (int)i))) {
            return false;
        }
    }
    return !gs_grid_sheet_has_headers(sheet) && !sheet->headers[HEADER_MARKS].text &&
           !sheet->fault.at && !sheet->signs_at;
}

typedef enum { GO_ON, END_BEFORE, END_AFTER } Flow;

static Flow take_setting(Scanner *scanner, Sheet *sheet, Setting *setting, const char *end)
{
    if (setting->header == HEADER_COUNT) {
        if (is_glued_surface(setting->value)) {
            gs_grid_fault_at(&sheet->fault, setting->key,
                             "this is no header; did you mean 'surface: %s'?", setting->value);
        }
        if (g_ascii_strcasecmp(setting->value, "takuzu") == 0) {
            gs_grid_fault_at(&sheet->fault, setting->key,
                             "this is no header; did you mean 'game: takuzu'?");
        }
        if (gs_grid_value_matters(setting->key, strcspn(setting->key, ": \""), setting->value)) {
            gs_grid_fault_unread(&sheet->fault, setting->key);
        }
        pass_over(&sheet->passed, find_bracket(setting->at, end) ? NULL : setting->key);
    } else if (setting->header == HEADER_MARKS) {
        gs_grid_sheet_set(sheet, HEADER_MARKS, g_strdup(""), setting->key);
        if (setting->value[0] && !find_bracket(setting->at, end)) {
            gs_grid_sheet_add(sheet, gs_grid_row_split(setting->at, end, setting->at));
        }
    } else if (has_board(sheet)) {
        scanner->trailing = true;
        return END_BEFORE;
    } else {
        gs_grid_sheet_drop_rows(sheet);
        gs_grid_sheet_set(sheet, setting->header, g_steal_pointer(&setting->value), setting->at);
    }
    return GO_ON;
}

/* A spreadsheet's empty row may be a gap or a row of open cells, so the sheet keeps it. */
static Flow take_row(Sheet *sheet, Row *row, bool *after_void)
{
    bool is_void = !gs_grid_row_filled(row);
    bool whole = gs_grid_row_is_board(row) && !sheet->headers[HEADER_MARKS].text;
    if ((*after_void && !is_void) || (whole && has_board(sheet))) {
        gs_grid_row_free(row);
        return END_BEFORE;
    }
    if (whole) {
        gs_grid_sheet_drop_rows(sheet);
    }
    gs_grid_sheet_add(sheet, row);
    *after_void = is_void && has_board(sheet);
    return whole ? END_AFTER : GO_ON;
}

/* Nothing; or a fence from Markdown, or the line in which a spreadsheet names its separator. */
static bool is_gap(const char *line, const char *end)
{
    line = skip(line, end, " ");
    return line == end || strncmp(line, "```", 3) == 0 ||
           (end - line <= 5 && g_ascii_strncasecmp(line, "sep=", 4) == 0);
}

/* Moves past the line, unless it begins the next sheet. Returns whether this one goes on. */
static bool take_line(Scanner *scanner, Sheet *sheet, bool *after_void)
{
    const char *line = scanner->next;
    const char *end = line + strcspn(line, "\n");
    const char *bracket = find_bracket(line, end);
    const char *after_signs = NULL;
    Setting setting = {0};
    Flow flow = GO_ON;
    if (is_gap(line, end)) {
        sheet->listing = false;
        flow = is_empty(sheet) ? GO_ON : END_AFTER;
        bracket = NULL;
    } else if (gs_grid_is_unruly(line)) {
        flow = has_board(sheet) ? END_BEFORE : END_AFTER;
        bracket = NULL;
        if (flow == END_AFTER) {
            gs_grid_sheet_drop_rows(sheet);
            gs_grid_unruly_scan(sheet, line);
        }
    } else if ((after_signs = gs_grid_signs_scan_line(sheet, line, end))) {
        end = after_signs;
        bracket = NULL;
    } else if (read_setting(line, end, &setting)) {
        flow = take_setting(scanner, sheet, &setting, end);
        bracket = setting.header < HEADER_MARKS ? NULL : bracket;
    } else if (!bracket) {
        Row *row = read_row(line, end);
        flow = row ? take_row(sheet, row, after_void) : GO_ON;
    }
    g_free(setting.value);
    if (bracket) {
        const char *before = bracket;
        while (before > line && strchr(" \t", before[-1])) {
            before--;
        }
        bool is_named = before == line || strchr("=:", before[-1]);
        pass_over(&sheet->passed, is_named ? NULL : line);
        scanner->next = bracket;
        return !gs_grid_scan_arrays(scanner, sheet);
    }
    scanner->next = flow == END_BEFORE ? line : end + (*end == '\n');
    return flow == GO_ON;
}

Sheet *gs_grid_scan_sheet(Scanner *scanner)
{
    while (*scanner->next || scanner->depth) {
        Sheet *sheet = gs_grid_sheet_new(scanner->next);
        sheet->trailing = scanner->trailing;
        scanner->trailing = false;
        bool after_void = false;
        bool going = !scanner->depth || !gs_grid_scan_arrays(scanner, sheet);
        while (going && *scanner->next) {
            going = take_line(scanner, sheet, &after_void);
        }
        if (!is_empty(sheet)) {
            return sheet;
        }
        pass_over(&scanner->passed, sheet->passed);
        gs_grid_sheet_free(sheet);
    }
    return NULL;
}
