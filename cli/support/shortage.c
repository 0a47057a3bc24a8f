/* The solvers' memory comes from a budget, which fails cleanly. Text, and what a game reads from
 * its files, come from GLib, which aborts instead; so do GMP and C++. No file is left half written.
 */
#include "support/shortage.h"

#include "support/command.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static void end_for_want_of_memory(void)
{
    static const char message[] =
        "gamesolve: out of memory: the system has no more to give; try a smaller job\n";
    G_GNUC_UNUSED ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(CLI_EXIT_LIMIT);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (strstr(message, "failed to allocate")) {
        (void)fflush(stdout);
        end_for_want_of_memory();
    }
    g_log_default_handler(domain, level, message, data);
}

/* If this returns, the abort takes its course. */
static void on_abort(int signal_number)
{
    if (errno == ENOMEM) {
        end_for_want_of_memory();
    }
}

void cli_shortage_watch(void)
{
    static bool watching;
    if (watching) {
        return;
    }
    watching = true;
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
}
