/* Reads a game's own file, or a position, as lines of words.
 *
 * Spaces, tabs, commas and semicolons part words. `#` starts a comment. A word that holds any of
 * these goes in double quotes, where "" stands for one quote. Letter case never counts, and 12.0 is
 * read as 12. */
#ifndef COMMON_WORDS_H
#define COMMON_WORDS_H

#include <gamesolve/context.h>

enum { WORD_SIZE = 128 };

/* Copy one to look ahead. */
typedef struct {
    GsContext *ctx;
    const char *source; /* the file's name, or NULL for text that needs no line numbers */
    const char *next;
    uint32_t line;
    uint32_t column;      /* of the last word read: the commas, semicolons and tabs before it */
    bool table;           /* set it for a spreadsheet's export: a cell is a word, spaces and all */
    bool in_cells;        /* this line is read so */
    bool failed;          /* gs_fail() has been called; nothing more is read */
    char word[WORD_SIZE]; /* the last word read */
} Words;

Words words_open(GsContext *ctx, const char *source, const char *text);

/* Goes to the next line that has a word, the first such line at first. False at the end. */
bool words_next_line(Words *words);

/* Reads the line's next word into `word`. False at the end of the line. */
bool words_next(Words *words);

/* How many words are left on the line; and in the whole text, as a bound for arrays. */
uint32_t words_left(const Words *words);
uint32_t words_total(const Words *words);

/* Reads the next word only if it is `keyword`, with or without a colon after it. */
bool words_accept(Words *words, const char *keyword);

/* Reads a number such as -3 or 2.5, or fails. */
bool words_number(Words *words, double *number);

/* Whether the line can pass for a title or column headings: none of its words is seen below, so it
 * is no mistyped part of the game. Ask only of lines above the first that the game understands. */
bool words_is_title(const Words *words);

/* gs_fail() with the file's name and the line number. Returns false. */
GS_PRINTF(2, 3) bool words_fail(Words *words, const char *format, ...);

bool word_equal(const char *a, const char *b);

/* Prints a word so that words_next() reads it back. */
void word_print(GsText *text, const char *word);

/* Names, numbered from 0 in the order met, and spelt as they first were. */
typedef struct {
    uint32_t count, capacity;
    const char **names;
    uint32_t *slots; /* a hash table of numbers plus one */
    char *spare;     /* room for more names */
    uint32_t spare_size;
} Names;

#define NAMES_NONE UINT32_MAX

/* Makes room for `capacity` names, from gs_alloc(). */
bool names_init(Names *names, GsContext *ctx, uint32_t capacity);

/* A name's number, or NAMES_NONE. */
uint32_t names_find(const Names *names, const char *name);

/* The number of the last word read, which is added if it is new; NAMES_NONE after failing. */
uint32_t names_add(Names *names, Words *words);

#endif
