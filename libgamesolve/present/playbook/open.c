/* Reads a playbook's file. The header row shows the separator and the order of the columns. Above
 * it are the settings, and titles, which must not look like a setting. */
#include "present/playbook/playbook.h"

#include "base/error.h"
#include "base/headroom.h"
#include "base/text/fields.h"
#include "game/parse.h"
#include "platform/platform.h"

#include <glib.h>
#include <inttypes.h>

enum { STEP, AFTER, REPLY, ANSWER, COLUMNS };

enum { GAME, PARAMS, POSITION, PLAYER, SYMMETRY, SETTINGS };

static const char *const setting_names[SETTINGS] = {"game", "params", "position", "player",
                                                    "symmetry"};
static const char *const column_names[COLUMNS] = {"step", "after", "reply", "answer"};

typedef struct Reader {
    GsRun *run;
    GsCaller *caller;
    char *rest; /* of the text; NULL at its end */
    uint64_t row_number;
    char separator;
    int columns[COLUMNS];
    uint64_t *position;
    bool second, symmetric;
    unsigned settings; /* a bit for each that has been read */
    uint64_t passed;   /* the first row that was passed over, or 0 */
    GsPlaybook *book;
    GsPlaybookWorkspace workspace;
    GsSet labels; /* what the file calls each step, from step 0 */
} Reader;

enum { MAX_FIELDS = 32 };

typedef struct Row {
    const char *fields[MAX_FIELDS]; /* trimmed, and "" beyond the row's end */
} Row;

static Row split_row(char *line, char separator)
{
    Row row;
    for (int i = 0; i < MAX_FIELDS; i++) {
        row.fields[i] = line ? g_strstrip(gs_field_take(&line, separator)) : "";
    }
    return row;
}

