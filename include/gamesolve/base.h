/**
 * @file base.h
 * @brief Version, status codes, errors and text.
 *
 * Conventions for the whole library:
 * - A call that can fail returns a #GsStatus and fills a #GsError, which may be NULL. The library
 *   never prints, exits or aborts, and has no mutable global state.
 * - Every `_free` function accepts NULL. A handle keeps alive the handles that it was made from,
 *   so they can be freed in any order.
 * - A struct that can grow starts with `struct_size`. Set it to the struct's `sizeof`, and leave
 *   the other members zero for their defaults. A call refuses a flag or an option that is set, but
 *   is newer than the library.
 * - What a call works on comes first, its outputs follow its inputs, and the error is last. A
 *   pointer may be NULL only where that is said.
 * - Text is UTF-8.
 */
#ifndef GAMESOLVE_BASE_H
#define GAMESOLVE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** @cond */
#ifdef __cplusplus
#define GS_BEGIN_DECLS extern "C" {
#define GS_END_DECLS }
#define GS_EXTERN extern "C"
#else
#define GS_BEGIN_DECLS
#define GS_END_DECLS
#define GS_EXTERN extern
#endif

#ifdef __GNUC__
#define GS_API __attribute__((visibility("default")))
#define GS_PRINTF(text, first) __attribute__((__format__(__printf__, text, first)))
#else
#define GS_API
#define GS_PRINTF(text, first)
#endif
/** @endcond */

GS_BEGIN_DECLS

/** @brief How a call ended: #GS_OK or a `GS_ERROR_` constant. */
typedef int32_t GsStatus;

/** @brief The values of #GsStatus. */
enum GsStatusCode {
    GS_OK = 0,                /**< Done. */
    GS_ERROR_INPUT = 1,       /**< A bad name, parameter, position, move, file or argument. */
    GS_ERROR_GAME = 2,        /**< A hook failed, or the game broke the descriptor's contract. */
    GS_ERROR_UNSUPPORTED = 3, /**< The game is outside this solver's theory, or this build. */
    GS_ERROR_LIMIT = 4,       /**< Stopped by a limit on time, nodes, depth or size. */
    GS_ERROR_MEMORY = 5,      /**< Stopped by the memory budget, or the system has no more. */
    GS_ERROR_CANCELLED = 6,   /**< Stopped by the cancel token or the progress callback. */
    GS_ERROR_IO = 7,          /**< A file could not be written, or read to its end. */
    GS_ERROR_DAMAGED = 8,     /**< A saved file is truncated, altered or wrong. */
    GS_ERROR_NOT_STORED = 9,  /**< The position is outside the table's scope. */
};

/** @brief Why a call failed. Written only on failure; its layout never changes. */
typedef struct GsError {
    GsStatus status;    /**< The status that the call returned. */
    char message[1020]; /**< Names the cause and the way forward; no final newline. */
} GsError;

/** @brief A move. Its meaning is the game's own affair. */
typedef uint64_t GsMove;

/**
 * @brief The version of the library in use.
 * @return A constant string such as "0.1.0".
 */
GS_API const char *gs_version(void);

/**
 * @brief Free text that a call returned through a `char **`, or whatever else it says to.
 * @param memory The memory, or NULL.
 */
GS_API void gs_free(void *memory);

/**
 * @brief Read a text file, which must be UTF-8.
 *
 * Drops a byte order mark, and makes every line end a newline. A file in another encoding is
 * refused with the `iconv` command that converts it, and so is one over 256 MiB.
 *
 * @param path       The file, or "-" for standard input.
 * @param[out] text  The contents. Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK, #GS_ERROR_INPUT or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_text_load(const char *path, char **text, GsError *error);

/**
 * @brief Clean bytes in memory as gs_text_load() cleans a file.
 * @param bytes      The bytes.
 * @param length     How many there are.
 * @param name       What to call them in a message.
 * @param[out] text  Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return As gs_text_load().
 */
GS_API GsStatus gs_text_clean(const char *bytes, size_t length, const char *name, char **text,
                              GsError *error);

/**
 * @brief Write text to a file, which is replaced whole or not at all. Links are followed.
 * @param path       The file. A pipe or a device is written directly.
 * @param text       The contents.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_IO.
 */
GS_API GsStatus gs_text_save(const char *path, const char *text, GsError *error);

/**
 * @brief Ask whether an output may replace the file at a path that a user has named.
 *
 * The commands and the Python package ask before each output, unless they are told to force it.
 *
 * @param path       The output's file, which need not exist.
 * @param inputs     The files that the work reads, ended by NULL; or NULL.
 * @param table      Whether the output is a table or saved nim-values. Saving those judges the old
 *                   file by itself, so only @p inputs are looked at.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT if the file is one of @p inputs under any name, a saved table,
 *         saved nim-values, source code, a plug-in or a program.
 * @since 0.2
 */
GS_API GsStatus gs_output_check(const char *path, const char *const *inputs, bool table,
                                GsError *error);

/**
 * @brief Find the name that a user probably meant.
 * @param typed What was typed.
 * @param names The right names, ended by NULL.
 * @return The nearest of them, or NULL if none is near.
 */
GS_API const char *gs_text_nearest(const char *typed, const char *const *names);

GS_END_DECLS

#endif
