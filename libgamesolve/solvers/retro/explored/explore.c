/* Explores a game breadth first, and keeps the moves so that no position is expanded twice.
 *
 * Parcels are all that passes between owners (owner.h). Threads alone share nothing while they
 * work: they take each of the three steps together, in rounds. In a cluster, waiting for a step to
 * end would be waiting for the network, so parcels go by courier and are received as they come.
 *
 * Cost: a position's own words, 6 to 11 bytes more, and 1 to 5 bytes a move. */
#include "solvers/retro/explored/owner.h"

enum {
    ROUND_WORDS = 1 << 15,   /* of children, for one owner among several */
    WORTH_THREADS = 1 << 11, /* positions waiting in a level */
};

typedef struct Exploration {
    GsGraph *graph;
    GsRun *run;
    GsOwner *owners;
    uint64_t most;
} Exploration;

/* Expands positions of the current level until their children fill `room` words. */
static bool send(const Exploration *exploration, GsOwner *sender, uint32_t thread, uint64_t room)
{
    GsWorker *worker = gs_crew_worker(exploration->graph->crew, thread);
    while (worker && sender->expanded < sender->level_end && sender->load.weight < room) {
        uint64_t count = MIN(sender->level_end - sender->expanded, worker->quota);
        if (!gs_owner_expand(exploration->graph, sender, worker,
                             gs_shard_position(&sender->part->shard, sender->expanded), count,
                             &sender->load)) {
            return false;
        }
    }
    return worker != NULL;
}

static bool receive(const Exploration *exploration, uint32_t owner, const GsOwner *sender)
{
    GsParcel *parcel = &sender->load.parcels[owner];
    return parcel->question.count == 0 ||
           gs_owner_receive(exploration->graph, &exploration->owners[owner], parcel->question.items,
                            parcel->question.count, &parcel->answer);
}

static bool make_edges(const Exploration *exploration, GsOwner *sender)
{
    return sender->load.stub_count == 0 ||
           gs_owner_connect(exploration->graph, sender, &sender->load);
}

static void send_step(void *data, uint32_t thread)
{
    const Exploration *exploration = data;
    send(exploration, &exploration->owners[thread], thread, ROUND_WORDS);
}

static void receive_step(void *data, uint32_t thread)
{
    const Exploration *exploration = data;
    for (uint32_t i = 0; i < exploration->graph->part_count; i++) {
        if (!receive(exploration, thread, &exploration->owners[i])) {
            return;
        }
    }
}

static void edge_step(void *data, uint32_t thread)
{
    const Exploration *exploration = data;
    make_edges(exploration, &exploration->owners[thread]);
}

static bool play_round(Exploration *exploration)
{
    uint32_t threads = exploration->graph->part_count;
    return gs_run_parallel(exploration->run, threads, send_step, exploration) &&
           gs_run_parallel(exploration->run, threads, receive_step, exploration) &&
           gs_run_parallel(exploration->run, threads, edge_step, exploration);
}

/* The same on the calling thread, one batch an owner, which is looked up while in the cache. */
static bool play_round_alone(const Exploration *exploration)
{
    for (uint32_t i = 0; i < exploration->graph->part_count; i++) {
        GsOwner *sender = &exploration->owners[i];
        if (!send(exploration, sender, 0, 1)) {
            return false;
        }
        for (uint64_t rest = sender->addressed; rest; rest &= rest - 1) {
            if (!receive(exploration, __builtin_ctzll(rest), sender)) {
                return false;
            }
        }
        if (!make_edges(exploration, sender)) {
            return false;
        }
    }
    return true;
}

static uint64_t count_waiting(const Exploration *exploration)
{
    uint64_t waiting = 0;
    for (uint32_t i = 0; i < exploration->graph->part_count; i++) {
        waiting += exploration->owners[i].level_end - exploration->owners[i].expanded;
    }
    return waiting;
}

static bool play_rounds(Exploration *exploration)
{
    const GsGraph *graph = exploration->graph;
    for (uint64_t waiting = 0; (waiting = count_waiting(exploration)) > 0;) {
        bool together = graph->part_count > 1 && waiting >= WORTH_THREADS;
        if (!(together ? play_round(exploration) : play_round_alone(exploration)) ||
            gs_graph_size(graph) > exploration->most) {
            return false;
        }
    }
    return true;
}

static void receive_from_rank(void *data, const GsQuestion *question, GsWords *answer)
{
    const Exploration *exploration = data;
    GsOwner *owner = &exploration->owners[question->topic];
    pthread_mutex_lock(&owner->lock);
    if (gs_run_ok(exploration->run)) { /* a shard that could not grow has no buckets */
        gs_owner_receive(exploration->graph, owner, question->words, question->count, answer);
    }
    pthread_mutex_unlock(&owner->lock);
}

static void finish_load(void *data, GsWorker *worker, GsLoad *load)
{
    const Exploration *exploration = data;
    gs_owner_connect(exploration->graph, &exploration->owners[load->part], load);
}

