/* The Tower of Hanoi, on any number of pegs. */
#include <gamesolve/draw.h>

enum { DISKS, PEGS };
enum { MOST_DISKS = 64, MOST_PEGS = 16 };

static const GsParam params[] = {
    {.name = "disks", .fallback = "3", .help = "disks to move", .min = 1, .max = MOST_DISKS},
    {.name = "pegs", .fallback = "3", .help = "pegs in all", .min = 3, .max = MOST_PEGS},
};

/* A position is half a byte for each disk, from the smallest: its peg. */
static int peg_of(const void *position, int disk)
{
    return ((const uint8_t *)position)[disk / 2] >> disk % 2 * 4 & 15;
}

static void put(void *position, int disk, int peg)
{
    ((uint8_t *)position)[disk / 2] ^= (uint8_t)((peg_of(position, disk) ^ peg) << disk % 2 * 4);
}

/* A move is a disk and the peg that it goes to. */
static int disk_of(GsMove move)
{
    return (int)(move / MOST_PEGS);
}

static int target_of(GsMove move)
{
    return (int)(move % MOST_PEGS);
}

static int last_peg(const GsContext *ctx)
{
    return (int)ctx->params[PEGS] - 1;
}

/* The bytes are zero already, which is the first peg. */
static void start(GsContext *ctx, void *position)
{
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    for (int disk = (int)ctx->params[DISKS]; disk-- > 0;) {
        if (peg_of(position, disk) != last_peg(ctx)) {
            return GS_PLAYING;
        }
    }
    return GS_WIN;
}

/* A disk may go to any peg that has no smaller one, if its own has none. */
static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    uint32_t covered = 0;
    for (int disk = 0; disk < ctx->params[DISKS]; disk++) {
        uint32_t own = 1U << peg_of(position, disk);
        for (int peg = 0; !(covered & own) && peg <= last_peg(ctx); peg++) {
            if (!((covered | own) >> peg & 1)) {
                gs_add_move(list, disk * MOST_PEGS + peg);
            }
        }
        covered |= own;
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    put(position, disk_of(move), target_of(move));
    return GS_TURN_AGAIN;
}

static bool goals(GsContext *ctx, uint64_t index, void *position)
{
    for (int disk = 0; disk < ctx->params[DISKS]; disk++) {
        put(position, disk, last_peg(ctx));
    }
    return index == 0;
}

/* All pegs but the last are alike, so they are numbered in the order of their largest disks. */
static void canonical(GsContext *ctx, void *position)
{
    int renamed[MOST_PEGS] = {0}; /* plus one */
    int used = 0;
    renamed[last_peg(ctx)] = last_peg(ctx) + 1;
    for (int disk = (int)ctx->params[DISKS]; disk-- > 0;) {
        int *name = &renamed[peg_of(position, disk)];
        *name = *name ? *name : ++used;
        put(position, disk, *name - 1);
    }
}

/* On three pegs, the largest misplaced disk can move only when all smaller ones are on the third
 * peg, and that tower must then follow it. */
static uint64_t lower_bound(GsContext *ctx, const void *position)
{
    uint64_t needed = 0;
    int target = 2;
    for (int disk = (int)ctx->params[DISKS]; disk-- > 0;) {
        if (peg_of(position, disk) != target) {
            needed += (uint64_t)1 << disk;
            target = 3 - target - peg_of(position, disk);
        }
    }
    return needed - (needed == GS_UNSOLVABLE);
}

