/* gamesolve queens and gamesolve tango: the table of verbs. */
#include "verbs.h"

#include "support/verbs.h"

static const CliVerb verbs[] = {
    {"solve", verb_solve, "Find the solution, and prove that it is the only one"},
    {"count", verb_count, "Count the solutions, or list them"},
    {"hint", verb_hint, "Find a wrong mark, or explain the easiest next step"},
    {"generate", verb_generate, "Make a puzzle with exactly one solution"},
    {"draw", verb_draw, "Draw a puzzle as SVG"},
    {"page", verb_page, "Make a page on which to play a puzzle in a browser"},
    {"ideal", verb_ideal, "Print the generators of the polynomial ideal"},
    {"basis", verb_basis, "Compute its Groebner basis, or its maximal ideals"},
    {"certificate", verb_certificate, "Prove that there is no solution, or that a cell is forced"},
    {0},
};

int main(int argc, char **argv)
{
    g_autofree char *name = g_strconcat("gamesolve ", program_name(), NULL);
    const CliUsage program = {
        .name = name,
        .arguments = "VERB [FILE...]",
        .summary = program_game == GS_GRID_QUEENS
                       ? "Queens: one queen in each row, column and region, and no two touching."
                       : "Tango: as many suns as moons in each line, and no three alike in a row.",
    };
    return cli_run_verb(&program, verbs, argc, argv);
}
