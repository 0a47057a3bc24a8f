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
enum { SPINS = 512, WAKEFUL = 2 * SPINS };
enum { NAP_STEP_NANOSECONDS = 10000, LONGEST_NAP_NANOSECONDS = 1000000 };

typedef struct Mail {
    GsAddress address;
    const void *body;
    uint64_t count; /* of words */
} Mail;

struct GsEarlyMail {
    GsEarlyMail *next;
    Mail mail;
    uint64_t words[];
};

bool gs_mail_break(GsRun *run, const GsError *cause)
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

static bool break_for(GsRun *run, const char *cause)
{
    GsError error;
    gs_error_set(&error, GS_ERROR_IO, "%s", cause);
    return gs_mail_break(run, &error);
}

static bool is_counted(GsAddress address)
{
    return address.kind < GS_MAIL_PARTIAL;
}

bool gs_mail_send(GsRun *run, uint32_t to, GsAddress address, uint64_t *words, uint64_t count)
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
                gs_mail_break(run, &cause);
    pthread_mutex_unlock(&cluster->lock);
    return sent;
}

/* All ranks choose alike. A lack of memory comes last, as the solver may get round that. */
static void note_failure(GsFailures *failures, uint32_t rank, const GsError *error)
{
    bool mild = error->status == GS_ERROR_MEMORY;
    bool as_mild = mild == (failures->error.status == GS_ERROR_MEMORY);
    if (failures->count++ == 0 || (as_mild ? rank < failures->rank : !mild)) {
        failures->rank = rank;
        failures->error = *error;
    }
}

void gs_mail_announce(GsRun *run)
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
            gs_mail_send(run, to, (GsAddress){.kind = GS_MAIL_FAILURE}, words,
                         sizeof error / sizeof *words);
        }
    }
}

static void put_by(GsRun *run, const Mail *mail)
{
    GsCluster *cluster = run->cluster;
    GsEarlyMail *early = malloc(sizeof *early + mail->count * sizeof(uint64_t));
    if (!early) {
        break_for(run, "there is no memory for a message");
        return;
    }
    *early = (GsEarlyMail){.mail = *mail};
    early->mail.body = memcpy(early->words, mail->body, mail->count * sizeof(uint64_t));
    *(cluster->early ? &cluster->last_early->next : &cluster->early) = early;
    cluster->last_early = early;
}

void gs_mail_discard(GsCluster *cluster)
{
    while (cluster->early) {
        GsEarlyMail *early = cluster->early;
        cluster->early = early->next;
        free(early);
    }
}

static bool makes_sense(const GsCluster *cluster, const Mail *mail)
{
    uint64_t length = mail->count * sizeof(uint64_t);
    uint16_t kind = mail->address.kind;
    return mail->address.from < cluster->transport.size && kind <= GS_MAIL_TOTAL &&
           (kind < GS_MAIL_FAILURE ||
            length == (kind == GS_MAIL_FAILURE ? sizeof(GsError) : sizeof(GsReduced)));
}

static bool collect(GsRun *run, Mail *mail)
{
    GsCluster *cluster = run->cluster;
    uint64_t length = 0;
    GsError cause;
    cause.message[0] = '\0';
    if (cluster->broken ||
        !cluster->transport.poll(cluster->transport.data, &mail->body, &length, &cause)) {
        return gs_mail_break(run, &cause);
    }
    if (length == 0) {
        return false;
    }
    if (length % sizeof(uint64_t) == 0 && length >= sizeof mail->address) {
        mail->count = length / sizeof(uint64_t) - GS_ADDRESS_WORDS;
        memcpy(&mail->address, (const char *)mail->body + length - sizeof mail->address,
               sizeof mail->address);
        if (makes_sense(cluster, mail)) {
            return true;
        }
    }
    return break_for(run, "a message was not delivered whole");
}

static bool copy_body(GsRun *run, const Mail *mail, GsWords *words)
{
    void *room = gs_words_for_bytes(run, words, mail->count * sizeof(uint64_t));
    return room && memcpy(room, mail->body, mail->count * sizeof(uint64_t));
}

static void take_failure(GsRun *run, const Mail *mail)
{
    GsFailures *failures = &run->cluster->failures;
    GsError error;
    memcpy(&error, mail->body, sizeof error);
    note_failure(failures, mail->address.from, &error);
    failures->announced |= gs_run_ok(run);
    gs_run_fail_with(run, &error);
}

/* Says whether it is a question to answer, which `mail` then keeps once the lock is given up. */
static bool open_mail(GsRun *run, uint32_t thread, Mail *mail, bool lasts)
{
    GsCluster *cluster = run->cluster;
    bool working = cluster->serve && gs_run_ok(run);
    GsReduced values;
    cluster->undelivered -= is_counted(mail->address);
    switch (mail->address.kind) {
    case GS_MAIL_QUESTION:
        if (working && !(lasts && (uintptr_t)mail->body % sizeof(uint64_t) == 0)) {
            working = copy_body(run, mail, &cluster->questions[thread]);
            mail->body = cluster->questions[thread].items;
        }
        return working;
    case GS_MAIL_ANSWER: {
        GsParcel *parcel = NULL;
        memcpy((void *)&parcel, &mail->address.ticket, sizeof(GsParcel *));
        if (working && copy_body(run, mail, &parcel->answer)) {
            parcel->away = false;
        }
        break;
    }
    case GS_MAIL_FAILURE:
        take_failure(run, mail);
        break;
    case GS_MAIL_PARTIAL:
        gs_reduced_merge(&cluster->partial, memcpy(&values, mail->body, sizeof values));
        cluster->partial_count++;
        break;
    default:
        memcpy(&cluster->total, mail->body, sizeof cluster->total);
        cluster->has_total = true;
    }
    return false;
}

static void answer(GsRun *run, uint32_t thread, const Mail *mail)
{
    GsCluster *cluster = run->cluster;
    GsWords *words = &cluster->answers[thread];
    GsQuestion question = {mail->body, mail->count, mail->address.from, mail->address.topic};
    if (gs_words_for_bytes(run, words, 0)) {
        cluster->serve(cluster->serve_data, &question, words);
    }
    if (gs_run_ok(run)) {
        GsAddress address = {.kind = GS_MAIL_ANSWER, .ticket = mail->address.ticket};
        gs_mail_send(run, question.from, address, words->items, words->count);
    }
}

bool gs_mail_receive(GsRun *run, uint32_t thread)
{
    GsCluster *cluster = run->cluster;
    if (pthread_mutex_trylock(&cluster->lock) != 0) {
        return false;
    }
    Mail mail = {0};
    GsEarlyMail *due = NULL;
    if (cluster->early && cluster->early->mail.address.phase <= cluster->phase) {
        due = cluster->early;
        cluster->early = due->next;
        mail = due->mail;
    }
    bool came = due || collect(run, &mail), asked = false;
    if (came && mail.address.phase > cluster->phase) {
        put_by(run, &mail);
    } else if (came) {
        asked = open_mail(run, thread, &mail, due || run->options.threads == 1);
    }
    pthread_mutex_unlock(&cluster->lock);
    if (asked) {
        answer(run, thread, &mail);
    }
    free(due);
    return came;
}

void gs_mail_doze(uint32_t *idle)
{
    *idle += *idle < WAKEFUL + LONGEST_NAP_NANOSECONDS / NAP_STEP_NANOSECONDS;
    if (*idle > WAKEFUL) {
        long nap = (long)(*idle - WAKEFUL) * NAP_STEP_NANOSECONDS;
        nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
    } else if (*idle > SPINS) {
        sched_yield();
    }
}
