/* Opens a game, and asks about its positions. */
#include "dudeney/study.h"

static bool is_open(const Study *study)
{
    return study->solver && !study->claims->cli->status;
}

static GPtrArray *merge_params(const Claims *claims, char **own)
{
    GPtrArray *words = g_ptr_array_copy(claims->changes, NULL, NULL);
    for (; *own; own++) {
        bool changed = false;
        for (guint i = 0; i < claims->changes->len; i++) {
            changed |=
                !g_ascii_strncasecmp(claims->changes->pdata[i], *own, strcspn(*own, "=") + 1);
        }
        if (!changed) {
            g_ptr_array_add(words, *own);
        }
    }
    return words;
}

Study *study_try(Claims *claims, const char *game, const char *params, GsMethod method)
{
    Cli *cli = claims->cli;
    Study *study = g_new0(Study, 1);
    study->claims = claims;
    g_auto(GStrv) own = g_strsplit(params, " ", 0);
    g_autoptr(GPtrArray) words = merge_params(claims, own);
    const GsGame *loaded = cli->status ? NULL : cli_load_game(cli, game);
    if (!loaded) {
        return study;
    }
    GsStatus status =
        cli_try_rules(cli, loaded, (char **)words->pdata, (int)words->len, &study->rules);
    if (status == GS_ERROR_INPUT || !cli_check(cli, status)) {
        return study;
    }
    if (gs_rules_position_size(study->rules) > sizeof(Position){0}.bytes) {
        cli_fail(cli, CLI_EXIT_FAILED, "the plug-in '%s' is not Dudeney's game", game);
        return study;
    }
    GsOptions options = cli->options;
    options.method = method;
    if (gs_rules_game(study->rules)->decode) {
        options.flags |= GS_OPTION_ALL | GS_OPTION_NO_SYMMETRY;
    }
    cli_check(cli, gs_solver_new(study->rules, &options, &study->solver, &cli->error));
    return study;
}

Study *study_open(Claims *claims, const char *game, const char *params, GsMethod method)
{
    Study *study = study_try(claims, game, params, method);
    if (!study->rules && !claims->cli->status) {
        cli_check(claims->cli, GS_ERROR_INPUT);
    }
    return study;
}

void study_free(Study *study)
{
    gs_solver_free(study->solver);
    gs_rules_free(study->rules);
    g_free(study);
}

/* Whether a call on a user's text succeeded. Any failure but a refusal is an error. */
static bool accepted(Study *study, GsStatus status)
{
    return status != GS_ERROR_INPUT && cli_check(study->claims->cli, status);
}

Position study_start(Study *study)
{
    Cli *cli = study->claims->cli;
    Position position = {0};
    position.legal = is_open(study) &&
                     cli_check(cli, gs_position_start(study->rules, position.bytes, &cli->error));
    return position;
}

Position study_parse(Study *study, const char *text)
{
    GsError *error = &study->claims->cli->error;
    Position position = {0};
    position.legal = is_open(study) &&
                     accepted(study, gs_position_parse(study->rules, text, position.bytes, error));
    return position;
}

Position study_after(Study *study, Position position, const char *moves)
{
    GsError *error = &study->claims->cli->error;
    position.legal =
        position.legal && is_open(study) &&
        accepted(study, gs_position_replay(study->rules, position.bytes, moves, NULL, error));
    return position;
}

const char *study_format(Study *study, Position position)
{
    Cli *cli = study->claims->cli;
    g_auto(CliText) text = NULL;
    if (!position.legal || !is_open(study) ||
        !cli_check(cli, gs_position_format(study->rules, position.bytes, &text, &cli->error))) {
        return "no such position";
    }
    return claims_format(study->claims, "%s", text);
}

int64_t study_field(Study *study, Position position, const char *name)
{
    Cli *cli = study->claims->cli;
    if (!position.legal || !is_open(study)) {
        return 0;
    }
    const char *const *names = gs_rules_game(study->rules)->field_names;
    int64_t values[8] = {0};
    guint count = names ? g_strv_length((char **)names) : 0;
    for (guint i = 0; i < count && count <= G_N_ELEMENTS(values); i++) {
        if (strcmp(names[i], name) == 0) {
            cli_check(cli,
                      gs_position_fields(study->rules, position.bytes, 1, values, &cli->error));
            return values[i];
        }
    }
    cli_fail(cli, CLI_EXIT_FAILED, "the game has no field '%s'", name);
    return 0;
}

GArray *study_all(Study *study)
{
    Cli *cli = study->claims->cli;
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Position));
    g_autoptr(GsTable) table = NULL;
    if (!is_open(study) ||
        !cli_check(cli, gs_solver_table(study->solver, NULL, &table, &cli->error))) {
        return all;
    }
    for (uint64_t cursor = 0, count = 0;;) {
        Position position = {.legal = true};
        if (!cli_check(cli, gs_table_read(table, &cursor, 1, position.bytes, NULL, NULL, &count,
                                          &cli->error)) ||
            count == 0) {
            return all;
        }
        g_array_append_val(all, position);
    }
}

static char **name_moves(Study *study, Position position, const GsMove *moves, uint64_t count)
{
    char **names =
        count ? cli_move_names(study->claims->cli, study->rules, position.bytes, moves, count)
              : NULL;
    return names ? names : g_new0(char *, 1);
}

char **study_moves(Study *study, Position position)
{
    Cli *cli = study->claims->cli;
    g_autofree GsMove *moves = NULL;
    uint64_t count = 0;
    bool ok = position.legal && is_open(study) &&
              cli_check(cli, gs_position_moves(study->rules, position.bytes, 0, NULL, 0, &count,
                                               &cli->error));
    if (ok) {
        moves = g_new(GsMove, count);
        ok = cli_check(cli, gs_position_moves(study->rules, position.bytes, 0, moves, count, &count,
                                              &cli->error));
    }
    return name_moves(study, position, moves, ok ? count : 0);
}

char **study_best(Study *study, Position position)
{
    Cli *cli = study->claims->cli;
    g_autoptr(GsAnalysis) analysis = NULL;
    const GsMove *moves = NULL;
    uint64_t count = 0;
    if (position.legal && is_open(study) &&
        cli_check(cli, gs_solver_analyze(study->solver, position.bytes, GS_ANALYZE_BEST, &analysis,
                                         &cli->error))) {
        moves = gs_analysis_best(analysis, &count);
    }
    return name_moves(study, position, moves, count);
}

const char *study_join(Study *study, char **names)
{
    g_autofree char *text = g_strjoinv(" ", names);
    g_strfreev(names);
    return claims_format(study->claims, "%s", text);
}

GsResult study_solve(Study *study, Position position)
{
    Cli *cli = study->claims->cli;
    GsResult result = {.struct_size = sizeof result};
    if (position.legal && is_open(study)) {
        cli_check(cli, gs_solver_solve(study->solver, position.bytes, &result, &cli->error));
    }
    return result;
}

const char *study_value(Study *study, Position position)
{
    return position.legal ? gs_value_name(study_solve(study, position).value) : "no such position";
}

const char *study_outcome(Study *study, Position position)
{
    GsResult result = study_solve(study, position);
    if (!(result.has & GS_HAS_DISTANCE)) {
        return study_value(study, position);
    }
    g_autofree char *plies = cli_counted(result.distance, "ply", "plies");
    return claims_format(study->claims, "%s in %s", gs_value_name(result.value), plies);
}
