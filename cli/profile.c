/* What --profile prints. docs/reference/search.md explains it. */
#include "profile.h"

enum { FEWEST_SAMPLES = 100 };

static void print_parts(Cli *cli, const GsSolver *solver, const GsProfile *profile)
{
    g_autoptr(CliTable) table =
        cli_table_new("Time spent in", ">Share", ">Calls", ">ns a call", NULL);
    GsProfilePart part = {.struct_size = sizeof part};
    for (uint32_t i = 0; gs_solver_profile_part(solver, i, &part); i++) {
        g_autofree char *calls = cli_number(part.calls);
        double nanoseconds = 1e9 * part.share * profile->seconds / (double)MAX(part.calls, 1);
        g_autofree char *each = cli_number((uint64_t)(nanoseconds + 0.5));
        cli_table_add(table, "%s", part.name);
        cli_table_add(table, "%.1f%%", 100 * part.share);
        cli_table_add(table, "%s", part.calls ? calls : "");
        cli_table_add(table, "%s", part.calls && part.share > 0 ? each : "");
    }
    cli_table_print(cli, table);
}

void profile_print(Cli *cli, const GsSolver *solver)
{
    GsProfile profile = {.struct_size = sizeof profile};
    if (!gs_solver_profile(solver, &profile)) {
        return;
    }
    cli_print(cli, "\n");
    print_parts(cli, solver, &profile);
    cli_print(cli, "\n");
    if (profile.samples < FEWEST_SAMPLES) {
        cli_print(cli, "The solve was too short for the shares to mean much.\n");
    }
    if (profile.cutoffs) {
        g_autofree char *cutoffs = cli_counted(profile.cutoffs, "cutoff", "cutoffs");
        cli_print(cli, "The first move tried made %.1f%% of %s.\n",
                  100 * (double)profile.first_cutoffs / (double)profile.cutoffs, cutoffs);
    }
    if (profile.hook) {
        cli_print(cli, "Most to gain from: %s\n%s\n", profile.hook, profile.advice);
    } else {
        cli_print(cli, "No hook is missing or stands out.\n");
    }
}

void profile_add_json(GsJson *json, const GsSolver *solver)
{
    GsProfile profile = {.struct_size = sizeof profile};
    if (!gs_solver_profile(solver, &profile)) {
        return;
    }
    gs_json_object(json, "profile");
    gs_json_array(json, "parts");
    GsProfilePart part = {.struct_size = sizeof part};
    for (uint32_t i = 0; gs_solver_profile_part(solver, i, &part); i++) {
        gs_json_object(json, NULL);
        gs_json_string(json, "name", part.name);
        gs_json_uint(json, "calls", part.calls);
        gs_json_double(json, "share", part.share);
        gs_json_close(json);
    }
    gs_json_close(json);
    gs_json_uint(json, "samples", profile.samples);
    gs_json_uint(json, "cutoffs", profile.cutoffs);
    gs_json_uint(json, "first_cutoffs", profile.first_cutoffs);
    if (profile.hook) {
        gs_json_string(json, "hook", profile.hook);
        gs_json_string(json, "advice", profile.advice);
    }
    cli_json_seconds(json, profile.seconds);
    gs_json_close(json);
}
