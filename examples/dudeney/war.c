/* A War Puzzle Game (Dudeney, Amusements in Mathematics, no. 395): pursuit on any graph. */
#include "dudeney/war.h"

#include "dudeney/boards.h"

#include <stdlib.h>

enum { MAP, CLOSED, BARRED };
static const GsParam params[] = {
    {"map", "dudeney", "a map file, or Dudeney's", .choices = "dudeney", .type = GS_PARAM_FILE},
    {"closed", "", "towns that neither may enter, as in 1,S4", .type = GS_PARAM_STRING},
    {"barred", "", "towns that the general may not enter", .type = GS_PARAM_STRING},
};

static const char *const sides[] = {"general", "enemy"};

static bool read_road(GsWords *words, void *data)
{
    Map *map = data;
    uint32_t ends[2];
    for (int end = 0; end < 2; end++) {
        ends[end] = gs_words_next(words) ? plan_join(&map->plan, words) : GS_NAMES_NONE;
    }
    if (ends[0] == GS_NAMES_NONE || ends[1] == GS_NAMES_NONE || gs_words_next(words)) {
        return gs_words_fail(words, "a road is two towns; put a name with spaces in double quotes, "
                                    "and # before a remark");
    }
    map->roads[map->road_count++] = ends[0] << 16 | ends[1];
    map->roads[map->road_count++] = ends[1] << 16 | ends[0];
    return ends[0] != ends[1] || gs_words_fail(words, "a road must join two different towns");
}

static int compare_roads(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Groups the roads by town, and drops those that the file repeats. */
static void index_roads(Map *map)
{
    qsort(map->roads, map->road_count, sizeof *map->roads, compare_roads);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < map->road_count; i++) {
        uint32_t road = map->roads[i];
        if (kept == 0 || road != map->roads[kept - 1]) {
            map->roads[kept++] = road;
            map->first_road[(road >> 16) + 1] = kept;
        }
        if (road >> 16 < (road & UINT16_MAX)) {
            picture_join(&map->plan, road >> 16, road & UINT16_MAX);
        }
    }
}

static bool shut_towns(GsContext *ctx, Map *map, uint32_t param, uint8_t players)
{
    GsWords words = gs_words_open(ctx, NULL, gs_param_text(ctx, param));
    for (uint16_t town = 0; gs_words_left(&words) > 0;) {
        if (!plan_parse(&map->plan, &words, &town)) {
            return false;
        }
        map->shut[town] |= players;
    }
    return true;
}

/* Why there is no such position, or NULL if there is. */
static const char *objection(const Map *map, const Chase *chase)
{
    if (map->shut[chase->towns[GENERAL]] & 1 << GENERAL ||
        map->shut[chase->towns[ENEMY]] & 1 << ENEMY) {
        return "a player is in a town that he may not enter";
    }
    bool met = chase->towns[GENERAL] == chase->towns[ENEMY];
    return met && chase->player == GENERAL ? "the enemy cannot enter the general's town" : NULL;
}

static void start(GsContext *ctx, void *position)
{
    const Map *map = ctx->rules;
    *(Chase *)position = (Chase){{map->plan.start[GENERAL], map->plan.start[ENEMY]}, GENERAL};
}

