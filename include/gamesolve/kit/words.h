/* Reads a game's own file, or a position, as lines of words.
 *
 * Spaces, tabs, commas and semicolons part words. `#` starts a comment. A word that holds any of
 * these goes in double quotes, where "" stands for one quote. Letter case never counts, and 12.0 is
 * read as 12. */
#ifndef COMMON_WORDS_H
#define COMMON_WORDS_H

#include <gamesolve/context.h>

enum { GS_WORD_SIZE = 128 };

/* Copy one to look ahead. */
typedef struct {
    GsContext *ctx;
    const char *source; /* the file's name, or NULL for text that needs no line numbers */
    const char *next;
    uint32_t line;
    uint32_t column; /* of the last word read: the commas, semicolons and tabs before it */
    bool table;      /* set it for a spreadsheet's export: a cell is a word, spaces and all */
    bool in_cells;   /* this line is read so */
    bool failed;     /* gs_fail() has been called; nothing more is read */
    char word[GS_WORD_SIZE]; /* the last word read */
} GsWords;

GsWords gs_words_open(GsContext *ctx, const char *source, const char *text);

/* Goes to the next line that has a word, the first such line at first. False at the end. */
bool gs_words_next_line(GsWords *words);

/* Reads the line's next word into `word`. False at the end of the line. */
bool gs_words_next(GsWords *words);

/* How many words are left on the line; and in the whole text, as a bound for arrays. */
uint32_t gs_words_left(const GsWords *words);
uint32_t gs_words_total(const GsWords *words);

/* Reads the next word only if it is `keyword`, with or without a colon after it. */
bool gs_words_accept(GsWords *words, const char *keyword);

/* Reads a number such as -3 or 2.5, or fails. */
bool gs_words_number(GsWords *words, double *number);

/* Whether the line can pass for a title or column headings: none of its words is seen below, so it
 * is no mistyped part of the game. Ask only of lines above the first that the game understands. */
bool gs_words_is_title(const GsWords *words);

/* gs_fail() with the file's name and the line number. Returns false. */
GS_PRINTF(2, 3) bool gs_words_fail(GsWords *words, const char *format, ...);

bool gs_word_equal(const char *a, const char *b);

/* Prints a word so that gs_words_next() reads it back. */
void gs_word_print(GsText *text, const char *word);

/* Names, numbered from 0 in the order met, and spelt as they first were. */
typedef struct {
    uint32_t count, capacity;
    const char **names;
    uint32_t *slots; /* a hash table of numbers plus one */
    char *spare;     /* room for more names */
    uint32_t spare_size;
} GsNames;

#define GS_NAMES_NONE UINT32_MAX

/* Makes room for `capacity` names, from gs_alloc(). */
bool gs_names_init(GsNames *names, GsContext *ctx, uint32_t capacity);

/* A name's number, or GS_NAMES_NONE. */
uint32_t gs_names_find(const GsNames *names, const char *name);

/* The number of the last word read, which is added if it is new; GS_NAMES_NONE after failing. */
uint32_t gs_names_add(GsNames *names, GsWords *words);

#endif
