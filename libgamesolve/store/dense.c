/* Filling a dense table: which tiers are in memory, and when they go to disk. */
#include "store/tiers.h"

#include "cluster/exchange.h"
#include "store/destination.h"
#include "store/slices.h"
#include "store/writer.h"

enum {
    /* Of tiers that are saved, no more than this stays in memory on the chance of being needed. */
    IDLE_BYTES = 16 << 20,
    TINY_BYTES = 4 << 20, /* less than this is not worth asking the system for its limit */
};

static uint64_t bytes_of(const GsTier *tier)
{
    return gs_tier_bytes(tier->size, tier->bits) + GS_TIER_SPARE_BYTES;
}

/* Tells all ranks of the tiers that rank 0 has found in the file. */
static void share_saved(GsDense *dense)
{
    GsRun *run = dense->run;
    uint64_t count = gs_cluster_most(run, dense->count);
    GsSection *shapes = gs_run_ok(run) ? gs_run_alloc(run, count + 1, sizeof *shapes) : NULL;
    for (uint32_t i = 0; shapes && i < dense->count; i++) {
        shapes[i] = dense->file->sections[dense->order[i]];
    }
    if (!shapes || !gs_exchange_broadcast(run, shapes, count * sizeof *shapes)) {
        count = 0;
    }
    for (uint64_t i = 0; i < count; i++) {
        if (!dense->file) {
            gs_tiers_add_saved(dense, &shapes[i]);
        }
        GsDenseTier *stored = &dense->tiers[shapes[i].tier];
        stored->whole_size = shapes[i].size;
        stored->tier.size = gs_share_slots(dense->share, shapes[i].size);
    }
    gs_block_free(shapes);
}

GsDense *gs_dense_new(GsRules *rules, GsRun *run, const uint64_t *root)
{
    GsDense *dense = gs_tiers_new(rules, run, root);
    if (!dense) {
        return NULL;
    }
    dense->run = run;
    dense->share = gs_cluster_share(run);
    dense->shared_save = run->cluster && run->options.save_path;
    dense->idle = gs_run_alloc(run, rules->game.tier_count, sizeof *dense->idle);
    if (dense->idle && run->options.save_path && dense->share.rank == 0) {
        GsFile *file = gs_destination_open(&dense->base, run, run->options.save_path);
        if (file) {
            gs_tiers_attach(dense, run, file);
        }
    }
    if (dense->shared_save) {
        share_saved(dense);
    }
    if (!gs_run_ok(run)) {
        gs_table_free(&dense->base);
        return NULL;
    }
    return dense;
}

bool gs_dense_has(const GsDense *dense, uint32_t tier)
{
    return dense->tiers[tier].committed;
}

static bool is_saving(const GsDense *dense)
{
    return dense->shared_save || (dense->file && dense->file->destination);
}

static void add_idle(GsDense *dense, uint32_t tier)
{
    dense->idle[dense->idle_count++] = tier;
    dense->idle_bytes += bytes_of(&dense->tiers[tier].tier);
}

static void remove_idle(GsDense *dense, uint32_t tier)
{
    uint32_t place = dense->idle_count - 1;
    while (dense->idle[place] != tier) {
        place--;
    }
    memmove(dense->idle + place, dense->idle + place + 1,
            (--dense->idle_count - place) * sizeof *dense->idle);
    dense->idle_bytes -= bytes_of(&dense->tiers[tier].tier);
}

static bool spill(GsDense *dense, uint32_t tier)
{
    if (!dense->file && !(dense->file = gs_writer_temporary(&dense->base, dense->run))) {
        return false;
    }
    return dense->file->sections[tier].index ||
           gs_tiers_write(dense, dense->run, tier, dense->file);
}

/* Moves the tier that has been idle longest out of memory. */
static bool evict(GsDense *dense)
{
    uint32_t tier = dense->idle[0];
    if (!dense->shared_save && !spill(dense, tier)) {
        return false;
    }
    remove_idle(dense, tier);
    gs_block_free(dense->tiers[tier].tier.data);
    dense->tiers[tier].tier.data = NULL;
    return true;
}

/* Evicts idle tiers until `bytes` are free, with a margin for small allocations. It returns true
 * even if that is not enough, and the allocation then fails. */
static bool make_room(GsDense *dense, uint64_t bytes)
{
    GsBudget *budget = dense->run->budget;
    if (!GS_CAN_PACK || dense->idle_count == 0 ||
        (!dense->run->options.max_bytes && gs_budget_used(budget) + bytes < TINY_BYTES)) {
        return true;
    }
    uint64_t margin = gs_budget_limit(budget) / 16;
    bool hopeless = bytes > gs_budget_left(budget) + dense->idle_bytes;
    while (!hopeless && dense->idle_count && gs_budget_left(budget) < bytes + margin) {
        if (!evict(dense)) {
            return false;
        }
    }
    return true;
}

