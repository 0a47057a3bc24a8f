/* Writing the puzzle file format, and solutions on one line. */
#include "board.h"

static bool has_any(const void *bytes, int count)
{
    for (int i = 0; i < count; i++) {
        if (((const char *)bytes)[i]) {
            return true;
        }
    }
    return false;
}

static bool labels_are_of(const GsGrid *grid, const char *letters)
{
    for (int region = 0; region < grid->size; region++) {
        if (grid->labels[region][strspn(grid->labels[region], letters)]) {
            return false;
        }
    }
    return true;
}

/* Labels that are words might pass for a header or for Tango, were it not for a bar before each row
 * and the name of the game. */
static void put_queens(GsTextWriter *text, const GsGrid *grid)
{
    int n = grid->size;
    bool packed = true;
    int width = 0;
    for (int region = 0; region < n; region++) {
        packed = packed && g_ascii_isalnum(grid->labels[region][0]) && !grid->labels[region][1];
        width = MAX(width, (int)g_utf8_strlen(grid->labels[region], -1));
    }
    bool words = !packed && !labels_are_of(grid, G_CSET_DIGITS);
    gs_write(text, words || labels_are_of(grid, "SMXsmx") ? "game: queens\n" : "");
    for (int cell = 0; cell < n * n; cell++) {
        const char *label = gs_grid_region(grid, cell);
        int gap = packed ? 0 : width - (int)g_utf8_strlen(label, -1) + (cell % n > 0);
        gs_write_format(text, "%s%*s", words && cell % n == 0 ? "| " : "", gap, "");
        gs_write_field(text, label, " ,;|#\"'[{");
        gs_write(text, cell % n == n - 1 ? "\n" : "");
    }
    if (has_any(grid->marks, n * n)) {
        gs_write(text, "marks:\n");
        for (int cell = 0; cell < n * n; cell++) {
            gs_write_char(text, mark_letter(grid, grid->marks[cell]));
            gs_write(text, cell % n == n - 1 ? "\n" : "");
        }
    }
}

static void put_tango(GsTextWriter *text, const GsGrid *grid)
{
    int n = grid->size;
    for (int first = 0; first < n * n; first += n) {
        for (int cell = first; cell < first + n; cell++) {
            char sign = grid->signs[RIGHT][cell];
            gs_write_char(text, mark_letter(grid, grid->marks[cell]));
            if (sign || cell < first + n - 1) {
                gs_write_char(text, sign ? sign : ' ');
            }
        }
        gs_write_char(text, '\n');
        const char *signs = &grid->signs[BELOW][first];
        for (int col = 0; col < n && (first + n < n * n || has_any(signs, n)); col++) {
            gs_write_char(text, signs[col] ? signs[col] : '-');
            gs_write_char(text, col < n - 1 ? ' ' : '\n');
        }
    }
}

GsStatus gs_grid_format(const GsGrid *grid, char **text, GsError *error)
{
    GsTextWriter made = {0};
    if (grid->name[0]) {
        gs_write(&made, "name: ");
        gs_write_field(&made, grid->name, "#\"',;");
        gs_write_char(&made, '\n');
    }
    if (grid->surface != GS_SURFACE_PLANE) {
        gs_write_format(&made, "surface: %s\n", gs_grid_surface_name(grid->surface));
    }
    gs_write(&made, grid->takuzu ? "game: takuzu\n" : "");
    (grid->game == GS_GRID_QUEENS ? put_queens : put_tango)(&made, grid);
    return gs_text_writer_finish(&made, text, error);
}

GsStatus gs_grid_answer(const GsGrid *grid, const uint8_t *solution, char **text, GsError *error)
{
    int n = grid->size;
    GsTextWriter made = {0};
    for (int cell = 0; cell < n * n; cell++) {
        if (grid->game == GS_GRID_TANGO) {
            gs_write(&made, cell > 0 && cell % n == 0 ? "/" : "");
            gs_write_char(&made, mark_letter(grid, mark_of(solution[cell])));
        } else if (solution[cell]) {
            gs_write_format(&made, "%s%d", made.length ? "," : "", cell % n + 1);
        }
    }
    return gs_text_writer_finish(&made, text, error);
}
