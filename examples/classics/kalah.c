/* Kalah with six pits a side, played for the margin in seeds. The stores are no part of a position,
 * as only the seeds still to be won decide the best play. */
#include <gamesolve/kit/sketch.h>

#include <stdlib.h>

enum { SEEDS, EMPTY };
enum { PITS = 6, STORE = PITS, LAP = 2 * PITS + 1, MOST_SEEDS = 6 * 2 * PITS };

static const GsParam params[] = {
    [SEEDS] = {"seeds", "3", "in each pit at the start", .min = 1, .max = 6},
    [EMPTY] = {"empty", "1", "1 if a last seed is captured even opposite an empty pit", .max = 1},
};

/* Each side is a byte for each pit, from the lowest byte in the order of sowing. So a whole row is
 * sown by one addition. A move is a pit of the mover's, from 1 to 6. */
typedef struct {
    uint64_t own, other;
} Position;

/* One seed in each of the first `count` pits. */
static uint64_t one_each(int count)
{
    return UINT64_C(0x010101010101) >> 8 * (PITS - count);
}

static int seeds_in(uint64_t side, int pit)
{
    return (int)(side >> 8 * pit & 255);
}

static int seeds_on(uint64_t side)
{
    return seeds_in(side * one_each(PITS), PITS - 1);
}

static void start(GsContext *ctx, void *position)
{
    uint64_t side = (uint64_t)ctx->params[SEEDS] * one_each(PITS);
    *(Position *)position = (Position){side, side};
}

/* Once either side is empty, each player keeps the seeds on his own. */
static GsOutcome status(GsContext *ctx, const void *position)
{
    const Position *at = position;
    return at->own && at->other ? GS_PLAYING
                                : gs_final_score(ctx, seeds_on(at->own) - seeds_on(at->other));
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    for (int pit = PITS; pit > 0; pit--) {
        if (seeds_in(((const Position *)position)->own, pit - 1)) {
            gs_add_move(list, pit);
        }
    }
}

/* Places run round the board: the mover's pits from 0, his store, and then the other's pits. */
static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Position *at = position;
    int pit = (int)move - 1;
    int seeds = seeds_in(at->own, pit);
    int laps = (pit + seeds) / LAP;
    int last = (pit + seeds) % LAP;
    /* Sow as if from place 0, and take back what that puts in the places up to `pit`. */
    uint64_t sown = laps * one_each(PITS);
    uint64_t own = at->own - ((uint64_t)seeds << 8 * pit) + sown +
                   one_each(last < STORE ? last + 1 : PITS) - one_each(pit + 1);
    uint64_t other = at->other + sown + one_each(last > STORE ? last - STORE : 0);
    gs_score(ctx, laps + (last >= STORE));
    if (last == STORE) {
        *at = (Position){own, other};
        return GS_TURN_AGAIN;
    }
    if (last < STORE && seeds_in(own, last) == 1) {
        int opposite = PITS - 1 - last;
        int captured = seeds_in(other, opposite);
        if (captured || ctx->params[EMPTY]) {
            gs_score(ctx, 1 + captured);
            own -= (uint64_t)1 << 8 * last;
            other -= (uint64_t)captured << 8 * opposite;
        }
    }
    *at = (Position){other, own};
    return GS_TURN_PASSES;
}

/* Nobody can gain more than the seeds that are left. */
static void bounds(GsContext *ctx, const void *position, GsBounds *margin)
{
    const Position *at = position;
    margin->upper = seeds_on(at->own + at->other);
    margin->lower = -margin->upper;
}

/* Earn another turn, and sow from near the store first, which spoils no other pit's chance of one.
 */
