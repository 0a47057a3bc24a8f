/* Sudoku as cells and constraints. Give it 81 characters in reading order, digits or dots.
 *
 *     cc sudoku.c $(pkg-config --cflags --libs gamesolve-puzzle)
 */
#include <gamesolve/puzzle.h>

#include <stdio.h>
#include <string.h>

/* Cell 9 * square + d says that the square holds the digit d + 1. */
enum { SQUARES = 81, CELLS = 9 * SQUARES };

static GsStatus add_rules(GsPuzzle *puzzle, const char *clues, GsError *error)
{
    GsStatus status = GS_OK;
    for (int i = 0; i < SQUARES && status == GS_OK; i++) {
        int unit = i / 9;
        int digit = i % 9;
        GsLiteral groups[4][9];
        for (int k = 0; k < 9; k++) {
            int in_box = (unit / 3 * 3 + k / 3) * 9 + unit % 3 * 3 + k % 3;
            groups[0][k] = 9 * i + k;                  /* a square has one digit */
            groups[1][k] = 9 * (9 * unit + k) + digit; /* a row has each digit once */
            groups[2][k] = 9 * (9 * k + unit) + digit; /* so has a column */
            groups[3][k] = 9 * in_box + digit;         /* and a box */
        }
        for (int group = 0; group < 4 && status == GS_OK; group++) {
            status = gs_puzzle_add(puzzle, groups[group], 9, 1, 1, error);
        }
        if (status == GS_OK && clues[i] >= '1' && clues[i] <= '9') {
            status = gs_puzzle_mark(puzzle, 9 * i + clues[i] - '1', GS_MARK_TRUE, error);
        }
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2 || strlen(argv[1]) != SQUARES) {
        (void)fprintf(stderr, "Usage: sudoku CLUES, which are 81 digits or dots\n");
        return 2;
    }
    GsPuzzle *puzzle = NULL;
    GsPuzzleResult result = {.struct_size = sizeof result};
    GsError error;
    uint8_t solutions[2 * CELLS];
    bool solved =
        gs_puzzle_new(CELLS, &puzzle, &error) == GS_OK &&
        add_rules(puzzle, argv[1], &error) == GS_OK &&
        gs_puzzle_solve(puzzle, GS_PUZZLE_AUTO, NULL, 2, solutions, &result, &error) == GS_OK;
    gs_puzzle_free(puzzle);
    if (!solved) {
        (void)fprintf(stderr, "sudoku: %s\n", error.message);
        return 1;
    }
    const char *const verdicts[] = {"No solution.", "One solution:", "Several solutions, such as:"};
    puts(verdicts[result.count]);
    for (int cell = 0; result.count && cell < CELLS; cell++) {
        if (solutions[cell]) {
            printf("%d%s", cell % 9 + 1, cell / 9 % 9 == 8 ? "\n" : "");
        }
    }
    return 0;
}
