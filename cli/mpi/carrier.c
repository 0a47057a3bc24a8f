/* A GsTransport over the standard calls of MPI 3. Only those that do not block are used while ranks
 * may be far apart, as MPI waits by spinning. */
#include "carrier.h"

#include <glib.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { NAP_MICROSECONDS = 500 };

/* A message on its way out or in. */
typedef struct Letter {
    GList link;
    MPI_Request request;
    size_t length;
    uint64_t bytes[]; /* words, so that the library can read them in place */
} Letter;

typedef struct Carrier {
    MPI_Comm ranks;
    GQueue leaving, coming;
    Letter *read; /* the library has it until the next poll */
    MPI_Request reductions[2];
    bool reducing;
} Carrier;

static bool succeeds(int code, GsError *error)
{
    if (code != MPI_SUCCESS) {
        char text[MPI_MAX_ERROR_STRING] = "";
        int length = 0;
        MPI_Error_string(code, text, &length);
        g_strlcpy(error->message, text, sizeof error->message);
    }
    return code == MPI_SUCCESS;
}

static Letter *add_letter(GQueue *queue, size_t length, GsError *error)
{
    Letter *letter = length <= INT_MAX ? g_try_malloc(sizeof *letter + length) : NULL;
    if (!letter) {
        g_snprintf(error->message, sizeof error->message, "no memory for a message of %zu bytes",
                   length);
        return NULL;
    }
    *letter = (Letter){.link = {.data = letter}, .request = MPI_REQUEST_NULL, .length = length};
    g_queue_push_tail_link(queue, &letter->link);
    return letter;
}

/* Takes a letter, if any, off its queue once MPI has done with it; else leaves `*done` NULL. */
static bool take_if_done(GQueue *queue, Letter *letter, Letter **done, GsError *error)
{
    int over = 0;
    bool ok = !letter || succeeds(MPI_Test(&letter->request, &over, MPI_STATUS_IGNORE), error);
    *done = over ? letter : NULL;
    if (over) {
        g_queue_unlink(queue, &letter->link);
    }
    return ok;
}

static bool reclaim_sent(Carrier *carrier, GsError *error)
{
    Letter *done = NULL;
    while (take_if_done(&carrier->leaving, g_queue_peek_head(&carrier->leaving), &done, error)) {
        if (!done) {
            return true;
        }
        g_free(done);
    }
    return false;
}

static bool send_message(void *data, uint32_t to, const void *bytes, uint64_t length,
                         GsError *error)
{
    Carrier *carrier = data;
    Letter *letter =
        reclaim_sent(carrier, error) ? add_letter(&carrier->leaving, length, error) : NULL;
    return letter && succeeds(MPI_Isend(memcpy(letter->bytes, bytes, length), (int)length, MPI_BYTE,
                                        (int)to, 0, carrier->ranks, &letter->request),
                              error);
}

/* Begins to receive a message, if one has been announced. */
static bool admit(Carrier *carrier, GsError *error)
{
    int found = 0, length = 0;
    MPI_Message message;
    MPI_Status status;
    /* A probe may look at what has come first, and only then at the network. */
    for (int probes = 0; probes < 2 && !found; probes++) {
        if (!succeeds(MPI_Improbe(MPI_ANY_SOURCE, 0, carrier->ranks, &found, &message, &status),
                      error)) {
            return false;
        }
    }
    if (!found) {
        return true;
    }
    MPI_Get_count(&status, MPI_BYTE, &length);
    Letter *letter = add_letter(&carrier->coming, (size_t)length, error);
    return letter &&
           succeeds(MPI_Imrecv(letter->bytes, length, MPI_BYTE, &message, &letter->request), error);
}

static bool poll_message(void *data, const void **bytes, uint64_t *length, GsError *error)
{
    Carrier *carrier = data;
    g_clear_pointer(&carrier->read, g_free);
    bool ok = admit(carrier, error);
    for (GList *link = carrier->coming.head; ok && link && !carrier->read; link = link->next) {
        ok = take_if_done(&carrier->coming, link->data, &carrier->read, error);
    }
    if (carrier->read) {
        *bytes = carrier->read->bytes;
        *length = carrier->read->length;
    }
    return ok;
}

