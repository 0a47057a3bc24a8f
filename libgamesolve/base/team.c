/* The threads behind gs_run_parallel(): started on first use, and asleep between rounds. A
 * forked child starts its own. */
#include "base/team.h"

#include "platform/platform.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Rounds often follow one another within microseconds, and waking a sleeper takes far longer. */
enum { SPINS = 2000, WAIT_NANOSECONDS = 20 * 1000 * 1000, STACK_BYTES = 8 << 20 };

typedef struct Member {
    GsTeam *team;
    pthread_t thread;
    uint32_t number;
    _Atomic bool called;
} Member;

struct GsTeam {
    pid_t process; /* that has the threads */
    pthread_mutex_t lock;
    pthread_cond_t wake, finished;
    GsWorkFunc work; /* NULL tells the members to end */
    void *data;
    _Atomic uint32_t busy;
    uint32_t size; /* the caller included, who is number 0 */
    Member members[GS_MAX_THREADS];
};

/* Under `ulimit -v`, the stacks must fit well within the quarter that the default budget leaves. */
uint32_t gs_team_default_size(void)
{
    uint64_t fitting = 1 + gs_machine_addresses() / 8 / STACK_BYTES;
    uint32_t cores = gs_machine_cores();
    cores = cores < GS_MAX_THREADS ? cores : GS_MAX_THREADS;
    return fitting < cores ? (uint32_t)fitting : cores;
}

static void relax(void)
{
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
}

static void *serve(void *data)
{
    Member *member = data;
    GsTeam *team = member->team;
    for (;;) {
        for (int i = 0; i < SPINS && !member->called; i++) {
            relax();
        }
        pthread_mutex_lock(&team->lock);
        while (!member->called) {
            pthread_cond_wait(&team->wake, &team->lock);
        }
        member->called = false;
        pthread_mutex_unlock(&team->lock);
        if (!team->work) {
            return NULL;
        }
        team->work(team->data, member->number);
        pthread_mutex_lock(&team->lock);
        if (--team->busy == 0) {
            pthread_cond_signal(&team->finished);
        }
        pthread_mutex_unlock(&team->lock);
    }
}

static GsTeam *team_new(void)
{
    GsTeam *team = calloc(1, sizeof *team);
    if (team) {
        pthread_condattr_t monotonic;
        pthread_condattr_init(&monotonic);
        pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
        pthread_mutex_init(&team->lock, NULL);
        pthread_cond_init(&team->wake, NULL);
        pthread_cond_init(&team->finished, &monotonic);
        pthread_condattr_destroy(&monotonic);
        team->size = 1;
        team->process = getpid();
    }
    return team;
}

int gs_thread_start(pthread_t *thread, void *(*work)(void *), void *data)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    sigdelset(&all, SIGBUS);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(thread, &attributes, work, data);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return failure;
}

/* Returns an errno value. */
static int add_member(GsTeam *team)
{
    Member *member = &team->members[team->size];
    member->team = team;
    member->number = team->size;
    int failure = gs_thread_start(&member->thread, serve, member);
    team->size += failure == 0;
    return failure;
}

void gs_team_start(GsTeam *team, uint32_t workers, GsWorkFunc work, void *data)
{
    pthread_mutex_lock(&team->lock);
    team->work = work;
    team->data = data;
    team->busy = workers - 1;
    for (uint32_t i = 1; i < workers; i++) {
        team->members[i].called = true;
    }
    pthread_cond_broadcast(&team->wake);
    pthread_mutex_unlock(&team->lock);
}

bool gs_team_wait(GsTeam *team)
{
    for (int i = 0; i < SPINS && team->busy; i++) {
        relax();
    }
    if (team->busy) {
        struct timespec until;
        clock_gettime(CLOCK_MONOTONIC, &until);
        until.tv_nsec += WAIT_NANOSECONDS;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
        pthread_mutex_lock(&team->lock);
        if (team->busy) {
            pthread_cond_timedwait(&team->finished, &team->lock, &until);
        }
        pthread_mutex_unlock(&team->lock);
    }
    return !team->busy;
}

int gs_team_grow(GsTeam **team, uint32_t workers)
{
    if (!*team || (*team)->process != getpid()) {
        gs_team_free(*team);
        *team = team_new();
    }
    int failure = *team ? 0 : ENOMEM;
    while (!failure && (*team)->size < workers) {
        failure = add_member(*team);
    }
    return failure;
}

void gs_team_free(GsTeam *team)
{
    /* A forked child has none of the threads, and its copy of the lock may be held. */
    if (!team || team->process != getpid()) {
        free(team);
        return;
    }
    gs_team_start(team, team->size, NULL, NULL);
    for (uint32_t i = 1; i < team->size; i++) {
        pthread_join(team->members[i].thread, NULL);
    }
    pthread_cond_destroy(&team->wake);
    pthread_cond_destroy(&team->finished);
    pthread_mutex_destroy(&team->lock);
    free(team);
}
