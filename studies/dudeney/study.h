/* Short forms of the library's calls, for checking claims about one game.
 *
 * Under changed rules a claim may speak of a position that does not exist. That is no error: the
 * position is just not `legal`, and the answer says so. Real errors set the cli's status, after
 * which every call gives some harmless answer. Text lasts as long as the puzzle. */
#ifndef DUDENEY_STUDY_H
#define DUDENEY_STUDY_H

#include "dudeney/claims.h"

typedef struct {
    Claims *claims;
    GsRules *rules; /* NULL if the game could not be opened */
    GsSolver *solver;
} Study;

typedef struct {
    uint64_t bytes[4];
    bool legal;
} Position;

/* `params` are words with no spaces, and give way to the user's changes. */
Study *study_open(Claims *claims, const char *game, const char *params, GsMethod method);
/* The same, but parameters that the game refuses only leave it with no legal position. */
Study *study_try(Claims *claims, const char *game, const char *params, GsMethod method);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

Position study_start(Study *study);
Position study_parse(Study *study, const char *text);
Position study_after(Study *study, Position position, const char *moves);
const char *study_format(Study *study, Position position);
int64_t study_field(Study *study, Position position, const char *name);

/* Every legal position, as an array of Position, in a game with dense codes. */
GArray *study_all(Study *study);

/* The names of the legal moves, or of the best, for g_strfreev(). */
char **study_moves(Study *study, Position position);
char **study_best(Study *study, Position position);
/* Joins such names with spaces, and frees them. */
const char *study_join(Study *study, char **names);

GsResult study_solve(Study *study, Position position);
const char *study_value(Study *study, Position position);   /* "win" */
const char *study_outcome(Study *study, Position position); /* "win in 21 plies" */

#define STUDY_GAME_IS_OVER "every move is legal, and there is then none"
#define STUDY_GAME_GOES_ON "every move is legal, and the game goes on"

/* Plays moves, parted by spaces or dashes, one by one from the start. Returns one of the two texts
 * above, or names the first move that is not legal. `end` may be NULL. */
const char *study_replay(Study *study, const char *moves, Position *end);

/* A rule of play, which gives the name of its move or NULL. `memory` is 0 at first. */
typedef const char *(*Rule)(Study *study, Position position, uint32_t *memory, void *data);

typedef struct {
    const char *verdict; /* STUDY_RULE_WINS, STUDY_RULE_IS_ENDLESS, or a line that beats it */
    uint64_t plies;      /* of the longest game, if it wins */
} Trial;

#define STUDY_RULE_WINS "wins against every reply"
#define STUDY_RULE_IS_ENDLESS "never loses, but can go on for ever"

/* Plays a rule, or a strategy on the game's own moves, against every reply from the start. */
Trial study_rule(Study *study, Rule rule, bool second, void *data);
Trial study_strategy(Study *study, const GsStrategy *strategy);

#endif
