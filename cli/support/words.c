/* Numbers and lists as people read them. */
#include "support/words.h"

#include <gamesolve/base.h>

#include <glib.h>
#include <inttypes.h>

char *cli_number(uint64_t number)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" PRIu64, number);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) {
        g_string_insert_c(text, at, ',');
    }
    return g_string_free(text, FALSE);
}

char *cli_counted(uint64_t count, const char *one, const char *many)
{
    g_autofree char *number = cli_number(count);
    return g_strconcat(number, " ", count == 1 ? one : many, NULL);
}

char *cli_bytes(uint64_t bytes)
{
    char *text = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    GString *plain = g_string_new(text);
    g_free(text);
    g_string_replace(plain, "\u00a0", " ", 0);
    return g_string_free(plain, FALSE);
}

char *cli_duration(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (seconds >= 2 * units[i].seconds) {
            return g_strdup_printf("%.0f %s", seconds / units[i].seconds, units[i].name);
        }
    }
    if (seconds >= 1) {
        return g_strdup_printf("%.1f s", seconds);
    }
    return g_strdup_printf("%.*f ms", seconds < 0.01 ? 2 : 0, seconds * 1000);
}

char *cli_join(const char *const *items, const char *conjunction)
{
    GString *text = g_string_new(items[0]);
    for (size_t i = 1; items[0] && items[i]; i++) {
        if (items[i + 1]) {
            g_string_append_printf(text, ", %s", items[i]);
        } else {
            g_string_append_printf(text, " %s %s", conjunction, items[i]);
        }
    }
    return g_string_free(text, FALSE);
}

char *cli_suggestion(const char *typed, const char *const *names)
{
    const char *nearest = gs_text_nearest(typed, names);
    return nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : g_strdup("");
}
