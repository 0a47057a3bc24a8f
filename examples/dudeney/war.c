/* A War Puzzle Game (Dudeney, Amusements in Mathematics, no. 395): pursuit on any map. */
#include <gamesolve/kit/map.h>

enum { MAP, CLOSED, BARRED };
static const GsParam params[] = {
    {"map", "dudeney", "a map file, or Dudeney's", .choices = "dudeney", .type = GS_PARAM_FILE},
    {"closed", "", "towns that neither may enter, as in 1,S4", .type = GS_PARAM_STRING},
    {"barred", "", "towns that the general may not enter", .type = GS_PARAM_STRING},
};

/* The map of his answer. S4, S13 and S14 are the three shaded towns. */
static const char dudeney_map[] =
    "start B E\n1 2\n1 3\n2 3\n2 6\n3 4\n3 7\n4 5\n4 8\n4 S4\n5 9\n6 7\n6 10\n7 8\n7 11\n8 9\n"
    "8 E\n9 13\n10 11\n10 14\n11 E\n11 15\nE 13\nE 16\n13 17\n13 S13\n14 15\n14 18\n14 S14\n"
    "15 16\n15 19\n16 17\n16 20\n17 21\n18 19\n18 22\n19 20\n19 23\n20 21\n20 24\n21 25\n"
    "22 23\n23 24\n24 25\n24 B\n25 27\nB 27\n"
    "at 1 1 0\nat S4 3 0\nat 2 1 1\nat 3 2 1\nat 4 3 1\nat 5 4 1\nat 6 1 2\nat 7 2 2\n"
    "at 8 3 2\nat 9 4 2\nat 10 1 3\nat 11 2 3\nat E 3 3\nat 13 4 3\nat S13 5 3\nat S14 0 4\n"
    "at 14 1 4\nat 15 2 4\nat 16 3 4\nat 17 4 4\nat 18 1 5\nat 19 2 5\nat 20 3 5\nat 21 4 5\n"
    "at 22 1 6\nat 23 2 6\nat 24 3 6\nat 25 4 6\nat B 3 7\nat 27 4 7\n";

enum { GENERAL, ENEMY };

typedef struct {
    GsMap map;
    uint8_t *shut; /* for each town, a bit for each player who may not enter */
} War;

typedef struct {
    uint16_t towns[2];
    uint16_t player;
} Chase;

static bool shut_towns(GsContext *ctx, War *war, uint32_t param, uint8_t players)
{
    GsWords words = gs_words_open(ctx, NULL, gs_param_text(ctx, param));
    while (gs_words_next(&words)) {
        uint32_t town = gs_names_find(&war->map.points, words.word);
        if (town == GS_NAMES_NONE) {
            return gs_fail(ctx, "there is no town '%s'", words.word);
        }
        war->shut[town] |= players;
    }
    return !words.failed;
}

static bool prepare(GsContext *ctx, void *rules)
{
    War *war = rules;
    war->shut = gs_alloc(ctx, war->map.points.count);
    return war->shut && shut_towns(ctx, war, BARRED, 1 << GENERAL) &&
           shut_towns(ctx, war, CLOSED, 1 << GENERAL | 1 << ENEMY);
}

static const char *objection(GsContext *ctx, const void *position)
{
    const War *war = ctx->rules;
    const Chase *chase = position;
    if (war->shut[chase->towns[GENERAL]] & 1 << GENERAL ||
        war->shut[chase->towns[ENEMY]] & 1 << ENEMY) {
        return "a player is in a town that he may not enter";
    }
    bool met = chase->towns[GENERAL] == chase->towns[ENEMY];
    return met && chase->player == GENERAL ? "the enemy cannot enter the general's town" : NULL;
}

static void setup(GsContext *ctx, GsGame *game)
{
    const char *file = gs_param_file(ctx, MAP);
    GsMapSpec spec = {
        .text = file ? file : dudeney_map,
        .source = gs_param_text(ctx, MAP),
        .noun = "town",
        .tokens = {1, 1},
        .sides = {"general", "enemy"},
        .objection = objection,
        .rules_size = sizeof(War),
        .prepare = prepare,
    };
    gs_map_setup(ctx, game, &spec);
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const Chase *chase = position;
    return chase->towns[GENERAL] == chase->towns[ENEMY] ? GS_LOSS : GS_PLAYING;
}

