/* A game between the user and the solver: its moves so far, and telling what happens. */
#ifndef CLI_PLAY_MATCH_H
#define CLI_PLAY_MATCH_H

#include "support/all.h"

typedef struct Stage {
    void *position;
    GsOutcome outcome;
    bool yours;   /* the user is to move */
    int64_t lead; /* the user's points less the solver's; at the end, the final score's too */
} Stage;

typedef struct Match {
    Cli *cli;
    GsRules *rules;
    GsSolver *solver;
    GArray *stages;   /* from the first position to the present one */
    double seconds;   /* for a move or a hint; 0 if some other limit holds */
    bool exact;       /* the present position is known to be within the solver's reach */
    int side;         /* yours, as CliPosition counts turns */
    bool interactive; /* the moves come from a terminal */
} Match;

/* `lead` is the first mover's. Call match_clear() afterwards, even on failure. */
bool match_begin(Match *match, const void *position, bool yours, int64_t lead);
void match_clear(Match *match);

/* The present stage for 0, the one before it for 1, and so on. */
Stage *match_stage(const Match *match, guint back);

bool match_has_flag(const Match *match, uint32_t flag);

/* Plays and announces a legal move, which `by` made: "you", "solver" or "luck". */
bool match_play(Match *match, GsMove move, const char *by, const char *remark);

/* Goes back to before the user's last move. False if there has been none. */
bool match_undo(Match *match);

/* Whether the present stage has been seen before. */
bool match_repeats(const Match *match);

/* The present position's first `most` moves, for g_free(); NULL after a failure. */
GsMove *match_moves(Match *match, uint64_t most, uint64_t *total);

/* Prints a sentence; or with --json, the event and that text. */
GS_PRINTF(4, 5)
void match_say(Match *match, const char *event, CliColour colour, const char *format, ...);

/* Prints the board. */
bool match_show(Match *match);

#endif
