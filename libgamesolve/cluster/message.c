/* Messages between ranks: sending them, and what each kind does when it arrives. */
#include "cluster/message.h"

#include "base/error.h"

#include <glib.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Most waits are shorter than the time that a sleeper takes to wake. So a rank first looks again so
 * many times, and then as often after yielding: about a millisecond in all. */
enum { SPINS = 512, YIELDS = 2 * SPINS };
enum { NAP_STEP_NANOSECONDS = 10000, LONGEST_NAP_NANOSECONDS = 1000000 };

typedef struct Message {
    GsAddress address;
    const void *body;
    uint64_t count; /* of words */
} Message;

struct GsDeferred {
    GsDeferred *next;
    Message message;
    uint64_t words[];
};

bool gs_message_fail_transport(GsRun *run, const GsError *cause)
{
    GsCluster *cluster = run->cluster;
    if (!atomic_exchange(&cluster->broken, true)) {
        GsError *error = &cluster->failures.error;
        gs_error_set(error, GS_ERROR_IO, "rank %u has lost touch with the others: %.900s",
                     cluster->transport.rank,
                     cause->message[0] ? cause->message : "the transport failed");
        if (cluster->transport.abort) {
            cluster->transport.abort(cluster->transport.data, error);
        }
    }
    return gs_run_fail_with(run, &cluster->failures.error);
}

static bool fail_transport(GsRun *run, const char *cause)
{
    GsError error;
    gs_error_set(&error, GS_ERROR_IO, "%s", cause);
    return gs_message_fail_transport(run, &error);
}

static bool is_counted(GsAddress address)
{
    return address.kind < GS_MESSAGE_PARTIAL;
}

bool gs_message_send(GsRun *run, uint32_t to, GsAddress address, uint64_t *words, uint64_t count)
{
    GsCluster *cluster = run->cluster;
    const GsTransport *transport = &cluster->transport;
    uint64_t length = (count + GS_ADDRESS_WORDS) * sizeof *words;
    GsError cause;
    cause.message[0] = '\0';
    pthread_mutex_lock(&cluster->lock);
    address.from = (uint16_t)transport->rank;
    address.phase = cluster->phase;
    memcpy(words + count, &address, sizeof address);
    cluster->undelivered += is_counted(address);
    cluster->bytes_sent += length;
    bool sent = (!cluster->broken && transport->send(transport->data, to, words, length, &cause)) ||
                gs_message_fail_transport(run, &cause);
    pthread_mutex_unlock(&cluster->lock);
    return sent;
}

/* Keeps the failure that will be reported, by a rule that gives the same one on all ranks. Any
 * other is preferred to a lack of memory, which the solver may get round. */
static void note_failure(GsFailures *failures, uint32_t rank, const GsError *error)
{
    bool mild = error->status == GS_ERROR_MEMORY;
    bool as_mild = mild == (failures->error.status == GS_ERROR_MEMORY);
    if (failures->count++ == 0 || (as_mild ? rank < failures->rank : !mild)) {
        failures->rank = rank;
        failures->error = *error;
    }
}

void gs_message_announce_failure(GsRun *run)
{
    GsCluster *cluster = run->cluster;
    GsError error = {0};
    if (cluster->failures.announced || cluster->broken || gs_run_end(run, &error) == GS_OK) {
        return;
    }
    cluster->failures.announced = true;
    note_failure(&cluster->failures, cluster->transport.rank, &error);
    uint64_t words[sizeof error / sizeof(uint64_t) + GS_ADDRESS_WORDS];
    memcpy(words, &error, sizeof error);
    for (uint32_t to = 0; to < cluster->transport.size; to++) {
        if (to != cluster->transport.rank) {
            gs_message_send(run, to, (GsAddress){.kind = GS_MESSAGE_FAILURE}, words,
                            sizeof error / sizeof *words);
        }
    }
}

static void defer(GsRun *run, const Message *message)
{
    GsCluster *cluster = run->cluster;
    GsDeferred *deferred = malloc(sizeof *deferred + message->count * sizeof(uint64_t));
    if (!deferred) {
        fail_transport(run, "there is no memory for a message");
        return;
    }
    *deferred = (GsDeferred){.message = *message};
    deferred->message.body =
        memcpy(deferred->words, message->body, message->count * sizeof(uint64_t));
    *(cluster->deferred ? &cluster->last_deferred->next : &cluster->deferred) = deferred;
    cluster->last_deferred = deferred;
}

void gs_message_discard_deferred(GsCluster *cluster)
{
    while (cluster->deferred) {
        GsDeferred *deferred = cluster->deferred;
        cluster->deferred = deferred->next;
        free(deferred);
    }
}

static bool is_well_formed(const GsCluster *cluster, const Message *message)
{
    uint64_t length = message->count * sizeof(uint64_t);
    uint16_t kind = message->address.kind;
    return message->address.from < cluster->transport.size && kind <= GS_MESSAGE_TOTAL &&
           (kind < GS_MESSAGE_FAILURE ||
            length == (kind == GS_MESSAGE_FAILURE ? sizeof(GsError) : sizeof(GsReduced)));
}

