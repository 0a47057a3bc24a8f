/* Printing what `gamesolve grundy` found of a position or a sum. */
#include "grundy.h"
#include "phrases.h"

static const GsSumMove *move_at(const SumAnswer *answer, guint index)
{
    return &g_array_index(answer->moves, GsSumMove, index);
}

static void add_value(GsJson *json, const Term *term)
{
    if (term->has_value && !term->value.infinite) {
        gs_json_uint(json, "grundy", term->value.value);
        return;
    }
    gs_json_null(json, "grundy");
    if (term->has_value) {
        gs_json_array(json, "exits");
        for (uint64_t i = 0; i < term->value.exit_count; i++) {
            gs_json_uint(json, NULL, term->value.exits[i]);
        }
        gs_json_close(json);
    }
}

static void add_term(GsJson *json, const Term *term)
{
    cli_json_game(json, term->rules);
    gs_json_string(json, "position", term->text);
    add_value(json, term);
}

static void add_moves(GsJson *json, const SumAnswer *answer)
{
    if (!answer->listed && answer->names->len == 0) {
        gs_json_null(json, "best");
        return;
    }
    gs_json_array(json, "best");
    for (guint i = 0; i < answer->names->len; i++) {
        if (answer->count == 1) {
            gs_json_string(json, NULL, answer->names->pdata[i]);
            continue;
        }
        gs_json_object(json, NULL);
        gs_json_uint(json, "term", move_at(answer, i)->term + 1);
        gs_json_string(json, "move", answer->names->pdata[i]);
        gs_json_close(json);
    }
    gs_json_close(json);
    if (!answer->listed || answer->more) {
        gs_json_bool(json, "best_complete", false);
    }
}

static void print_json(Cli *cli, const SumAnswer *answer)
{
    g_autoptr(GsJson) json = cli_json_new();
    if (answer->count == 1) {
        add_term(json, answer->terms);
    } else {
        gs_json_array(json, "terms");
        for (guint i = 0; i < answer->count; i++) {
            gs_json_object(json, NULL);
            add_term(json, &answer->terms[i]);
            gs_json_close(json);
        }
        gs_json_close(json);
        add_value(json, &answer->whole);
    }
    cli_json_columns(json, answer->batch);
    gs_json_string(json, "value", gs_value_name(answer->result.value));
    add_moves(json, answer);
    gs_json_uint(json, "nodes", answer->stats.nodes);
    cli_json_seconds(json, answer->stats.seconds);
    cli_json_print(cli, json);
}

/* "5" or "infinite(0,2)", for g_free(). */
static char *value_text(const Term *term)
{
    GString *text = g_string_new(NULL);
    if (term->has_value && !term->value.infinite) {
        g_string_printf(text, "%" PRIu64, term->value.value);
    } else if (term->has_value) {
        g_string_append(text, "infinite(");
        for (uint64_t i = 0; i < term->value.exit_count; i++) {
            g_string_append_printf(text, "%s%" PRIu64, i ? "," : "", term->value.exits[i]);
        }
        g_string_append_c(text, ')');
    }
    return g_string_free(text, FALSE);
}

/* The winning moves in one term, for g_free(). */
static char *moves_text(const SumAnswer *answer, guint term)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < answer->names->len; i++) {
        if (move_at(answer, i)->term == term) {
            g_ptr_array_add(names, answer->names->pdata[i]);
        }
    }
    guint count = names->len;
    g_ptr_array_add(names, NULL);
    return count > 0 ? phrase_moves((char **)names->pdata, count) : g_strdup("");
}

static void print_terms(Cli *cli, const SumAnswer *answer)
{
    g_autoptr(CliTable) table =
        cli_table_new(">Term", "Game", "Position", ">Nim-value", "Winning moves", NULL);
    for (guint i = 0; i < answer->count; i++) {
        const Term *term = &answer->terms[i];
        g_autofree char *title = cli_game_title(term->rules);
        g_autofree char *value = value_text(term);
        g_autofree char *moves = moves_text(answer, i);
        cli_table_add(table, "%u", i + 1);
        cli_table_add(table, "%s", title);
        cli_table_add(table, "%s", term->text);
        cli_table_add(table, "%s", value);
        cli_table_add(table, "%s", moves);
    }
    cli_table_print(cli, table);
    cli_print(cli, "\n");
}

static const char *verdict_of(GsValue value)
{
    switch (value) {
    case GS_VALUE_WIN:
        return "the player to move wins";
    case GS_VALUE_LOSS:
        return "the player to move loses";
    case GS_VALUE_DRAW:
        return "best play never ends, so it is a draw";
    default:
        return "the value is unknown";
    }
}

static void print_text(Cli *cli, const SumAnswer *answer)
{
    if (answer->count > 1) {
        print_terms(cli, answer);
    } else if (!answer->batch) {
        g_autofree char *title = cli_game_title(answer->terms->rules);
        cli_print(cli, "%s\nPosition: %s\n", title, answer->terms->text);
    } else {
        cli_print(cli, "%s: ", answer->batch->columns ? answer->batch->label : answer->terms->text);
    }
    g_autofree char *value = value_text(&answer->whole);
    g_autofree char *lead = answer->misere ? g_strdup("Under misere play")
                            : *value       ? g_strdup_printf("The nim-value is %s:", value)
                                           : g_strdup("No nim-value was found:");
    cli_print(cli, "%s%s %s.%s", cli_colour(cli, CLI_BOLD), lead, verdict_of(answer->result.value),
              cli_colour(cli, CLI_PLAIN));
    const char *gap = answer->batch ? " " : "\n";
    if (answer->count == 1 && answer->names->len > 0) {
        g_autofree char *moves = moves_text(answer, 0);
        cli_print(cli, "%sWinning move%s: %s", gap, answer->names->len > 1 ? "s" : "", moves);
    }
    if (answer->more) {
        cli_print(cli, "%sThere are more winning moves; --most lists more.", gap);
    }
    cli_print(cli, "\n");
}

void grundy_print_sum(Cli *cli, const SumAnswer *answer)
{
    (cli->json ? print_json : print_text)(cli, answer);
}
