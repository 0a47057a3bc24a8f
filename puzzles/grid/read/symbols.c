/* What people write for Tango's suns, moons and signs. */
#include "symbols.h"

const Spelling gs_grid_common_spellings[] = {
    {{"S", "M", "."}}, {{"S", "M", "0"}}, {{"1", "2", "0"}}, {{"1", "2", "."}}, {{"1", "0", "."}},
    {{"1", "0", "x"}}, {{"1", "0", "-"}}, {{"X", "Y", "."}}, {{"x", "y", "."}}, {{"X", "Y", "0"}},
};
const int gs_grid_common_spelling_count = G_N_ELEMENTS(gs_grid_common_spellings);

/* Other ways to write the first of each list, where a spelling has that. */
static const char *const synonyms[][13] = {
    [SUN] = {"S", "sun", "true", "☀", "🌞", "☼", "🟡", "🟠"},
    [MOON] = {"M", "moon", "false", "🌙", "🌛", "🌜", "🌑", "🌚", "☾", "☽", "🔵"},
    [OPEN] = {".", "null", "none", "nil", "nan", "_", "?", "·", "⬜", "◻", "▫", "⬛"},
    [SAME] = {"=", "🟰"},
    [DIFFER] = {"x", "×", "✕", "✖", "❌", "≠"},
    [DASH] = {"-", "+", "–", "—", "─"},
};

GsStatus gs_grid_spelling_parse(const char *text, Spelling *spelling, GsError *error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    Row *row = gs_grid_row_split(valid, valid + strlen(valid), valid);
    bool packed = row_width(row) == 1;
    int count = 0;
    bool fits = true;
    for (int i = 0; i < row_width(row); i++) {
        for (const char *at = row_field(row, i)->text, *end; *at; at = end, count++) {
            end = packed ? gs_grid_glyph_end(at) : at + strlen(at);
            fits = fits && count < 3 && end - at < SYMBOL_SIZE;
            if (fits) {
                g_strlcpy(spelling->words[count], at, end - at + 1);
            }
        }
    }
    gs_grid_row_free(row);
    for (int i = 0; i < 3; i++) {
        fits = fits && count == 3 && strcmp(spelling->words[i], spelling->words[(i + 1) % 3]) != 0;
    }
    return fits ? GS_OK
                : gs_error_set(error, GS_ERROR_INPUT,
                               "cells must be three different symbols of up to %zu bytes, for a "
                               "sun, a moon and an open "
                               "cell, as in '10x' or '1,-1,0'; not '%.40s'",
                               sizeof spelling->words[0] - 1, valid);
}

typedef struct {
    const char *text;
    Symbol symbol;
    size_t length;
} Match;

/* The longest word wins, and of equally long ones the first. */
static void try_word(Match *match, const char *word, Symbol symbol, bool any_case)
{
    size_t length = (word[0] | 0x20) == (match->text[0] | 0x20) ? strlen(word) : 0;
    if (length > match->length &&
        (any_case ? g_ascii_strncasecmp : strncmp)(match->text, word, length) == 0) {
        *match = (Match){match->text, symbol, length};
    }
}

Symbol gs_grid_take_symbol(const char **text, const Spelling *spelling)
{
    Match match = {*text, UNKNOWN, 0};
    for (Symbol symbol = SUN; symbol <= OPEN; symbol++) {
        try_word(&match, spelling->words[symbol], symbol, false);
    }
    for (Symbol symbol = SUN; symbol < UNKNOWN; symbol++) {
        const char *const *words = synonyms[symbol];
        if (symbol > OPEN || strcmp(spelling->words[symbol], words[0]) == 0) {
            for (; *words; words++) {
                try_word(&match, *words, symbol, true);
            }
        }
    }
    for (Symbol symbol = SUN; symbol <= OPEN; symbol++) {
        try_word(&match, spelling->words[symbol], symbol, true);
    }
    *text = gs_grid_glyph_end(match.length ? g_utf8_prev_char(*text + match.length) : *text);
    return match.symbol;
}

typedef struct {
    int total, foreign, unusual; /* to every spelling, and to the file format's */
} Census;

static void count_symbols(const Row *row, const Spelling *spelling, Census *census)
{
    int limit = census->total + MAX_FIELDS;
    for (int i = 0; i < row_width(row); i++) {
        for (const char *at = row_field(row, i)->text; *at && census->total < limit;) {
            const char *start = at;
            bool known = *at == ' ' || strchr("012Yy", *at);
            census->unusual += !strchr("SMsmXx.=- ", *at);
            if (spelling && gs_grid_take_symbol(&at, spelling) != UNKNOWN) {
                known = true;
            } else {
                at = start;
                known |= gs_grid_take_symbol(&at, &gs_grid_common_spellings[0]) != UNKNOWN;
            }
            census->foreign += !known;
            census->total++;
        }
    }
}

bool gs_grid_is_tango_title(const Row *row, const Spelling *spelling)
{
    Census census = {0};
    count_symbols(row, spelling, &census);
    return census.foreign >= 2 && 3 * census.foreign >= census.total;
}

/* Leaves out the titles above the board. Returns whether most rows remain. */
static bool take_census(const Sheet *sheet, Census *census)
{
    int rows = 0;
    int filled = 0;
    for (guint i = 0; i < sheet->rows->len; i++) {
        const Row *row = row_at(sheet->rows, (int)i);
        if (gs_grid_row_filled(row) && (rows || !gs_grid_is_tango_title(row, NULL))) {
            count_symbols(row, NULL, census);
            rows++;
        }
        filled += gs_grid_row_filled(row) > 0;
    }
    return 2 * rows > filled;
}

bool gs_grid_is_plain_tango(const Sheet *sheet)
{
    Census census = {0};
    return take_census(sheet, &census) && census.unusual == 0;
}

bool gs_grid_is_like_tango(const Sheet *sheet)
{
    Census census = {0};
    return take_census(sheet, &census) && 8 * census.foreign <= census.total &&
           !sheet->headers[HEADER_MARKS].text;
}
