/* The thorough filters: shadows, and all-different filtering of each pairing (Regin 1994). */
#include "constraints/search/families.h"
#include "constraints/search/walker.h"

/* Rules out the cells that conflict with every open cell of some need. */
void gs_filter_shadows(GsWalker *walker)
{
    const GsNet *net = walker->net;
    uint64_t *shadow = walker->spare;
    for (uint32_t word = 0; net->conflicts && word < net->need_words; word++) {
        for (uint64_t needs = walker->unmet[word]; needs;) {
            const GsRule *need = &net->needs[gs_bitset_pop(&needs, word)];
            const uint64_t *so_far = walker->open;
            uint64_t any = 1;
            for (const GsTerm *term = need->terms; any && term < need->end; term++) {
                for (uint64_t bits = term->plain & walker->open[term->word]; any && bits;) {
                    const uint64_t *row = gs_net_conflicts(net, gs_bitset_pop(&bits, term->word));
                    any = 0;
                    for (uint32_t i = 0, words = net->words; i < words; i++) {
                        any |= shadow[i] = so_far[i] & row[i];
                    }
                    so_far = shadow;
                }
            }
            for (uint32_t i = 0; any && so_far == shadow && i < net->words; i++) {
                gs_walker_deny(walker, i, shadow[i]);
            }
        }
    }
}

typedef struct {
    uint32_t count;
    uint16_t needs[GS_PAIRING_SIDE];   /* the unmet ones */
    uint64_t choices[GS_PAIRING_SIDE]; /* for each, the partners that it can still have */
    uint8_t owners[GS_PAIRING_SIDE];   /* by partner */
    uint64_t free, tried;              /* sets of partners */
} Matching;

static bool augment(Matching *matching, uint32_t need)
{
    uint64_t vacant = matching->choices[need] & matching->free;
    if (vacant) {
        uint32_t partner = gs_bits_first(vacant);
        matching->free &= ~gs_bitset_bit(partner);
        matching->owners[partner] = (uint8_t)need;
        return true;
    }
    uint64_t rivals = matching->choices[need] & ~matching->tried;
    matching->tried |= rivals;
    while (rivals) {
        uint32_t partner = gs_bitset_pop(&rivals, 0);
        if (augment(matching, matching->owners[partner])) {
            matching->owners[partner] = (uint8_t)need;
            return true;
        }
    }
    return false;
}

/* The partners that lie on a cycle of exchanges with the first of `among`. */
static uint64_t first_component(const Matching *matching, uint64_t among)
{
    uint64_t start = among & -among;
    uint64_t reached = start;
    for (uint64_t done = 0; reached != done;) {
        uint32_t partner = gs_bits_first(reached & ~done);
        done |= gs_bitset_bit(partner);
        reached |= matching->choices[matching->owners[partner]] & among;
    }
    uint64_t returning = start;
    for (uint64_t before = 0; returning != before;) {
        before = returning;
        for (uint64_t bits = reached & ~returning; bits;) {
            uint32_t partner = gs_bitset_pop(&bits, 0);
            bool leads = matching->choices[matching->owners[partner]] & returning;
            returning |= (uint64_t)leads << partner;
        }
    }
    return returning;
}

static void keep_partners(GsWalker *walker, const GsPairing *pairing, const GsRule *need,
                          uint64_t kept)
{
    for (const GsTerm *term = need->terms; term < need->end; term++) {
        for (uint64_t bits = term->plain & walker->open[term->word]; bits;) {
            uint32_t cell = gs_bitset_pop(&bits, term->word);
            uint64_t lost = ~kept >> pairing->partners[cell] & 1;
            gs_walker_deny(walker, term->word, lost << cell % 64);
        }
    }
}

static bool filter_pairing(GsWalker *walker, const GsPairing *pairing)
{
    const GsRule *needs = walker->net->needs;
    Matching matching;
    matching.count = 0;
    uint64_t partners = 0;
    for (uint32_t i = 0; i < pairing->count; i++) {
        if (!gs_bitset_has(walker->unmet, pairing->needs[i])) {
            continue;
        }
        const GsRule *need = &needs[pairing->needs[i]];
        uint64_t choices = 0;
        for (const GsTerm *term = need->terms; term < need->end; term++) {
            for (uint64_t bits = term->plain & walker->open[term->word]; bits;) {
                choices |= gs_bitset_bit(pairing->partners[gs_bitset_pop(&bits, term->word)]);
            }
        }
        partners |= choices;
        matching.needs[matching.count] = pairing->needs[i];
        matching.choices[matching.count++] = choices;
    }
    matching.free = partners;
    for (uint32_t i = 0; i < matching.count; i++) {
        matching.tried = 0;
        if (!augment(&matching, i)) {
            walker->need_failures[matching.needs[i]] += walker->learns;
            return false;
        }
    }
    if (matching.free) { /* a partner is an unmet need too */
        return false;
    }
    while (partners) {
        uint64_t component = first_component(&matching, partners);
        partners &= ~component;
        for (uint64_t bits = component; bits;) {
            uint32_t owner = matching.owners[gs_bitset_pop(&bits, 0)];
            if (matching.choices[owner] & ~component) {
                keep_partners(walker, pairing, &needs[matching.needs[owner]], component);
            }
        }
    }
    return true;
}

bool gs_filter_pairings(GsWalker *walker)
{
    const GsFamilies *families = walker->net->families;
    for (uint32_t i = 0; i < families->pairing_count; i++) {
        if (!filter_pairing(walker, &families->pairings[i])) {
            return false;
        }
    }
    return true;
}