/* The kit would find the same moves by `objection`, more slowly. */
static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const War *war = ctx->rules;
    const Chase *chase = position;
    const uint32_t *roads = &war->map.first_link[chase->towns[chase->player]];
    for (uint32_t road = roads[0]; road < roads[1]; road++) {
        uint32_t to = war->map.links[road].to;
        if (to != chase->towns[GENERAL] && !(war->shut[to] & 1 << chase->player)) {
            gs_add_move(list, gs_map_move(0, to));
        }
    }
}

/* To explain the game, towns are coloured by the parity of their distance from the general's start,
 * and the roads that keep the colour stand out. */
static bool is_dark(const GsMap *map, const GsMapView *view, uint32_t town)
{
    return gs_map_distance(view, map->start[GENERAL], town) % 2;
}

/* Returns whether any stands out. */
static bool draw_roads(const GsMap *map, const GsMapView *view, GsCanvas *canvas)
{
    bool any = false;
    for (uint32_t from = 0; from < map->points.count; from++) {
        for (uint32_t road = map->first_link[from]; road < map->first_link[from + 1]; road++) {
            uint32_t to = map->links[road].to;
            bool keeps = canvas->flags & GS_DRAW_EXPLAIN &&
                         is_dark(map, view, from) == is_dark(map, view, to);
            if (from < to) {
                gs_map_draw_link(view, canvas, from, to, keeps ? GS_STYLE_ACCENT : GS_STYLE_PLAIN);
            }
            any |= keeps;
        }
    }
    return any;
}

static void draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const War *war = ctx->rules;
    const Chase *chase = position;
    const GsMapView *view = gs_map_view(ctx);
    if (!view) {
        return;
    }
    int line = 0;
    gs_map_draw_key(view, canvas, line++, GS_SHAPE_BOX, GS_STYLE_FIRST, "the general");
    gs_map_draw_key(view, canvas, line++, GS_SHAPE_DISC, GS_STYLE_SECOND, "the enemy");
    if (draw_roads(&war->map, view, canvas)) {
        gs_map_draw_key(view, canvas, line++, GS_SHAPE_LINE, GS_STYLE_ACCENT,
                        "a road that keeps the colour");
    }
    gs_map_draw_ring(view, canvas, chase->towns[GENERAL], GS_SHAPE_BOX, GS_STYLE_FIRST);
    gs_map_draw_ring(view, canvas, chase->towns[ENEMY], GS_SHAPE_DISC, GS_STYLE_SECOND);
    bool any_shut = false;
    for (uint32_t town = 0; town < war->map.points.count; town++) {
        if (war->shut[town]) {
            gs_map_draw_ring(view, canvas, town, GS_SHAPE_CROSS,
                             war->shut[town] & 1 << ENEMY ? GS_STYLE_ACCENT : GS_STYLE_FIRST);
            any_shut = true;
        }
        bool dark = canvas->flags & GS_DRAW_EXPLAIN && is_dark(&war->map, view, town);
        gs_map_draw_point(view, canvas, town, dark ? GS_STYLE_BOLD : GS_STYLE_PLAIN);
    }
    if (any_shut) {
        gs_map_draw_key(view, canvas, line, GS_SHAPE_CROSS, GS_STYLE_FIRST,
                        "barred, or closed to both");
    }
}

static const GsGame war = {
    .struct_size = sizeof(GsGame),
    .name = "war",
    .summary = "Dudeney's War Puzzle Game: pursuit on his map or your own",
    .help = "The general moves first, and each must move along one road. The general wins by "
            "entering the enemy's town. The enemy may not enter the general's. Whoever has no "
            "move has lost. A move is the town reached. A position is the general's town, the "
            "enemy's and who moves, as in \"B E general\". A map file has a line 'start GENERAL "
            "ENEMY', a line 'TOWN TOWN' for each road, and may have lines 'at TOWN X Y' for "
            "drawing.",
    .flags = GS_GAME_NO_TIES,
    GS_PARAMS(params),
    .setup = setup,
    .status = status,
    .moves = moves,
    .players = {"the general", "the enemy"},
    .field_names = (const char *const[]){"general", "enemy", "enemy_moves", NULL},
    .draw = draw,
};

GS_PLUGIN(&war)