static bool collect(GsRun *run, Message *message)
{
    GsCluster *cluster = run->cluster;
    uint64_t length = 0;
    GsError cause;
    cause.message[0] = '\0';
    if (cluster->broken ||
        !cluster->transport.poll(cluster->transport.data, &message->body, &length, &cause)) {
        return gs_message_fail_transport(run, &cause);
    }
    if (length == 0) {
        return false;
    }
    if (length % sizeof(uint64_t) == 0 && length >= sizeof message->address) {
        message->count = length / sizeof(uint64_t) - GS_ADDRESS_WORDS;
        memcpy(&message->address, (const char *)message->body + length - sizeof message->address,
               sizeof message->address);
        if (is_well_formed(cluster, message)) {
            return true;
        }
    }
    return fail_transport(run, "a message was not delivered whole");
}

static bool copy_body(GsRun *run, const Message *message, GsWords *words)
{
    void *room = gs_words_for_bytes(run, words, message->count * sizeof(uint64_t));
    return room && memcpy(room, message->body, message->count * sizeof(uint64_t));
}

void gs_reduced_merge(GsReduced *into, const GsReduced *more)
{
    uint64_t left[GS_REDUCED_WORDS];
    uint64_t right[GS_REDUCED_WORDS];
    memcpy(left, into, sizeof left);
    memcpy(right, more, sizeof right);
    for (int i = 0; i < GS_REDUCED_WORDS; i++) {
        left[i] = i < GS_REDUCED_SUMS ? left[i] + right[i] : MAX(left[i], right[i]);
    }
    memcpy(into, left, sizeof left);
}

static void take_failure(GsRun *run, const Message *message)
{
    GsFailures *failures = &run->cluster->failures;
    GsError error;
    memcpy(&error, message->body, sizeof error);
    note_failure(failures, message->address.from, &error);
    failures->announced |= gs_run_ok(run);
    gs_run_fail_with(run, &error);
}

/* Returns true for a question that must be answered, whose body then stays valid after the lock is
 * released. `lasts` says that it would do so without a copy. */
static bool handle_message(GsRun *run, uint32_t thread, Message *message, bool lasts)
{
    GsCluster *cluster = run->cluster;
    bool working = cluster->serve && gs_run_ok(run);
    GsReduced values;
    cluster->undelivered -= is_counted(message->address);
    switch (message->address.kind) {
    case GS_MESSAGE_QUESTION:
        if (working && !(lasts && (uintptr_t)message->body % sizeof(uint64_t) == 0)) {
            working = copy_body(run, message, &cluster->questions[thread]);
            message->body = cluster->questions[thread].items;
        }
        return working;
    case GS_MESSAGE_ANSWER: {
        GsRequest *request = NULL;
        memcpy((void *)&request, &message->address.ticket, sizeof(GsRequest *));
        if (working && copy_body(run, message, &request->answer)) {
            request->in_flight = false;
        }
        break;
    }
    case GS_MESSAGE_FAILURE:
        take_failure(run, message);
        break;
    case GS_MESSAGE_PARTIAL:
        gs_reduced_merge(&cluster->partial, memcpy(&values, message->body, sizeof values));
        cluster->partial_count++;
        break;
    default:
        memcpy(&cluster->total, message->body, sizeof cluster->total);
        cluster->has_total = true;
    }
    return false;
}

static void answer(GsRun *run, uint32_t thread, const Message *message)
{
    GsCluster *cluster = run->cluster;
    GsWords *words = &cluster->answers[thread];
    GsQuestion question = {message->body, message->count, message->address.from,
                           message->address.topic};
    if (gs_words_for_bytes(run, words, 0)) {
        cluster->serve(cluster->serve_data, &question, words);
    }
    if (gs_run_ok(run)) {
        GsAddress address = {.kind = GS_MESSAGE_ANSWER, .ticket = message->address.ticket};
        gs_message_send(run, question.from, address, words->items, words->count);
    }
}

bool gs_message_receive(GsRun *run, uint32_t thread)
{
    GsCluster *cluster = run->cluster;
    if (pthread_mutex_trylock(&cluster->lock) != 0) {
        return false;
    }
    Message message = {0};
    GsDeferred *due = NULL;
    if (cluster->deferred && cluster->deferred->message.address.phase <= cluster->phase) {
        due = cluster->deferred;
        cluster->deferred = due->next;
        message = due->message;
    }
    bool came = due || collect(run, &message), asked = false;
    if (came && message.address.phase > cluster->phase) {
        defer(run, &message);
    } else if (came) {
        asked = handle_message(run, thread, &message, due || run->options.threads == 1);
    }
    pthread_mutex_unlock(&cluster->lock);
    if (asked) {
        answer(run, thread, &message);
    }
    free(due);
    return came;
}

void gs_message_back_off(uint32_t *idle)
{
    *idle += *idle < YIELDS + LONGEST_NAP_NANOSECONDS / NAP_STEP_NANOSECONDS;
    if (*idle > YIELDS) {
        long nap = (long)(*idle - YIELDS) * NAP_STEP_NANOSECONDS;
        nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
    } else if (*idle > SPINS) {
        sched_yield();
    }
}
