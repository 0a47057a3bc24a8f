/* The settings that a sweep goes through: an odometer with a wheel for each thing that varies. */
#include "ranges.h"

/* Evenly spaced numbers, or one piece of text. */
typedef struct Run {
    const char *text;
    int64_t first, step;
    uint64_t last_index;
} Run;

/* A parameter's value, or one item of a list's. */
typedef struct Wheel {
    const char *key; /* NULL for a word with no '=' */
    bool continues;  /* a later item of the same list as the wheel before */
    GArray *runs;
    guint run;
    uint64_t index; /* in that run */
} Wheel;

struct Ranges {
    GArray *wheels;
    GStringChunk *texts;
};

static Wheel *wheel_at(const Ranges *ranges, guint index)
{
    return &g_array_index(ranges->wheels, Wheel, index);
}

static const Run *run_at(const Wheel *wheel, guint index)
{
    return &g_array_index(wheel->runs, Run, index);
}

static bool varies(const Wheel *wheel)
{
    return wheel->runs->len > 1 || run_at(wheel, 0)->last_index > 0;
}

static Wheel *add_wheel(Ranges *ranges, const char *key, bool continues)
{
    Wheel wheel = {key, continues, .runs = g_array_new(FALSE, FALSE, sizeof(Run))};
    g_array_append_val(ranges->wheels, wheel);
    return wheel_at(ranges, ranges->wheels->len - 1);
}

static void add_text(Ranges *ranges, Wheel *wheel, const char *text)
{
    Run run = {.text = g_string_chunk_insert(ranges->texts, text)};
    g_array_append_val(wheel->runs, run);
}

static bool parse_integer(const char *text, int64_t *number)
{
    uint64_t size;
    if (!cli_parse_count(text + (*text == '-'), &size) || size > INT64_MAX) {
        return false;
    }
    *number = *text == '-' ? -(int64_t)size : (int64_t)size;
    return true;
}

/* FIRST..LAST or FIRST..LAST:STEP, upwards or downwards. */
static bool add_range(Cli *cli, Wheel *wheel, const GsParam *param, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    g_auto(GStrv) ends = g_strsplit(parts[0], "..", 2);
    int64_t first, last, step = 1;
    if (g_strv_length(ends) != 2 || !parse_integer(ends[0], &first) ||
        !parse_integer(ends[1], &last) || (parts[1] && !parse_integer(parts[1], &step)) ||
        step == 0 || (step < 0 && first < last)) {
        return cli_fail_usage(cli, "'%s=%s' is no range; write FIRST..LAST or FIRST..LAST:STEP",
                              wheel->key, text);
    }
    uint64_t span = (uint64_t)MAX(first, last) - (uint64_t)MIN(first, last);
    Run run = {.first = first,
               .step = first <= last ? ABS(step) : -ABS(step),
               .last_index = span / (uint64_t)ABS(step)};
    last = (int64_t)((uint64_t)first + run.last_index * (uint64_t)run.step);
    int64_t max = param->min || param->max ? param->max : INT64_MAX;
    if (MIN(first, last) < param->min || MAX(first, last) > max) {
        return cli_fail(cli, CLI_EXIT_USAGE,
                        "%s=%s is out of range: %s must be from %" PRId64 " to %" PRId64,
                        wheel->key, text, param->name, param->min, max);
    }
    g_array_append_val(wheel->runs, run);
    return true;
}

static bool find_param(const GsGame *game, const char *key, GsParam *param)
{
    for (uint32_t i = 0; gs_game_param(game, i, param, sizeof *param); i++) {
        if (g_ascii_strcasecmp(param->name, key) == 0) {
            return true;
        }
    }
    return false;
}

/* A file's name may hold commas, so only the parameter's own choices are taken apart. */
static bool lists_choices(const GsParam *param, const char *value)
{
    g_autofree char *choices = g_ascii_strdown(param->choices ? param->choices : "", -1);
    g_autofree char *typed = g_ascii_strdown(value, -1);
    g_auto(GStrv) known = g_strsplit(choices, "|", 0);
    g_auto(GStrv) items = g_strsplit(typed, ",", 0);
    for (char **item = items; *item; item++) {
        if (!g_strv_contains((const char *const *)known, *item)) {
            return false;
        }
    }
    return true;
}

