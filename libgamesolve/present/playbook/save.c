/* Writes a playbook's file: a few settings, a header, and a row of comma-separated text a step. */
#include "present/playbook/playbook.h"

#include "base/output.h"
#include "base/text/writer.h"
#include "game/notation.h"

#include <stdlib.h>
#include <string.h>

/* Writes a comma and a field; NULL is an empty one. */
static void put_field(FILE *file, const char *text)
{
    (void)fputc(',', file);
    gs_write_field(&(GsTextWriter){.stream = file}, text ? text : "", ",;|\t\"");
}

static void put_and_free(FILE *file, char *text)
{
    put_field(file, text);
    free(text);
}

static void put_settings(GsPlaybookWorkspace *workspace, FILE *file)
{
    const GsPlaybook *book = workspace->book;
    GsCaller *caller = workspace->caller;
    (void)fprintf(file, "game,%s\nparams", caller->game->name);
    put_field(file, gs_rules_params(book->rules));
    gs_call_load(caller, NULL, workspace->state);
    if (memcmp(workspace->state, gs_playbook_position(book), caller->game->position_size) != 0) {
        (void)fputs("\nposition", file);
        put_and_free(file, gs_call_format(caller, gs_playbook_position(book)));
    }
    (void)fprintf(file, "\nplayer,%s\nsymmetry,%s\nstep,after,reply,answer\n",
                  gs_playbook_second(book) ? "opponent" : "mover", book->symmetric ? "yes" : "no");
}

static void put_step(GsPlaybookWorkspace *workspace, FILE *file, uint32_t number)
{
    const GsPlaybookStep *step = gs_step_at(workspace->book, number);
    const uint64_t *state = gs_step_at(workspace->book, step->after)->end;
    (void)fprintf(file, "%u,%u", number, step->after);
    put_and_free(file,
                 step->has_reply ? gs_call_move_name(workspace->caller, state, step->reply) : NULL);
    if (step->has_reply) {
        gs_workspace_play(workspace, state, step->reply, workspace->state);
        state = workspace->state;
    }
    put_and_free(file, step->has_answer ? gs_call_move_name(workspace->caller, state, step->answer)
                                        : NULL);
    (void)fputc('\n', file);
}

static void save(GsPlaybookWorkspace *workspace, const char *path)
{
    GsRun *run = workspace->caller->run;
    GsOutput output;
    GsError error;
    if (gs_output_open(&output, path, &error) != GS_OK) {
        gs_run_fail_with(run, &error);
        return;
    }
    FILE *file = output.stream;
    uint32_t count = workspace->book->turns.count;
    gs_run_phase(run, "saving", count);
    put_settings(workspace, file);
    for (uint32_t done = 0; done < count && !ferror(file) && gs_run_advance(run, 1); done++) {
        put_step(workspace, file, done + 1);
    }
    if (!gs_run_ok(run)) {
        gs_output_abandon(&output);
    } else if (gs_output_commit(&output, &error) != GS_OK) {
        gs_run_fail_with(run, &error);
    }
}

GsStatus gs_playbook_save(const GsPlaybook *playbook, const char *path, const GsOptions *options,
                          GsError *error)
{
    GsRun run;
    GsStatus status = gs_run_init(&run, options, error);
    if (status != GS_OK) {
        return status;
    }
    GsPlaybookWorkspace workspace = {0};
    GsCaller *caller = gs_caller_new(playbook->rules, &run);
    if (caller && gs_workspace_init(&workspace, playbook, caller)) {
        save(&workspace, path);
    }
    gs_workspace_clear(&workspace);
    gs_caller_free(caller);
    status = gs_run_end(&run, error);
    gs_run_clear(&run);
    return status;
}