static void setup(GsContext *ctx, GsGame *game)
{
    game->position_size = ((uint32_t)ctx->params[DISKS] + 1) / 2;
    if (ctx->params[PEGS] == 3) {
        game->lower_bound = lower_bound;
    } else {
        game->canonical = canonical;
    }
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    for (int disk = 0; disk < ctx->params[DISKS]; disk++) {
        gs_print(text, "%c", 'A' + peg_of(position, disk));
    }
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    int disk = 0;
    bool numbered = *text <= '9';
    for (; *text && disk < ctx->params[DISKS]; text += 1 + strspn(text + 1, " \t,;")) {
        int peg = numbered ? (*text <= '9' ? *text - '1' : -1) : (*text | 0x20) - 'a';
        if (peg < 0 || peg > last_peg(ctx)) {
            break;
        }
        put(position, disk++, peg);
    }
    return (!*text && disk == ctx->params[DISKS]) ||
           gs_fail(ctx, "expected the peg, A to %c, of each of %d disks, from the smallest",
                   'A' + last_peg(ctx), (int)ctx->params[DISKS]);
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    for (int peg = 0; peg <= last_peg(ctx); peg++) {
        gs_print(text, "%c |", 'A' + peg);
        for (int disk = (int)ctx->params[DISKS]; disk-- > 0;) {
            if (peg_of(position, disk) == peg) {
                gs_print(text, " %d", disk + 1);
            }
        }
        gs_print(text, "\n");
    }
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%c-%c", 'A' + peg_of(position, disk_of(move)), 'A' + target_of(move));
}

static const double PEG_ROOM = 2.6, DISK_HEIGHT = 0.32;

/* The base is at y = 0. */
static double peg_height(const GsContext *ctx)
{
    return DISK_HEIGHT * (double)(ctx->params[DISKS] + 1);
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    double tall = peg_height(ctx);
    gs_draw_box(canvas, PEG_ROOM * last_peg(ctx) / 2, 0.06, PEG_ROOM * (last_peg(ctx) + 1), 0.12,
                GS_STYLE_BOLD);
    for (int peg = 0; peg <= last_peg(ctx); peg++) {
        gs_draw_box(canvas, PEG_ROOM * peg, -tall / 2, 0.1, tall, GS_STYLE_BOLD);
        gs_draw_label(canvas, PEG_ROOM * peg, 0.4, 0.3,
                      peg == last_peg(ctx) ? GS_STYLE_ACCENT : GS_STYLE_FAINT, "%c%s", 'A' + peg,
                      peg == last_peg(ctx) ? ", the goal" : "");
    }
    int heights[MOST_PEGS] = {0};
    for (int disk = (int)ctx->params[DISKS]; disk-- > 0;) {
        int peg = peg_of(position, disk);
        GsShape shape =
            gs_shape(GS_SHAPE_BOX, PEG_ROOM * peg, -DISK_HEIGHT * (heights[peg]++ + 0.5),
                     0.5 + 1.9 * (disk + 1) / (double)ctx->params[DISKS], GS_STYLE_NEUTRAL);
        shape.height = DISK_HEIGHT - 0.03;
        shape.radius = 0.12;
        gs_draw(canvas, &shape);
    }
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    const int pegs[] = {peg_of(position, disk_of(move)), target_of(move)};
    for (int i = 0; i < 2; i++) {
        gs_draw_box(canvas, PEG_ROOM * pegs[i], -peg_height(ctx) / 2, PEG_ROOM, peg_height(ctx),
                    GS_STYLE_SPOT);
    }
}

static const GsGame hanoi = {
    .struct_size = sizeof(GsGame),
    GS_PARAMS(params),
    .name = "hanoi",
    .summary = "Puzzle: move a tower of disks, never putting one on a smaller",
    .help = "All disks start on peg A and must end on the last peg. A move takes a top disk to a "
            "peg that is empty or has a larger top disk, as in A-C. A position is each disk's peg, "
            "from the smallest, as in CBA.",
    .position_size = 1,
    .flags = GS_GAME_ONE_PLAYER | GS_GAME_REVERSIBLE,
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .format = format,
    .parse = parse,
    .diagram = diagram,
    .move_name = move_name,
    .goals = goals,
    .draw = draw,
    .draw_move = draw_move,
};

GS_PLUGIN(&hanoi)
