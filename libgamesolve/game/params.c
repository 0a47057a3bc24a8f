/* Reading `key=value` words against a game's declared parameters. */
#include "game/params.h"

#include "base/digits.h"
#include "base/error.h"
#include "game/descriptor.h"

#include <gamesolve/catalog.h>

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_MAX_ITEMS = 65536, MOST_EXPONENT = 99 };

/* The text with an exponent such as that of 1e18 written out in zeros, for g_free(). */
static char *without_exponent(const char *text)
{
    const char *mark = strpbrk(text, "eE");
    guint64 exponent = 0;
    if (!mark || mark == text || !g_ascii_isdigit(mark[-1]) ||
        !gs_digits_unsigned(mark + 1, 0, MOST_EXPONENT, &exponent)) {
        return g_strdup(text);
    }
    g_autofree char *zeros = g_strnfill(exponent, '0');
    return g_strdup_printf("%.*s%s", (int)(mark - text), text, zeros);
}

static GsStatus read_integer(const GsParam *param, const char *text, int64_t *number,
                             GsError *error)
{
    int64_t max = param->min == 0 && param->max == 0 ? INT64_MAX : param->max;
    g_autoptr(GError) problem = NULL;
    gint64 value = 0;
    g_autofree char *digits = without_exponent(text);
    if (gs_digits_signed(digits, param->min, max, &value, &problem)) {
        *number = value;
        return GS_OK;
    }
    bool is_list = param->type == GS_PARAM_LIST;
    bool is_number = problem->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS;
    return gs_error_set(error, GS_ERROR_INPUT,
                        "%s: '%.60s' is %s; %s must be from %" PRId64 " to %" PRId64, param->name,
                        text, is_number ? "out of range" : "not a whole number",
                        is_list ? "each item" : param->name, param->min, max);
}

static GsStatus read_list(const GsParam *param, const char *text, int64_t *count,
                          GsArgument *argument, GsError *error)
{
    g_auto(GStrv) words = g_strsplit_set(text, ",; \t", -1);
    g_autoptr(GString) normal = g_string_new("");
    uint32_t most = param->max_items ? param->max_items : DEFAULT_MAX_ITEMS;
    argument->items = g_new0(int64_t, g_strv_length(words) + 1);
    for (char **word = words; *word; word++) {
        if (**word == '\0') {
            continue;
        }
        if (*count == most) {
            return gs_error_set(error, GS_ERROR_INPUT, "%s has too many items; the most is %u",
                                param->name, most);
        }
        if (read_integer(param, *word, &argument->items[*count], error) != GS_OK) {
            return GS_ERROR_INPUT;
        }
        g_string_append_printf(normal, "%s%" PRId64, *count ? "," : "", argument->items[*count]);
        ++*count;
    }
    if (*count == 0) {
        return gs_error_set(error, GS_ERROR_INPUT, "%s needs at least one number, as in %s=1,2",
                            param->name, param->name);
    }
    argument->text = g_strdup(normal->str);
    return GS_OK;
}

static GsStatus read_string(const GsParam *param, const char *text, int64_t *choice,
                            GsArgument *argument, GsError *error)
{
    g_auto(GStrv) choices = g_strsplit(param->choices ? param->choices : "", "|", -1);
    *choice = -1;
    for (int i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0 ||
            (*choice < 0 && g_ascii_strcasecmp(text, choices[i]) == 0)) {
            *choice = i;
        }
    }
    argument->text = g_strdup(*choice < 0 ? text : choices[*choice]);
    if (*choice < 0 && choices[0] && param->type == GS_PARAM_STRING) {
        g_autofree char *list = g_strjoinv(", ", choices);
        return gs_error_set(error, GS_ERROR_INPUT, "%s cannot be '%.60s'; it is one of: %s",
                            param->name, text, list);
    }
    return GS_OK;
}

static GsStatus read_file(const GsParam *param, uint32_t index, const GsFiles *files,
                          GsArgument *argument, GsError *error)
{
    GsError cause = {GS_ERROR_INPUT, "the file's contents are not stored"};
    const char *stored = files && index < files->count ? files->contents[index] : NULL;
    if (stored) {
        gs_text_clean(stored, strlen(stored), argument->text, &argument->file, &cause);
    } else if (!files) {
        gs_text_load(argument->text, &argument->file, &cause);
    }
    if (argument->file) {
        return GS_OK;
    }
    bool misnamed = param->choices && cause.status != GS_ERROR_MEMORY &&
                    !g_file_test(argument->text, G_FILE_TEST_IS_REGULAR);
    g_auto(GStrv) choices = g_strsplit(misnamed ? param->choices : "", "|", -1);
    g_autofree char *list = g_strjoinv(" or ", choices);
    return gs_error_set(error, cause.status, "%s: %s%s%s", param->name, cause.message,
                        *list ? "; give a file, or " : "", list);
}

