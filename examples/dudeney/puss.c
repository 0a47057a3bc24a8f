/* Puss in the Corner (Dudeney, Amusements in Mathematics, no. 394), on any board of lines. */
#include "dudeney/boards.h"
#include "dudeney/lattice.h"

#include <gamesolve/game.h>

enum { BOARD, FIRST };
static const GsParam params[] = {
    {"board", "corrected", "a board file, or Dudeney's with or without the line from 48 to 49",
     .choices = "corrected|printed", .type = GS_PARAM_FILE},
    {"first", "a", "who moves first", .choices = "a|b", .type = GS_PARAM_STRING},
};

enum { MOST_POINTS = 4096, END = LATTICE_END };

typedef struct {
    Plan plan;
    uint16_t *stops; /* the points of every line in turn, with END before and after each line */
    uint32_t stop_count;
    uint32_t *first_stop; /* of each point */
    uint32_t *next_stop;  /* at the same point as each stop, or 0 */
    bool *in_line;        /* for each pair of points */
} Board;

/* Both players move alike, so a position need not say which is which. */
typedef struct {
    uint16_t mover, other;
} Counters;

static bool *in_line(const Board *board, size_t a, size_t b)
{
    return &board->in_line[a * board->plan.names.capacity + b];
}

static const char *name_of(const Board *board, uint32_t point)
{
    return board->plan.names.names[point];
}

static bool is_junction(const Board *board, uint32_t point)
{
    return name_of(board, point)[0] == '*';
}

/* Why two counters cannot stand so, or NULL if they can. */
static const char *objection(const Board *board, Counters counters)
{
    if (is_junction(board, counters.mover) || is_junction(board, counters.other)) {
        return "a counter cannot stop at a junction";
    }
    return *in_line(board, counters.mover, counters.other) ? "the counters are on one line" : NULL;
}

static bool add_stop(Board *board, GsWords *words, uint32_t line_start, uint32_t point)
{
    const char *name = name_of(board, point);
    if (board->first_stop[point] >= line_start) {
        return gs_words_fail(words, "'%s' comes twice%s", name,
                             *name == '*' ? "; name several junctions *1, *2 and so on" : "");
    }
    for (uint32_t stop = line_start; stop < board->stop_count; stop++) {
        uint32_t earlier = board->stops[stop];
        if (*in_line(board, point, earlier)) {
            return gs_words_fail(words, "'%s' and '%s' are already on one line",
                                 name_of(board, earlier), name);
        }
        *in_line(board, point, earlier) = *in_line(board, earlier, point) = true;
    }
    if (gs_word_equal(name, "*") && board->next_stop[board->first_stop[point]]) {
        return gs_words_fail(words, "'*' is on a third line; name the junctions *1, *2 and so on");
    }
    *in_line(board, point, point) = true;
    board->next_stop[board->stop_count] = board->first_stop[point];
    board->first_stop[point] = board->stop_count;
    board->stops[board->stop_count++] = point;
    return true;
}

static bool read_line(GsWords *words, void *data)
{
    Board *board = data;
    uint32_t line_start = board->stop_count;
    while (gs_words_next(words)) {
        uint32_t point = plan_join(&board->plan, words);
        if (point == GS_NAMES_NONE || !add_stop(board, words, line_start, point)) {
            return false;
        }
    }
    uint32_t count = board->stop_count - line_start;
    board->stops[board->stop_count++] = END;
    return count >= 2 || gs_words_fail(words, "a line needs two points or more");
}

