/* The reader: takes sheets from the scanner, passes over titles, and has a game read the rest. */
#include "base/headroom.h"
#include "scan.h"
#include "shape.h"
#include "signs.h"
#include "symbols.h"

#include <stdlib.h>

struct GsGridReader {
    char *text, *source, *note;
    GsGridGame game;
    bool has_surface, has_spelling;
    GsSurface surface;
    Spelling spelling;
    Scanner scanner;
    Sheet *ahead;      /* scanned, but not yet taken */
    bool answered;     /* it has given a board or an error */
    bool mentioned;    /* a note has said that text was passed over */
    Fault passed;      /* why the first sheet that passed for a title is no board */
    const char *known; /* a place whose line and column are known */
    int line, column;
    Attempt attempt, spare;
};

/* Each field is a block from GLib, but only a few sheets of bounded size are held at once. */
static GsStatus check_headroom(uint64_t length, GsError *error)
{
    enum { FIELD_BYTES = 64, MOST_HELD = 4 * MAX_ROWS * MAX_FIELDS };
    return gs_headroom_check(MIN(length, MOST_HELD) * FIELD_BYTES + 4 * length, error);
}

GsStatus gs_grid_reader_new(const char *bytes, size_t length, const GsGridReading *reading,
                            GsGridReader **reader, GsError *error)
{
    *reader = NULL;
    GsGridReading how = {.struct_size = sizeof how};
    GsStatus status = gs_grid_take_struct(&how, reading, "GsGridReading", error);
    if (status != GS_OK) {
        return status;
    }
    if (how.game < GS_GRID_EITHER || how.game > GS_GRID_TANGO) {
        return gs_error_set(error, GS_ERROR_INPUT, "there is no game %d", how.game);
    }
    if (gs_headroom_check(sizeof(GsGridReader), error) != GS_OK) {
        return GS_ERROR_MEMORY;
    }
    GsGridReader *made = calloc(1, sizeof *made);
    if (!made) {
        return gs_grid_fail_memory(error);
    }
    made->game = how.game;
    made->source = how.source ? g_utf8_make_valid(how.source, -1) : NULL;
    made->has_surface = how.surface != NULL;
    made->has_spelling = how.cells != NULL;
    status = gs_text_clean(bytes, length, how.source ? made->source : "this", &made->text, error);
    if (status == GS_OK) {
        status = check_headroom(length, error);
    }
    if (status == GS_OK && how.surface) {
        status = gs_grid_surface_parse(how.surface, &made->surface, error);
    }
    if (status == GS_OK && how.cells) {
        status = gs_grid_spelling_parse(how.cells, &made->spelling, error);
    }
    if (status != GS_OK) {
        gs_grid_reader_free(made);
        return status;
    }
    made->scanner = (Scanner){.next = made->text, .end = made->text + strlen(made->text)};
    made->known = made->text;
    made->line = made->column = 1;
    *reader = made;
    return GS_OK;
}

void gs_grid_reader_free(GsGridReader *reader)
{
    if (reader) {
        gs_free(reader->text);
        g_free(reader->source);
        g_free(reader->note);
        gs_grid_sheet_free(reader->ahead);
        free(reader);
    }
}

const char *gs_grid_reader_note(const GsGridReader *reader)
{
    return reader->note;
}

/* "FILE, line 3, column 5: MESSAGE", for g_free(). */
static char *locate(GsGridReader *reader, const char *at, const char *message)
{
    if (at < reader->known) {
        reader->known = reader->text;
        reader->line = reader->column = 1;
    }
    for (; reader->known < at && *reader->known; reader->known = g_utf8_next_char(reader->known)) {
        reader->column = *reader->known == '\n' ? 1 : reader->column + 1;
        reader->line += *reader->known == '\n';
    }
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    return g_strdup_printf("%s%sline %d, column %d: %s", reader->source ? reader->source : "",
                           reader->source ? ", " : "", reader->line, reader->column, valid);
}

static void begin(Attempt *attempt, GsSurface surface, const Spelling *spelling)
{
    attempt->surface = surface;
    attempt->spelling = spelling;
    attempt->fault = (Fault){0};
    attempt->note[0] = '\0';
    attempt->open_rows = 0;
    attempt->passed = NULL;
}

/* Numbers of rows and columns are dropped, and words joined, only if it is no board as it is. */
static bool read_as(GsGridGame game, const Sheet *sheet, Attempt *attempt)
{
    bool (*read)(const Sheet *, Attempt *) =
        game == GS_GRID_QUEENS ? gs_grid_read_queens : gs_grid_read_tango;
    begin(attempt, attempt->surface, attempt->spelling);
    if (read(sheet, attempt)) {
        return true;
    }
    Fault fault = attempt->fault;
    g_autoptr(Sheet) bare = gs_grid_sheet_unnumbered(sheet);
    g_autoptr(Sheet) joined = game == GS_GRID_QUEENS ? gs_grid_sheet_rejoined(sheet) : NULL;
    g_autoptr(Sheet) both = joined ? gs_grid_sheet_unnumbered(joined) : NULL;
    const Sheet *others[] = {bare, joined, both};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        begin(attempt, attempt->surface, attempt->spelling);
        if (others[i] && read(others[i], attempt)) {
            pass_over(&attempt->passed, others[i]->passed);
            return true;
        }
        if (others[i] && attempt->fault.wanted && others[i] == joined) {
            fault = attempt->fault;
        }
    }
    attempt->fault = fault;
    return false;
}

