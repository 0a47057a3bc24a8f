/* Cutting the text of a tour into rows and words. */
#include "chessboard/tour/tokens.h"

#include "base/text/fields.h"
#include "chessboard/common.h"
#include "chessboard/tour/board.h"

#include <string.h>

enum { MOST_TOKENS = 5 * GS_TOUR_MAX_SIDE * GS_TOUR_MAX_SIDE };

static const char DIGITS[] = "0123456789";

static bool is_letter(char c)
{
    return (unsigned)((c | 0x20) - 'a') < 26;
}

static bool is_digit(char c)
{
    return (unsigned)(c - '0') < 10;
}

static Token read_token(const char *text)
{
    Token token = {.text = text, .kind = TOKEN_WORD};
    while (is_letter(text[token.length]) || is_digit(text[token.length])) {
        token.length++;
    }
    int digits = (int)strspn(text, DIGITS);
    int whole = (int)gs_whole_read(text, &token.number);
    if (whole >= token.length) {
        token.kind = TOKEN_NUMBER;
        token.length = whole;
    } else if (digits == token.length) {
        token.length += text[digits] == '.' ? 1 + (int)strspn(text + digits + 1, DIGITS) : 0;
    } else if (gs_chess_read_square_name(text, token.length, &token.file, &token.number) &&
               token.file <= GS_TOUR_MAX_SIDE && token.number <= GS_TOUR_MAX_SIDE) {
        token.kind = TOKEN_SQUARE;
    }
    return token;
}

/* A dash straight before a number is its sign, unless it joins that to what went before. */
static bool is_signed(const char *first, const char *number)
{
    if (number == first || number[-1] != '-') {
        return false;
    }
    return number - 1 == first || strchr(" \t\r\n,;|/([{\"", number[-2]);
}

/* Counts the tokens and rows, and stores them if the sheet has room. */
static void cut(Sheet *sheet, const char *text)
{
    const char *first = text;
    bool in_row = false;
    int depth = 0; /* of square brackets: an inner array is one row, however many lines it has */
    sheet->token_count = sheet->row_count = 0;
    for (int line = 1; *text && sheet->token_count <= MOST_TOKENS;) {
        if (!is_letter(*text) && !is_digit(*text)) {
            depth += (*text == '[') - (*text == ']' && depth > 0);
            in_row &= !strchr(depth > 1 ? "/[](){}" : "\r\n/[](){}", *text);
            line += *text == '\n' || (*text == '\r' && text[1] != '\n');
            bool is_comment = *text == '#' && strchr(" #", text[1]);
            text += is_comment ? strcspn(text, "\r\n") : 1;
            continue;
        }
        Token token = read_token(text);
        if (token.kind == TOKEN_NUMBER && is_signed(first, text)) {
            token.number = -token.number;
        }
        text += token.length;
        sheet->row_count += !in_row;
        if (sheet->tokens) {
            Row *row = &sheet->rows[sheet->row_count - 1];
            *row =
                in_row ? *row : (Row){.tokens = &sheet->tokens[sheet->token_count], .line = line};
            row->tokens[row->count++] = token;
            row->kinds[token.kind]++;
        }
        sheet->token_count++;
        in_row = true;
    }
}

bool gs_chess_sheet_read(Sheet *sheet, GsRun *run, const char *text)
{
    *sheet = (Sheet){0};
    cut(sheet, text);
    if (sheet->token_count > MOST_TOKENS) {
        gs_run_fail(run, GS_ERROR_INPUT, "more than %d words are too many for a tour", MOST_TOKENS);
    }
    sheet->rows = gs_run_alloc(run, sheet->row_count, sizeof *sheet->rows);
    sheet->tokens = gs_run_alloc(run, sheet->token_count, sizeof *sheet->tokens);
    if (gs_run_ok(run)) {
        cut(sheet, text);
    }
    return gs_run_ok(run);
}

void gs_chess_sheet_clear(Sheet *sheet)
{
    gs_block_free(sheet->rows);
    gs_block_free(sheet->tokens);
}