static bool read_board(Board *board, GsWords *words)
{
    uint64_t total = gs_words_total(words) + 2ULL;
    uint64_t most = total < MOST_POINTS ? total : MOST_POINTS;
    board->stops = gs_alloc(words->ctx, total * sizeof *board->stops);
    board->next_stop = gs_alloc(words->ctx, total * sizeof *board->next_stop);
    board->first_stop = gs_alloc(words->ctx, most * sizeof *board->first_stop);
    board->in_line = gs_alloc(words->ctx, most * most);
    if (!board->stops || !board->next_stop || !board->first_stop || !board->in_line) {
        return false;
    }
    board->stops[board->stop_count++] = END;
    board->plan.noun = "point";
    if (!plan_read(&board->plan, words, most, "line", read_line, board)) {
        return false;
    }
    const char *fault = objection(board, (Counters){board->plan.start[0], board->plan.start[1]});
    words->line = board->plan.start_line;
    return !fault || gs_words_fail(words, "%s", fault);
}

static void setup(GsContext *ctx, GsGame *game)
{
    const char *built_in = ctx->params[BOARD] == 0 ? PUSS_CORRECTED : PUSS_PRINTED;
    const char *file = gs_param_file(ctx, BOARD);
    GsWords words = gs_words_open(ctx, gs_param_text(ctx, BOARD), file ? file : built_in);
    Board *board = gs_alloc(ctx, sizeof *board);
    if (!board || !read_board(board, &words) ||
        !lattice_place(&board->plan, ctx, board->stops, board->stop_count) ||
        !picture_init(&board->plan, ctx)) {
        return;
    }
    for (const uint16_t *stop = board->stops + 1; stop < board->stops + board->stop_count; stop++) {
        if (stop[-1] != END && stop[0] != END) {
            picture_join(&board->plan, stop[-1], stop[0]);
        }
    }
    ctx->rules = board;
    network_setup(game, &board->plan.names);
    game->players[ctx->params[FIRST]] = "A";
    game->players[!ctx->params[FIRST]] = "B";
    game->code_count = (uint64_t)board->plan.names.count * board->plan.names.count;
}

