/* The program `gamesolve-mpi`: every rank runs the ordinary command with a transport, and only
 * rank 0 is heard. */
#include "carrier.h"
#include "commands.h"
#include "support/all.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 16 };

typedef int (*Command)(int argc, char **argv);

static const CliUsage usage = {
    .name = "gamesolve mpi",
    .arguments = "solve|analyze GAME [key=value...]",
    .summary = "Shares backward induction among the ranks of an MPI job, on one machine or many.",
    .notes = "Start it with mpirun or srun:\n"
             "  mpirun -n 4 gamesolve-mpi solve connect4 cols=5 rows=5 --save c4.gst\n"
             "The options are those of 'gamesolve solve' and 'gamesolve analyze'; --threads and\n"
             "--memory hold for each rank. With --save, the same command resumes after a kill.",
    .instant = true,
};

static Command find_command(const char *name)
{
    if (g_strcmp0(name, "solve") == 0) {
        return command_solve;
    }
    return g_strcmp0(name, "analyze") == 0 ? command_analyze : NULL;
}

static int refuse(int argc, char **argv)
{
    Cli cli;
    if (cli_begin(&cli, &usage, MIN(argc, 2), argv)) {
        if (argc < 2) {
            cli_fail_usage(&cli, "name a command: solve or analyze");
        } else {
            cli_fail_usage(&cli, "ranks can share solve and analyze, but not '%s'", argv[1]);
        }
    }
    return cli_end(&cli);
}

static int run_command(int argc, char **argv)
{
    Command command = find_command(argv[1]);
    return command ? command(argc - 1, argv + 1) : refuse(argc, argv);
}

static bool has_word(char **argv, const char *word)
{
    return g_strv_contains((const char *const *)argv, word);
}

static bool reads_input(char **argv)
{
    for (char **word = argv; *word; word++) {
        if (strcmp(*word, "--batch") == 0 && g_strcmp0(word[1], "-") == 0) {
            return true;
        }
    }
    return has_word(argv, "--batch=-");
}

/* A launcher gives standard input to rank 0 alone, so each rank takes a copy. Returns an errno. */
static int copy_input(bool first)
{
    FILE *copy = tmpfile();
    int cause = copy ? 0 : errno;
    struct {
        uint64_t length;
        char bytes[PIECE_BYTES];
    } piece = {0};
    do {
        piece.length = first ? fread(piece.bytes, 1, sizeof piece.bytes, stdin) : 0;
        carrier_broadcast(&piece, sizeof piece);
        if (!cause && fwrite(piece.bytes, 1, piece.length, copy) != piece.length) {
            cause = errno;
        }
    } while (piece.length > 0);
    if (!cause && (fseek(copy, 0, SEEK_SET) != 0 || dup2(fileno(copy), STDIN_FILENO) < 0)) {
        cause = errno;
    }
    if (copy) {
        (void)fclose(copy);
    }
    return cause;
}

/* mpirun passes Ctrl-C on as SIGTERM, and a scheduler ends a job with it. */
static void on_terminate(int signal_number)
{
    (void)raise(SIGINT);
}

static int report(GsStatus status, const GsError *error)
{
    Cli cli;
    if (cli_begin(&cli, &usage, 0, NULL)) {
        cli.error = *error;
        cli_check(&cli, status);
    }
    return cli_end(&cli);
}

static int run_rank(const GsTransport *transport, int argc, char **argv)
{
    static GsError failure;
    bool first = transport->rank == 0;
    cli_set_rank(transport, &failure);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_terminate}, NULL);

    bool copies = transport->size > 1 && reads_input(argv);
    carrier_broadcast(&copies, sizeof copies);
    int cause = copies ? copy_input(first) : 0;
    GsError error = {0};
    g_snprintf(error.message, sizeof error.message, "cannot keep a copy of standard input: %s",
               g_strerror(cause));
    int status = cause ? report(GS_ERROR_IO, &error) : run_command(argc, argv);

    if (status != 0 && failure.status == GS_OK) {
        failure = (GsError){GS_ERROR_IO, "its output was closed"};
    }
    GsStatus worst = gs_transport_leave(transport, &failure, &error);
    status = status == 0 && worst != GS_OK ? report(worst, &error) : status;
    carrier_broadcast(&status, sizeof status);
    return status;
}

/* Whether other ranks may be waiting for this one. */
static bool is_launched(void)
{
    static const char *const variables[] = {
        "PMIX_RANK", "PMI_RANK", "PMI_ID", "OMPI_COMM_WORLD_RANK", "SLURM_STEP_ID", "PALS_RANKID"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        if (g_getenv(variables[i])) {
            return true;
        }
    }
    return false;
}

int main(int argc, char **argv)
{
    /* Help must also work where MPI cannot start, as on a cluster's login machine. */
    if (!is_launched() && (argc < 2 || has_word(argv, "--help") || has_word(argv, "-h"))) {
        return run_command(argc, argv);
    }
    GsTransport transport;
    GsError cause = {0};
    if (!carrier_open(&transport, &cause)) {
        (void)fprintf(stderr, "gamesolve: cannot use MPI: %s\n", cause.message);
        return CLI_EXIT_FAILED;
    }
    int status = run_rank(&transport, argc, argv);
    carrier_close(&transport);
    return status;
}
