/* A script for Singular. Its own names have no underscore, and the variables' all have one. */
#include "constraints/algebra/singular.h"

#include <glib.h>
#include <stdio.h>

/* Singular's reader heeds quotes, braces and backslashes even within a comment. */
static void write_comment(const char *title, GsWriting *text)
{
    gs_writing_put(text, "// ");
    for (; *title; title++) {
        bool plain = (unsigned char)*title >= 0x80 || g_ascii_isalnum(*title) ||
                     strchr("-_.,:()+=#'", *title);
        gs_writing_put(text, (char[]){plain ? *title : ' ', '\0'});
    }
    gs_writing_put(text, "\n");
}

void gs_singular_write(GsCellRing *ring, const GsGenerators *generators, const char *title,
                       GsWriting *text)
{
    const GsPuzzle *puzzle = ring->puzzle;
    char buffer[GS_CELL_NAME_BYTES];
    if (ring->field.prime > INT32_MAX) {
        gs_run_fail(ring->run, GS_ERROR_INPUT, "Singular takes only primes below 2^31, not %u",
                    ring->field.prime);
        return;
    }
    const char *suffix = "";
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        suffix = strchr(gs_puzzle_cell_name(puzzle, cell, buffer), '_') ? suffix : "_";
    }
    if (title) {
        write_comment(title, text);
    }
    (void)snprintf(buffer, sizeof buffer, "ring R = %u, (", ring->field.prime);
    gs_writing_put(text, "option(noredefine);\noption(redSB);\n");
    gs_writing_put(text, buffer);
    for (uint32_t cell = 0; cell < puzzle->cells; cell++) {
        gs_writing_put(text, cell == 0 ? "" : cell % 8 ? ", " : ",\n");
        gs_writing_put(text, gs_puzzle_cell_name(puzzle, cell, buffer));
        gs_writing_put(text, suffix);
    }
    gs_writing_put(text, "), dp;\nideal I =\n");
    gs_generators_write(generators, ring, suffix, ",\n", text);
    text->length -= gs_run_ok(ring->run) ? strlen(",\n") : 0;
    gs_writing_put(text, ";\n"
                         "ideal G = simplify(slimgb(I), 1);\n"
                         "G = ideal(G[sortvec(G)]);\n"
                         "for (int k = size(G); k > 0; k--) { print(G[k]); }\n");
}
