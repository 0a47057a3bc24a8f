/* A graph as a row for each position: CSV and JSON lines, with the same names in both. */
#include "present/graph/scribe.h"

#include <inttypes.h>

typedef enum {
    ID,
    POSITION,
    TO_MOVE,
    DEPTH,
    VALUE,
    DISTANCE,
    SCORE,
    GRUNDY,
    WIN,
    LOSS,
    BEST
} Column;

static const struct {
    const char *name;
    uint32_t needs; /* a GsResultFlag bit */
} columns[] = {
    {"id", 0},
    {"position", 0},
    {"to_move", 0},
    {"depth", 0},
    {"value", 0},
    {"distance", GS_HAS_DISTANCE},
    {"score", GS_HAS_SCORE},
    {"grundy", GS_HAS_NIM_VALUE},
    {"probability", GS_HAS_PROBABILITY},
    {"loss_probability", GS_HAS_PROBABILITY},
    {"best", 0},
};

/* How a format spells text, and the lack of a value. */
typedef struct Spelling {
    void (*text)(GString *out, const char *text);
    const char *nothing;
} Spelling;

static bool is_integer(const char *text)
{
    text += *text == '-';
    return *text && !text[strspn(text, G_CSET_DIGITS)];
}

static void put_csv_text(GString *out, const char *text)
{
    const char *first = text + strspn(text, " ");
    bool formula = *first && strchr("=+-@\t\r", *first) && !is_integer(text);
    bool quoted = formula || strpbrk(text, ",;\"\t\r\n");
    g_string_append(out, formula ? "\"'" : quoted ? "\"" : "");
    for (; *text; text++) {
        g_string_append_len(out, *text == '"' ? "\"\"" : text, 1 + (*text == '"'));
    }
    g_string_append(out, quoted ? "\"" : "");
}

void gs_scribe_json_text(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '<') {
            g_string_append_printf(out, "\\u%04x", *text);
        } else if (*text == '"' || *text == '\\') {
            g_string_append_printf(out, "\\%c", *text);
        } else {
            g_string_append_c(out, *text);
        }
    }
    g_string_append_c(out, '"');
}

static const Spelling csv = {put_csv_text, ""};
static const Spelling json = {gs_scribe_json_text, "null"};

static void put_name(GString *out, const Spelling *spelling, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    spelling->text(out, valid);
}

static bool is_used(const GsScribe *scribe, Column column)
{
    if (column == TO_MOVE) {
        return scribe->caller->game->to_move != NULL;
    }
    return column == DISTANCE || !(columns[column].needs & ~scribe->has);
}

/* Any cell but the best moves. */
static void put_cell(GsScribe *scribe, const Spelling *spelling, Column column)
{
    GString *out = scribe->out;
    const GsResult *result = &scribe->result;
    if (columns[column].needs & ~result->has ||
        (column == DEPTH && scribe->node.depth == GS_GRAPH_UNREACHED)) {
        g_string_append(out, spelling->nothing);
    } else if (column == POSITION) {
        g_autofree char *position = gs_scribe_position(scribe);
        spelling->text(out, position);
    } else if (column == TO_MOVE) {
        put_name(out, spelling, gs_scribe_mover(scribe));
    } else if (column == VALUE) {
        spelling->text(out, gs_value_name(result->value));
    } else if (column == WIN || column == LOSS) {
        gs_scribe_real(out, "%.15g",
                       column == WIN ? result->win_probability : result->loss_probability);
    } else if (column == SCORE) {
        g_string_append_printf(out, "%" PRId64, result->score);
    } else {
        const uint64_t numbers[] = {[ID] = scribe->index,
                                    [DEPTH] = scribe->node.depth,
                                    [DISTANCE] = result->distance,
                                    [GRUNDY] = result->nim_value};
        g_string_append_printf(out, "%" PRIu64, numbers[column]);
    }
}

