/* Exhaustive search. It begins with a short trial of sweeping, and keeps to that if the cache saves
 * much. Otherwise the problem is split into cubes, which threads take in turn, branching where
 * there is least choice. */
#include "constraints/search/census.h"

#include "constraints/search/counter.h"
#include "constraints/search/cubes.h"
#include "constraints/search/families.h"

#include <glib.h>

enum { LONGEST_TRIAL = 8000, TRIAL_BYTES_A_NODE = 16 };
enum { WORTHWHILE_SAVING = 4, SPARSE_NODES = 1000, SLICE_NODES = 1024 };

typedef struct {
    const GsProblem *problem;
    GsRun *run;
    uint8_t *witness;
    bool sparse;     /* solutions are rare, so thorough filters pay */
    uint32_t family; /* for lanes, or GS_NONE */
    uint32_t workers;
    GsCubes cubes;
    _Atomic uint64_t next;
    _Atomic uint64_t end; /* cubes from here on do not matter */
    pthread_mutex_t lock; /* for `count`, `end` and `witness` */
    uint64_t count;
} Census;

static void record(Census *census, const GsCounter *counter, uint64_t number, uint64_t weight)
{
    pthread_mutex_lock(&census->lock);
    if (!census->witness) {
        gs_count_add(census->run, &census->count, counter->count, weight);
    } else if (counter->count && number < census->end) {
        census->count = 1;
        census->end = number;
        gs_walker_write(&counter->walker, census->witness);
    }
    pthread_mutex_unlock(&census->lock);
}

static void count_cubes(void *data, uint32_t worker)
{
    Census *census = data;
    GsRun *run = census->run;
    GsCounter counter;
    if (gs_counter_init(&counter, census->problem, run, census->workers) &&
        census->family != GS_NONE) {
        counter.lanes = gs_lanes_new(run, census->family);
    }
    counter.first_only = census->witness;
    counter.walker.thorough = census->sparse;
    for (uint64_t number; gs_run_ok(run) && (number = census->next++) < census->end;) {
        const GsCube *cube = gs_cubes_at(&census->cubes, number);
        gs_counter_begin(&counter, cube->state);
        while (gs_run_ok(run) && number < census->end) {
            if (gs_counter_go(&counter, SLICE_NODES)) {
                record(census, &counter, number, cube->weight);
                break;
            }
        }
    }
    gs_counter_clear(&counter);
}

/* A small cache soon shows all that it can do. */
static uint64_t trial_nodes(const GsRun *run)
{
    uint64_t bytes = run->options.cache_bytes;
    return bytes ? MIN(bytes / TRIAL_BYTES_A_NODE + 1, LONGEST_TRIAL) : LONGEST_TRIAL;
}

/* Whether sweeping did the whole job. */
static bool sweep(Census *census, GsCounter *counter, const uint64_t *root)
{
    counter->sweeps = true;
    counter->first_only = census->witness;
    counter->twins = gs_twins_new(census->problem->net, census->run);
    gs_counter_begin(counter, root);
    bool done = gs_counter_go(counter, trial_nodes(census->run));
    if (!done && gs_run_ok(census->run) &&
        counter->effort > WORTHWHILE_SAVING * trial_nodes(census->run)) {
        done = gs_counter_go(counter, UINT64_MAX);
    }
    if (done) {
        record(census, counter, 0, 1);
    }
    return done;
}

/* Whether there are cubes left for the threads. */
static bool prepare(Census *census, const GsGroup *group)
{
    GsRun *run = census->run;
    GsCounter counter;
    GsWalker *walker = &counter.walker;
    uint64_t *root = gs_counter_init(&counter, census->problem, run, 1)
                         ? gs_run_alloc(run, walker->state_words, sizeof *root)
                         : NULL;
    bool more = root && gs_walker_start(walker, root) && !sweep(census, &counter, root) &&
                gs_run_ok(run) && gs_families_find(census->problem->net, run);
    if (more) {
        census->sparse = walker->thorough =
            counter.solutions * SPARSE_NODES < trial_nodes(census->run);
        if (!census->sparse && !census->witness && gs_walker_resume(walker, root)) {
            census->family = gs_lanes_family(walker);
        }
        more = gs_cubes_split(&census->cubes, walker, root, group) && census->cubes.count;
    }
    gs_block_free(root);
    gs_counter_clear(&counter);
    return more;
}

bool gs_census(const GsProblem *problem, const GsGroup *group, GsRun *run, uint8_t *witness,
               uint64_t *count)
{
    Census census = {
        .problem = problem, .run = run, .witness = witness, .family = GS_NONE, .end = 1};
    pthread_mutex_init(&census.lock, NULL);
    if (prepare(&census, group)) {
        census.end = census.cubes.count;
        census.workers = MIN(run->options.threads, census.cubes.count);
        gs_run_parallel(run, census.workers, count_cubes, &census);
    }
    pthread_mutex_destroy(&census.lock);
    gs_block_free(census.cubes.items);
    *count = census.count;
    return gs_run_ok(run);
}
