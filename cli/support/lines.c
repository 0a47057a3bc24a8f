/* The lines of a text file. Whole lines are cleaned as they arrive. */
#include "support/lines.h"

#include "platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, MAX_PENDING_BYTES = 1 << 28, POLL_MILLISECONDS = 100 };

struct CliLines {
    Cli *cli;
    const char *name;
    int file;
    bool ended;
    GString *pending; /* bytes that are not cleaned yet */
    char *cleaned;
    char *next; /* into `cleaned` */
    uint64_t number;
};

CliLines *cli_lines_open(Cli *cli, const char *path)
{
    bool standard = strcmp(path, "-") == 0;
    int file = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        cli_fail(cli, CLI_EXIT_USAGE, "cannot open '%s': %s", path, g_strerror(errno));
        return NULL;
    }
    CliLines *lines = g_new(CliLines, 1);
    *lines = (CliLines){.cli = cli,
                        .name = standard ? "standard input" : path,
                        .file = file,
                        .pending = g_string_new(NULL)};
    return lines;
}

void cli_lines_free(CliLines *lines)
{
    if (lines) {
        close(lines->file);
        g_string_free(lines->pending, TRUE);
        gs_free(lines->cleaned);
        g_free(lines);
    }
}

/* Waits for more bytes or the end. It polls, because Ctrl-C may be delivered to another thread. */
static bool read_more(CliLines *lines)
{
    struct pollfd wanted = {.fd = lines->file, .events = POLLIN};
    bool readable = (fcntl(lines->file, F_GETFL) & O_ACCMODE) != O_WRONLY;
    do {
        if (!cli_flush(lines->cli)) {
            return false;
        }
    } while (readable && poll(&wanted, 1, POLL_MILLISECONDS) <= 0);

    char bytes[READ_BYTES];
    ssize_t count = read(lines->file, bytes, sizeof bytes);
    if (count < 0) {
        return errno == EINTR || errno == EAGAIN ||
               cli_fail(lines->cli, CLI_EXIT_USAGE, "cannot read %s: %s", lines->name,
                        g_strerror(errno));
    }
    g_string_append_len(lines->pending, bytes, count);
    lines->ended = count == 0;
    return lines->pending->len <= MAX_PENDING_BYTES ||
           cli_fail(lines->cli, CLI_EXIT_USAGE,
                    "%s is not lines of text: a line is over the limit of %d MiB", lines->name,
                    MAX_PENDING_BYTES >> 20);
}

/* How many of the pending bytes are whole lines, given that the first `searched` hold none. */
static size_t ready_bytes(const CliLines *lines, size_t searched)
{
    const GString *pending = lines->pending;
    if (lines->ended) {
        return pending->len;
    }
    size_t end = pending->len;
    while (end > searched && pending->str[end - 1] != '\n') {
        end--;
    }
    return end > searched ? end : 0;
}

static bool refill(CliLines *lines)
{
    size_t ready = 0;
    while (!ready) {
        size_t searched = lines->pending->len;
        if (lines->ended || !read_more(lines)) {
            return false;
        }
        ready = ready_bytes(lines, searched);
    }
    g_clear_pointer(&lines->cleaned, gs_free);
    GsStatus status =
        gs_text_clean(lines->pending->str, ready, lines->name, &lines->cleaned, &lines->cli->error);
    g_string_erase(lines->pending, 0, (gssize)ready);
    lines->next = lines->cleaned;
    return cli_check(lines->cli, status);
}

char *cli_lines_next(CliLines *lines)
{
    while (!lines->next || !*lines->next) {
        if (!refill(lines)) {
            return NULL;
        }
    }
    lines->number++;
    return gs_split_off(&lines->next, "\n");
}

uint64_t cli_lines_number(const CliLines *lines)
{
    return lines->number;
}

char *cli_lines_place(const CliLines *lines)
{
    return g_strdup_printf("%s, line %" PRIu64, lines->name, lines->number);
}
