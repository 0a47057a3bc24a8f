/**
 * @file param.h
 * @brief How a game declares its `key=value` parameters.
 *
 * The library checks every value before the game sees it. Hooks read parameter `i` as
 * `ctx->params[i]`, through gs_param_list() or through gs_param_text().
 */
#ifndef GAMESOLVE_PARAM_H
#define GAMESOLVE_PARAM_H

#include <gamesolve/base.h>

/** @brief The values of GsParam::type, with what `ctx->params[i]` holds for each. */
enum GsParamType {
    GS_PARAM_INTEGER = 0, /**< `n=15`: the number. */
    GS_PARAM_LIST = 1,    /**< `heaps=3,4,5`: the number of items. */
    GS_PARAM_STRING = 2,  /**< `first=a`: the index among the choices, or -1 if there are none. */
    GS_PARAM_FILE = 3,    /**< `map=my.map`: the index among the choices, or -1 for a file. */
};

/** @brief Bits of GsParam::flags. With either, a table saved before the parameter existed opens. */
enum GsParamFlag {
    /** It selects a variant. At its default it is left out of gs_rules_params() and of
     *  gs_rules_fingerprint(), so that default must never change. */
    GS_PARAM_VARIANT = 1 << 0,
    /** It changes only how positions and moves are read and written. At its default it is left out
     *  of gs_rules_params(), and it is never in the fingerprint. */
    GS_PARAM_NOTATION = 1 << 1,
};

/** @brief One parameter. Declare an array of these and name it with #GS_PARAMS. */
typedef struct GsParam {
    const char *name;     /**< The key. */
    const char *fallback; /**< The default, as a user would type it. NULL: it must be given. */
    const char *help;     /**< A few words for `gamesolve info`. */
    int64_t min;          /**< Least integer or list item. With `max` also 0: any from 0 up. */
    int64_t max;          /**< Greatest integer or list item. */
    /** Words joined by `|`: all that a string may be, or names that stand in for a file. */
    const char *choices;
    uint32_t type;      /**< A #GsParamType. */
    uint32_t max_items; /**< Longest list. 0: 65,536. */
    uint64_t flags;     /**< #GsParamFlag bits. */
} GsParam;

/** @brief Fills the three parameter members of a #GsGame initialiser from an array. */
#define GS_PARAMS(array)                                                                           \
    .params = (array), .param_count = sizeof(array) / sizeof((array)[0]),                          \
    .param_stride = sizeof((array)[0])

#endif
