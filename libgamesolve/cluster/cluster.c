/* A cluster's life, and how its ranks come to agree, on numbers and on failures.
 *
 * Every collective call is the same reduction, so any can meet any other. It also counts the ranks
 * that have failed, and compares what each thinks that it is doing. After a failure, reductions
 * follow until every message has arrived: each rank then knows of every failure. */
#include "cluster/message.h"

#include "base/error.h"
#include "platform/platform.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* How far a rank has come. It waits at a stage until no other is at an earlier one. */
typedef enum Stage { WORKING, ENDING, LEAVING } Stage;

static bool check_transport(GsRun *run, const GsTransport *transport)
{
    if (!transport->send || !transport->poll) {
        return gs_run_fail(run, GS_ERROR_INPUT, "a transport needs both send and poll");
    }
    if (transport->size > GS_MAX_RANKS) {
        return gs_run_fail(run, GS_ERROR_INPUT, "%u ranks are too many; the most is %d",
                           transport->size, GS_MAX_RANKS);
    }
    return transport->rank < transport->size ||
           gs_run_fail(run, GS_ERROR_INPUT, "there is no rank %u among %u; they count from 0",
                       transport->rank, transport->size);
}

static bool divide_machine(GsRun *run, uint32_t ranks, bool any_threads)
{
    if (any_threads) {
        uint32_t cores = MAX(gs_machine_cores() / ranks, 1);
        run->options.threads = MIN(run->options.threads, cores);
    }
    if (run->options.max_bytes) {
        return true;
    }
    GsBudget *part = gs_budget_new(gs_budget_limit(run->budget) / ranks + 1);
    if (!part) {
        return gs_run_fail_memory(run);
    }
    gs_budget_free(run->budget);
    run->budget = part;
    return true;
}

bool gs_cluster_join(GsRun *run, bool any_threads)
{
    GsTransport transport = {.struct_size = sizeof transport};
    GsError error;
    if (!run->options.transport) {
        return true;
    }
    if (gs_struct_read(&transport, run->options.transport, "GsTransport", &error) != GS_OK) {
        return gs_run_fail_with(run, &error);
    }
    if (!check_transport(run, &transport) || transport.size == 1) {
        return gs_run_ok(run);
    }
    GsCluster *cluster = run->cluster = calloc(1, sizeof *cluster);
    if (!cluster) {
        return gs_run_fail_memory(run);
    }
    pthread_mutex_init(&cluster->lock, NULL);
    cluster->transport = transport;
    cluster->budget = gs_budget_new(UINT64_MAX);
    return (cluster->budget || gs_run_fail_memory(run)) &&
           (transport.local_size <= 1 || divide_machine(run, transport.local_size, any_threads));
}

void gs_cluster_free(GsCluster *cluster)
{
    if (!cluster) {
        return;
    }
    for (uint32_t thread = 0; thread < GS_MAX_THREADS; thread++) {
        gs_block_free(cluster->questions[thread].items);
        gs_block_free(cluster->answers[thread].items);
    }
    gs_message_discard_deferred(cluster);
    gs_budget_free(cluster->budget);
    pthread_mutex_destroy(&cluster->lock);
    free(cluster);
}

GsShare gs_cluster_share(const GsRun *run)
{
    const GsCluster *cluster = run->cluster;
    return cluster ? gs_share(cluster->transport.rank, cluster->transport.size) : gs_share(0, 1);
}

static void forget_failures(GsCluster *cluster)
{
    GsFailures *failures = &cluster->failures;
    failures->count = 0;
    failures->announced = failures->shared = false;
}

static void share_failure(GsRun *run)
{
    GsCluster *cluster = run->cluster;
    GsFailures *failures = &cluster->failures;
    gs_message_announce_failure(run);
    GsReduced values;
    do {
        while (gs_message_receive(run, 0)) {
        }
        values = (GsReduced){.undelivered = cluster->undelivered};
        if (!gs_reduce(run, &values, false)) {
            return;
        }
    } while (values.undelivered != 0);

    GsError *error = &failures->error;
    bool stopped = error->status == GS_ERROR_LIMIT || error->status == GS_ERROR_CANCELLED;
    if (failures->count < cluster->transport.size && !stopped) {
        gs_error_set(error, error->status, "rank %u: %s", failures->rank, error->message);
    }
    forget_failures(cluster);
    failures->shared = true;
    gs_run_recover(run);
    gs_run_fail_with(run, error);
}

