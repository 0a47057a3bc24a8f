/* Replays Dudeney's games, and plays his rules against every reply. */
#include "dudeney/study.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsStrategyReport, gs_strategy_report_free)

const char *study_replay(Study *study, const char *moves, Position *end)
{
    g_auto(GStrv) names = g_strsplit_set(moves, " -", 0);
    Position position = study_start(study);
    int played = 0;
    while (names[played] && position.legal) {
        position = study_after(study, position, names[played++]);
    }
    if (end) {
        *end = position;
    }
    if (!position.legal) {
        return played ? claims_format(study->claims, "ply %d, to %s, is not legal", played,
                                      names[played - 1])
                      : "no such position";
    }
    g_auto(GStrv) left = study_moves(study, position);
    return *left ? STUDY_GAME_GOES_ON : STUDY_GAME_IS_OVER;
}

Trial study_strategy(Study *study, const GsStrategy *strategy)
{
    Cli *cli = study->claims->cli;
    Position start = study_start(study);
    g_autoptr(GsStrategyReport) report = NULL;
    if (!start.legal || !cli_check(cli, gs_strategy_check(study->rules, start.bytes, strategy,
                                                          &cli->options, &report, &cli->error))) {
        return (Trial){"no such position", 0};
    }
    uint64_t plies = 0;
    const GsMove *line = gs_strategy_report_line(report, &plies);
    GsVerdict verdict = gs_strategy_report_verdict(report);
    if (verdict == GS_VERDICT_WINS || verdict == GS_VERDICT_ENDLESS) {
        return verdict == GS_VERDICT_WINS ? (Trial){STUDY_RULE_WINS, plies}
                                          : (Trial){STUDY_RULE_IS_ENDLESS, 0};
    }
    char **names = plies ? cli_line_names(cli, study->rules, start.bytes, line, plies) : NULL;
    const char *fate = verdict == GS_VERDICT_STUCK ? "gives no legal move" : "does not win";
    return (Trial){claims_format(study->claims, "%s after %s", fate,
                                 names ? study_join(study, names) : "the start"),
                   0};
}

typedef struct {
    Study *study;
    Rule rule;
    void *data;
} Player;

static bool choose_by_name(const GsStrategyTurn *turn, GsMove *move, void *data)
{
    const Player *player = data;
    GsRules *rules = player->study->rules;
    Position position = {.legal = true};
    memcpy(position.bytes, turn->position, gs_rules_position_size(rules));
    const char *name = player->rule(player->study, position, turn->memory, player->data);
    return name && gs_move_parse(rules, turn->position, name, move, NULL) == GS_OK;
}

Trial study_rule(Study *study, Rule rule, bool second, void *data)
{
    Player player = {study, rule, data};
    GsStrategy strategy = {.struct_size = sizeof strategy,
                           .memory_size = sizeof(uint32_t),
                           .choose = choose_by_name,
                           .data = &player,
                           .second = second};
    return study_strategy(study, &strategy);
}
