/* gs_table_open(), and giving a table to a solver. */
#include "check/table/trust.h"

#include "base/error.h"
#include "check/table/record.h"
#include "check/table/verify.h"
#include "game/digest.h"
#include "store/file.h"
#include "store/load.h"

#include <glib.h>

/* `maker` is the digest of the code that the table is known to follow, or NULL. */
static bool is_known(const GsTable *table, const char *maker, GsRules *rules)
{
    return (maker && g_strcmp0(maker, gs_rules_code(rules)) == 0) || gs_record_has(table, rules);
}

static void announce(const GsTable *table, GsRules *rules, GsRun *run)
{
    const char *name = rules->game.name;
    if (gs_counts_total(&table->counts) < GS_LARGE_TABLE) {
        return;
    }
    if (gs_rules_code(rules)) {
        gs_run_notice(run, "verifying the table once, because this build of '%s' did not make it",
                      name);
    } else {
        gs_run_notice(run,
                      "verifying the table, because the rules of '%s' may depend on more than its "
                      "code; trusting the table (--trust) skips this",
                      name);
    }
}

/* It has a run of its own, because it is no part of a solve: its positions do not count as nodes,
 * and each rank of a cluster does it alone. */
static bool verify_first(GsTable *table, GsRules *rules, GsRun *run)
{
    GsOptions options = run->options;
    options.max_nodes = 0;
    options.transport = NULL;
    GsRun own;
    GsError error;
    if (gs_run_init(&own, &options, &error) != GS_OK) {
        return gs_run_fail_with(run, &error);
    }
    announce(table, rules, &own);
    gs_table_prove(table, rules, true, &own);
    GsStatus status = gs_run_end(&own, &error);
    gs_run_clear(&own);
    if (status == GS_ERROR_LIMIT || status == GS_ERROR_MEMORY) {
        return gs_run_fail(run, status,
                           "the table must be verified against this build of '%s', and that "
                           "stopped: %s; verify it once with a higher limit, or trust it (--trust)",
                           rules->game.name, error.message);
    }
    return status == GS_OK || gs_run_fail_with(run, &error);
}

bool gs_table_suits(GsTable *table, GsRules *rules, GsRun *run)
{
    GsRules *own = table->rules;
    if (own == rules) {
        return true;
    }
    if (strcmp(own->fingerprint, rules->fingerprint) != 0) {
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "the table was made with other rules: it solves '%s %s', not '%s %s'",
                           own->game.name, own->arguments.line, rules->game.name,
                           rules->arguments.line);
    }
    if (rules->game.flags & GS_GAME_INTERNED) {
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "a table of '%s' serves only the very rules that it was made with",
                           rules->game.name);
    }
    if (!gs_table_fits(table->traits, own->game.position_size, own->game.tier_count, rules)) {
        return gs_run_fail(run, GS_ERROR_INPUT,
                           "the table was made with other rules: another build of '%s'",
                           rules->game.name);
    }
    return run->options.flags & GS_OPTION_TRUST || is_known(table, gs_rules_code(own), rules) ||
           verify_first(table, rules, run);
}

GsStatus gs_table_open(const char *path, GsRules *rules, const GsOptions *options, GsTable **table,
                       GsError *error)
{
    *table = NULL;
    GsRun run;
    GsStatus status = gs_run_init(&run, options, error);
    if (status != GS_OK) {
        return status;
    }
    GsTable *loaded = gs_table_load(path, rules, &run);
    if (loaded && !is_known(loaded, loaded->file->header.code, loaded->rules)) {
        loaded->unproved = run.options.flags & GS_OPTION_TRUST;
        if (!loaded->unproved && !verify_first(loaded, loaded->rules, &run)) {
            g_clear_pointer(&loaded, gs_table_free);
        }
    }
    *table = loaded;
    status = gs_run_end(&run, error);
    gs_run_clear(&run);
    return status;
}
