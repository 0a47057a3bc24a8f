/* Dead, captured and vulnerable cells, from the shape of the players' graphs.
 *
 * A spot is dead if all that it is linked to, in either player's graph, are linked to each other:
 * no chain of that player needs it, and in Hex that settles the game for both. Two spots are
 * captured by a player whose mark on either makes the other dead: any intrusion can be answered, so
 * the player as good as owns both. */
#include "graph.h"

bool spots_map(const Hex *hex, const uint64_t *position, SpotMap *map)
{
    map->count = 0;
    for (int word = 0; word < hex->marks.words; word++) {
        for (uint64_t bits = gs_marks_empty(&hex->marks, position, word); bits; bits &= bits - 1) {
            if (map->count == MAX_SPOTS) {
                return false;
            }
            map->spots[gs_marks_lowest(word, bits)] = map->count;
            map->cells[map->count++] = gs_marks_lowest(word, bits);
        }
    }
    for (int spot = 0; spot < map->count; spot++) {
        int cell = map->cells[spot];
        map->touching[spot] = 0;
        for (int i = 0; i < hex->neighbour_count[cell]; i++) {
            int next = hex->neighbours[cell][i];
            map->touching[spot] |=
                gs_marks_owner(position, next) == GS_NOBODY ? spot_bit(map->spots[next]) : 0;
        }
    }
    return true;
}

/* Takes the chain at `cell` out of `unvisited`. Gives its border, and a bit for each edge it meets.
 */
static Spots trace_chain(const Hex *hex, const SpotMap *map, const uint64_t *position,
                         uint64_t *unvisited, int cell, unsigned *edges)
{
    int player = gs_marks_owner(position, cell);
    Spots border = 0;
    Cell stack[GS_MARKS_MOST_CELLS];
    stack[0] = cell;
    gs_marks_toggle(unvisited, cell, player);
    for (int count = 1; count > 0;) {
        cell = stack[--count];
        *edges |= (hex->level[player][cell] == 0) | (hex->level[player][cell] == hex->last[player])
                                                        << 1;
        for (int i = 0; i < hex->neighbour_count[cell]; i++) {
            int next = hex->neighbours[cell][i];
            if (gs_marks_owner(position, next) == GS_NOBODY) {
                border |= spot_bit(map->spots[next]);
            } else if (gs_marks_owner(unvisited, next) == player) {
                gs_marks_toggle(unvisited, next, player);
                stack[count++] = next;
            }
        }
    }
    return border;
}

void chains_find(const Hex *hex, const SpotMap *map, const uint64_t *position, int player,
                 Chains *chains)
{
    chains->count = 2;
    chains->joined = false;
    chains->borders[0] = chains->borders[1] = 0;
    for (int spot = 0; spot < map->count; spot++) {
        int level = hex->level[player][map->cells[spot]];
        Spots bit = gs_marks_owner(position, map->cells[spot]) == GS_NOBODY ? spot_bit(spot) : 0;
        chains->borders[0] |= level == 0 ? bit : 0;
        chains->borders[1] |= level == hex->last[player] ? bit : 0;
    }
    uint64_t unvisited[GS_MARKS_MOST_WORDS];
    memcpy(unvisited, position, hex->marks.words * sizeof *position);
    if (gs_marks_has_passed(&hex->marks, position)) {
        gs_marks_pass(&hex->marks, unvisited);
    }
    for (int word = 0; word < hex->marks.words; word++) {
        for (uint64_t own; (own = unvisited[word] & GS_MARKS_X_BITS << player);) {
            unsigned edges = 0;
            Spots border =
                trace_chain(hex, map, position, unvisited, gs_marks_lowest(word, own), &edges);
            chains->joined |= edges == 3;
            if (edges) {
                chains->borders[edges >> 1] |= border;
            } else if (border & (border - 1)) {
                chains->borders[chains->count++] = border;
            }
        }
    }
}

static void link_all(Links *links, Spots spots)
{
    for (Spots rest = spots; rest; rest &= rest - 1) {
        links->linked[first_spot(rest)] |= spots;
    }
}

void graph_build(const Hex *hex, const SpotMap *map, const uint64_t *position, Graph *graph)
{
    graph->empty = map->count ? ~(Spots)0 >> (MAX_SPOTS - map->count) : 0;
    for (int player = PLAYER_X; player <= PLAYER_O; player++) {
        Chains chains;
        chains_find(hex, map, position, player, &chains);
        Links *links = &graph->of[player];
        *links = (Links){.edges = {chains.borders[0], chains.borders[1]}, .joined = chains.joined};
        for (int spot = 0; spot < map->count; spot++) {
            links->linked[spot] = map->touching[spot] | spot_bit(spot);
        }
        for (int chain = 0; chain < chains.count; chain++) {
            link_all(links, chains.borders[chain]);
        }
    }
}

