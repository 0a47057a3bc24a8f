/* Pig as a picture: each player's way to the goal, and below it the die or the choice. */
#include "pig.h"
#include <gamesolve/kit/sketch.h>

static const double track = 6, moves_y = 2.9;

static void draw_track(GsCanvas *canvas, int player, int banked, int total, int goal)
{
    double y = 0.5 + 1.2 * player;
    double safe = track * banked / goal;
    double at_risk = track * total / goal;
    gs_draw_box(canvas, track / 2, y, track, 0.44, GS_STYLE_PLAIN);
    if (total > 0) {
        gs_draw_box(canvas, safe + at_risk / 2, y, at_risk, 0.44, GS_STYLE_NEUTRAL);
    }
    if (banked > 0) {
        gs_draw_box(canvas, safe / 2, y, safe, 0.44, gs_player_style(player));
    }
    gs_sketch_caption(canvas, 0, y - 0.5, "%s player: %d of %d", player ? "Second" : "First",
                      banked, goal);
    if (total > 0) {
        gs_sketch_caption(canvas, 4.1, y - 0.5, "+%d at risk", total);
    }
}

static void draw_button(GsCanvas *canvas, GsMove move, GsStyle style)
{
    if (move >= ROLL) {
        gs_sketch_tile(canvas, move == ROLL ? 1.5 : 4.5, moves_y, 2.4, 0.8, style,
                       move == ROLL ? "roll" : "hold");
    } else if (style == GS_STYLE_SPOT) {
        gs_draw_spot(canvas, (double)move - 0.5, moves_y);
    } else {
        gs_sketch_die(canvas, (double)move - 0.5, moves_y, 0.8, (int)move);
    }
}

void pig_draw(GsContext *ctx, const void *position, GsCanvas *canvas)
{
    const Scores *scores = position;
    int goal = (int)ctx->params[GOAL];
    draw_track(canvas, scores->player, scores->mine, scores->total, goal);
    draw_track(canvas, !scores->player, scores->theirs, 0, goal);
    GsMove last = scores->choosing ? HOLD : 6;
    for (GsMove move = scores->choosing ? ROLL : 1;
         move <= last && scores->mine + scores->total < goal; move++) {
        draw_button(canvas, move, GS_STYLE_PLAIN);
    }
}

void pig_draw_move(GsContext *ctx, const void *position, GsMove move, GsCanvas *canvas)
{
    draw_button(canvas, move, GS_STYLE_SPOT);
}