void *gs_dense_alloc(GsDense *dense, uint64_t count, uint64_t size)
{
    while (is_saving(dense) && dense->idle_bytes > IDLE_BYTES) {
        evict(dense); /* it is in the file already, so this cannot fail */
    }
    return make_room(dense, count * size) ? gs_run_alloc(dense->run, count, size) : NULL;
}

GsTier *gs_dense_begin(GsDense *dense, uint32_t tier, uint64_t size, uint32_t bits)
{
    GsTier *fresh = &dense->tiers[tier].tier;
    gs_block_free(fresh->data);
    *fresh = (GsTier){.size = gs_share_slots(dense->share, size), .bits = bits};
    dense->tiers[tier].whole_size = size;
    fresh->data = gs_dense_alloc(dense, bytes_of(fresh), 1);
    return fresh->data ? fresh : NULL;
}

bool gs_dense_widen(GsDense *dense, uint32_t tier, uint32_t bits)
{
    GsTier *filling = &dense->tiers[tier].tier;
    uint64_t before = gs_tier_bytes(filling->size, filling->bits);
    uint64_t after = gs_tier_bytes(filling->size, bits);
    return (after <= before || make_room(dense, after - before)) &&
           gs_tier_resize(filling, dense->run, bits);
}

static bool save(GsDense *dense, uint32_t tier)
{
    if (!dense->shared_save) {
        return gs_tiers_write(dense, dense->run, tier, dense->file);
    }
    const GsDenseTier *stored = &dense->tiers[tier];
    GsSection shape = gs_tiers_shape(tier, &stored->tier, stored->whole_size);
    return gs_slices_write(dense->file, dense->run, &shape, stored->tier.data);
}

bool gs_dense_commit(GsDense *dense, uint32_t tier)
{
    if (is_saving(dense) && !save(dense, tier)) {
        return false;
    }
    gs_tiers_add(dense, tier);
    add_idle(dense, tier);
    return true;
}

/* Fills `data`, which is NULL if this rank has the tier in memory, though another may not. */
static bool load(GsDense *dense, uint32_t tier, void *data)
{
    GsRun *run = dense->run;
    if (!dense->shared_save) {
        return !data || gs_file_read_section(dense->file, run, &dense->file->sections[tier], data);
    }
    bool lacking = gs_cluster_most(run, data != NULL);
    return gs_run_ok(run) && (!lacking || gs_slices_read(dense->file, run, tier, data));
}

const GsTier *gs_dense_hold(GsDense *dense, uint32_t tier)
{
    GsDenseTier *stored = &dense->tiers[tier];
    void *data = NULL;
    if (!stored->tier.data) {
        uint64_t bytes = bytes_of(&stored->tier);
        if (!make_room(dense, bytes) || !(data = gs_run_alloc(dense->run, bytes, 1))) {
            return NULL;
        }
    }
    if (!load(dense, tier, data)) {
        gs_block_free(data);
        return NULL;
    }
    if (data) {
        stored->tier.data = data;
    } else if (stored->holds == 0) {
        remove_idle(dense, tier);
    }
    stored->holds++;
    return &stored->tier;
}

void gs_dense_release(GsDense *dense, uint32_t tier)
{
    if (--dense->tiers[tier].holds == 0) {
        add_idle(dense, tier);
    }
}

/* Once the file is complete, rank 0 answers from it, so every rank can free its slices. */
static void drop_slices(GsDense *dense)
{
    while (dense->idle_count) {
        evict(dense);
    }
    for (uint32_t i = 0; i < dense->count; i++) {
        GsDenseTier *stored = &dense->tiers[dense->order[i]];
        stored->tier.size = dense->file ? stored->whole_size : 0;
    }
    dense->share = gs_share(0, 1);
    dense->shared_save = false;
}

bool gs_dense_finish(GsDense *dense)
{
    GsRun *run = dense->run;
    if (dense->shared_save) {
        drop_slices(dense);
    }
    if (is_saving(dense) && !gs_destination_finish(dense->file, dense->base.rules, run)) {
        return false;
    }
    if (dense->file && (!make_room(dense, gs_cache_bytes(dense->file, run)) ||
                        !(dense->cache = gs_cache_new(dense->file, run)))) {
        return false;
    }
    dense->run = NULL;
    return true;
}