void gs_csv_head(GsScribe *scribe)
{
    for (Column column = ID; column <= BEST; column++) {
        if (is_used(scribe, column)) {
            g_string_append_printf(scribe->out, "%s%s", column ? "," : "", columns[column].name);
        }
    }
    for (uint32_t i = 0; i < scribe->field_count; i++) {
        const char *name = scribe->caller->game->field_names[i];
        bool taken = false;
        for (Column column = ID; column <= BEST; column++) {
            taken |= strcmp(name, columns[column].name) == 0;
        }
        g_string_append(scribe->out, taken ? ",field_" : ",");
        put_name(scribe->out, &csv, name);
    }
    g_string_append_c(scribe->out, '\n');
}

void gs_csv_node(GsScribe *scribe)
{
    for (Column column = ID; column < BEST; column++) {
        if (is_used(scribe, column)) {
            put_cell(scribe, &csv, column);
            g_string_append_c(scribe->out, ',');
        }
    }
    g_autoptr(GString) best = g_string_new(NULL);
    GsGraphEdge edge = {.struct_size = sizeof edge};
    for (uint64_t i = 0; gs_graph_edge(scribe->graph, scribe->index, i, &edge, NULL); i++) {
        if (edge.best) {
            g_autofree char *name = gs_scribe_move(scribe, edge.move);
            const char *quote = strchr(name, ' ') ? "\"" : "";
            g_string_append_printf(best, "%s%s%s%s", best->len ? " " : "", quote, name, quote);
        }
    }
    put_csv_text(scribe->out, best->str);
    for (uint32_t i = 0; i < scribe->field_count; i++) {
        g_string_append_printf(scribe->out, ",%" PRId64, scribe->fields[i]);
    }
    g_string_append_c(scribe->out, '\n');
}

static void put_json_moves(GsScribe *scribe)
{
    g_autoptr(GString) moves = g_string_new(NULL);
    const char *comma = "";
    GsGraphEdge edge = {.struct_size = sizeof edge};
    g_string_append(scribe->out, "\"best\":[");
    for (uint64_t i = 0; gs_graph_edge(scribe->graph, scribe->index, i, &edge, NULL); i++) {
        g_autofree char *name = gs_scribe_move(scribe, edge.move);
        if (edge.best) {
            gs_scribe_json_text(g_string_append(scribe->out, comma), name);
            comma = ",";
        }
        gs_scribe_json_text(g_string_append(moves, i ? ",{\"move\":" : "{\"move\":"), name);
        g_string_append_printf(moves, ",\"to\":%" PRIu64, edge.child);
        if (edge.points) {
            g_string_append_printf(moves, ",\"points\":%" PRId64, edge.points);
        }
        if (edge.weight) {
            g_string_append_printf(moves, ",\"weight\":%" PRIu64, edge.weight);
        }
        g_string_append(moves, edge.turn == GS_TURN_AGAIN ? ",\"again\":true}" : "}");
    }
    g_string_append_printf(scribe->out, "],\"moves\":[%s]", moves->str);
}

void gs_jsonl_node(GsScribe *scribe)
{
    GString *out = g_string_append_c(scribe->out, '{');
    for (Column column = ID; column < BEST; column++) {
        if (is_used(scribe, column)) {
            g_string_append_printf(out, "\"%s\":", columns[column].name);
            put_cell(scribe, &json, column);
            g_string_append_c(out, ',');
        }
    }
    put_json_moves(scribe);
    for (uint32_t i = 0; i < scribe->field_count; i++) {
        g_string_append(out, i ? "," : ",\"fields\":{");
        put_name(out, &json, scribe->caller->game->field_names[i]);
        g_string_append_printf(out, ":%" PRId64 "%s", scribe->fields[i],
                               i + 1 == scribe->field_count ? "}" : "");
    }
    g_string_append(out, scribe->node.cut ? ",\"cut\":true}\n" : "}\n");
}
