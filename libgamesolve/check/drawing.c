/* Checks the hooks that draw positions and moves. */
#include "check/checker.h"

#include "game/notation.h"
#include "present/draw/picture.h"

#include <stdlib.h>

/* Equal shapes give equal text. */
static void describe(GsRun *run, const GsPicture *picture, uint64_t index, GString *text)
{
    GsShape shape = {.struct_size = sizeof shape};
    gs_picture_shape(picture, index, &shape);
    const double numbers[] = {shape.kind,  shape.style,  shape.x,      shape.y,
                              shape.width, shape.height, shape.radius, (double)shape.align};
    size_t length = text->len + sizeof numbers + 2 * sizeof *shape.points * shape.point_count +
                    (shape.text ? strlen(shape.text) : 0);
    if (length >= text->allocated_len && !gs_headroom_ensure(run, 2 * length)) {
        return;
    }
    g_string_append_len(text, (const char *)numbers, sizeof numbers);
    if (shape.points) {
        g_string_append_len(text, (const char *)shape.points,
                            (gssize)(2 * sizeof *shape.points * shape.point_count));
    }
    g_string_append(text, shape.text ? shape.text : "");
}

static GString *drawing_of(GsChecker *checker, uint32_t flags)
{
    GsPicture picture = {.canvas.flags = flags};
    GString *text = g_string_new(NULL);
    gs_call_draw(checker->caller, checker->here->position, &picture);
    for (uint64_t i = 0; i < picture.count; i++) {
        describe(&checker->run, &picture, i, text);
    }
    gs_picture_clear(&picture);
    return text;
}

static bool check_picture(GsChecker *checker)
{
    g_autoptr(GString) first = drawing_of(checker, 0);
    g_autoptr(GString) explained = drawing_of(checker, GS_DRAW_EXPLAIN);
    g_autoptr(GString) turned = drawing_of(checker, GS_DRAW_SECOND);
    g_autoptr(GString) second = drawing_of(checker, 0);
    if (first->len == 0 || explained->len == 0 || turned->len == 0) {
        return gs_check_fault(checker, "draw adds no shape");
    }
    return g_string_equal(first, second) ||
           gs_check_fault(checker, "draw gives two different pictures of one position");
}

typedef struct Clicks {
    GString *spots;
    GsMove move;
} Clicks;

static int compare_clicks(const void *a, const void *b)
{
    const GString *left = ((const Clicks *)a)->spots;
    const GString *right = ((const Clicks *)b)->spots;
    int order = memcmp(left->str, right->str, MIN(left->len, right->len));
    return order ? order : (left->len > right->len) - (left->len < right->len);
}

/* In sorted order, spots that begin any others begin the next. */
static void check_clicks(GsChecker *checker, const Clicks *clicks, uint32_t count)
{
    const uint64_t *position = checker->here->position;
    for (uint32_t i = 1; i < count && gs_run_ok(&checker->run); i++) {
        const GString *shorter = clicks[i - 1].spots;
        if (shorter->len > 0 && shorter->len <= clicks[i].spots->len &&
            memcmp(shorter->str, clicks[i].spots->str, shorter->len) == 0) {
            char *one = gs_call_move_name(checker->caller, position, clicks[i - 1].move);
            char *other = gs_call_move_name(checker->caller, position, clicks[i].move);
            if (one && other) {
                gs_check_fault(checker, "draw_move gives '%s' the spots with which '%s' begins",
                               one, other);
            }
            free(one);
            free(other);
        }
    }
}

static void check_spots(GsChecker *checker)
{
    const GsFamily *here = checker->here;
    g_autofree Clicks *clicks = g_new(Clicks, here->count);
    GsPicture picture = {0};
    for (uint32_t i = 0; i < here->count; i++) {
        uint64_t spot = picture.count;
        clicks[i] = (Clicks){g_string_new(NULL), here->moves[i]};
        gs_call_draw_move(checker->caller, here->position, here->moves[i], &picture);
        for (; spot < picture.count; spot++) {
            describe(&checker->run, &picture, spot, clicks[i].spots);
        }
    }
    gs_picture_clear(&picture);
    qsort(clicks, here->count, sizeof *clicks, compare_clicks);
    check_clicks(checker, clicks, here->count);
    for (uint32_t i = 0; i < here->count; i++) {
        g_string_free(clicks[i].spots, TRUE);
    }
}

static void check_played(GsChecker *checker)
{
    const GsFamily *here = checker->here;
    for (uint32_t i = 0; i < here->count && gs_run_ok(&checker->run); i++) {
        GsPicture picture = {.canvas.flags = i % 2 ? GS_DRAW_SECOND : 0};
        gs_call_draw_played(checker->caller, here->position, here->moves[i], &picture);
        gs_picture_clear(&picture);
    }
}

bool gs_check_drawing(GsChecker *checker)
{
    const GsGame *game = checker->game;
    if (!game->draw) {
        return (!game->draw_move && !game->draw_played) ||
               gs_check_fault(checker, "%s is of no use without draw",
                              game->draw_move ? "draw_move" : "draw_played");
    }
    if (check_picture(checker) && game->draw_move && checker->here->count > 0) {
        check_spots(checker);
    }
    if (game->draw_played) {
        check_played(checker);
    }
    return gs_run_ok(&checker->run);
}
