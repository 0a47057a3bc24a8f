/* Reads the records of other Hex programs: HexGui's SGF, and links to HexWorld and trmph.
 *
 * In all of them Black is X, and columns are counted before rows. A record is played out on a board
 * of letters, which the kit then checks as it does any rows that a user types. */
#include "hex.h"

#include <gamesolve/kit/arrangement.h>
#include <gamesolve/kit/words.h>

#include <stdlib.h>

typedef struct Record {
    GsContext *ctx;
    const Hex *hex;
    char cells[MAX_SIZE * MAX_SIZE];
    int mover;  /* or -1 if the record has not said */
    int moves;  /* played so far */
    int latest; /* the cell of the last mark */
    bool sized, sides_swapped, resigned, has_more;
} Record;

static const char spaces[] = " \t\r\n";

static Record new_record(GsContext *ctx, int mover)
{
    Record record = {.ctx = ctx, .hex = ctx->rules, .mover = mover, .latest = -1};
    memset(record.cells, '.', sizeof record.cells);
    return record;
}

/* Reads the columns and, after `mark`, any other number of rows. They must be the game's. */
static bool read_size(Record *record, const char **text, char mark)
{
    char *end = NULL;
    long cols = strtol(*text, &end, 10);
    long rows = *end == mark ? strtol(end + 1, &end, 10) : cols;
    *text = end;
    record->sized = true;
    if (cols == record->hex->cols && rows == record->hex->rows) {
        return true;
    }
    if (cols < 1 || rows < 1 || cols > MAX_SIZE || rows > MAX_SIZE) {
        return gs_fail(record->ctx, "expected the size of the board, up to %d", MAX_SIZE);
    }
    return cols == rows ? gs_fail(record->ctx, "its board needs size=%ld", cols)
                        : gs_fail(record->ctx, "its board needs rows=%ld cols=%ld", rows, cols);
}

/* `letter` is X or O for an empty cell, or a dot to clear one. */
static bool put(Record *record, const char *name, char letter)
{
    int cell = gs_board_cell(&record->hex->marks.board, name);
    if (cell < 0) {
        return gs_fail(record->ctx, "'%s' is not a cell of this board", name);
    }
    if ((record->cells[cell] == '.') == (letter == '.')) {
        return gs_fail(record->ctx, "'%s' is %s already", name, letter == '.' ? "empty" : "taken");
    }
    record->cells[cell] = letter;
    record->latest = cell;
    return true;
}

/* To swap sides leaves the board as it is, and the same colour to move. */
static bool swap(Record *record, int player, bool sides)
{
    int cols = record->hex->cols, cell = record->latest;
    if (record->moves != 2 || cell < 0 || record->cells[cell] != "OX"[player]) {
        return gs_fail(record->ctx, "a swap is the second move, and follows a mark");
    }
    record->sides_swapped = sides;
    if (sides) {
        record->mover = player;
        return true;
    }
    int image = cell % cols * cols + cell / cols;
    record->cells[cell] = '.';
    if (cols != record->hex->rows || record->cells[image] != '.') {
        return gs_fail(record->ctx, "the first mark cannot be reflected for a swap");
    }
    record->cells[image] = "XO"[player];
    return true;
}

/* A move has its name in SGF. */
static bool play(Record *record, int player, const char *move)
{
    if (record->resigned) {
        return gs_fail(record->ctx, "'%s' comes after a player has resigned", move);
    }
    if (gs_word_equal(move, "resign") || gs_word_equal(move, "forfeit")) {
        record->resigned = record->has_more = true;
        return true;
    }
    record->moves++;
    record->mover = !player;
    bool sides = gs_word_equal(move, "swap-sides");
    if (sides || gs_word_equal(move, "swap-pieces")) {
        return swap(record, player, sides);
    }
    return gs_word_equal(move, "pass") || put(record, move, "XO"[player]);
}

static bool finish(const Record *record, void *position)
{
    const Hex *hex = record->hex;
    char rows[MAX_SIZE * (MAX_SIZE + 1) + 2];
    GsText text = {.buffer = rows, .capacity = sizeof rows};
    for (int row = 0; row < hex->rows; row++) {
        gs_print(&text, "%s%.*s", row ? "/" : "", hex->cols, &record->cells[row * hex->cols]);
    }
    if (record->mover >= 0) {
        gs_print(&text, " %c", "XO"[record->mover]);
    }
    if (!gs_board_parse(record->ctx, rows, position)) {
        return false;
    }
    if (record->sides_swapped && hex_swappable(record->ctx, position) >= 0) {
        return gs_fail(record->ctx, "the sides have been swapped, so what is left needs swap=0");
    }
    if (record->has_more) {
        gs_note(record->ctx, "a record's comments, result, resignation and other lines of play are "
                             "passed over");
    }
    return true;
}

static bool is_among(const char *name, const char *list)
{
    char word[GS_WORD_SIZE + 2];
    (void)snprintf(word, sizeof word, " %s ", name);
    return strstr(list, word) != NULL;
}

