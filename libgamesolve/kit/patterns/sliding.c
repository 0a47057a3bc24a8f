/* The plain rules of placing counters and then sliding them, until they form a pattern. */
#include "kit/patterns/sliding.h"

#include <gamesolve/kit/arrangement.h>

static GsOutcome status(GsContext *ctx, const void *position)
{
    return gs_patterns_won(ctx->rules, ((const GsSides *)position)->other) ? GS_LOSS : GS_PLAYING;
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Slide *slide = ctx->rules;
    const GsBoard *board = ctx->rules;
    const GsSides *sides = position;
    uint64_t empty = board->all & ~(sides->mover | sides->other);
    if (gs_side_count(sides->mover) < slide->counters) {
        gs_board_add_moves(list, -1, sides->other ? empty : empty & ~slide->barred);
        return;
    }
    for (uint64_t counters = sides->mover; counters; counters &= counters - 1) {
        int from = (int)gs_bits_first(counters);
        gs_board_add_moves(list, from, board->neighbours[from] & empty);
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    GsSides *sides = position;
    uint64_t from = gs_board_from(move) < 0 ? 0 : gs_bit(gs_board_from(move));
    *sides =
        (GsSides){sides->other, sides->mover ^ from ^ gs_bit(gs_board_to(move)), !sides->player};
    return GS_TURN_PASSES;
}

static bool parse(GsContext *ctx, const char *text, void *position)
{
    const Slide *slide = ctx->rules;
    const GsSides *sides = position;
    if (!gs_board_parse(ctx, text, position)) {
        return false;
    }
    int own = gs_side_count(sides->mover);
    int others = gs_side_count(sides->other);
    if (own > slide->counters || others > slide->counters) {
        return gs_fail(ctx, "each player has only %d counters", slide->counters);
    }
    if (others != own + (sides->player && own < slide->counters)) {
        return gs_fail(ctx, "X and O place their counters in turn, and X begins");
    }
    if (own == 0 && sides->other & slide->barred) {
        return gs_fail(ctx, "%s", slide->refusal);
    }
    return !gs_patterns_won(ctx->rules, sides->mover) || gs_fail(ctx, "the mover has already won");
}

bool gs_patterns_setup_sliding(GsContext *ctx, GsGame *game, const GsSliding *sliding)
{
    if (sliding->counters > sliding->size) {
        return gs_fail(ctx, "%d counters cannot stand in a line on a board of size %d",
                       sliding->counters, sliding->size);
    }
    GsBoardSpec spec = {.rows = sliding->size,
                        .cols = sliding->size,
                        .flags = sliding->diagonal ? GS_BOARD_DIAGONALS : 0,
                        .rules_size = sizeof(Slide)};
    game->status = status;
    game->moves = moves;
    game->play = play;
    game->parse = parse;
    Slide *slide = gs_patterns_setup(ctx, game, &spec, sliding->counters);
    if (!slide) {
        return false;
    }
    if (sliding->win_count > GS_PATTERNS_MOST - slide->patterns.count) {
        return gs_fail(ctx, "a board may have at most %d winning patterns", GS_PATTERNS_MOST);
    }
    for (int i = 0; i < sliding->win_count; i++) {
        slide->patterns.wins[slide->patterns.count++] = sliding->wins[i];
    }
    slide->counters = sliding->counters;
    slide->barred = sliding->barred;
    slide->refusal = sliding->refusal ? sliding->refusal : "the first move cannot take that cell";
    gs_patterns_add_sliding_codes(ctx, game, slide);
    return slide->patterns.codes != NULL;
}
