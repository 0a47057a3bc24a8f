/* The tests of backward induction among ranks, which here are threads. */
#include "cluster/suite.h"

Party *party_new(uint32_t size, uint32_t seed, GsRules *rules, GsOptions options)
{
    Party *party = g_new0(Party, 1);
    party->network = (Network){.size = size, .seed = seed};
    options.threads = MAX(options.threads, 1);
    for (uint32_t rank = 0; rank < MOST_RANKS; rank++) {
        party->members[rank] = (Member){.rules = rules, .options = options};
    }
    return party;
}

void member_run(Member *member, const GsTransport *transport)
{
    GsOptions options = member->options;
    options.struct_size = sizeof options;
    options.transport = transport;
    options.method = transport ? options.method : GS_METHOD_RETRO;
    GsSolver *solver = NULL;
    member->status = member->rules ? gs_solver_new(member->rules, &options, &solver, &member->error)
                                   : member->error.status;
    for (uint32_t i = 0; i <= member->asked_count && member->status == GS_OK; i++) {
        member->results[i].struct_size = sizeof(GsResult);
        member->status = gs_solver_solve(solver, i ? &member->asked[i - 1] : NULL,
                                         &member->results[i], &member->error);
        if (i == 0) {
            member->stats.struct_size = sizeof(GsStats);
            gs_solver_stats(solver, &member->stats);
        }
    }
    gs_solver_free(solver);
}

static void take_part(const GsTransport *transport, void *data)
{
    Party *party = data;
    Member *member = &party->members[transport->rank];
    member_run(member, transport);
    member->leaving_status =
        gs_transport_leave(transport, member->status ? &member->error : NULL, NULL);
}

void party_run(Party *party)
{
    uint64_t left = ranks_run(party->network, take_part, party);
    ck_assert_uint_eq(party->network.sends_left ? 0 : left, 0);
}

void assert_same_files(const char *expected, const char *tested)
{
    g_autofree char *left = NULL;
    g_autofree char *right = NULL;
    gsize left_length = 0, right_length = 0;
    ck_assert(g_file_get_contents(expected, &left, &left_length, NULL));
    ck_assert(g_file_get_contents(tested, &right, &right_length, NULL));
    ck_assert_uint_eq(left_length, right_length);
    ck_assert(memcmp(left, right, left_length) == 0);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("cluster");
    add_agreement_tests(suite);
    add_scatter_tests(suite);
    add_failure_tests(suite);
    return suite;
}