static int find_column(const Row *row, const char *name)
{
    for (int i = 0; i < MAX_FIELDS; i++) {
        if (g_ascii_strcasecmp(row->fields[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool is_header(Reader *reader, const char *line, size_t length)
{
    if (!gs_headroom_ensure(reader->run, length)) {
        return false;
    }
    for (const char *separator = ",;\t|"; *separator; separator++) {
        g_autofree char *copy = g_strndup(line, length);
        Row row = split_row(copy, *separator);
        int found = 0;
        while (found < COLUMNS &&
               (reader->columns[found] = find_column(&row, column_names[found])) >= 0) {
            found++;
        }
        if (found == COLUMNS) {
            reader->separator = *separator;
            return true;
        }
    }
    return false;
}

/* The number of the header's row, or 0. */
static uint64_t find_header(Reader *reader)
{
    enum { MOST_ROWS_ABOVE = 1000 };
    const char *line = reader->rest;
    for (uint64_t number = 1; *line && number <= MOST_ROWS_ABOVE; number++) {
        size_t length = strcspn(line, "\n");
        if (is_header(reader, line, length)) {
            return number;
        }
        line += length + (line[length] != '\0');
    }
    return 0;
}

static Row next_row(Reader *reader)
{
    reader->row_number++;
    return split_row(gs_split_off(&reader->rest, "\n"), reader->separator);
}

static bool is_word(const char *text, const char *word)
{
    return g_ascii_strcasecmp(text, word) == 0;
}

static bool read_choice(Reader *reader, const char *text, const char *yes, const char *no,
                        bool *choice)
{
    *choice = is_word(text, yes);
    return *choice || is_word(text, no) ||
           gs_run_fail(reader->run, GS_ERROR_INPUT, "'%.40s' should be %s or %s", text, yes, no);
}

/* The first field from `first` on that is not empty, or MAX_FIELDS. */
static int next_filled(const Row *row, int first)
{
    while (first < MAX_FIELDS && !*row->fields[first]) {
        first++;
    }
    return first;
}

static bool is_remark(const Row *row)
{
    return *row->fields[0] == '#' || g_str_has_prefix(row->fields[0], "```");
}

static void pass_over(Reader *reader, const Row *row)
{
    if (!reader->passed && !is_remark(row) && next_filled(row, 0) < MAX_FIELDS) {
        reader->passed = reader->row_number;
    }
}

/* Whether a row may be a setting with a slip: its value is a setting's, or its first cell is a
 * setting's name and more, as `position: X..`. */
static bool is_like_setting(const char *name, const char *value)
{
    bool like = is_word(value, "mover") || is_word(value, "opponent") || is_word(value, "yes") ||
                is_word(value, "no");
    for (int setting = PARAMS; setting < SETTINGS; setting++) {
        const char *known = setting_names[setting];
        like |= *value ? g_ascii_strncasecmp(name, known, 4) == 0
                       : g_ascii_strncasecmp(name, known, strlen(known)) == 0;
    }
    return like;
}

static bool read_setting(Reader *reader, const Row *row)
{
    int first = MIN(next_filled(row, 0), MAX_FIELDS - 2);
    const char *name = row->fields[first];
    const char *value = row->fields[first + 1];
    int setting = 0;
    while (setting < SETTINGS && !is_word(name, setting_names[setting])) {
        setting++;
    }
    if (setting == SETTINGS) {
        pass_over(reader, row);
        return is_remark(row) || !is_like_setting(name, value) ||
               gs_run_fail(reader->run, GS_ERROR_INPUT,
                           "expected game, params, position, player or symmetry in a cell of its "
                           "own, not '%.40s'; put # before a title",
                           name);
    }
    if (reader->settings & 1U << setting || next_filled(row, first + 2) < MAX_FIELDS) {
        return gs_run_fail(reader->run, GS_ERROR_INPUT,
                           "'%s' takes one value, once; put it in double quotes if it holds the "
                           "separator",
                           setting_names[setting]);
    }
    reader->settings |= 1U << setting;
    const char *game = reader->caller->game->name;
    const char *params = gs_rules_params(reader->caller->rules);
    switch (setting) {
    case POSITION:
        return gs_call_parse(reader->caller, value, reader->position);
    case PLAYER:
        return read_choice(reader, value, "opponent", "mover", &reader->second);
    case SYMMETRY:
        return read_choice(reader, value, "yes", "no", &reader->symmetric);
    default:
        return is_word(value, setting == GAME ? game : params) ||
               gs_run_fail(reader->run, GS_ERROR_INPUT,
                           "the strategy is for '%.200s', and the game given is %s %s", value, game,
                           params);
    }
}

/* A spreadsheet may write 1234 as "1,234", "1 234", "1234.0" or "1.234E+03". */
static bool read_label(Reader *reader, const char *text, uint64_t *label)
{
    int whole = 0;
    if (strchr(text, '+') && gs_whole_read(text, &whole) == strlen(text)) {
        *label = (uint64_t)whole;
        return true;
    }
    const char *next = text;
    for (*label = 0; *next && *label <= UINT32_MAX; next++) {
        size_t digits = strspn(next + 1, "0123456789");
        if (g_ascii_isdigit(*next)) {
            *label = *label * 10 + (uint64_t)(*next - '0');
        } else if (next == text || !strchr(",. '", *next) || digits != 3) {
            break;
        }
    }
    if (next > text && (*next == '.' || *next == ',')) {
        next += 1 + strspn(next + 1, "0");
    }
    return (next > text && !*next) ||
           gs_run_fail(reader->run, GS_ERROR_INPUT, "'%.40s' is not the number of a step", text);
}

/* Reads a move that must be given just if the workspace's state is that player's turn. */
static bool read_move(Reader *reader, const char *text, bool ours, bool *given, GsMove *move)
{
    const uint64_t *state = reader->workspace.state;
    bool over = gs_outcome_is_over(gs_call_outcome(reader->caller, state));
    *given = *text != '\0';
    if (*given != (!over && state[reader->caller->words] == ours)) {
        return gs_run_fail(reader->run, GS_ERROR_INPUT, "the %s %s", ours ? "answer" : "reply",
                           !*given ? "is missing"
                           : over  ? "comes after the end of the game"
                                   : "is out of turn");
    }
    if (!*given || gs_call_parse_move(reader->caller, state, text, move)) {
        return true;
    }
    /* A column of numbers with gaps in it may come back from a data frame as "3.0". */
    g_autofree char *whole = g_strdup(text);
    gs_whole_simplify(whole);
    return strcmp(whole, text) != 0 && gs_run_forgive(reader->run, GS_ERROR_INPUT) &&
           gs_call_parse_move(reader->caller, state, whole, move);
}

static bool read_step(Reader *reader, const char *const *fields)
{
    GsPlaybookWorkspace *workspace = &reader->workspace;
    uint64_t label = 0;
    uint64_t after = 0;
    if (!read_label(reader, fields[STEP], &label) || !read_label(reader, fields[AFTER], &after)) {
        return false;
    }
    GsPlaybookStep step = {.after = gs_set_find(&reader->labels, &after)};
    if (step.after == GS_SET_NONE) {
        return gs_run_fail(reader->run, GS_ERROR_INPUT, "no step %" PRIu64 " is above it", after);
    }
    if (gs_set_find(&reader->labels, &label) != GS_SET_NONE) {
        return gs_run_fail(reader->run, GS_ERROR_INPUT, "the number %" PRIu64 " is taken", label);
    }
    memcpy(workspace->state, gs_step_at(reader->book, step.after)->end,
           gs_state_bytes(reader->book->rules));
    if (!read_move(reader, fields[REPLY], false, &step.has_reply, &step.reply)) {
        return false;
    }
    if (step.has_reply) {
        gs_workspace_play(workspace, workspace->state, step.reply, workspace->state);
    }
    uint32_t same = gs_workspace_find(workspace, workspace->state);
    if (same) {
        return gs_run_fail(reader->run, GS_ERROR_INPUT,
                           "step %" PRIu64 " deals with this position already",
                           *gs_set_key(&reader->labels, same));
    }
    return read_move(reader, fields[ANSWER], true, &step.has_answer, &step.answer) &&
           gs_workspace_add(workspace, reader->book, &step, workspace->state) &&
           gs_set_add(&reader->labels, reader->run, &label) != GS_SET_NONE;
}

static void read_steps(Reader *reader)
{
    const uint64_t zero = 0;
    gs_set_add(&reader->labels, reader->run, &zero);
    while (reader->rest && gs_run_advance(reader->run, 1)) {
        Row row = next_row(reader);
        const char *fields[COLUMNS];
        Row others = row;
        bool blank = true;
        for (int column = 0; column < COLUMNS; column++) {
            fields[column] = row.fields[reader->columns[column]];
            others.fields[reader->columns[column]] = "";
            blank &= *fields[column] == '\0';
        }
        if (!is_remark(&row) && !is_word(fields[STEP], column_names[STEP])) {
            pass_over(reader, &others);
            if (!blank) {
                read_step(reader, fields);
            }
        }
    }
}

static void read_text(Reader *reader)
{
    uint64_t header = find_header(reader);
    if (header == 0) {
        gs_run_fail(reader->run, GS_ERROR_INPUT,
                    "this is not a strategy: no row names the columns step, after, reply, answer");
        return;
    }
    gs_run_phase(reader->run, "reading", 0);
    gs_call_load(reader->caller, NULL, reader->position);
    while (reader->row_number < header && gs_run_ok(reader->run)) {
        Row row = next_row(reader);
        if (reader->row_number < header) {
            read_setting(reader, &row);
        }
    }
    if (gs_run_ok(reader->run)) {
        reader->book =
            gs_playbook_begin(reader->caller, reader->position, reader->second, reader->symmetric);
    }
    if (reader->book && gs_workspace_init(&reader->workspace, reader->book, reader->caller)) {
        read_steps(reader);
    }
}

/* Reads the text, and puts the place before any complaint about it. */
static GsStatus read_all(Reader *reader, GsRules *rules, const char *path, GsError *error)
{
    reader->caller = gs_caller_new(rules, reader->run);
    reader->position = gs_run_alloc(reader->run, rules->words, sizeof(uint64_t));
    if (gs_run_ok(reader->run) && gs_playbook_suits(rules, reader->run)) {
        read_text(reader);
    }
    if (reader->passed && gs_run_ok(reader->run)) {
        gs_run_notice(reader->run,
                      "%s, line %" PRIu64 ": passed over what is no setting or step, "
                      "here and below",
                      path, reader->passed);
    }
    gs_set_clear(&reader->labels);
    gs_workspace_clear(&reader->workspace);
    gs_block_free(reader->position);
    gs_caller_free(reader->caller);
    GsStatus status = gs_run_end(reader->run, error);
    if (status != GS_ERROR_INPUT || !error) {
        return status;
    }
    if (reader->row_number == 0) {
        return gs_error_set(error, status, "%s: %s", path, error->message);
    }
    return gs_error_set(error, status, "%s, line %" PRIu64 ": %s", path, reader->row_number,
                        error->message);
}

GsStatus gs_playbook_open(const char *path, GsRules *rules, const GsOptions *options,
                          GsPlaybook **playbook, GsError *error)
{
    *playbook = NULL;
    GsRun run;
    GsStatus status = gs_run_init(&run, options, error);
    if (status != GS_OK) {
        return status;
    }
    char *text = NULL;
    status = gs_text_load(path, &text, error);
    Reader reader = {.run = &run, .rest = text, .symmetric = true, .labels.words = 1};
    if (status == GS_OK) {
        status = read_all(&reader, rules, path, error);
    }
    if (status == GS_OK && !(run.options.flags & GS_OPTION_TRUST)) {
        /* The rules may have changed since it was saved. */
        GsStrategyReport *report = NULL;
        status = gs_playbook_check(reader.book, options, &report, error);
        reader.book->unsound = !report || gs_strategy_report_verdict(report) != GS_VERDICT_WINS;
        gs_strategy_report_free(report);
    }
    if (status == GS_OK) {
        *playbook = reader.book;
    } else {
        gs_playbook_free(reader.book);
    }
    gs_free(text);
    gs_run_clear(&run);
    return status;
}