/* Flipping the top bit turns the order of unsigned numbers into that of signed ones, and back. Some
 * versions of MPICH take MPI_UINT64_T for signed in MPI_MAX, so that is never asked of them. */
static void flip_top_bits(uint64_t *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        values[i] ^= UINT64_C(1) << 63;
    }
}

static bool all_reduce(void *data, uint64_t *values, uint32_t sums, uint32_t maxima, bool *done,
                       GsError *error)
{
    Carrier *carrier = data;
    MPI_Request *requests = carrier->reductions;
    MPI_Status statuses[2];
    int over = 0;
    if (!carrier->reducing) {
        flip_top_bits(values + sums, maxima);
    }
    bool ok = (carrier->reducing ||
               (succeeds(MPI_Iallreduce(MPI_IN_PLACE, values, (int)sums, MPI_UINT64_T, MPI_SUM,
                                        carrier->ranks, &requests[0]),
                         error) &&
                succeeds(MPI_Iallreduce(MPI_IN_PLACE, values + sums, (int)maxima, MPI_INT64_T,
                                        MPI_MAX, carrier->ranks, &requests[1]),
                         error))) &&
              succeeds(MPI_Testall(2, requests, &over, statuses), error);
    if (over) {
        flip_top_bits(values + sums, maxima);
    }
    *done = over;
    carrier->reducing = !over;
    return ok;
}

static void abort_all(void *data, const GsError *error)
{
    (void)fprintf(stderr, "gamesolve: %s\n", error->message);
    MPI_Abort(((Carrier *)data)->ranks, 1);
}

static uint32_t size_of(MPI_Comm ranks)
{
    int size = 0;
    MPI_Comm_size(ranks, &size);
    return (uint32_t)size;
}

bool carrier_open(GsTransport *transport, GsError *error)
{
    int threading = 0, rank = 0;
    if (!succeeds(MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading), error)) {
        return false;
    }
    if (threading < MPI_THREAD_SERIALIZED) {
        MPI_Finalize();
        g_strlcpy(error->message, "it lacks MPI_THREAD_SERIALIZED", sizeof error->message);
        return false;
    }
    Carrier *carrier = g_new0(Carrier, 1);
    MPI_Comm machine;
    MPI_Comm_dup(MPI_COMM_WORLD, &carrier->ranks);
    MPI_Comm_rank(carrier->ranks, &rank);
    MPI_Comm_split_type(carrier->ranks, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_set_errhandler(carrier->ranks, MPI_ERRORS_RETURN);
    *transport = (GsTransport){.struct_size = sizeof *transport,
                               .rank = (uint32_t)rank,
                               .size = size_of(carrier->ranks),
                               .local_size = size_of(machine),
                               .data = carrier,
                               .send = send_message,
                               .poll = poll_message,
                               .all_reduce = all_reduce,
                               .abort = abort_all};
    MPI_Comm_free(&machine);
    return true;
}

static void await(MPI_Request *request)
{
    int over = 0;
    while (MPI_Test(request, &over, MPI_STATUS_IGNORE) == MPI_SUCCESS && !over) {
        g_usleep(NAP_MICROSECONDS);
    }
}

/* On MPI_COMM_WORLD, an error ends the job. */
void carrier_broadcast(void *bytes, int length)
{
    MPI_Request request;
    MPI_Ibcast(bytes, length, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    await(&request);
}

static void free_letter(Letter *letter)
{
    if (letter) {
        await(&letter->request);
        g_free(letter);
    }
}

void carrier_close(GsTransport *transport)
{
    Carrier *carrier = transport->data;
    GQueue *queues[] = {&carrier->leaving, &carrier->coming};
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
        for (GList *link; (link = g_queue_pop_head_link(queues[i]));) {
            free_letter(link->data);
        }
    }
    free_letter(carrier->read);
    MPI_Comm_free(&carrier->ranks);
    g_free(carrier);
    MPI_Finalize();
}