static bool read_value(Record *record, const char *name, const char *value)
{
    static const char of_the_file[] = " AP CA ST ";
    static const char remarks[] =
        " AN AR BL BM BR BT C CP CR DD DM DO DT EV FG GB GC GN GW HO IP IS IT "
        "LB LN MA MN N OB ON OT OW PB PC PM PW RE RO RU SL SO SQ TE TM TR UC US V VW WL WR WT ";
    if (is_among(name, " B W ")) {
        return play(record, *name == 'W', value);
    }
    if (is_among(name, " AB AW AE ")) {
        return put(record, value, (char)(name[1] == 'B' ? 'X' : name[1] == 'W' ? 'O' : '.'));
    }
    if (is_among(name, " PL ")) {
        record->mover = gs_word_equal(value, "W");
        return record->mover || gs_word_equal(value, "B") ||
               gs_fail(record->ctx, "expected PL[B] or PL[W]");
    }
    if (is_among(name, " SZ ")) {
        return read_size(record, &value, ':') &&
               (!*value || gs_fail(record->ctx, "expected a size such as SZ[11]"));
    }
    if (is_among(name, " FF ")) {
        return is_among(value, " 4 ") || gs_fail(record->ctx, "a record of Hex has FF[4]");
    }
    if (is_among(name, " GM ")) {
        return strcmp(value, "11") == 0 || gs_fail(record->ctx, "a record of Hex has GM[11]");
    }
    record->has_more |= is_among(name, remarks);
    return is_among(name, remarks) || is_among(name, of_the_file) ||
           gs_fail(record->ctx, "the SGF property %s is not known", name);
}

/* Copies as much of a value in brackets as fits, and gives what follows it; NULL if it is open. */
static const char *take_value(const char *text, char value[GS_WORD_SIZE])
{
    int length = 0;
    for (text++; *text && *text != ']'; text++) {
        text += *text == '\\' && text[1];
        value[length] = *text;
        length += length < GS_WORD_SIZE - 1;
    }
    value[length] = '\0';
    return *text ? text + 1 : NULL;
}

/* The position is the last of the main line, which ends where the first bracket closes. */
bool hex_read_sgf(GsContext *ctx, const char *text, void *position)
{
    Record record = new_record(ctx, -1);
    char name[GS_WORD_SIZE] = "", value[GS_WORD_SIZE];
    bool on_main_line = true;
    int depth = 0;
    do {
        size_t letters = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        if (letters && letters < sizeof name &&
            text[letters + strspn(text + letters, spaces)] == '[') {
            (void)snprintf(name, letters + 1, "%s", text);
            text += letters;
        } else if (*text == '[' && *name) {
            if (!(text = take_value(text, value))) {
                return gs_fail(ctx, "a [ of the SGF is not closed");
            }
            if (on_main_line && !read_value(&record, name, value)) {
                return false;
            }
        } else if (*text && strchr("();", *text)) {
            depth += (*text == '(') - (*text == ')');
            on_main_line &= *text != ')';
            record.has_more |= !on_main_line && *text != ')';
            *name = '\0';
            text++;
        } else {
            return *text ? gs_fail(ctx, "expected an SGF property, such as B[a1], at '%.12s'", text)
                         : gs_fail(ctx, "the SGF is not closed; give a file of several lines with "
                                        "--position-file");
        }
        text += strspn(text, spaces);
    } while (depth > 0);
    if (*text) {
        return gs_fail(ctx, "the text goes on after the SGF's first game");
    }
    const char *usual_size = "11";
    return (record.sized || read_size(&record, &usual_size, ':')) && finish(&record, position);
}

/* Copies a link's next move, by its name in SGF, and gives how many characters it took. */
static size_t take_move(const char *text, char move[GS_WORD_SIZE])
{
    static const char *const names[][2] = {
        {":s", "swap-pieces"}, {":S", "swap-sides"}, {":p", "pass"},    {":rb", "resign"},
        {":rw", "resign"},     {":fb", "forfeit"},   {":fw", "forfeit"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strncmp(text, names[i][0], strlen(names[i][0])) == 0) {
            (void)snprintf(move, GS_WORD_SIZE, "%s", names[i][1]);
            return strlen(names[i][0]);
        }
    }
    size_t length = 1 + strspn(text + 1, "0123456789");
    (void)snprintf(move, GS_WORD_SIZE, "%.*s", length < 16 ? (int)length : 16, text);
    return length;
}

/* After the # come the size, how the board is shown, a comma and the moves. Any after a second
 * comma have been taken back. */
bool hex_read_link(GsContext *ctx, const char *text, void *position)
{
    Record record = new_record(ctx, PLAYER_X);
    const char *fragment = strchr(text, '#');
    const char *site = strstr(text, "hex");
    if (fragment > text && !(site && site < fragment)) {
        return gs_fail(ctx, "expected a link to a board of Hex, as in hexworld.org/board/#11,f6e7");
    }
    text = fragment + 1;
    if (!read_size(&record, &text, 'x')) {
        return false;
    }
    while (*text && strchr("rmnc", *text)) {
        text += 1 + (strchr("rc", *text) ? strspn(text + 1, "0123456789") : 0);
    }
    if (*text && *text != ',') {
        return gs_fail(ctx, "expected a comma between the link's size and its moves");
    }
    for (text += *text == ','; *text && *text != ',';) {
        char move[GS_WORD_SIZE];
        text += take_move(text, move);
        if (!play(&record, record.mover, move)) {
            return false;
        }
    }
    record.has_more |= *text && text[1];
    return finish(&record, position);
}
