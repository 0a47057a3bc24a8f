/* Collecting the shapes that a game draws. */
#include "present/draw/picture.h"

#include "base/error.h"
#include "base/headroom.h"
#include "game/notation.h"
#include "game/parse.h"
#include "platform/platform.h"
#include "present/draw/shape.h"

#include <glib.h>
#include <stdlib.h>

enum { MOST_SHAPES = 1 << 20, KNOWN_FLAGS = GS_DRAW_EXPLAIN | GS_DRAW_SECOND };

static const double margin = 0.2, letter_height = 0.5, line_height = 0.62;

static void store(GsPicture *picture, const GsShape *shape)
{
    GsRun *run = picture->caller->run;
    uint64_t numbers = 2 * (uint64_t)shape->point_count;
    g_autofree char *text = shape->text ? g_utf8_make_valid(shape->text, -1) : NULL;
    uint64_t bytes = text ? strlen(text) + 1 : 0;
    if (!gs_run_reserve(run, &picture->shapes, &picture->capacity, picture->count + 1,
                        sizeof *picture->shapes) ||
        !gs_run_reserve(run, &picture->numbers, &picture->number_capacity,
                        picture->number_count + numbers, sizeof *picture->numbers) ||
        !gs_run_reserve(run, &picture->bytes, &picture->byte_capacity, picture->byte_count + bytes,
                        1)) {
        return;
    }
    picture->shapes[picture->count++] =
        (GsStoredShape){*shape, picture->number_count, picture->byte_count};
    if (numbers) {
        memcpy(picture->numbers + picture->number_count, shape->points, numbers * sizeof(double));
    }
    if (text) {
        memcpy(picture->bytes + picture->byte_count, text, bytes);
    }
    picture->number_count += numbers;
    picture->byte_count += bytes;
}

static void add(GsCanvas *canvas, const GsShape *given)
{
    GsPicture *picture = (GsPicture *)canvas;
    GsCaller *caller = picture->caller;
    if (!gs_run_ok(caller->run)) {
        return;
    }
    GsShape shape = {.struct_size = sizeof shape};
    const char *fault = "has no struct_size";
    if (gs_struct_check(given, "GsShape", NULL) == GS_OK) {
        gs_struct_copy(&shape, given);
        fault = gs_shape_fault(&shape);
    }
    if (!fault && picture->takes_spots) {
        shape.style = GS_STYLE_SPOT;
        shape.text = NULL;
        fault = gs_shape_has_area(&shape) ? NULL : "is no box, disc or polygon";
    }
    if (fault) {
        gs_caller_blame(caller, picture->drawn, "%s added a shape that %s", picture->hook, fault);
    } else if (picture->count == MOST_SHAPES) {
        gs_run_fail(caller->run, GS_ERROR_LIMIT, "a picture holds at most %d shapes", MOST_SHAPES);
    } else {
        gs_shape_complete(&shape);
        store(picture, &shape);
    }
}

static GsCanvas *open_canvas(GsPicture *picture, GsCaller *caller, const uint64_t *position,
                             const char *hook)
{
    if (caller->game->to_move) {
        picture->canvas.flags &= ~(uint32_t)GS_DRAW_SECOND;
        picture->canvas.flags |=
            caller->game->to_move(&caller->context, position) ? GS_DRAW_SECOND : 0;
    }
    picture->canvas.struct_size = sizeof(GsCanvas);
    picture->canvas.add = add;
    picture->caller = caller;
    picture->drawn = position;
    picture->hook = hook;
    picture->takes_spots = strcmp(hook, "draw_move") == 0;
    return &picture->canvas;
}

static void draw_diagram(GsCaller *caller, const uint64_t *position, GsCanvas *canvas)
{
    char *diagram = gs_call_diagram(caller, position);
    GsShape line = gs_shape(GS_SHAPE_TEXT, 0, 0, letter_height, GS_STYLE_PLAIN);
    line.align = -1;
    for (char *rest = diagram; rest;) {
        line.text = gs_split_off(&rest, "\n");
        gs_draw(canvas, &line);
        line.y += line_height;
    }
    free(diagram);
}

bool gs_call_draw(GsCaller *caller, const uint64_t *position, GsPicture *picture)
{
    GsCanvas *canvas = open_canvas(picture, caller, position, "draw");
    if (caller->game->draw) {
        caller->game->draw(&caller->context, position, canvas);
    } else {
        draw_diagram(caller, position, canvas);
    }
    return gs_run_ok(caller->run);
}

bool gs_call_draw_move(GsCaller *caller, const uint64_t *position, GsMove move, GsPicture *picture)
{
    uint64_t before = picture->count;
    if (caller->game->draw && caller->game->draw_move) {
        caller->game->draw_move(&caller->context, position, move,
                                open_canvas(picture, caller, position, "draw_move"));
    }
    if (!gs_run_ok(caller->run)) {
        picture->count = before;
    }
    return gs_run_ok(caller->run);
}

bool gs_call_draw_played(GsCaller *caller, const uint64_t *position, GsMove move,
                         GsPicture *picture)
{
    if (caller->game->draw && caller->game->draw_played) {
        caller->game->draw_played(&caller->context, position, move,
                                  open_canvas(picture, caller, position, "draw_played"));
    }
    return gs_run_ok(caller->run);
}

bool gs_call_draw_line(GsCaller *caller, uint64_t *position, const GsMove *moves, uint64_t count,
                       GsPicture *picture, int64_t *lead)
{
    *lead = 0;
    if (count > 0 && !moves) {
        return gs_run_fail(caller->run, GS_ERROR_INPUT, "the moves are NULL");
    }
    for (uint64_t i = 0; i < count && gs_call_require_legal(caller, position, moves[i]) &&
                         gs_call_draw_played(caller, position, moves[i], picture);
         i++) {
        GsTurn turn = gs_call_play(caller, position, moves[i], position);
        *lead += caller->context.points;
        if (turn == GS_TURN_PASSES) {
            *lead = -*lead;
            picture->canvas.flags ^= GS_DRAW_SECOND;
        }
    }
    return gs_run_ok(caller->run);
}

