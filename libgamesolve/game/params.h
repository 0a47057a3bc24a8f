/* Reading `key=value` words against a game's declared parameters. */
#ifndef GS_GAME_PARAMS_H
#define GS_GAME_PARAMS_H

#include <gamesolve/game.h>

typedef struct GsArgument {
    char *text;     /* the normal spelling */
    int64_t *items; /* of a list */
    char *file;     /* the contents of a file */
} GsArgument;

/* The contents of file parameters by index, to be used in place of the files. */
typedef struct GsFiles {
    const char *const *contents;
    uint32_t count;
} GsFiles;

typedef struct GsArguments {
    uint32_t count;
    int64_t *numbers; /* GsContext::params */
    GsArgument *values;
    char *line; /* all of them as `key=value` words */
} GsArguments;

/* With `files`, no file is opened. Call gs_arguments_clear() afterwards, even on failure. */
GsStatus gs_arguments_read(GsArguments *arguments, const GsGame *game, const char *words,
                           const GsFiles *files, GsError *error);
void gs_arguments_clear(GsArguments *arguments);

/* Whether it is the default of a parameter that is then not mentioned; see GsParamFlag. */
bool gs_argument_is_implied(const GsParam *param, const GsArgument *argument);

#endif
