/* What the tests of the search share. */
#ifndef TEST_SEARCH_HELPERS_H
#define TEST_SEARCH_HELPERS_H

#include "support/graph.h"
#include "support/reference.h"
#include "support/support.h"

/* A solver that uses minimax. */
GsSolver *search_new(GsRules *rules, GsOptions options);

/* Solves the start with a new search. `nodes`, which may be NULL, gets its cost. */
GsResult search_once(GsRules *rules, GsOptions options, uint64_t *nodes);

/* Compares one search with the reference on every `step`th position. */
void expect_agreement(GsRules *rules, GsOptions options, size_t step);

/* The same value, and the same distance or margin; a level game needs no distance. */
void expect_result(GsResult got, GsResult wanted);

void add_agreement_tests(Suite *suite);
void add_engine_tests(Suite *suite);
void add_shortcut_tests(Suite *suite);
void add_limit_tests(Suite *suite);
void add_connect4_tests(Suite *suite);
void add_dots_tests(Suite *suite);

#endif
