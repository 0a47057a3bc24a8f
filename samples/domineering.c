/* Domineering against the library: a game program that describes its own game, with no plug-in.
 * docs/c/embedding.md walks through it. Usage: domineering [LEVEL [SEED]] */
#include <gamesolve/gamesolve.h>

#include <signal.h>
#include <stdlib.h>

enum { SIDE = 5, CELLS = SIDE * SIDE, PERSON = 0, COMPUTER = 1 };

/* The person lays dominoes down the board and the computer across it. Whoever cannot has lost. */
typedef struct Board {
    uint32_t covered; /* a bit a cell, in reading order */
    uint32_t mover;
} Board;

/* A move is the first of a domino's two cells. */
static uint32_t domino(const Board *board, GsMove cell)
{
    return 1U << cell | 1U << (cell + (board->mover == PERSON ? SIDE : 1));
}

static void start(GsContext *ctx, void *position)
{
    *(Board *)position = (Board){.mover = PERSON};
}

static GsOutcome status(GsContext *ctx, const void *position)
{
    return GS_PLAYING; /* having no move is a loss already */
}

static void moves(GsContext *ctx, const void *position, GsMoveList *list)
{
    const Board *board = position;
    for (int cell = 0; cell < CELLS; cell++) {
        bool fits = (board->mover == PERSON ? cell / SIDE : cell % SIDE) < SIDE - 1;
        if (fits && !(board->covered & domino(board, cell))) {
            gs_add_move(list, cell);
        }
    }
}

static GsTurn play(GsContext *ctx, void *position, GsMove move)
{
    Board *board = position;
    board->covered |= domino(board, move);
    board->mover ^= 1;
    return GS_TURN_PASSES;
}

static void move_name(GsContext *ctx, const void *position, GsMove move, GsText *text)
{
    gs_print(text, "%c%d", 'a' + (int)(move % SIDE), 1 + (int)(move / SIDE));
}

static const GsGame domineering = {
    .struct_size = sizeof(GsGame),
    .name = "domineering",
    .position_size = sizeof(Board),
    .flags = GS_GAME_ACYCLIC | GS_GAME_NO_TIES,
    .start = start,
    .status = status,
    .moves = moves,
    .play = play,
    .move_name = move_name,
};

static GsCancel *_Atomic cancel;

static void on_interrupt(int signal_number)
{
    gs_cancel_request(cancel);
}

static void show(const Board *board)
{
    printf("\n   a b c d e\n");
    for (int row = 0; row < SIDE; row++) {
        printf("%d ", row + 1);
        for (int column = 0; column < SIDE; column++) {
            printf(" %c", board->covered >> (row * SIDE + column) & 1 ? '#' : '.');
        }
        printf("\n");
    }
}

/* Asks until it gets a legal move. The end of the input, or Ctrl-C, counts as cancelling. */
static GsStatus ask_person(GsRules *rules, const Board *board, GsMove *move, GsError *error)
{
    show(board);
    char line[80];
    while (printf("Your move (the upper cell):\n") > 0 && fflush(stdout) == 0 &&
           fgets(line, sizeof line, stdin)) {
        GsStatus parsed = gs_move_parse(rules, board, line, move, error);
        if (parsed != GS_ERROR_INPUT) {
            return parsed;
        }
        printf("%s\n", error->message);
    }
    return GS_ERROR_CANCELLED;
}

static GsStatus ask_computer(GsRules *rules, GsSolver *solver, const Board *board, GsMove *move,
                             GsError *error)
{
    GsResult result = {.struct_size = sizeof result};
    char *name = NULL;
    GsStatus chosen = gs_solver_best_move(solver, board, move, &result, error);
    if (chosen == GS_OK) {
        chosen = gs_move_name(rules, board, *move, &name, error);
    }
    if (chosen == GS_OK) {
        printf("I play %s%s.\n", name, result.value == GS_VALUE_WIN ? ", and I will win" : "");
    }
    gs_free(name);
    return chosen;
}

static GsStatus play_game(GsRules *rules, GsSolver *solver, GsError *error)
{
    Board board;
    GsOutcome outcome = GS_PLAYING;
    GsStatus step = gs_position_start(rules, &board, error);
    while (step == GS_OK && outcome == GS_PLAYING) {
        GsMove move = 0;
        step = board.mover == PERSON ? ask_person(rules, &board, &move, error)
                                     : ask_computer(rules, solver, &board, &move, error);
        if (step == GS_OK) {
            step = gs_position_play(rules, &board, move, NULL, NULL, error);
        }
        if (step == GS_OK) {
            step = gs_position_status(rules, &board, &outcome, NULL, error);
        }
    }
    if (step == GS_OK) {
        show(&board);
        puts(board.mover == PERSON ? "You cannot move: I win." : "I cannot move: you win.");
    }
    return step;
}

int main(int argc, char **argv)
{
    cancel = gs_cancel_new();
    if (cancel) {
        sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    }
    GsOptions options = {
        .struct_size = sizeof options,
        .method = GS_METHOD_SEARCH,
        .max_seconds = 10,
        .level = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0,
        .seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0,
        .cancel = cancel,
    };
    GsError error;
    GsRules *rules = NULL;
    GsSolver *solver = NULL;
    GsStatus ended = gs_rules_new(&domineering, NULL, NULL, &rules, &error);
    if (ended == GS_OK) {
        ended = gs_solver_new(rules, &options, &solver, &error);
    }
    if (ended == GS_OK) {
        ended = play_game(rules, solver, &error);
    }
    if (ended != GS_OK) {
        fprintf(stderr, "%s\n", ended == GS_ERROR_CANCELLED ? "Game abandoned." : error.message);
    }
    signal(SIGINT, SIG_DFL);
    gs_solver_free(solver);
    gs_rules_free(rules);
    gs_cancel_free(cancel);
    return ended == GS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
