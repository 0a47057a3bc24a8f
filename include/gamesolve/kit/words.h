/**
 * @file words.h
 * @brief Read a game's own file, or a position, as lines of words; and number the names in it.
 *
 * Spaces, tabs, commas and semicolons separate words, and `#` starts a comment. A word that holds
 * any of these goes in double quotes, where "" stands for one quote. Letter case never counts, and
 * 12.0 is read as 12. Blank lines and Markdown fences are skipped. A fault is reported through
 * gs_fail() with its line, and after it nothing more is read.
 *
 * @code
 * GsWords words = gs_words_open(ctx, gs_param_text(ctx, 0), gs_param_file(ctx, 0));
 * GsNames towns;
 * bool ready = gs_names_init(&towns, ctx, gs_words_total(&words));
 * while (ready && gs_words_next_line(&words)) {
 *     while (gs_words_next(&words)) {
 *         uint32_t town = gs_names_add(&towns, &words);
 *     }
 * }
 * @endcode
 */
#ifndef GAMESOLVE_KIT_WORDS_H
#define GAMESOLVE_KIT_WORDS_H

#include <gamesolve/context.h>

GS_BEGIN_DECLS

/** @brief The room for a word and its final zero. A longer word is refused. */
#define GS_WORD_SIZE 128

/** @brief A place in a text. To look ahead, read from a copy whose `ctx` is NULL. */
typedef struct GsWords {
    GsContext *ctx;     /**< Receives a fault, unless it is NULL. */
    const char *source; /**< The file's name, or NULL for text that needs no line numbers. */
    const char *next;   /**< What has not been read yet. */
    uint32_t line;      /**< The line's number, from 1. */
    uint32_t column;    /**< How many commas, semicolons and tabs precede the last word read. */
    bool table;         /**< Set it for a spreadsheet's export: a cell is a word, spaces and all. */
    bool in_cells;      /**< `table` is set, and this line has several cells. */
    bool failed;        /**< There has been a fault. */
    char word[GS_WORD_SIZE]; /**< The last word read, without its quotes. */
} GsWords;

/**
 * @brief Begin to read a text.
 * @param ctx    The hook's context.
 * @param source The file's name for messages, or NULL.
 * @param text   UTF-8, which must last as long as the reading.
 * @return A place before the first line.
 */
GsWords gs_words_open(GsContext *ctx, const char *source, const char *text);

/**
 * @brief Go to the next line that has a word, skipping what is left of this one.
 * @param words The reader.
 * @return false at the end of the text, or after a fault.
 */
bool gs_words_next_line(GsWords *words);

/**
 * @brief Read the line's next word into GsWords::word.
 * @param words The reader.
 * @return false at the end of the line, or after a fault.
 */
bool gs_words_next(GsWords *words);

/**
 * @brief Count the words that are left on the line.
 * @param words The reader.
 * @return The count.
 */
uint32_t gs_words_left(const GsWords *words);

/**
 * @brief Count the words that are left in the whole text, as a bound for arrays.
 * @param words The reader.
 * @return The count.
 */
uint32_t gs_words_total(const GsWords *words);

/**
 * @brief Read the next word only if it is a given one, with or without a colon after it.
 * @param words   The reader.
 * @param keyword The word.
 * @return Whether it was read.
 */
bool gs_words_accept(GsWords *words, const char *keyword);

/**
 * @brief Read a number such as -3, 2.5 or 1e3. Anything else is a fault.
 * @param words       The reader.
 * @param[out] number The number.
 * @return false after a fault.
 */
bool gs_words_number(GsWords *words, double *number);

/**
 * @brief Whether the line may be a title or column headings.
 *
 * It may if none of its words appears below, since it is then no mistyped part of the game. Ask
 * only about lines above the first that the game understands.
 *
 * @param words The reader.
 * @return true if the line can be skipped.
 */
bool gs_words_is_title(const GsWords *words);

/**
 * @brief Report a fault as gs_fail() does, with the file's name and the line's number.
 * @param words  The reader.
 * @param format As for `printf`.
 * @return false.
 */
GS_PRINTF(2, 3) bool gs_words_fail(GsWords *words, const char *format, ...);

/**
 * @brief Compare two words, whatever their letter case.
 * @param a One word.
 * @param b The other.
 * @return Whether they are the same.
 */
bool gs_word_equal(const char *a, const char *b);

/**
 * @brief Print a word, in quotes if gs_words_next() needs them to read it back.
 * @param text The hook's text.
 * @param word The word.
 */
void gs_word_print(GsText *text, const char *word);

/** @brief Names, numbered from 0 in the order met, and spelt as they first were. */
typedef struct GsNames {
    uint32_t count;      /**< How many there are. */
    uint32_t capacity;   /**< How many there may be. */
    const char **names;  /**< Each name, by its number. */
    uint32_t *slots;     /**< Private: a hash table of numbers plus one. */
    char *spare;         /**< Private: room for more names. */
    uint32_t spare_size; /**< Private: how much. */
} GsNames;

/** @brief The number of no name. */
#define GS_NAMES_NONE UINT32_MAX

/**
 * @brief Make an empty set of names, with memory from gs_alloc().
 * @param[out] names The set.
 * @param ctx        The hook's context.
 * @param capacity   The most names that it will hold.
 * @return false if memory ran out, which has then been reported.
 */
bool gs_names_init(GsNames *names, GsContext *ctx, uint32_t capacity);

/**
 * @brief Look a name up, whatever its letter case.
 * @param names The set.
 * @param name  The name.
 * @return Its number, or #GS_NAMES_NONE.
 */
uint32_t gs_names_find(const GsNames *names, const char *name);

/**
 * @brief Look up the last word read, and add it if it is new.
 * @param names The set.
 * @param words The reader.
 * @return Its number, or #GS_NAMES_NONE after a fault.
 */
uint32_t gs_names_add(GsNames *names, GsWords *words);

GS_END_DECLS

#endif
