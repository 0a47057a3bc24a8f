/* Finding families of needs greedily, and the pairings between them. One that is missed costs
 * speed, never an answer. */
#include "constraints/search/families.h"

enum { MOST_PAIRS = GS_MOST_FAMILIES * (GS_MOST_FAMILIES - 1) / 2, NO_NEED = UINT16_MAX };

typedef struct {
    const GsNet *net;
    GsFamilies *families;
    uint16_t *need_of; /* by family and cell */
    uint8_t *taken;    /* by need: it is in a family */
    uint8_t *slots;    /* by need: one more than its place in a pairing */
} Finder;

static uint32_t span_of(const GsRule *need)
{
    const GsTerm *last = need->end - 1;
    return 64 * (last->word - need->terms->word) + 63 - __builtin_clzll(last->plain) -
           gs_bits_first(need->terms->plain);
}

static void try_to_join(Finder *finder, uint32_t number)
{
    GsFamilies *families = finder->families;
    const GsRule *need = &finder->net->needs[number];
    uint64_t *covered = families->cells[families->count];
    uint16_t *need_of = finder->need_of + (size_t)families->count * finder->net->cells;
    for (const GsTerm *term = need->terms; term < need->end; term++) {
        if (covered[term->word] & term->plain) {
            return;
        }
    }
    for (const GsTerm *term = need->terms; term < need->end; term++) {
        covered[term->word] |= term->plain;
        for (uint64_t bits = term->plain; bits;) {
            need_of[gs_bitset_pop(&bits, term->word)] = (uint16_t)number;
        }
    }
    gs_bitset_add(families->needs[families->count], number);
    finder->taken[number] = 1;
}

/* Needs of the seed's own shape go first, so that rows stay together in whatever order they came.
 */
static void grow_family(Finder *finder, uint32_t seed)
{
    const GsRule *needs = finder->net->needs;
    uint32_t span = span_of(&needs[seed]);
    for (int any_shape = 0; any_shape < 2; any_shape++) {
        for (uint32_t i = seed; i < finder->net->need_count; i++) {
            if (!finder->taken[i] && needs[i].hi == 1 &&
                (any_shape ||
                 (needs[i].count == needs[seed].count && span_of(&needs[i]) == span))) {
                try_to_join(finder, i);
            }
        }
    }
    finder->families->count++;
}

/* Gathers the part that `seed` is in, breadth first. False if it is too large for a pairing, or has
 * a cell that one of the families lacks. */
static bool gather(Finder *finder, const uint16_t *const need_of[2], uint32_t seed,
                   GsPairing *pairing, uint8_t *partners)
{
    uint16_t members[2][GS_PAIRING_SIDE] = {{(uint16_t)seed}};
    uint32_t counts[2] = {1, 0};
    uint32_t done[2] = {0, 0};
    bool whole = true;
    finder->slots[seed] = 1;
    while (done[0] < counts[0] || done[1] < counts[1]) {
        int side = done[0] == counts[0];
        const GsRule *need = &finder->net->needs[members[side][done[side]++]];
        for (const GsTerm *term = need->terms; whole && term < need->end; term++) {
            for (uint64_t bits = term->plain; whole && bits;) {
                uint32_t cell = gs_bitset_pop(&bits, term->word);
                uint16_t other = need_of[!side][cell];
                whole =
                    other != NO_NEED && (finder->slots[other] || counts[!side] < GS_PAIRING_SIDE);
                if (whole && !finder->slots[other]) {
                    members[!side][counts[!side]++] = other;
                    finder->slots[other] = (uint8_t)counts[!side];
                }
                if (whole && side == 0) {
                    partners[cell] = finder->slots[other] - 1;
                }
            }
        }
    }
    /* The rest of a part that failed must fail too, so it must not find these needs numbered. */
    for (int side = 0; !whole && side < 2; side++) {
        for (uint32_t i = 0; i < counts[side]; i++) {
            finder->slots[members[side][i]] = 0;
        }
    }
    pairing->count = counts[0];
    pairing->partners = partners;
    memcpy(pairing->needs, members[0], sizeof pairing->needs);
    return whole && counts[0] + counts[1] > 2;
}

static bool pair_up(Finder *finder, GsRun *run, uint32_t one, uint32_t other, uint8_t *partners)
{
    const GsNet *net = finder->net;
    GsFamilies *families = finder->families;
    const uint16_t *const need_of[2] = {finder->need_of + (size_t)one * net->cells,
                                        finder->need_of + (size_t)other * net->cells};
    memset(finder->slots, 0, net->need_count);
    for (uint32_t seed = 0; seed < net->need_count; seed++) {
        GsPairing pairing;
        if (finder->slots[seed] || !gs_bitset_has(families->needs[one], seed) ||
            !gather(finder, need_of, seed, &pairing, partners)) {
            continue;
        }
        if (!gs_run_reserve(run, &families->pairings, &families->pairing_room,
                            families->pairing_count + 1, sizeof pairing)) {
            return false;
        }
        families->pairings[families->pairing_count++] = pairing;
    }
    return true;
}

static bool find(Finder *finder, GsRun *run)
{
    const GsNet *net = finder->net;
    GsFamilies *families = finder->families;
    uint64_t *sets = (uint64_t *)(families + 1);
    for (int i = 0; i < GS_MOST_FAMILIES; i++) {
        families->cells[i] = sets;
        families->needs[i] = sets + net->words;
        sets += net->words + net->need_words;
    }
    for (uint32_t i = 0; i < net->need_count && families->count < GS_MOST_FAMILIES; i++) {
        if (!finder->taken[i] && net->needs[i].hi == 1) {
            grow_family(finder, i);
        }
    }
    uint8_t *partners = (uint8_t *)sets;
    for (uint32_t one = 0; one < families->count; one++) {
        for (uint32_t other = one + 1; other < families->count; other++) {
            if (!pair_up(finder, run, one, other, partners)) {
                return false;
            }
            partners += net->cells;
        }
    }
    return true;
}

bool gs_families_find(GsNet *net, GsRun *run)
{
    if (net->families) {
        return true;
    }
    size_t sets = GS_MOST_FAMILIES * sizeof(uint64_t) * (net->words + net->need_words);
    size_t map = GS_MOST_FAMILIES * sizeof(uint16_t) * net->cells;
    Finder finder = {
        .net = net,
        .families = gs_run_alloc(run, 1, sizeof(GsFamilies) + sets + MOST_PAIRS * net->cells),
        .need_of = gs_run_alloc(run, 1, map + 2 * net->need_count),
    };
    bool found = finder.families && finder.need_of;
    if (found) {
        memset(finder.need_of, 0xff, map);
        finder.taken = (uint8_t *)finder.need_of + map;
        finder.slots = finder.taken + net->need_count;
        found = find(&finder, run);
    }
    gs_block_free(finder.need_of);
    if (found) {
        net->families = finder.families;
    } else {
        gs_families_free(finder.families);
    }
    return found;
}

void gs_families_free(GsFamilies *families)
{
    if (families) {
        gs_block_free(families->pairings);
        gs_block_free(families);
    }
}
