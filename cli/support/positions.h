/* The positions that a command is asked about: --position, --moves and --batch. */
#ifndef CLI_POSITIONS_H
#define CLI_POSITIONS_H

#include "support/command.h"

/* Begin with {0}. Each member is NULL unless its option was given. */
typedef struct CliWhere {
    const char *position, *moves, *batch;
    const char *place; /* no option: what a command wants before any message about the position */
} CliWhere;

/* Rows for a table of options: `CLI_WHERE_OPTIONS(&where),`. The first has no --batch. */
/* clang-format off */
#define CLI_POSITION_OPTIONS(where) \
    {"position", "TEXT", "Begin here, in the game's notation", .text = &(where)->position}, \
    {"moves", "\"M1 M2...\"", "Make these moves first", .text = &(where)->moves}
#define CLI_WHERE_OPTIONS(where) \
    CLI_POSITION_OPTIONS(where), \
    {"batch", "FILE", "Answer for each line's position; - is standard input", \
     .text = &(where)->batch, .file = CLI_READS}
/* clang-format on */

typedef struct CliPosition {
    const void *bytes;
    const char *text;   /* as the user gave it, before any --moves; NULL for the start */
    const char *moves;  /* --moves, or NULL */
    int64_t lead;       /* the mover's points less the opponent's, from the moves that led here */
    const void *origin; /* before those moves; NULL for the start */
    const char *played; /* those moves, which may begin in `text`; NULL if there are none */
    int turn;           /* by the count of turns from the start, 1 or 2 for who moves; else 0 */
    uint64_t line;      /* in a batch, from 1; else 0 */
    const char *place;  /* for cli_check_at(): in a batch, "FILE, line N" */
} CliPosition;

/* Returns false to give up the rest of a batch. */
typedef bool (*CliAnswerFunc)(Cli *cli, const CliPosition *position, void *data);

/* Calls `answer` for the one position, or for each of a batch as it arrives. A bad line is reported
 * in its place, on standard error and in the output, and the rest are still answered. Returns
 * false if it could not go through them all. */
bool cli_each_position(Cli *cli, GsRules *rules, const CliWhere *where, CliAnswerFunc answer,
                       void *data);

/* The moves that led to a position, for gs_free(); NULL if there are none. */
bool cli_played_moves(Cli *cli, GsRules *rules, const CliPosition *position, GsMove **moves,
                      uint64_t *count);

/* In a batch, prints `cli->error` where the answer would be, so that there is still a line each. */
void cli_print_unanswered(Cli *cli, const CliPosition *position);

#endif
