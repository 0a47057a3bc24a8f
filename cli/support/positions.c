/* The positions that a command is asked about: --position, --moves and --batch. */
#include "support/positions.h"

#include "base/text/fields.h"
#include "support/json.h"
#include "support/lines.h"

typedef struct Reader {
    Cli *cli;
    GsRules *rules;
    void *bytes;
    CliAnswerFunc answer;
    void *data;
    bool any; /* a batch has had a line to answer */
} Reader;

/* Where positions are written as the moves so far, those moves may have scored, or left pieces. */
static GsStatus parse(const Reader *reader, const char *text, CliPosition *position, GsError *error)
{
    const GsGame *game = gs_rules_game(reader->rules);
    if (((game->flags & GS_GAME_SCORED) || game->draw_played) && !game->parse &&
        gs_position_start(reader->rules, reader->bytes, NULL) == GS_OK &&
        gs_position_replay(reader->rules, reader->bytes, text, &position->lead, NULL) == GS_OK) {
        position->played = text;
        position->origin = NULL;
        return GS_OK;
    }
    position->lead = 0;
    position->origin = reader->bytes;
    return gs_position_parse(reader->rules, text, reader->bytes, error);
}

/* Plays again from the start, which leaves the bytes as they are. */
static GsStatus count_turns(const Reader *reader, CliPosition *position, GsError *error)
{
    GsMove *moves = NULL;
    uint64_t count = 0;
    GsStatus status = gs_moves_parse(reader->rules, NULL, position->played, &moves, &count, error);
    if (status == GS_OK) {
        status = gs_position_start(reader->rules, reader->bytes, error);
    }
    for (uint64_t i = 0; i < count && status == GS_OK; i++) {
        GsTurn turn = GS_TURN_PASSES;
        status = gs_position_play(reader->rules, reader->bytes, moves[i], &turn, NULL, error);
        position->turn = turn == GS_TURN_PASSES ? 3 - position->turn : position->turn;
    }
    gs_free(moves);
    return status;
}

static bool answer_one(const Reader *reader, const CliWhere *where)
{
    Cli *cli = reader->cli;
    CliPosition position = {.bytes = reader->bytes,
                            .text = where->position,
                            .moves = where->moves,
                            .place = where->place};
    GsStatus status = where->position
                          ? parse(reader, where->position, &position, &cli->error)
                          : gs_position_start(reader->rules, reader->bytes, &cli->error);
    g_autofree void *origin = NULL;
    g_autofree char *played = NULL;
    if (status == GS_OK && where->moves) {
        /* A lead belongs to whoever moves last of all, so the two series are replayed as one. */
        played = g_strjoin(" ", position.played ? position.played : "", where->moves, NULL);
        position.played = played;
        if (position.origin) {
            origin = g_memdup2(reader->bytes, gs_rules_position_size(reader->rules));
            position.origin = origin;
        } else {
            status = gs_position_start(reader->rules, reader->bytes, &cli->error);
        }
        if (status == GS_OK) {
            status = gs_position_replay(reader->rules, reader->bytes, played, &position.lead,
                                        &cli->error);
        }
    }
    position.turn = !where->position;
    if (status == GS_OK && position.turn && where->moves) {
        status = count_turns(reader, &position, &cli->error);
    }
    return cli_check_at(cli, status, where->place) && reader->answer(cli, &position, reader->data);
}

bool cli_played_moves(Cli *cli, GsRules *rules, const CliPosition *position, GsMove **moves,
                      uint64_t *count)
{
    const char *played = position->played ? position->played : "";
    return cli_check(cli,
                     gs_moves_parse(rules, position->origin, played, moves, count, &cli->error));
}

/* A line less what a spreadsheet puts round its only cell: empty cells, quotes, and the ".0" of a
 * whole number. For g_free(). */
static char *only_cell(const char *line)
{
    static const char padding[] = ",; \t";
    line += strspn(line, padding);
    size_t length = strlen(line);
    while (length && strchr(padding, line[length - 1])) {
        length--;
    }
    char *cell = g_strndup(line, length);
    GsTextField field = gs_field_read(cell, "", GS_QUOTES_DOUBLE);
    gs_field_copy(&field, cell, length + 1);
    gs_whole_simplify(g_strstrip(cell));
    return cell;
}

/* Comments, fences and headings; a spreadsheet's #N/A is neither. Asked only of what is no
 * position. */
static bool is_remark(const char *cell)
{
    return g_regex_match_simple("^(#+(\\s|$)|```|sep=.?$|positions?:?$)", cell, G_REGEX_CASELESS,
                                0);
}

void cli_print_unanswered(Cli *cli, const CliPosition *position)
{
    if (!position->line) {
        return;
    }
    if (cli->json) {
        g_autoptr(GsJson) json = cli_json_new();
        gs_json_string(json, "position", position->text);
        gs_json_uint(json, "line_number", position->line);
        gs_json_string(json, "error", cli->error.message);
        cli_json_print(cli, json);
    } else {
        cli_print(cli, "%s: error\n", position->text);
    }
}

static bool answer_line(Reader *reader, const CliLines *lines, const char *line)
{
    Cli *cli = reader->cli;
    g_autofree char *place = cli_lines_place(lines);
    g_autofree char *cell = only_cell(line);
    if (!*cell) {
        return true;
    }
    CliPosition position = {
        .bytes = reader->bytes, .text = line, .line = cli_lines_number(lines), .place = place};
    GsStatus status = parse(reader, line, &position, &cli->error);
    if (status == GS_ERROR_INPUT && is_remark(cell)) {
        return true;
    }
    if (status == GS_ERROR_INPUT && strcmp(cell, line) != 0) {
        position.text = cell;
        status = parse(reader, cell, &position, &cli->error);
    }
    reader->any = true;
    if (cli_check_at(cli, status, place)) {
        return reader->answer(cli, &position, reader->data);
    }
    cli_print_unanswered(cli, &position);
    return status != GS_ERROR_GAME;
}

/* Answers that go to a file would else give no sign of life. */
static void show_progress(Cli *cli, GsProgress *report, uint64_t line, gint64 began)
{
    double seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
    if (cli->output_is_file && seconds >= report->seconds + CLI_REPORT_SECONDS) {
        report->done = line;
        report->seconds = seconds;
        cli_progress_show(&cli->progress, report);
    }
}

static bool answer_batch(Reader *reader, const char *path)
{
    g_autoptr(CliLines) lines = cli_lines_open(reader->cli, path);
    if (!lines) {
        return false;
    }
    gint64 began = g_get_monotonic_time();
    GsProgress report = {.phase = "lines answered"};
    for (char *line; (line = cli_lines_next(lines));) {
        if (!answer_line(reader, lines, g_strstrip(line)) || !cli_flush(reader->cli)) {
            return false;
        }
        show_progress(reader->cli, &report, cli_lines_number(lines), began);
    }
    if (!reader->any && reader->cli->status == 0) {
        cli_warn(reader->cli, "the batch has no position");
    }
    return true;
}

bool cli_each_position(Cli *cli, GsRules *rules, const CliWhere *where, CliAnswerFunc answer,
                       void *data)
{
    if (where->batch && (where->position || where->moves)) {
        return cli_fail_usage(cli, "--batch gives the positions, so it cannot go with --%s",
                              where->position ? "position" : "moves");
    }
    void *bytes = g_malloc0(gs_rules_position_size(rules));
    Reader reader = {cli, rules, bytes, answer, data, false};
    bool done = where->batch ? answer_batch(&reader, where->batch) : answer_one(&reader, where);
    g_free(bytes);
    return done;
}