static bool add_word(Cli *cli, Ranges *ranges, const GsGame *game, const char *word)
{
    const char *equals = strchr(word, '=');
    const char *key = equals ? g_string_chunk_insert_len(ranges->texts, word, equals - word) : NULL;
    const char *value = equals ? equals + 1 : word;
    Wheel *wheel = add_wheel(ranges, key, false);
    GsParam param;
    if (!key || !*value || !find_param(game, key, &param) ||
        (param.type == GS_PARAM_FILE && !lists_choices(&param, value)) ||
        (param.type == GS_PARAM_STRING && !param.choices)) {
        add_text(ranges, wheel, value);
        return true;
    }
    g_auto(GStrv) items = g_strsplit(value, ",", 0);
    for (size_t i = 0; items[i]; i++) {
        if (i > 0 && param.type == GS_PARAM_LIST) {
            wheel = add_wheel(ranges, key, true);
        }
        if (param.type == GS_PARAM_STRING || !strstr(items[i], "..")) {
            add_text(ranges, wheel, items[i]);
        } else if (!add_range(cli, wheel, &param, g_strstrip(items[i]))) {
            return false;
        }
    }
    return true;
}

Ranges *ranges_new(Cli *cli, const GsGame *game, char *const *words, int count)
{
    Ranges *ranges = g_new(Ranges, 1);
    *ranges = (Ranges){g_array_new(FALSE, FALSE, sizeof(Wheel)), g_string_chunk_new(256)};
    for (int i = 0; i < count; i++) {
        if (!add_word(cli, ranges, game, words[i])) {
            ranges_free(ranges);
            return NULL;
        }
    }
    return ranges;
}

void ranges_free(Ranges *ranges)
{
    if (!ranges) {
        return;
    }
    for (guint i = 0; i < ranges->wheels->len; i++) {
        g_array_unref(wheel_at(ranges, i)->runs);
    }
    g_array_unref(ranges->wheels);
    g_string_chunk_free(ranges->texts);
    g_free(ranges);
}

uint64_t ranges_count(const Ranges *ranges)
{
    double count = 1;
    for (guint i = 0; i < ranges->wheels->len; i++) {
        const Wheel *wheel = wheel_at(ranges, i);
        double values = 0;
        for (guint run = 0; run < wheel->runs->len; run++) {
            values += (double)run_at(wheel, run)->last_index + 1;
        }
        count *= values;
    }
    return count < 1e19 ? (uint64_t)count : UINT64_MAX;
}

bool ranges_next(Ranges *ranges)
{
    for (guint i = ranges->wheels->len; i-- > 0;) {
        Wheel *wheel = wheel_at(ranges, i);
        if (wheel->index++ < run_at(wheel, wheel->run)->last_index) {
            return true;
        }
        wheel->index = 0;
        if (++wheel->run < wheel->runs->len) {
            return true;
        }
        wheel->run = 0;
    }
    return false;
}

static void append_wheel(GString *word, const Wheel *wheel)
{
    if (wheel->continues) {
        g_string_append_c(word, ',');
    } else if (wheel->key) {
        g_string_append_printf(word, "%s=", wheel->key);
    }
    const Run *run = run_at(wheel, wheel->run);
    if (run->text) {
        g_string_append(word, run->text);
    } else {
        g_string_append_printf(
            word, "%" PRId64, (int64_t)((uint64_t)run->first + wheel->index * (uint64_t)run->step));
    }
}

char **ranges_words(const Ranges *ranges, bool only_varying)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (guint i = 0; i < ranges->wheels->len;) {
        g_autoptr(GString) word = g_string_new(NULL);
        bool wanted = !only_varying;
        do {
            append_wheel(word, wheel_at(ranges, i));
            wanted |= varies(wheel_at(ranges, i));
        } while (++i < ranges->wheels->len && wheel_at(ranges, i)->continues);
        if (wanted) {
            g_strv_builder_add(words, word->str);
        }
    }
    return g_strv_builder_end(words);
}

bool ranges_fastest(const Ranges *ranges, RangeStep *step)
{
    for (guint i = ranges->wheels->len; i-- > 0;) {
        const Wheel *wheel = wheel_at(ranges, i);
        if (varies(wheel)) {
            const Run *run = run_at(wheel, 0);
            *step = (RangeStep){wheel->key, run->first, run->step, wheel->index == run->last_index};
            return wheel->runs->len == 1;
        }
    }
    return false;
}