static void start(GsContext *ctx, void *position)
{
    const uint16_t *points = ((const Board *)ctx->rules)->plan.start;
    *(Counters *)position = (Counters){points[ctx->params[FIRST]], points[!ctx->params[FIRST]]};
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING; /* until the mover has no safe move */
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Board *board = ctx->rules;
    const Counters *counters = position;
    for (uint32_t stop = board->first_stop[counters->mover]; stop; stop = board->next_stop[stop]) {
        for (int step = -1; step <= 1; step += 2) {
            for (const uint16_t *to = &board->stops[stop] + step;
                 *to != END && !*in_line(board, counters->other, *to); to += step) {
                if (!is_junction(board, *to)) {
                    gs_add_move(list, *to);
                }
            }
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Counters *counters = position;
    *counters = (Counters){counters->other, move};
    return GS_TURN_PASSES;
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%s", name_of(ctx->rules, move));
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    gs_word_print(text, name_of(ctx->rules, ((const Counters *)position)->mover));
    gs_print(text, " ");
    gs_word_print(text, name_of(ctx->rules, ((const Counters *)position)->other));
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    const Board *board = ctx->rules;
    Counters *counters = position;
    GsWords words = gs_words_open(ctx, NULL, text);
    if (!plan_parse(&board->plan, &words, &counters->mover) ||
        !plan_parse(&board->plan, &words, &counters->other)) {
        return false;
    }
    const char *fault =
        gs_words_left(&words) ? "name only two points" : objection(board, *counters);
    return !fault || gs_fail(ctx, "%s", fault);
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    const Board *board = ctx->rules;
    const Counters *counters = position;
    picture_print(&board->plan, counters->mover, counters->other, text);
    gs_print(text, "[%s] moves, against (%s)", name_of(board, counters->mover),
             name_of(board, counters->other));
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    const Board *board = ctx->rules;
    values[0] = plan_number(&board->plan, ((const Counters *)position)->mover);
    values[1] = plan_number(&board->plan, ((const Counters *)position)->other);
}

static GsCode encode(GsContext *ctx, const void *position)
{
    const Counters *counters = position;
    return counters->mover * ((const Board *)ctx->rules)->plan.names.count + counters->other;
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    const Board *board = ctx->rules;
    Counters *counters = position;
    *counters = (Counters){code / board->plan.names.count, code % board->plan.names.count};
    return !objection(board, *counters);
}

static void describe(GsContext *ctx, Layout *layout)
{
    const Board *board = ctx->rules;
    plan_place(&board->plan, layout);
    for (const uint16_t *stop = board->stops + 1; stop < board->stops + board->stop_count; stop++) {
        if (stop[-1] != END && stop[0] != END) {
            layout_link(layout, stop[-1], stop[0]);
        }
    }
}

static const Network *network_of(GsContext *ctx)
{
    return network_get(ctx, &((const Board *)ctx->rules)->plan.names, describe);
}

static void draw_fire(const Board *board, const Network *network, uint32_t from, GsCanvas *canvas)
{
    for (uint32_t stop = board->first_stop[from]; stop; stop = board->next_stop[stop]) {
        for (int step = -1; step <= 1; step += 2) {
            for (const uint16_t *at = &board->stops[stop]; at[step] != END; at += step) {
                network_draw_link(network, canvas, at[step < 0 ? -1 : 0], at[step > 0],
                                  GS_STYLE_ACCENT);
            }
        }
    }
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Board *board = ctx->rules;
    const Counters *counters = position;
    const Network *network = network_of(ctx);
    if (!network) {
        return;
    }
    for (const uint16_t *stop = board->stops + 1; stop < board->stops + board->stop_count; stop++) {
        if (stop[-1] != END && stop[0] != END) {
            network_draw_link(network, canvas, stop[-1], stop[0], GS_STYLE_PLAIN);
        }
    }
    draw_fire(board, network, counters->other, canvas);
    int mover = gs_canvas_mover(canvas);
    for (int player = 0; player < 2; player++) {
        GsShapeKind kind = player ? GS_SHAPE_DISC : GS_SHAPE_BOX;
        char key[16];
        (void)snprintf(key, sizeof key, "%c%s", player == ctx->params[FIRST] ? 'A' : 'B',
                       player == mover ? ", to move" : "");
        network_draw_halo(network, canvas, player == mover ? counters->mover : counters->other,
                          kind, gs_player_style(player));
        network_draw_key(network, canvas, player, kind, gs_player_style(player), key);
    }
    for (uint32_t point = 0; point < board->plan.names.count; point++) {
        if (!is_junction(board, point)) {
            network_draw_point(network, canvas, point, GS_STYLE_PLAIN);
        }
    }
    network_draw_key(network, canvas, 2, GS_SHAPE_LINE, GS_STYLE_ACCENT,
                     mover == ctx->params[FIRST] ? "B's lines of fire" : "A's lines of fire");
}

static void draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    network_draw_spot(network_of(ctx), canvas, move);
}

static const GsGame puss = {
    .struct_size = sizeof(GsGame),
    .name = "puss",
    .summary = "Dudeney's Puss in the Corner, on his board or your own",
    .help = "A counter moves to any point of a line through it, but may not stop on or cross a "
            "line through the enemy's point. Whoever has no such move has lost. A move is the "
            "point reached. A position is the mover's point and then the other's, as in \"55 6\". "
            "A board file has a line 'start A B', a line 'line P Q R...' for each line of the "
            "board, and may have lines 'at P X Y' for drawing. A name that starts with * is a "
            "junction where no counter can stop.",
    .position_size = sizeof(Counters),
    .flags = GS_GAME_NO_TIES,
    GS_PARAMS(params),
    .setup = setup,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .move_name = move_name,
    .format = format,
    .parse = parse,
    .diagram = diagram,
    .field_names = (const char *const[]){"mover", "other", NULL},
    .fields = fields,
    .encode = encode,
    .decode = decode,
    .draw = draw,
    .draw_move = draw_move,
};

GS_PLUGIN(&puss)
