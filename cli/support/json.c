/* One line of JSON. JSON-GLib quotes the text; numbers are written here, because its own integers
 * stop at 2^63 and its fractions always have 17 digits. */
#include "support/json.h"

#include <json-glib/json-glib.h>
#include <math.h>

struct CliJson {
    GString *text;
    GString *closers; /* the brackets still owed, innermost last */
};

CliJson *cli_json_new(void)
{
    CliJson *json = g_new(CliJson, 1);
    *json = (CliJson){g_string_new("{"), g_string_new("}")};
    return json;
}

void cli_json_free(CliJson *json)
{
    if (json) {
        g_string_free(json->text, TRUE);
        g_string_free(json->closers, TRUE);
        g_free(json);
    }
}

static bool needs_escapes(const char *text)
{
    while (g_ascii_isprint(*text) && *text != '"' && *text != '\\') {
        text++;
    }
    return *text != '\0';
}

static void append_quoted(GString *line, const char *text)
{
    if (!needs_escapes(text)) { /* nearly always, and a generator costs more than a quick solve */
        g_string_append_c(g_string_append(g_string_append_c(line, '"'), text), '"');
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), valid);
    g_autofree char *quoted = json_to_string(node, FALSE);
    g_string_append(line, quoted);
    g_string_replace(line, "\x1f", "\\u001f", 0); /* JSON-GLib 1.6 misses this one */
}

/* Writes what comes before a value, and returns the text to append the value to. */
static GString *begin_value(CliJson *json, const char *key)
{
    char previous = json->text->str[json->text->len - 1];
    if (previous != '{' && previous != '[') {
        g_string_append_c(json->text, ',');
    }
    if (key) {
        append_quoted(json->text, key);
        g_string_append_c(json->text, ':');
    }
    return json->text;
}

void cli_json_string(CliJson *json, const char *key, const char *text)
{
    if (text) {
        append_quoted(begin_value(json, key), text);
    } else {
        cli_json_null(json, key);
    }
}

void cli_json_strings(CliJson *json, const char *key, const char *const *texts)
{
    cli_json_array(json, key);
    for (; texts && *texts; texts++) {
        cli_json_string(json, NULL, *texts);
    }
    cli_json_close(json);
}

void cli_json_int(CliJson *json, const char *key, int64_t number)
{
    g_string_append_printf(begin_value(json, key), "%" PRId64, number);
}

void cli_json_uint(CliJson *json, const char *key, uint64_t number)
{
    g_string_append_printf(begin_value(json, key), "%" PRIu64, number);
}

void cli_json_digits(CliJson *json, const char *key, const char *digits)
{
    g_string_append(begin_value(json, key), digits);
}

void cli_json_double(CliJson *json, const char *key, double number)
{
    if (!isfinite(number)) {
        cli_json_null(json, key);
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    if (g_ascii_strtod(text, NULL) != number) {
        g_ascii_dtostr(text, sizeof text, number);
    }
    g_string_append(begin_value(json, key), text);
}

void cli_json_seconds(CliJson *json, double seconds)
{
    cli_json_double(json, "seconds", round(seconds * 1e6) / 1e6);
}

void cli_json_bool(CliJson *json, const char *key, bool truth)
{
    g_string_append(begin_value(json, key), truth ? "true" : "false");
}

void cli_json_null(CliJson *json, const char *key)
{
    g_string_append(begin_value(json, key), "null");
}

void cli_json_object(CliJson *json, const char *key)
{
    g_string_append_c(begin_value(json, key), '{');
    g_string_append_c(json->closers, '}');
}

void cli_json_array(CliJson *json, const char *key)
{
    g_string_append_c(begin_value(json, key), '[');
    g_string_append_c(json->closers, ']');
}

void cli_json_close(CliJson *json)
{
    gsize last = json->closers->len - 1;
    g_string_append_c(json->text, json->closers->str[last]);
    g_string_truncate(json->closers, last);
}

bool cli_json_print(Cli *cli, CliJson *json)
{
    while (json->closers->len) {
        cli_json_close(json);
    }
    cli_print(cli, "%s\n", json->text->str);
    return cli_flush(cli);
}
