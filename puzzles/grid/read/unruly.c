/* An ID is the size, a "u" for Takuzu's rule, perhaps a difficulty, a colon, and a letter for each
 * given cell. The letter's place in the alphabet is the step from the given cell before, and its
 * case is the colour. A "z" only passes 25 cells, and a last letter steps off the board. */
#include "unruly.h"

#include "base/text/fields.h"

/* Returns the colon's place, or NULL. */
static const char *read_parameters(const char *at, int *width, int *height, bool *takuzu)
{
    at += strspn(at, " \t\"");
    size_t length = gs_whole_read(at, width);
    if (!length || at[length] != 'x') {
        return NULL;
    }
    at += length + 1;
    length = gs_whole_read(at, height);
    at += length;
    *takuzu = *at == 'u';
    at += *takuzu;
    at += at[0] == 'd' && g_ascii_islower(at[1]) ? 2 : 0;
    return length && at[0] == ':' && g_ascii_isalpha(at[1]) ? at : NULL;
}

bool gs_grid_is_unruly(const char *line)
{
    return read_parameters(line, &(int){0}, &(int){0}, &(bool){false}) != NULL;
}

void gs_grid_unruly_scan(Sheet *sheet, const char *line)
{
    int width = 0;
    int height = 0;
    bool takuzu = false;
    const char *at = read_parameters(line, &width, &height, &takuzu) + 1;
    if (width > MAX_SIZE || height > MAX_SIZE) {
        gs_grid_fault_too_large(&sheet->fault, line);
        return;
    }
    char cells[MAX_CELLS + 1];
    memset(cells, '.', sizeof cells);
    int cell = 0;
    for (; g_ascii_isalpha(*at) && cell <= width * height; at++) {
        cell += g_ascii_tolower(*at) - 'a';
        if (g_ascii_tolower(*at) != 'z') {
            cells[MIN(cell, MAX_CELLS)] = g_ascii_islower(*at) ? 'S' : 'M';
            cell++;
        }
    }
    if (cell != width * height + 1 || !strchr("#\n", at[strspn(at, " \t,;\"")])) {
        gs_grid_fault_at(&sheet->fault, at, "this ID of Unruly does not describe %dx%d cells",
                         width, height);
        return;
    }
    for (int first = 0; first < width * height; first += width) {
        Row *row = gs_grid_row_new(line);
        for (int col = 0; col < width; col++) {
            gs_grid_row_add(row, g_strndup(&cells[first + col], 1), line);
        }
        gs_grid_sheet_add(sheet, row);
    }
    if (takuzu) {
        gs_grid_sheet_set(sheet, HEADER_GAME, g_strdup("takuzu"), line);
    }
}