static bool read_game(GsGridReader *reader, const Sheet *sheet, GsGridGame game, Attempt *attempt)
{
    if (game) {
        return read_as(game, sheet, attempt);
    }
    game = reader->game                    ? reader->game
           : gs_grid_is_plain_tango(sheet) ? GS_GRID_TANGO
                                           : GS_GRID_QUEENS;
    if (read_as(game, sheet, attempt)) {
        return true;
    }
    Fault fault = attempt->fault;
    GsGridGame other = game == GS_GRID_QUEENS ? GS_GRID_TANGO : GS_GRID_QUEENS;
    bool likely =
        other == GS_GRID_TANGO ? gs_grid_is_like_tango(sheet) : !gs_grid_is_plain_tango(sheet);
    if (likely && read_as(other, sheet, attempt) && attempt->grid.size > 1) {
        return true;
    }
    if (reader->game || !likely || !attempt->fault.at) {
        attempt->fault = fault;
    }
    return false;
}

static bool is_takuzu(const Sheet *sheet)
{
    const char *game = sheet->headers[HEADER_GAME].text;
    return game && g_ascii_strcasecmp(game, "takuzu") == 0;
}

static bool read_headers(const GsGridReader *reader, const Sheet *sheet, Attempt *attempt,
                         GsGridGame *game)
{
    const Field *name = &sheet->headers[HEADER_NAME];
    const Field *surface = &sheet->headers[HEADER_SURFACE];
    const Field *named = &sheet->headers[HEADER_GAME];
    GsError error;
    if (name->text && strlen(name->text) > GS_GRID_MAX_NAME) {
        return gs_grid_fault_at(&attempt->fault, name->at, "a name may have at most %d bytes",
                                GS_GRID_MAX_NAME);
    }
    if (surface->text && !reader->has_surface &&
        gs_grid_surface_parse(surface->text, &attempt->surface, &error) != GS_OK) {
        return gs_grid_fault_at(&attempt->fault, surface->at, "%.400s", error.message);
    }
    *game = is_takuzu(sheet) ? GS_GRID_TANGO : *game;
    for (GsGridGame each = GS_GRID_QUEENS; named->text && each <= GS_GRID_TANGO; each++) {
        *game = g_ascii_strcasecmp(named->text, gs_grid_game_title(each)) == 0 ? each : *game;
    }
    return *game || !named->text ||
           gs_grid_fault_at(&attempt->fault, named->at,
                            "the game must be takuzu, queens or tango, not '%.40s'", named->text);
}

static void make_printable(char *text)
{
    for (char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!is_printable(letter)) {
            memset(at, letter == '\t' ? ' ' : '?', g_utf8_next_char(at) - at);
        }
    }
}

static bool read_sheet(GsGridReader *reader, const Sheet *sheet, Attempt *attempt)
{
    begin(attempt, reader->surface, reader->has_spelling ? &reader->spelling : NULL);
    attempt->fault = sheet->fault;
    GsGridGame game = GS_GRID_EITHER;
    if (sheet->fault.at || !read_headers(reader, sheet, attempt, &game)) {
        return false;
    }
    g_autoptr(Sheet) unfolded = gs_grid_sheet_unfolded(sheet);
    if (!read_game(reader, unfolded ? unfolded : sheet, game, attempt)) {
        return false;
    }
    GsGrid *grid = &attempt->grid;
    const char *name = sheet->headers[HEADER_NAME].text;
    g_strlcpy(grid->name, name ? name : "", sizeof grid->name);
    make_printable(grid->name);
    GsError error;
    if (gs_grid_set_takuzu(grid, is_takuzu(sheet), &error) != GS_OK) {
        return gs_grid_fault_at(&attempt->fault, sheet->at, "%.400s", error.message);
    }
    return gs_grid_signs_place(sheet, grid, &attempt->fault);
}

static Sheet *peek(GsGridReader *reader)
{
    if (!reader->ahead) {
        reader->ahead = gs_grid_scan_sheet(&reader->scanner);
    }
    return reader->ahead;
}

static Sheet *take(GsGridReader *reader)
{
    peek(reader);
    return g_steal_pointer(&reader->ahead);
}

static int rows_to_last_filled(const Sheet *sheet)
{
    int count = (int)sheet->rows->len;
    while (count > 1 && !gs_grid_row_filled(row_at(sheet->rows, count - 1))) {
        count--;
    }
    return MAX(count, 1);
}

