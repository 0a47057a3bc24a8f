/* Reading the key=value words of a verb. */
#include "chessboard/program/verbs.h"

static bool read_choice(Cli *cli, const VerbKey *key, const char *value)
{
    for (uint32_t i = 0; key->choices[i]; i++) {
        g_autofree char *plural = g_strconcat(key->choices[i], "s", NULL);
        if (!g_ascii_strcasecmp(value, key->choices[i]) || !g_ascii_strcasecmp(value, plural)) {
            *key->number = i;
            return true;
        }
    }
    g_autofree char *choices = cli_join(key->choices, "or");
    g_autofree char *hint = cli_suggestion(value, key->choices);
    return cli_fail_usage(cli, "%s is %s, not '%s'%s", key->name, choices, value, hint);
}

static bool read_value(Cli *cli, const VerbKey *key, const char *value)
{
    if (key->text) {
        *key->text = value;
        return true;
    }
    if (key->choices) {
        return read_choice(cli, key, value);
    }
    uint64_t number = 0;
    if (!cli_parse_count(value, &number) || number < key->min || number > key->max) {
        return cli_fail_usage(cli, "%s is a whole number from %u to %u, not '%s'", key->name,
                              key->min, key->max, value);
    }
    *key->number = (uint32_t)number;
    return true;
}

static bool read_word(Cli *cli, const VerbKey *keys, const char *word)
{
    size_t length = strcspn(word, "=");
    g_autofree char *typed = g_ascii_strdown(word, (gssize)length);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(8, NULL, TRUE);
    for (const VerbKey *key = keys; key->name; key++) {
        if (word[length] && strcmp(typed, key->name) == 0) {
            return read_value(cli, key, word + length + 1);
        }
        g_ptr_array_add(names, (gpointer)key->name);
    }
    g_autofree char *all = cli_join((const char *const *)names->pdata, "and");
    if (!word[length]) {
        return cli_fail_usage(cli, "'%s' is not key=value; the keys are %s", word, all);
    }
    return cli_fail_usage(cli, "there is no key '%s'; the keys are %s", typed, all);
}

bool verb_read_keys(Cli *cli, const VerbKey *keys)
{
    for (char **word = cli->words; *word; word++) {
        if (!read_word(cli, keys, *word)) {
            return false;
        }
    }
    return true;
}
