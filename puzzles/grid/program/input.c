/* Finding the boards in a verb's arguments, and handing them to it one by one. */
#include "job.h"

#include <string.h>
#include <unistd.h>

/* A board, or why one could not be read. */
typedef struct {
    uint64_t number; /* from 1; 0 for none */
    GsGrid *grid;
    char *note;
    GsError error;
} Entry;

/* Each board waits until the next is read, so that it is known whether it is alone. */
typedef struct {
    Job *job;
    JobFunc answer;
    void *data;
    bool only_one, stopped;
    uint64_t count;
    Entry waiting;
} Feed;

static void clear_entry(Entry *entry)
{
    gs_grid_free(entry->grid);
    g_free(entry->note);
    *entry = (Entry){0};
}

static void print_heading(Job *job)
{
    Cli *cli = &job->cli;
    GsSurface surface = gs_grid_surface(job->grid);
    cli_print(cli, "%s", job->answered++ ? "\n" : "");
    if (job->title) {
        cli_print(cli, "%s%s%s", cli_colour(cli, CLI_BOLD), job->title, cli_colour(cli, CLI_PLAIN));
        if (surface != GS_SURFACE_PLANE) {
            cli_print(cli, " (%s)", gs_grid_surface_name(surface));
        }
        cli_print(cli, "\n");
    }
}

static void report_bad_board(Feed *feed, const Entry *entry)
{
    Cli *cli = &feed->job->cli;
    cli->error = entry->error;
    cli_check(cli, entry->error.status);
    if (cli->json && feed->job->several) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "error", entry->error.message);
        cli_json_print(cli, json);
    }
}

static void serve(Feed *feed)
{
    Job *job = feed->job;
    Entry *entry = &feed->waiting;
    if (entry->grid) {
        const char *name = gs_grid_name(entry->grid);
        g_free(job->title);
        job->title = name || !job->several ? g_strdup(name)
                                           : g_strdup_printf("puzzle %" PRIu64, entry->number);
        job->grid = entry->grid;
        if (entry->note) {
            cli_warn(&job->cli, "%s", entry->note);
        }
        if (!job->cli.json && !job->bare && !feed->only_one) {
            print_heading(job);
        }
        feed->answer(job, feed->data);
        job->grid = NULL;
    } else if (entry->number) {
        report_bad_board(feed, entry);
    }
    clear_entry(entry);
    feed->stopped |= !cli_flush(&job->cli);
}

static bool is_wanted(const Job *job, const Entry *entry)
{
    uint64_t number = 0;
    if (cli_parse_count(job->wanted, &number)) {
        return number == entry->number;
    }
    return entry->grid && g_strcmp0(gs_grid_name(entry->grid), job->wanted) == 0;
}

static void offer(Feed *feed, Entry *entry)
{
    Job *job = feed->job;
    entry->number = ++feed->count;
    if (job->wanted && !is_wanted(job, entry)) {
        if (!entry->grid) {
            cli_warn(&job->cli, "%s", entry->error.message);
        }
        clear_entry(entry);
        return;
    }
    job->several |= feed->waiting.number != 0;
    if (job->several && feed->only_one && feed->waiting.grid) {
        cli_fail_usage(&job->cli, "there are several puzzles; choose one with --puzzle NAME, or "
                                  "by its number as in --puzzle 1");
        clear_entry(&feed->waiting);
        feed->stopped = true;
    }
    serve(feed);
    feed->waiting = *entry;
}

static void read_text(Feed *feed, const char *text, const char *source)
{
    Job *job = feed->job;
    const GsGridReading reading = {sizeof reading, program_game, job->surface, job->cells, source};
    GsGridReader *reader = NULL;
    feed->stopped |= !cli_check(
        &job->cli, gs_grid_reader_new(text, strlen(text), &reading, &reader, &job->cli.error));
    while (!feed->stopped) {
        Entry entry = {0};
        GsStatus status = gs_grid_reader_next(reader, &entry.grid, &entry.error);
        const char *note = gs_grid_reader_note(reader);
        if (status == GS_OK && !entry.grid) {
            if (note) {
                cli_warn(&job->cli, "%s", note);
            }
            break;
        }
        if (entry.grid && job->takuzu &&
            gs_grid_set_takuzu(entry.grid, true, &entry.error) != GS_OK) {
            g_clear_pointer(&entry.grid, gs_grid_free);
        }
        entry.note = g_strdup(note);
        offer(feed, &entry);
    }
    gs_grid_reader_free(reader);
}

static void read_file(Feed *feed, const char *path)
{
    Entry entry = {0};
    char *text = NULL;
    if (gs_text_load(path, &text, &entry.error) == GS_OK) {
        read_text(feed, text, strcmp(path, "-") == 0 ? "standard input" : path);
    } else {
        offer(feed, &entry);
    }
    gs_free(text);
}

/* Whether an argument is a board and not a missing file, such as "my puzzles/a.txt". */
static bool is_board(const char *word)
{
    const char *slash = strchr(word, '/');
    bool slashed = slash && (slash != strrchr(word, '/') || strlen(word) == strlen("SM/MS"));
    bool unruly = g_ascii_isdigit(word[0]) && strchr(word, ':');
    if (access(word, F_OK) == 0 || !(slashed || unruly || strpbrk(word, " \n,["))) {
        return false;
    }
    const char *pattern = "^[^\\n]*\\.(txt|csv|tsv|json|[jt]s|py|md)$|^(/|~|\\.\\.?/[a-z])";
    return !g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

/* Whether the shell has cut an unquoted board into its rows. */
static bool are_rows(const Cli *cli)
{
    for (int i = 0; i < cli->word_count; i++) {
        if (strlen(cli->words[i]) != (size_t)cli->word_count || access(cli->words[i], F_OK) == 0) {
            return false;
        }
    }
    return cli->word_count > 1;
}

static void run_feed(Feed *feed)
{
    Job *job = feed->job;
    Cli *cli = &job->cli;
    if (cli->word_count == 0 && isatty(STDIN_FILENO)) {
        cli_fail_usage(cli, "name a puzzle file, or - for standard input");
    } else if (cli->word_count == 0) {
        read_file(feed, "-");
    } else if (are_rows(cli)) {
        g_autofree char *board = g_strjoinv(" ", cli->words);
        read_text(feed, board, "the arguments");
    } else {
        for (char **word = cli->words; *word && !feed->stopped; word++) {
            if (is_board(*word)) {
                read_text(feed, *word, "the argument, which names no file");
            } else {
                read_file(feed, *word);
            }
        }
    }
    if (job->wanted && !feed->waiting.number && !feed->stopped) {
        cli_fail(cli, CLI_EXIT_USAGE, "there is no puzzle '%s' among the %" PRIu64, job->wanted,
                 feed->count);
    }
    if (!feed->stopped) {
        serve(feed);
    }
    clear_entry(&feed->waiting);
}

void job_each(Job *job, JobFunc answer, void *data)
{
    run_feed(&(Feed){.job = job, .answer = answer, .data = data});
}

void job_one(Job *job, JobFunc answer, void *data)
{
    run_feed(&(Feed){.job = job, .answer = answer, .data = data, .only_one = true});
}
