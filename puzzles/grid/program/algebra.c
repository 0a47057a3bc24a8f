/* What the verbs ideal, basis and certificate share. */
#include "algebra.h"

#include <string.h>

CliOption algebra_field_option(Algebra *algebra)
{
    return (CliOption){"field", "Q|P",
                       "The rationals (the default), or the integers modulo a prime",
                       .text = &algebra->field};
}

bool algebra_begin(Job *job, Algebra *algebra, CliUsage usage, int argc, char **argv)
{
    if (!job_begin(job, usage, argc, argv)) {
        return false;
    }
    job->bare = true;
    const char *field = algebra->field;
    uint64_t prime = 0;
    if (field && g_ascii_strcasecmp(field, "Q") != 0 && g_ascii_strcasecmp(field, "QQ") != 0 &&
        (!cli_parse_count(field, &prime) || prime > UINT32_MAX)) {
        return cli_fail_usage(
            &job->cli, "--field takes Q, or a prime below 2^32 such as 32003, not '%s'", field);
    }
    algebra->ring = (GsRing){sizeof algebra->ring,
                             program_game == GS_GRID_TANGO ? GS_ENCODING_SIGNS : GS_ENCODING_BITS,
                             (uint32_t)prime};
    return true;
}

char *algebra_heading(const Job *job)
{
    return g_strdelimit(g_strconcat("name: ", job->title, NULL), "\r\n", ' ');
}

void algebra_print_heading(Job *job, Algebra *algebra)
{
    if (job->several && !job->cli.json) {
        g_autofree char *heading = algebra_heading(job);
        cli_print(&job->cli, "%s%s\n", algebra->headings++ ? "\n" : "", heading);
    }
}

GsJson *algebra_json(const Job *job, const Algebra *algebra)
{
    GsJson *json = job_json(job);
    g_autofree char *prime = g_strdup_printf("%u", algebra->ring.characteristic);
    gs_json_string(json, "field", algebra->ring.characteristic ? prime : "Q");
    return json;
}

void algebra_json_lines(GsJson *json, const char *key, const char *text)
{
    gs_json_array(json, key);
    for (const char *end = NULL; (end = strchr(text, '\n')); text = end + 1) {
        g_autofree char *line = g_strndup(text, end - text);
        gs_json_string(json, NULL, line);
    }
    gs_json_close(json);
}

bool algebra_check(Job *job, const Algebra *algebra, GsStatus status, const char *key)
{
    if (cli_is_stop(status) && job->cli.json) {
        g_autoptr(GsJson) json = algebra_json(job, algebra);
        gs_json_string(json, key, "unknown");
        cli_json_print(&job->cli, json);
    } else if (cli_is_stop(status)) {
        cli_print(&job->cli, "# %s: unknown\n", key);
    }
    return job_check(job, status);
}
