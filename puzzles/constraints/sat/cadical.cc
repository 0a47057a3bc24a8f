/* CaDiCaL for C. Its own C interface would let std::bad_alloc end the process. */
#include "constraints/sat/cadical.h"

#include "base/hash.h"

#include <cadical.hpp>

struct GsCadical final : CaDiCaL::Terminator, CaDiCaL::Learner {
    CaDiCaL::Solver solver;
    int variables = 0;
    GsCadicalPoll poll = nullptr;
    void *data = nullptr;
    uint64_t conflicts = 0, polled = 0, learnt_literals = 0;
    bool broken = false;

    bool terminate() override
    {
        uint64_t fresh = conflicts - polled;
        polled = conflicts;
        return !poll(data, fresh);
    }

    bool learning(int size) override
    {
        conflicts++;
        learnt_literals += size;
        return false;
    }

    void learn(int /*literal*/) override
    {
    }
};

/* CaDiCaL 3 calls `resize` what earlier versions call `reserve`. The last argument makes the first
 * of these the better match, where it compiles. */
template <class Solver>
static auto declare_variables(Solver &solver, int count, int) -> decltype(solver.resize(count))
{
    return solver.resize(count);
}

template <class Solver> static void declare_variables(Solver &solver, int count, long)
{
    solver.reserve(count);
}

GsCadical *gs_cadical_new(int variables, uint64_t seed, GsCadicalPoll poll, void *data)
{
    GsCadical *made = nullptr;
    try {
        made = new GsCadical;
        made->variables = variables;
        made->poll = poll;
        made->data = data;
        made->solver.set("quiet", 1);
        made->solver.set("factor", 0); /* or it would take the numbers of later variables */
        made->solver.set("lucky", seed == 0);
        made->solver.connect_terminator(made);
        made->solver.connect_learner(made);
        declare_variables(made->solver, variables, 0);
        for (int variable = 1; seed && variable <= variables; variable++) {
            made->solver.phase(gs_mix(gs_mix(seed) + variable) & 1 ? variable : -variable);
        }
    } catch (...) {
        if (made) {
            made->broken = true;
        }
    }
    return made;
}

void gs_cadical_free(GsCadical *solver)
{
    /* CaDiCaL's tables are not consistent after an exception, and a leak is better than a crash. */
    if (solver && !solver->broken) {
        delete solver;
    }
}

void gs_cadical_add(GsCadical *solver, int literal)
{
    try {
        if (!solver->broken) {
            solver->solver.add(literal);
        }
    } catch (...) {
        solver->broken = true;
    }
}

GsCadicalAnswer gs_cadical_solve(GsCadical *solver, int conflicts, uint8_t *values)
{
    try {
        if (!solver->broken) {
            solver->solver.limit("conflicts", conflicts);
            int answer = solver->solver.solve();
            for (int i = 0; answer == GS_CADICAL_SATISFIED && i < solver->variables; i++) {
                values[i] = solver->solver.val(i + 1) > 0;
            }
            solver->terminate();
            return static_cast<GsCadicalAnswer>(answer);
        }
    } catch (...) {
        solver->broken = true;
    }
    return GS_CADICAL_BROKEN;
}

uint64_t gs_cadical_learnt_bytes(const GsCadical *solver)
{
    if (solver->broken || solver->conflicts == 0) {
        return 0;
    }
    /* A header and two watches, and all twice over while it collects garbage. */
    uint64_t each = 2 * (64 + sizeof(int) * solver->learnt_literals / solver->conflicts);
    return each * solver->solver.redundant();
}