void graph_play(Graph *graph, int spot, int player)
{
    Links *links = &graph->of[player];
    graph->empty &= ~spot_bit(spot);
    links->joined |= (links->edges[0] & links->edges[1]) >> spot & 1;
    Spots around = links->linked[spot] & graph->empty;
    for (int edge = 0; edge < 2; edge++) {
        links->edges[edge] |= links->edges[edge] >> spot & 1 ? around : 0;
    }
    link_all(links, around);
}

/* The spots in `around` that are not linked to all the others, or to an edge that `spot` is on. */
static Spots loose_ends(const Links *links, int spot, Spots around)
{
    Spots loose = 0;
    for (int edge = 0; edge < 2; edge++) {
        loose |= links->edges[edge] >> spot & 1 ? around & ~links->edges[edge] : 0;
    }
    for (Spots rest = around; rest; rest &= rest - 1) {
        loose |= around & ~links->linked[first_spot(rest)];
    }
    return loose;
}

/* What makes a spot dead in one player's graph. */
typedef struct Fate {
    bool dead;
    Spots by_owner;    /* a mark of that player's on any of these */
    Spots by_opponent; /* a mark of the other's on any of these */
} Fate;

static Fate fate_in(const Links *links, Spots empty, int spot)
{
    Fate fate = {0};
    Spots on_edge[2] = {links->edges[0] >> spot & 1, links->edges[1] >> spot & 1};
    if (on_edge[0] && on_edge[1]) {
        return fate;
    }
    Spots around = links->linked[spot] & empty & ~spot_bit(spot);
    Spots loose = loose_ends(links, spot, around);
    fate.dead = loose == 0;
    /* A killer of the owner's must join the loose ends. The opponent's must be in every gap. */
    fate.by_owner = around & (on_edge[0] ? links->edges[0] : on_edge[1] ? links->edges[1] : around);
    fate.by_opponent = loose;
    for (Spots rest = loose; rest && (fate.by_owner | fate.by_opponent); rest &= rest - 1) {
        int end = first_spot(rest);
        Spots gaps = around & ~links->linked[end];
        bool off_edge =
            (on_edge[0] & ~links->edges[0] >> end) | (on_edge[1] & ~links->edges[1] >> end);
        fate.by_owner &= links->linked[end];
        fate.by_opponent &= spot_bit(end) | (off_edge || gaps & (gaps - 1) ? 0 : gaps);
    }
    return fate;
}

/* Gives the spots where each player's mark would make this one dead; or true if it is already. */
static bool find_killers(const Graph *graph, int spot, Spots killers[2])
{
    Fate x = fate_in(&graph->of[PLAYER_X], graph->empty, spot);
    Fate o = fate_in(&graph->of[PLAYER_O], graph->empty, spot);
    killers[PLAYER_X] = x.by_owner | o.by_opponent;
    killers[PLAYER_O] = o.by_owner | x.by_opponent;
    return x.dead || o.dead;
}

void graph_fill(Graph *graph, Spots filled[2])
{
    Spots killers[MAX_SPOTS][2];
    Spots odd_dead = 0;
    filled[PLAYER_X] = filled[PLAYER_O] = 0;
    /* Further marks never bring a spot back to life, so killers found earlier stay good. */
    for (Spots before = 0; before != graph->empty;) {
        before = graph->empty;
        for (Spots rest = before; rest; rest &= (rest - 1) & graph->empty) {
            int spot = first_spot(rest);
            if (graph->of[PLAYER_X].joined || graph->of[PLAYER_O].joined) {
                break;
            }
            if (find_killers(graph, spot, killers[spot])) {
                graph_play(graph, spot, PLAYER_X);
                filled[PLAYER_X] |= spot_bit(spot);
                odd_dead = odd_dead ? 0 : spot_bit(spot);
                continue;
            }
            for (int player = PLAYER_X; player <= PLAYER_O; player++) {
                Spots partners = killers[spot][player] & (spot_bit(spot) - 1) & graph->empty;
                while (partners && !(killers[first_spot(partners)][player] >> spot & 1)) {
                    partners &= partners - 1;
                }
                if (partners) {
                    graph_play(graph, spot, player);
                    graph_play(graph, first_spot(partners), player);
                    filled[player] |= spot_bit(spot) | spot_bit(first_spot(partners));
                    break;
                }
            }
        }
    }
    filled[PLAYER_X] &= ~odd_dead;
}

Spots graph_vulnerable(const Graph *graph, int player)
{
    Spots vulnerable = 0;
    for (Spots rest = graph->empty; rest; rest &= rest - 1) {
        Spots killers[2];
        if (find_killers(graph, first_spot(rest), killers) || killers[!player]) {
            vulnerable |= spot_bit(first_spot(rest));
        }
    }
    return vulnerable;
}