static GsStatus read_value(const GsParam *param, const char *text, int64_t *number,
                           GsArgument *argument, GsError *error)
{
    if (param->type == GS_PARAM_LIST) {
        return read_list(param, text, number, argument, error);
    }
    if (param->type != GS_PARAM_INTEGER) {
        return read_string(param, text, number, argument, error);
    }
    GsStatus status = read_integer(param, text, number, error);
    argument->text = g_strdup_printf("%" PRId64, *number);
    return status;
}

static GsStatus refuse_key(const GsGame *game, const char **names, const char *key, GsError *error)
{
    if (!names[0]) {
        return gs_error_set(error, GS_ERROR_INPUT, "%s has no parameter '%.60s'; it takes none",
                            game->name, key);
    }
    const char *nearest = gs_text_nearest(key, names);
    g_autofree char *guess = nearest ? g_strdup_printf("did you mean '%s'? It", nearest) : NULL;
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return gs_error_set(error, GS_ERROR_INPUT, "%s has no parameter '%.60s'; %s takes: %s",
                        game->name, key, guess ? guess : "it", list);
}

/* Points `given[i]` at the value of parameter i in `words`, which are cut at their `=`. */
static GsStatus match_words(const GsGame *game, char **words, const char **given, GsError *error)
{
    const char *names[GS_MOST_PARAMS + 1] = {NULL};
    GsParam param;
    for (uint32_t i = 0; gs_game_param(game, i, &param, sizeof param); i++) {
        names[i] = param.name;
    }
    for (; words && *words; words++) {
        char *equals = strchr(*words, '=');
        if (!equals) {
            return gs_error_set(error, GS_ERROR_INPUT,
                                "'%.60s' is no parameter of %s: write each as key=value", *words,
                                game->name);
        }
        *equals = '\0';
        uint32_t i = 0;
        while (names[i] && g_ascii_strcasecmp(names[i], *words) != 0) {
            i++;
        }
        if (!names[i]) {
            return refuse_key(game, names, *words, error);
        }
        if (given[i]) {
            return gs_error_set(error, GS_ERROR_INPUT, "%s is given twice", names[i]);
        }
        given[i] = equals + 1;
    }
    return GS_OK;
}

static void append_word(GString *line, const char *key, const char *value)
{
    bool plain = value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_,./+:")] == '\0';
    g_autofree char *quoted = plain ? NULL : g_shell_quote(value);
    g_string_append_printf(line, "%s%s=%s", line->len ? " " : "", key, plain ? value : quoted);
}

bool gs_argument_is_implied(const GsParam *param, const GsArgument *argument)
{
    return param->flags & (GS_PARAM_VARIANT | GS_PARAM_NOTATION) && !argument->file &&
           g_strcmp0(argument->text, param->fallback) == 0;
}

GsStatus gs_arguments_read(GsArguments *arguments, const GsGame *game, const char *words,
                           const GsFiles *files, GsError *error)
{
    arguments->count = game->param_count;
    arguments->numbers = g_new0(int64_t, game->param_count + 1);
    arguments->values = g_new0(GsArgument, game->param_count + 1);

    g_auto(GStrv) split = NULL;
    g_autoptr(GError) problem = NULL;
    if (words && !g_shell_parse_argv(words, NULL, &split, &problem) &&
        problem->code != G_SHELL_ERROR_EMPTY_STRING) {
        return gs_error_set(error, GS_ERROR_INPUT, "a quote is not closed in: %s", words);
    }
    const char *given[GS_MOST_PARAMS] = {NULL};
    GsStatus status = match_words(game, split, given, error);

    g_autoptr(GString) line = g_string_new("");
    GsParam param;
    for (uint32_t i = 0; status == GS_OK && gs_game_param(game, i, &param, sizeof param); i++) {
        const char *text = given[i] ? given[i] : param.fallback;
        if (!text) {
            return gs_error_set(error, GS_ERROR_INPUT, "%s needs the parameter %s=", game->name,
                                param.name);
        }
        status = read_value(&param, text, &arguments->numbers[i], &arguments->values[i], error);
        if (param.type == GS_PARAM_FILE && arguments->numbers[i] < 0) {
            status = read_file(&param, i, files, &arguments->values[i], error);
        }
        if (status == GS_OK && !gs_argument_is_implied(&param, &arguments->values[i])) {
            append_word(line, param.name, arguments->values[i].text);
        }
    }
    arguments->line = g_strdup(line->str);
    return status;
}

void gs_arguments_clear(GsArguments *arguments)
{
    for (uint32_t i = 0; i < arguments->count; i++) {
        g_free(arguments->values[i].text);
        g_free(arguments->values[i].items);
        free(arguments->values[i].file);
    }
    g_free(arguments->numbers);
    g_free(arguments->values);
    g_free(arguments->line);
}
