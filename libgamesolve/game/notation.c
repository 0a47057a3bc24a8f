/* A game's positions and moves as text, with the defaults for hooks that it lacks. */
#include "game/notation.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>

enum { FIRST_ROOM = 128 };

typedef void (*Printer)(GsCaller *caller, const void *position, GsMove move, GsText *text);

/* Bytes such as "X.O" are shown as they are, unless they could be taken for moves. */
static bool reads_as_text(const GsGame *game, const char *bytes)
{
    bool all_digits = true;
    for (uint32_t i = 0; i < game->position_size; i++) {
        if (!g_ascii_isgraph(bytes[i]) || bytes[i] == '#') {
            return false;
        }
        all_digits &= g_ascii_isdigit(bytes[i]);
    }
    return !all_digits && !game->move_name;
}

static void print_position(GsCaller *caller, const void *position, GsMove move, GsText *text)
{
    const GsGame *game = caller->game;
    if (game->format) {
        game->format(&caller->context, position, text);
    } else if (reads_as_text(game, position)) {
        gs_print(text, "%.*s", (int)game->position_size, (const char *)position);
    } else {
        gs_print(text, "0x");
        for (uint32_t i = 0; i < game->position_size; i++) {
            gs_print(text, "%02x", ((const uint8_t *)position)[i]);
        }
    }
}

static void print_diagram(GsCaller *caller, const void *position, GsMove move, GsText *text)
{
    caller->game->diagram(&caller->context, position, text);
}

static void print_move(GsCaller *caller, const void *position, GsMove move, GsText *text)
{
    if (caller->game->move_name) {
        caller->game->move_name(&caller->context, position, move, text);
    } else {
        gs_print(text, "%" PRIu64, move);
    }
}

static char *collect(GsCaller *caller, Printer print, const void *position, GsMove move)
{
    uint64_t room = FIRST_ROOM;
    for (int attempt = 0; attempt < 2 && gs_run_ok(caller->run); attempt++) {
        GsText text = {.buffer = calloc(room, 1), .capacity = room};
        if (!text.buffer) {
            gs_run_fail_memory(caller->run);
            return NULL;
        }
        print(caller, position, move, &text);
        if (text.length < room && gs_run_ok(caller->run)) {
            text.buffer[text.length] = '\0';
            return text.buffer;
        }
        free(text.buffer);
        room = text.length + 1;
    }
    gs_run_fail(caller->run, GS_ERROR_GAME,
                "%s: a hook printed two different texts for one position", caller->game->name);
    return NULL;
}

char *gs_call_format(GsCaller *caller, const void *position)
{
    return collect(caller, print_position, position, 0);
}

char *gs_call_diagram(GsCaller *caller, const void *position)
{
    Printer print = caller->game->diagram ? print_diagram : print_position;
    char *text = collect(caller, print, position, 0);
    for (size_t length = text ? strlen(text) : 0; length && text[length - 1] == '\n'; length--) {
        text[length - 1] = '\0';
    }
    return text;
}

char *gs_call_move_name(GsCaller *caller, const void *position, GsMove move)
{
    return collect(caller, print_move, position, move);
}
