/* The text of a tour as rows of numbers, squares and other words.
 *
 * Anything but a letter, a digit or a sign parts words, and `# ` starts a comment. A row ends with
 * its line, or at a slash or a bracket. */
#ifndef TOUR_TOKENS_H
#define TOUR_TOKENS_H

#include "base/run.h"

typedef enum { TOKEN_NUMBER, TOKEN_SQUARE, TOKEN_WORD, TOKEN_KINDS } TokenKind;

typedef struct {
    const char *text;
    int length;
    TokenKind kind;
    int number; /* or a square's rank */
    int file;
} Token;

typedef struct {
    Token *tokens;
    int count;
    int kinds[TOKEN_KINDS]; /* how many it has of each */
    int line;
} Row;

typedef struct {
    Token *tokens;
    Row *rows; /* none is empty */
    int token_count, row_count;
} Sheet;

/* Call gs_chess_sheet_clear() afterwards, even on failure. */
bool gs_chess_sheet_read(Sheet *sheet, GsRun *run, const char *text);
void gs_chess_sheet_clear(Sheet *sheet);

#endif