/* Copies the next batch, as the shard may move. None is left once it alone has too many. */
static uint64_t take_batch(const Exploration *exploration, GsOwner *owner, GsWorker *worker)
{
    const GsShard *shard = &owner->part->shard;
    uint64_t count = MIN(owner->level_end - owner->expanded, worker->quota);
    if (count == 0 || !gs_worker_reserve_positions(worker, count)) {
        return 0;
    }
    pthread_mutex_lock(&owner->lock);
    memcpy(worker->positions, gs_shard_position(shard, owner->expanded),
           count * shard->words * sizeof(uint64_t));
    count = shard->count > exploration->most ? 0 : count;
    pthread_mutex_unlock(&owner->lock);
    return count;
}

static void send_to_ranks(const Exploration *exploration, uint32_t part, uint32_t thread)
{
    GsCrew *crew = exploration->graph->crew;
    GsOwner *owner = &exploration->owners[part];
    GsWorker *worker = gs_crew_worker(crew, thread);
    if (!worker) {
        return;
    }
    for (uint64_t count = 0; (count = take_batch(exploration, owner, worker)) > 0;) {
        GsLoad *load = gs_courier_load(crew, worker);
        if (!load) {
            return;
        }
        load->part = part;
        if (!gs_owner_expand(exploration->graph, owner, worker, worker->positions, count, load) ||
            !gs_courier_step(crew, worker)) {
            return;
        }
    }
    gs_courier_flush(crew, worker);
}

static void send_own_part(void *data, uint32_t thread)
{
    send_to_ranks(data, thread, thread);
}

static bool run_errand(Exploration *exploration)
{
    const GsGraph *graph = exploration->graph;
    GsErrand errand = {receive_from_rank, finish_load, exploration, graph->part_count};
    gs_errand_begin(graph->crew, &errand);
    if (count_waiting(exploration) >= WORTH_THREADS) {
        gs_run_parallel(exploration->run, graph->part_count, send_own_part, exploration);
    } else {
        for (uint32_t part = 0; part < graph->part_count && gs_run_ok(exploration->run); part++) {
            send_to_ranks(exploration, part, 0);
        }
    }
    return gs_errand_end(graph->crew);
}

/* Marks the end of the stretches so far, which is also where the next would begin. */
static bool mark_stretch(const Exploration *exploration)
{
    const GsGraph *graph = exploration->graph;
    for (uint32_t i = 0; i < graph->part_count; i++) {
        GsPart *part = &graph->parts[i];
        if (!gs_run_reserve(exploration->run, &part->stretches, &part->stretch_capacity,
                            graph->stretch_count + 1, sizeof(GsStretch))) {
            return false;
        }
        GsOwner *owner = &exploration->owners[i];
        part->stretches[graph->stretch_count] = (GsStretch){owner->expanded, part->edge_bytes};
        memset(owner->highest, 0, graph->shard_count * sizeof *owner->highest);
    }
    return true;
}

/* Each level is a stretch while the graph is layered; after that, one stretch takes all the rest.
 */
static bool explore_level(Exploration *exploration)
{
    GsGraph *graph = exploration->graph;
    if (graph->layered && !mark_stretch(exploration)) {
        return false;
    }
    graph->stretch_count += graph->layered;
    return gs_graph_is_shared(graph) ? run_errand(exploration) : play_rounds(exploration);
}

/* Sets `*more` if there is another level. */
static bool next_level(const Exploration *exploration, bool *more)
{
    GsGraph *graph = exploration->graph;
    bool looks_back = false;
    for (uint32_t i = 0; i < graph->part_count; i++) {
        exploration->owners[i].level_end = graph->parts[i].shard.count;
        looks_back |= exploration->owners[i].looks_back;
    }
    GsTally tally = {.sums = {count_waiting(exploration), gs_graph_size(graph), looks_back}};
    bool ok = gs_cluster_agree(exploration->run, &tally) && tally.sums[1] <= exploration->most;
    *more = tally.sums[0] > 0;
    graph->layered &= tally.sums[2] == 0;
    return ok;
}

bool gs_graph_explore(GsGraph *graph, uint64_t most)
{
    GsRun *run = graph->crew->run;
    GsOwner *owners = gs_run_alloc(run, graph->part_count, sizeof *owners);
    if (!owners) {
        return false;
    }
    bool ok = true, more = true;
    for (uint32_t i = 0; i < graph->part_count; i++) {
        owners[i].part = &graph->parts[i];
        pthread_mutex_init(&owners[i].lock, NULL);
        ok = ok && gs_load_prepare(&owners[i].load, run, graph->part_count);
    }
    Exploration exploration = {graph, run, owners, most};
    gs_run_phase(run, "exploring", 0);
    while (ok && more) {
        ok = next_level(&exploration, &more) &&
             (more ? explore_level(&exploration) : mark_stretch(&exploration));
    }
    for (uint32_t i = 0; i < graph->part_count; i++) {
        gs_load_clear(&owners[i].load);
        pthread_mutex_destroy(&owners[i].lock);
    }
    gs_block_free(owners);
    return ok && gs_graph_place(graph);
}
