/* Writing the puzzle file format, and solutions on one line. */
#include "board.h"

/* Quotes `word` as a spreadsheet would, if the reader might take any of it for something else. */
static void put_word(GString *text, const char *word, const char *special)
{
    if (!strpbrk(word, special)) {
        g_string_append(text, word);
        return;
    }
    g_autoptr(GString) inside = g_string_new(word);
    g_string_replace(inside, "\"", "\"\"", 0);
    g_string_append_printf(text, "\"%s\"", inside->str);
}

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
static void put_queens(GString *text, const GsGrid *grid)
{
    int n = grid->size;
    bool packed = true;
    int width = 0;
    for (int region = 0; region < n; region++) {
        packed = packed && g_ascii_isalnum(grid->labels[region][0]) && !grid->labels[region][1];
        width = MAX(width, (int)g_utf8_strlen(grid->labels[region], -1));
    }
    bool words = !packed && !labels_are_of(grid, G_CSET_DIGITS);
    g_string_append(text, words || labels_are_of(grid, "SMXsmx") ? "game: queens\n" : "");
    for (int cell = 0; cell < n * n; cell++) {
        const char *label = gs_grid_region(grid, cell);
        int gap = packed ? 0 : width - (int)g_utf8_strlen(label, -1) + (cell % n > 0);
        g_string_append_printf(text, "%s%*s", words && cell % n == 0 ? "| " : "", gap, "");
        put_word(text, label, " ,;|#\"'[{");
        g_string_append(text, cell % n == n - 1 ? "\n" : "");
    }
    if (has_any(grid->marks, n * n)) {
        g_string_append(text, "marks:\n");
        for (int cell = 0; cell < n * n; cell++) {
            g_string_append_c(text, mark_letter(grid, grid->marks[cell]));
            g_string_append(text, cell % n == n - 1 ? "\n" : "");
        }
    }
}

static void put_tango(GString *text, const GsGrid *grid)
{
    int n = grid->size;
    for (int first = 0; first < n * n; first += n) {
        for (int cell = first; cell < first + n; cell++) {
            char sign = grid->signs[RIGHT][cell];
            g_string_append_c(text, mark_letter(grid, grid->marks[cell]));
            if (sign || cell < first + n - 1) {
                g_string_append_c(text, sign ? sign : ' ');
            }
        }
        g_string_append_c(text, '\n');
        const char *signs = &grid->signs[BELOW][first];
        for (int col = 0; col < n && (first + n < n * n || has_any(signs, n)); col++) {
            g_string_append_c(text, signs[col] ? signs[col] : '-');
            g_string_append_c(text, col < n - 1 ? ' ' : '\n');
        }
    }
}

GsStatus gs_grid_format(const GsGrid *grid, char **text, GsError *error)
{
    GString *made = g_string_new(NULL);
    if (grid->name[0]) {
        g_string_append(made, "name: ");
        put_word(made, grid->name, "#\"',;");
        g_string_append_c(made, '\n');
    }
    if (grid->surface != GS_SURFACE_PLANE) {
        g_string_append_printf(made, "surface: %s\n", gs_grid_surface_name(grid->surface));
    }
    (grid->game == GS_GRID_QUEENS ? put_queens : put_tango)(made, grid);
    return gs_grid_give_text(made, text, error);
}

GsStatus gs_grid_answer(const GsGrid *grid, const uint8_t *solution, char **text, GsError *error)
{
    int n = grid->size;
    GString *made = g_string_new(NULL);
    for (int cell = 0; cell < n * n; cell++) {
        if (grid->game == GS_GRID_TANGO) {
            g_string_append(made, cell > 0 && cell % n == 0 ? "/" : "");
            g_string_append_c(made, mark_letter(grid, mark_of(solution[cell])));
        } else if (solution[cell]) {
            g_string_append_printf(made, "%s%d", made->len ? "," : "", cell % n + 1);
        }
    }
    return gs_grid_give_text(made, text, error);
}