static int32_t priority(GsContext *ctx, const void *position, GsMove move)
{
    int pit = (int)move - 1;
    return pit + 12 * (pit + seeds_in(((const Position *)position)->own, pit) == STORE);
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    const Position *at = position;
    for (int place = 0; place < 2 * PITS; place++) {
        const char *before = place == 0 ? "" : place == PITS ? "/" : ",";
        gs_print(text, "%s%d", before, seeds_in(place < PITS ? at->own : at->other, place % PITS));
    }
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    Position *at = position;
    long total = 0;
    for (int place = 0; place < 2 * PITS; place++) {
        char *end = NULL;
        long seeds = *text >= '0' && *text <= '9' ? strtol(text, &end, 10) : -1;
        if (seeds < 0 || seeds > MOST_SEEDS - total) {
            return gs_fail(ctx, "expected the mover's six pits, / and the other's six, without the "
                                "stores, and no more than 72 seeds in all");
        }
        total += seeds;
        *(place < PITS ? &at->own : &at->other) |= (uint64_t)seeds << 8 * (place % PITS);
        text = end + strspn(end, " \t");
        text += *text == (place == PITS - 1 ? '/' : ',');
        text += strspn(text, " \t");
    }
    return !*text || gs_fail(ctx, "there are twelve pits, and the stores are left out");
}

/* As the mover sees it: his pits run left to right, and the other's come back above them. */
static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    const Position *at = position;
    for (int line = 0; line < 3; line++) {
        gs_print(text, "%s", (const char *[]){"other", "mover", "pit  "}[line]);
        for (int pit = 0; pit < PITS; pit++) {
            int numbers[] = {seeds_in(at->other, PITS - 1 - pit), seeds_in(at->own, pit), pit + 1};
            gs_print(text, "%3d", numbers[line]);
        }
        gs_print(text, "\n");
    }
}

/* The first player's pits are the lower row, and they are sown anticlockwise. */
static void draw_pit(GsCanvas *canvas, int player, int pit, GsStyle style, const char *text)
{
    gs_draw_disc(canvas, player ? PITS - 1 - pit : pit, !player, 0.86, style, text);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Position *at = position;
    gs_sketch_tile(canvas, 2.5, 0.5, 8.2, 2.2, GS_STYLE_SHADED, NULL);
    for (int player = 0; player < 2; player++) {
        uint64_t side = player == gs_canvas_mover(canvas) ? at->own : at->other;
        gs_sketch_tile(canvas, player ? -1 : PITS, 0.5, 0.8, 1.8, gs_player_style(player), NULL);
        for (int pit = 0; pit < PITS; pit++) {
            char seeds[4];
            (void)snprintf(seeds, sizeof seeds, "%d", seeds_in(side, pit));
            draw_pit(canvas, player, pit, GS_STYLE_PLAIN, seeds_in(side, pit) ? seeds : NULL);
            gs_draw_label(canvas, player ? PITS - 1 - pit : pit, player ? -0.85 : 1.85, 0.3,
                          GS_STYLE_FAINT, "%d", pit + 1);
        }
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    draw_pit(canvas, gs_canvas_mover(canvas), (int)move - 1, GS_STYLE_SPOT, NULL);
}

static const GsGame kalah = {
    .struct_size = sizeof(GsGame),
    .name = "kalah",
    .summary = "Kalah: sow seeds round six pits a side, and store the most",
    .help = "Take the seeds of one of your pits and sow them one by one into your later pits, your "
            "store and the other's pits, round and round. If the last falls in your store, move "
            "again. If it falls in an empty pit of yours, store it with the seeds opposite. When "
            "either side is empty, each player stores what is on his own. A move is a pit, from 1 "
            "to 6 in the order of sowing. A position is the mover's pits and then the other's, as "
            "in 3,3,3,3,3,3/3,3,3,3,3,3.",
    GS_PARAMS(params),
    .position_size = sizeof(Position),
    .flags = GS_GAME_SCORED,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .bounds = bounds,
    .priority = priority,
    .format = format,
    .parse = parse,
    .diagram = diagram,
    .draw = draw,
    .draw_move = draw_move,
};

GS_PLUGIN(&kalah)