/* Whether the next sheet is the rest of this one, parted from it by a stray gap. */
static bool goes_on(GsGridReader *reader, const Sheet *sheet, bool read)
{
    const Sheet *next = peek(reader);
    if (!next || gs_grid_sheet_has_headers(next)) {
        return false;
    }
    if (next->signs_at && next->rows->len <= 1 && !read_sheet(reader, next, &reader->spare)) {
        return sheet->signs->len <= 4 * MAX_CELLS;
    }
    if (next->headers[HEADER_MARKS].text && !next->rows->len) {
        return !sheet->headers[HEADER_MARKS].text;
    }
    guint rows = sheet->rows->len + sheet->marks->len + next->rows->len;
    bool room = read ? rows_to_last_filled(next) <= reader->attempt.open_rows &&
                           !gs_grid_sheet_is_prose(next)
                     : rows <= (guint)reader->attempt.fault.wanted;
    return room && !(read_sheet(reader, next, &reader->spare) && reader->spare.grid.size > 1);
}

/* Headers may stand apart from their board, unless that has the same ones of its own. */
static bool heads_next(GsGridReader *reader, const Sheet *sheet)
{
    const Sheet *next = peek(reader);
    for (int header = 0; next && header < HEADER_COUNT; header++) {
        if (sheet->headers[header].text && next->headers[header].text) {
            return false;
        }
    }
    return next && !sheet->trailing;
}

/* Returns false if `sheet` was only a title. Else the attempt has a board or a fault. */
static bool settle(GsGridReader *reader, Sheet *sheet)
{
    Attempt *attempt = &reader->attempt;
    bool read = read_sheet(reader, sheet, attempt);
    while (!read && !sheet->signs_at && gs_grid_sheet_is_prose(sheet)) {
        if (!gs_grid_sheet_has_headers(sheet)) {
            reader->passed = reader->passed.at ? reader->passed : attempt->fault;
            gs_grid_sheet_drop_rows(sheet);
            return false;
        }
        if (!heads_next(reader, sheet)) {
            attempt->fault = sheet->rows->len ? attempt->fault : (Fault){0};
            gs_grid_fault_at(&attempt->fault, sheet->at, "a header must be followed by its board");
            return true;
        }
        gs_grid_sheet_drop_rows(sheet);
        gs_grid_sheet_join(sheet, take(reader));
        read = read_sheet(reader, sheet, attempt);
    }
    while (goes_on(reader, sheet, read)) {
        gs_grid_sheet_join(sheet, take(reader));
        read = read_sheet(reader, sheet, attempt);
    }
    if (read && reader->game && attempt->grid.game != reader->game) {
        gs_grid_fault_at(&attempt->fault, row_at(sheet->rows, 0)->at, "this is a %s board, not %s",
                         gs_grid_game_title(attempt->grid.game), gs_grid_game_title(reader->game));
    }
    return true;
}

static GsStatus report(GsGridReader *reader, const Fault *fault, const char *name, GsError *error)
{
    g_autofree char *shown = name ? g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), 60)) : 0;
    g_autofree char *message = locate(reader, fault->at, fault->message);
    g_autofree char *whole = g_strconcat(message, shown ? " (in " : NULL, shown, ")", NULL);
    make_printable(whole);
    return gs_error_set(error, GS_ERROR_INPUT, "%s", whole);
}

/* Adds to the note, once for the whole text, where the first thing that was passed over stands. */
static void mention_passed(GsGridReader *reader)
{
    const char *at = reader->scanner.passed;
    if (!at || reader->mentioned) {
        return;
    }
    reader->mentioned = true;
    g_autofree char *before = reader->note;
    g_autofree char *mention =
        locate(reader, at,
               "passed over this, and any later title, remark or key that is no part of a board");
    reader->note = g_strconcat(mention, before ? "; " : NULL, before, NULL);
}

GsStatus gs_grid_reader_next(GsGridReader *reader, GsGrid **grid, GsError *error)
{
    *grid = NULL;
    g_clear_pointer(&reader->note, g_free);
    bool answered = reader->answered;
    reader->answered = true;
    const Attempt *attempt = &reader->attempt;
    while (peek(reader)) {
        g_autoptr(Sheet) sheet = take(reader);
        bool settled = settle(reader, sheet);
        pass_over(&reader->scanner.passed, settled && attempt->fault.at ? NULL : sheet->passed);
        if (!settled) {
            continue;
        }
        if (attempt->fault.at) {
            return report(reader, &attempt->fault, sheet->headers[HEADER_NAME].text, error);
        }
        if (attempt->note[0]) {
            reader->note = locate(reader, row_at(sheet->rows, 0)->at, attempt->note);
        }
        pass_over(&reader->scanner.passed, attempt->passed);
        mention_passed(reader);
        return gs_grid_copy(&attempt->grid, grid, error);
    }
    if (answered) {
        mention_passed(reader);
        return GS_OK;
    }
    if (reader->passed.at) {
        g_autofree char *why = locate(reader, reader->passed.at, reader->passed.message);
        make_printable(why);
        return gs_error_set(error, GS_ERROR_INPUT, "found no board; %s", why);
    }
    return gs_error_set(error, GS_ERROR_INPUT, "%s holds no board",
                        reader->source ? reader->source : "the text");
}