static void copy_shapes(GsPicture *to, const GsPicture *from, uint64_t first, uint64_t count)
{
    GsShape shape = {.struct_size = sizeof shape};
    for (uint64_t i = 0; i < count && gs_picture_shape(from, first + i, &shape); i++) {
        gs_draw(&to->canvas, &shape);
    }
}

/* Draws into the empty `made` what the moves reach from `past`, whose position is `position`. */
static bool draw_after(GsCaller *caller, const GsPicture *past, const void *position,
                       const GsMove *moves, uint64_t count, GsPicture *made)
{
    GsPicture left = {.canvas.flags = past->canvas.flags};
    int64_t lead = 0;
    made->rules = gs_rules_ref(past->rules);
    made->position = gs_run_alloc(caller->run, past->rules->words, sizeof *made->position);
    if (made->position) {
        gs_call_load(caller, position, made->position);
    }
    if (made->position && gs_call_draw_line(caller, made->position, moves, count, &left, &lead)) {
        made->canvas.flags = left.canvas.flags;
        made->title = gs_call_format(caller, made->position);
    }
    if (made->title && gs_call_draw(caller, made->position, made)) {
        made->first_left = made->count;
        made->left_count = past->left_count + left.count;
        copy_shapes(made, past, past->first_left, past->left_count);
        copy_shapes(made, &left, 0, left.count);
    }
    gs_picture_clear(&left);
    return gs_run_ok(caller->run);
}

void gs_picture_clear(GsPicture *picture)
{
    gs_block_free(picture->shapes);
    gs_block_free(picture->numbers);
    gs_block_free(picture->bytes);
    gs_block_free(picture->position);
    gs_rules_free(picture->rules);
    free(picture->title);
    *picture = (GsPicture){0};
}

GsStatus gs_picture_new(GsRules *rules, const void *position, uint32_t flags, GsPicture **picture,
                        GsError *error)
{
    *picture = NULL;
    if (!rules) {
        return gs_error_set(error, GS_ERROR_INPUT, "the rules are NULL");
    }
    if (flags & ~(uint32_t)KNOWN_FLAGS) {
        return gs_error_set(error, GS_ERROR_INPUT,
                            "the picture has flags (0x%x) that this library does not know",
                            flags & ~(uint32_t)KNOWN_FLAGS);
    }
    if (gs_headroom_check(0, error) != GS_OK) {
        return GS_ERROR_MEMORY;
    }
    GsCaller *caller = gs_caller_borrow(rules, error);
    if (!caller) {
        return GS_ERROR_MEMORY;
    }
    GsPicture *made = g_new0(GsPicture, 1);
    draw_after(caller, &(GsPicture){.canvas.flags = flags, .rules = rules}, position, NULL, 0,
               made);
    GsStatus status = gs_caller_return(caller, error);
    if (status == GS_OK) {
        *picture = made;
    } else {
        gs_picture_free(made);
    }
    return status;
}

void gs_picture_free(GsPicture *picture)
{
    if (picture) {
        gs_picture_clear(picture);
        g_free(picture);
    }
}

GsStatus gs_picture_play(GsPicture *picture, const GsMove *moves, uint64_t count, GsError *error)
{
    GsCaller *caller = gs_caller_borrow(picture->rules, error);
    if (!caller) {
        return GS_ERROR_MEMORY;
    }
    GsPicture unwanted = {0};
    if (draw_after(caller, picture, picture->position, moves, count, &unwanted)) {
        GsPicture next = unwanted;
        unwanted = *picture;
        *picture = next;
    }
    gs_picture_clear(&unwanted);
    return gs_caller_return(caller, error);
}

GsStatus gs_picture_add_move(GsPicture *picture, GsMove move, GsError *error)
{
    GsCaller *caller = gs_caller_borrow(picture->rules, error);
    if (!caller) {
        return GS_ERROR_MEMORY;
    }
    if (gs_call_require_legal(caller, picture->position, move)) {
        gs_call_draw_move(caller, picture->position, move, picture);
    }
    return gs_caller_return(caller, error);
}

uint64_t gs_picture_count(const GsPicture *picture)
{
    return picture->count;
}

bool gs_picture_shape(const GsPicture *picture, uint64_t index, GsShape *shape)
{
    if (index >= picture->count) {
        return false;
    }
    const GsStoredShape *stored = &picture->shapes[index];
    GsShape whole = stored->shape;
    whole.points = whole.points ? picture->numbers + stored->first_number : NULL;
    whole.text = whole.text ? picture->bytes + stored->first_byte : NULL;
    gs_struct_copy(shape, &whole);
    return true;
}

void gs_picture_bounds(const GsPicture *picture, GsShape *box)
{
    GsExtent all = {0};
    for (uint64_t i = 0; i < picture->count; i++) {
        GsExtent one = gs_shape_extent(&picture->shapes[i].shape);
        all = i == 0 ? one
                     : (GsExtent){MIN(all.left, one.left), MIN(all.top, one.top),
                                  MAX(all.right, one.right), MAX(all.bottom, one.bottom)};
    }
    GsShape bounds = gs_shape(GS_SHAPE_BOX, (all.left + all.right) / 2, (all.top + all.bottom) / 2,
                              all.right - all.left + 2 * margin, GS_STYLE_HIDDEN);
    bounds.height = all.bottom - all.top + 2 * margin;
    gs_struct_copy(box, &bounds);
}
