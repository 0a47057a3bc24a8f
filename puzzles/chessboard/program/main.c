/* gamesolve chessboard: the table of verbs. */
#include "chessboard/program/verbs.h"
#include "support/verbs.h"

static const CliVerb verbs[] = {
    {"independent", verb_independent, "The most pieces with none attacking another"},
    {"dominate", verb_dominate, "The fewest pieces that command the board"},
    {"no-three", verb_no_three, "The most queens with no three in a straight line"},
    {"tour", verb_tour, "Find, count or check knight's tours"},
    {"values", verb_values, "The pieces compared by mobility and by safe checks"},
    {0},
};

static const CliUsage usage = {
    .name = "gamesolve chessboard",
    .arguments = "VERB [key=value...]",
    .summary = "Solve the classic problems of the chessboard, on boards of any size.",
};

int main(int argc, char **argv)
{
    return cli_run_verb(&usage, verbs, argc, argv);
}