static void setup(GsContext *ctx, GsGame *game)
{
    const char *file = gs_param_file(ctx, MAP);
    GsWords words = gs_words_open(ctx, gs_param_text(ctx, MAP), file ? file : WAR_MAP);
    uint64_t total = gs_words_total(&words) + 1ULL;
    uint64_t most = total < UINT16_MAX ? total : UINT16_MAX;
    Map *map = gs_alloc(ctx, sizeof *map);
    if (!map) {
        return;
    }
    ctx->rules = map;
    map->plan.noun = "town";
    map->roads = gs_alloc(ctx, total * sizeof *map->roads);
    map->first_road = gs_alloc(ctx, (most + 1) * sizeof *map->first_road);
    map->shut = gs_alloc(ctx, most);
    if (!map->roads || !map->first_road || !map->shut ||
        !plan_read(&map->plan, &words, most, NULL, read_road, map) ||
        !picture_init(&map->plan, ctx) || !shut_towns(ctx, map, BARRED, 1 << GENERAL) ||
        !shut_towns(ctx, map, CLOSED, 1 << GENERAL | 1 << ENEMY)) {
        return;
    }
    index_roads(map);
    network_setup(game, &map->plan.names);
    game->code_count = 2ULL * map->plan.names.count * map->plan.names.count;

    Chase first;
    start(ctx, &first);
    if (objection(map, &first)) {
        gs_fail(ctx, "at the start, %s", objection(map, &first));
    }
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    const Chase *chase = position;
    return chase->towns[GENERAL] == chase->towns[ENEMY] ? GS_LOSS : GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Map *map = ctx->rules;
    const Chase *chase = position;
    uint32_t from = chase->towns[chase->player];
    for (uint32_t road = map->first_road[from]; road < map->first_road[from + 1]; road++) {
        uint16_t to = map->roads[road];
        if (to != chase->towns[GENERAL] && !(map->shut[to] & 1 << chase->player)) {
            gs_add_move(list, to);
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Chase *chase = position;
    chase->towns[chase->player] = move;
    chase->player = !chase->player;
    return GS_TURN_PASSES;
}

static const char *name_of(GsContext *ctx, uint32_t town)
{
    return ((const Map *)ctx->rules)->plan.names.names[town];
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%s", name_of(ctx, move));
}

static void format(GsContext *ctx, const void *position, GsText *text)
{
    const Chase *chase = position;
    for (int player = GENERAL; player <= ENEMY; player++) {
        gs_word_print(text, name_of(ctx, chase->towns[player]));
        gs_print(text, " ");
    }
    gs_print(text, "%s", sides[chase->player]);
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    const Map *map = ctx->rules;
    Chase *chase = position;
    GsWords words = gs_words_open(ctx, NULL, text);
    if (!plan_parse(&map->plan, &words, &chase->towns[GENERAL]) ||
        !plan_parse(&map->plan, &words, &chase->towns[ENEMY])) {
        return false;
    }
    chase->player =
        !gs_words_accept(&words, sides[GENERAL]) && gs_words_accept(&words, sides[ENEMY]);
    if (gs_words_left(&words) > 0) {
        return gs_fail(ctx, "after the two towns, say only who moves: 'general' or 'enemy'");
    }
    return !objection(map, chase) || gs_fail(ctx, "%s", objection(map, chase));
}

static void diagram(GsContext *ctx, const void *position, GsText *text)
{
    const uint16_t *towns = ((const Chase *)position)->towns;
    picture_print(&((const Map *)ctx->rules)->plan, towns[GENERAL], towns[ENEMY], text);
    gs_print(text, "general [%s], enemy (%s)", name_of(ctx, towns[GENERAL]),
             name_of(ctx, towns[ENEMY]));
}

static int32_t to_move(GsContext *ctx, const void *position)
{
    return ((const Chase *)position)->player;
}

static void fields(GsContext *ctx, const void *position, int64_t *values)
{
    const Map *map = ctx->rules;
    const Chase *chase = position;
    values[0] = plan_number(&map->plan, chase->towns[GENERAL]);
    values[1] = plan_number(&map->plan, chase->towns[ENEMY]);
    values[2] = chase->player;
}

static GsCode encode(GsContext *ctx, const void *position)
{
    const Chase *chase = position;
    GsCode towns = ((const Map *)ctx->rules)->plan.names.count;
    return (chase->towns[GENERAL] * towns + chase->towns[ENEMY]) * 2 + chase->player;
}

static bool decode(GsContext *ctx, GsCode code, void *position)
{
    GsCode towns = ((const Map *)ctx->rules)->plan.names.count;
    *(Chase *)position = (Chase){{code / 2 / towns, code / 2 % towns}, code % 2};
    return !objection(ctx->rules, position);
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
    .position_size = sizeof(Chase),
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
    .to_move = to_move,
    .players = {"the general", "the enemy"},
    .field_names = (const char *const[]){"general", "enemy", "enemy_moves", NULL},
    .fields = fields,
    .encode = encode,
    .decode = decode,
    .draw = war_draw,
    .draw_move = war_draw_move,
};

GS_PLUGIN(&war)
