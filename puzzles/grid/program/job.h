/* What the verbs share: their start, reading the boards, and showing one. A verb reads:
 *
 *     Job job;
 *     if (job_begin(&job, (CliUsage){.summary = ..., .options = ...}, argc, argv)) {
 *         job_each(&job, answer, &settings);
 *     }
 *     return job_end(&job);
 */
#ifndef GRID_PROGRAM_JOB_H
#define GRID_PROGRAM_JOB_H

#include "support/all.h"

#include <gamesolve/grid.h>

enum { MAX_CELLS = GS_GRID_MAX_SIZE * GS_GRID_MAX_SIZE };

/* Each of the two programs defines it. */
extern const GsGridGame program_game;

/* "queens" or "tango". */
const char *program_name(void);

typedef struct {
    Cli cli;
    const GsGrid *grid;  /* the board to answer for */
    char *title;         /* its name, or "puzzle 3"; NULL if it is alone and has no name */
    bool several;        /* there are other boards too */
    bool bare;           /* set by a verb that prints its own headings */
    const char *surface; /* --surface, or NULL */
    bool takuzu;         /* --takuzu */

    /* The rest is private. */
    const char *cells, *wanted;
    uint64_t answered;
    CliUsage usage;
    CliOption options[6];
} Job;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsGrid, gs_grid_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsPuzzle, gs_puzzle_free)

/* cli_begin(), with the usage's name filled in. It adds --surface, and unless `usage.arguments` is
 * "" also the options for reading. NULL arguments stand for "FILE...". */
bool job_begin(Job *job, CliUsage usage, int argc, char **argv);
int job_end(Job *job);

/* Calls `answer` for each board of the arguments, until the output fails or Ctrl-C. A bad board is
 * reported and passed over. For people, each answer gets a heading if the board has a title. */
typedef void (*JobFunc)(Job *job, void *data);
void job_each(Job *job, JobFunc answer, void *data);

/* The same for a verb that takes one board only, and prints no heading. */
void job_one(Job *job, JobFunc answer, void *data);

/* The surface that --surface names, or the plane. */
bool job_surface(Job *job, GsSurface *surface);

/* cli_check(), with the board's title before any message. */
bool job_check(Job *job, GsStatus status);

/* The board as a puzzle, or NULL. */
GsPuzzle *job_puzzle(Job *job);

/* A line of JSON that begins with the board's "name". */
GsJson *job_json(const Job *job);

/* Adds a cell as [row, column], from 1. */
void job_json_cell(const Job *job, GsJson *json, const char *key, uint32_t cell);

/* Prints the board, with a blank line above and below it. Either array may be NULL. */
void job_show(Job *job, const uint8_t *solution, const uint8_t *highlight);

/* --method and --output, for a verb's table of options. */
CliOption method_option(GsPuzzleMethod *method);
CliOption output_option(const char **path);

#endif
