/* A transport between threads. */
#include "cluster/ranks.h"

#include <glib.h>
#include <pthread.h>

enum { MOST_VALUES = 32 };

typedef struct Hub Hub;

typedef struct Rank {
    Hub *hub;
    GsTransport transport;
    GPtrArray *inbox; /* of GBytes */
    GBytes *read;
    uint64_t reductions; /* that it has finished */
    bool has_given;
} Rank;

struct Hub {
    Network network;
    void (*work)(const GsTransport *transport, void *data);
    void *data;
    pthread_mutex_t lock;
    GRand *random;
    bool aborted;
    uint64_t gathered[MOST_VALUES], reduced[MOST_VALUES], reductions;
    uint32_t givers;
    Rank ranks[MOST_RANKS];
};

static bool unlock(Hub *hub, GsError *error)
{
    bool aborted = hub->aborted;
    pthread_mutex_unlock(&hub->lock);
    if (aborted) {
        g_strlcpy(error->message, "the cable is cut", sizeof error->message);
    }
    return !aborted;
}

static bool send_message(void *data, uint32_t to, const void *bytes, uint64_t length,
                         GsError *error)
{
    Rank *rank = data;
    Hub *hub = rank->hub;
    g_assert_true(to < hub->network.size && to != rank->transport.rank && length > 0);
    pthread_mutex_lock(&hub->lock);
    bool cut = rank->transport.rank + 1 == hub->network.size && --hub->network.sends_left == 0;
    if (!cut) {
        g_ptr_array_add(hub->ranks[to].inbox, g_bytes_new(bytes, length));
    }
    return unlock(hub, error) && !cut;
}

static bool poll_message(void *data, const void **bytes, uint64_t *length, GsError *error)
{
    Rank *rank = data;
    Hub *hub = rank->hub;
    pthread_mutex_lock(&hub->lock);
    g_clear_pointer(&rank->read, g_bytes_unref);
    if (rank->inbox->len && g_rand_int_range(hub->random, 0, 3) > 0) {
        guint any = g_rand_int(hub->random) % rank->inbox->len;
        rank->read = g_ptr_array_steal_index_fast(rank->inbox, any);
        *bytes = g_bytes_get_data(rank->read, NULL);
        *length = g_bytes_get_size(rank->read);
    }
    return unlock(hub, error);
}

static bool all_reduce(void *data, uint64_t *values, uint32_t sums, uint32_t maxima, bool *done,
                       GsError *error)
{
    Rank *rank = data;
    Hub *hub = rank->hub;
    g_assert_true(sums + maxima <= MOST_VALUES);
    pthread_mutex_lock(&hub->lock);
    for (uint32_t i = 0; !rank->has_given && i < sums + maxima; i++) {
        uint64_t *gathered = &hub->gathered[i];
        bool larger = hub->network.signed_maxima ? (int64_t)values[i] > (int64_t)*gathered
                                                 : values[i] > *gathered;
        if (i < sums) {
            *gathered += values[i];
        } else if (larger || hub->givers == 0) {
            *gathered = values[i];
        }
    }
    if (!rank->has_given && ++hub->givers == hub->network.size) {
        memcpy(hub->reduced, hub->gathered, sizeof hub->reduced);
        memset(hub->gathered, 0, sizeof hub->gathered);
        hub->givers = 0;
        hub->reductions++;
    }
    *done = hub->reductions > rank->reductions && g_rand_boolean(hub->random);
    rank->has_given = !*done;
    if (*done) {
        memcpy(values, hub->reduced, (sums + maxima) * sizeof *values);
        rank->reductions++;
    }
    return unlock(hub, error);
}

static void abort_all(void *data, const GsError *error)
{
    Hub *hub = ((Rank *)data)->hub;
    pthread_mutex_lock(&hub->lock);
    hub->aborted = true;
    pthread_mutex_unlock(&hub->lock);
}

static void *run_rank(void *data)
{
    Rank *rank = data;
    rank->hub->work(&rank->transport, rank->hub->data);
    return NULL;
}

uint64_t ranks_run(Network network, void (*work)(const GsTransport *transport, void *data),
                   void *data)
{
    Hub hub = {.network = network,
               .work = work,
               .data = data,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .random = g_rand_new_with_seed(network.seed)};
    pthread_t threads[MOST_RANKS];
    for (uint32_t i = 0; i < network.size; i++) {
        hub.ranks[i] = (Rank){
            .hub = &hub,
            .transport = {.struct_size = sizeof(GsTransport),
                          .rank = i,
                          .size = network.size,
                          .data = &hub.ranks[i],
                          .send = send_message,
                          .poll = poll_message,
                          .all_reduce = network.seed % 2 ? all_reduce : NULL,
                          .abort = abort_all},
            .inbox = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
        };
    }
    for (uint32_t i = 0; i < network.size; i++) {
        g_assert_true(pthread_create(&threads[i], NULL, run_rank, &hub.ranks[i]) == 0);
    }
    for (uint32_t i = 0; i < network.size; i++) {
        pthread_join(threads[i], NULL);
    }
    uint64_t left = 0;
    for (uint32_t i = 0; i < network.size; i++) {
        left += hub.ranks[i].inbox->len;
        g_ptr_array_unref(hub.ranks[i].inbox);
        g_bytes_unref(hub.ranks[i].read);
    }
    g_rand_free(hub.random);
    return left;
}