/* Returns the earliest stage that any rank is at. */
static Stage synchronise(GsRun *run, GsTally *tally, Stage stage)
{
    GsCluster *cluster = run->cluster;
    /* Until the first reduction is over, another rank may still be in its last call. */
    bool under_way = cluster->phase > 0;
    if (under_way) {
        gs_message_announce_failure(run);
    }
    GsReduced values = {.failures = !gs_run_ok(run),
                        .stage = stage,
                        .inverted_stage = ~(uint64_t)stage,
                        .digest = tally->digest,
                        .inverted_digest = ~tally->digest};
    memcpy(values.sums, tally->sums, sizeof values.sums);
    memcpy(values.maxima, tally->maxima, sizeof values.maxima);
    if (!gs_reduce(run, &values, under_way && stage == WORKING)) {
        return LEAVING;
    }
    memcpy(tally->sums, values.sums, sizeof values.sums);
    memcpy(tally->maxima, values.maxima, sizeof values.maxima);
    Stage earliest = (Stage)~values.inverted_stage;
    bool in_step = earliest == values.stage;
    bool alike = in_step && values.digest == ~values.inverted_digest;
    if (!values.failures && !alike) {
        gs_run_fail(run, GS_ERROR_INPUT, "the ranks have different %s; give them all the same",
                    in_step && tally->subject ? tally->subject : "questions to answer");
    }
    if (values.failures || !alike) {
        share_failure(run);
    }
    return earliest;
}

bool gs_cluster_agree(GsRun *run, GsTally *tally)
{
    GsCluster *cluster = run->cluster;
    if (cluster && cluster->failures.shared) {
        return gs_run_fail_with(run, &cluster->failures.error);
    }
    if (cluster) {
        synchronise(run, tally, WORKING);
    }
    return gs_run_ok(run);
}

bool gs_cluster_forgive_memory(GsRun *run)
{
    GsCluster *cluster = run->cluster;
    if ((cluster && !cluster->failures.shared) || !gs_run_forgive(run, GS_ERROR_MEMORY)) {
        return false;
    }
    if (cluster) {
        forget_failures(cluster);
    }
    return true;
}

void gs_cluster_begin(GsRun *run)
{
    GsCluster *cluster = run->cluster;
    if (cluster) {
        cluster->phase = cluster->undelivered = cluster->bytes_sent = 0;
        forget_failures(cluster);
        run->node_limit = run->node_limit ? (run->node_limit - 1) / cluster->transport.size + 1 : 0;
    }
}

void gs_cluster_end(GsRun *run)
{
    GsCluster *cluster = run->cluster;
    if (!cluster) {
        return;
    }
    GsError known;
    bool told = cluster->failures.shared && gs_run_end(run, &known) != GS_OK;
    if (told) {
        gs_run_recover(run); /* so that it is not told again, as every rank's own */
    }
    for (Stage earliest = WORKING; earliest == WORKING;) {
        GsTally tally = {.sums = {run->nodes, cluster->bytes_sent},
                         .maxima = {gs_budget_peak(run->budget)}};
        earliest = synchronise(run, &tally, ENDING);
        cluster->nodes = tally.sums[0];
        cluster->all_bytes_sent = tally.sums[1];
        cluster->peak_bytes = tally.maxima[0];
    }
    if (told) {
        gs_run_recover(run);
        gs_run_fail_with(run, &known);
    }
}

void gs_cluster_stats(const GsRun *run, GsStats *stats)
{
    if (run->cluster) {
        stats->nodes = run->cluster->nodes;
        stats->peak_bytes = run->cluster->peak_bytes;
        stats->bytes_sent = run->cluster->all_bytes_sent;
    }
}

GsStatus gs_transport_leave(const GsTransport *transport, const GsError *failure, GsError *error)
{
    if (!transport) {
        return gs_error_set(error, GS_ERROR_INPUT, "the transport is NULL");
    }
    GsRun run;
    GsOptions options = {
        .struct_size = sizeof options, .threads = 1, .max_bytes = 1, .transport = transport};
    GsStatus status = gs_run_init(&run, &options, error);
    if (status != GS_OK) {
        return status;
    }
    /* The others' calls fail one after another, each with this rank's own failure. */
    for (Stage earliest = gs_cluster_join(&run, false) ? ENDING : LEAVING; earliest != LEAVING;) {
        if (earliest == ENDING) {
            gs_cluster_begin(&run);
        }
        gs_run_recover(&run);
        if (failure && failure->status != GS_OK) {
            gs_run_fail_with(&run, failure);
        }
        earliest = run.cluster ? synchronise(&run, &(GsTally){0}, LEAVING) : LEAVING;
    }
    status = gs_run_end(&run, error);
    gs_cluster_free(run.cluster);
    gs_run_clear(&run);
    return status;
}
