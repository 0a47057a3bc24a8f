/* gamesolve dudeney: checks what is claimed of Dudeney's seven puzzle games by computing it. */
#include "dudeney/book/book.h"
#include "dudeney/claims.h"

typedef struct {
    int number;
    const char *game, *title;
    void (*check)(Claims *claims);
    const char *keys[3]; /* the parameters that a user may change */
} Puzzle;

static const Puzzle puzzles[] = {
    {392, "pebbles", "The Pebble Game", check_pebbles, {"take"}},
    {393, "rooks", "The Two Rooks", check_rooks, {"rows", "cols"}},
    {394, "puss", "Puss in the Corner", check_puss, {"board"}},
    {395, "war", "A War Puzzle Game", check_war, {"map"}},
    {396, "matches", "A Match Mystery", check_matches, {NULL}},
    {397, "dice", "The Montenegrin Dice Game", check_dice, {"dice", "sides"}},
    {398, "cigars", "The Cigar Puzzle", check_cigars, {"length"}},
};
enum { PUZZLES = G_N_ELEMENTS(puzzles) };

static const CliUsage usage = {
    .name = "gamesolve dudeney",
    .arguments = "[NUMBER...] [key=value...]",
    .summary = "Check the claims made of the puzzle games in Dudeney's Amusements in Mathematics,\n"
               "nos. 392 to 398, by computing them.",
    .notes = "To test the same claims under other rules, give take=N (392), rows=N or cols=N\n"
             "(393), board=FILE (394), map=FILE (395), dice=N or sides=N (397), or length=N (398).",
};

static bool is_change(const Puzzle *puzzle, const char *word)
{
    g_autofree char *key = g_ascii_strdown(word, (gssize)strcspn(word, "="));
    return strchr(word, '=') && g_strv_contains(puzzle->keys, key);
}

/* The place in `puzzles` of the one that a word names or changes, or -1. */
static int find_puzzle(const char *word)
{
    for (int i = 0; i < PUZZLES; i++) {
        uint64_t number = 0;
        if (is_change(&puzzles[i], word) || g_ascii_strcasecmp(word, puzzles[i].game) == 0 ||
            (cli_parse_count(word, &number) && number == (uint64_t)puzzles[i].number)) {
            return i;
        }
    }
    return -1;
}

static bool choose_puzzles(Cli *cli, bool chosen[PUZZLES])
{
    bool named = false;
    for (char **word = cli->words; *word; word++) {
        int place = find_puzzle(*word);
        bool changes = strchr(*word, '=');
        if (place < 0 && changes) {
            return cli_fail_usage(cli,
                                  "'%s' is not among the rules that can be changed: take, "
                                  "rows, cols, board, map, dice, sides and length",
                                  *word);
        }
        if (place < 0) {
            return cli_fail_usage(cli, "there is no puzzle '%s'; they are 392 to 398", *word);
        }
        chosen[place] |= !changes;
        named |= !changes;
    }
    for (int i = 0; i < PUZZLES; i++) {
        chosen[i] |= !named;
    }
    for (char **word = cli->words; *word; word++) {
        if (!chosen[find_puzzle(*word)]) {
            return cli_fail_usage(cli, "'%s' belongs to puzzle %d, which is not asked for", *word,
                                  puzzles[find_puzzle(*word)].number);
        }
    }
    return true;
}

static void check_puzzle(Claims *claims, const Puzzle *puzzle, Book *book)
{
    Cli *cli = claims->cli;
    g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict));
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    claims->puzzle = puzzle->number;
    claims->changes = changes;
    claims->texts = texts;
    claims->verdicts = verdicts;
    const char *title = claims_format(claims, "%d. %s", puzzle->number, puzzle->title);
    for (char **word = cli->words; *word; word++) {
        if (is_change(puzzle, *word)) {
            g_ptr_array_add(changes, *word);
            title = claims_format(claims, "%s, %s", title, *word);
        }
    }
    if (!cli->json) {
        cli_print(cli, "%s%s%s\n", cli_colour(cli, CLI_BOLD), title, cli_colour(cli, CLI_PLAIN));
    }
    puzzle->check(claims);
    if (book && !cli->status) {
        book_add(book, claims, puzzle->title);
    }
    if (!cli->json && !cli->status) {
        cli_print(cli, "\n");
    }
}

static void check_puzzles(Cli *cli, const bool chosen[PUZZLES], const char *folder)
{
    g_autoptr(Book) book = folder ? book_new(cli, folder) : NULL;
    Claims claims = {.cli = cli};
    for (int i = 0; i < PUZZLES && !cli->status; i++) {
        if (chosen[i]) {
            check_puzzle(&claims, &puzzles[i], book);
        }
    }
    if (cli->status || (book && !book_save(book)) || cli->json) {
        return;
    }
    cli_print(cli, "%d confirmed, %d corrected.\n", claims.confirmed, claims.corrected);
    if (book) {
        g_autofree char *index = g_build_filename(folder, "index.html", NULL);
        cli_print(cli, "The book begins at %s.\n", index);
    }
}

int main(int argc, char **argv)
{
    const char *folder = NULL;
    const CliOption options[] = {
        {"html", "DIR", "Also write the puzzles there, as a book with playable boards",
         .text = &folder},
        {0},
    };
    CliUsage with_options = usage;
    with_options.options = options;
    Cli cli;
    bool chosen[PUZZLES] = {false};
    if (cli_begin(&cli, &with_options, argc, argv) && choose_puzzles(&cli, chosen)) {
        check_puzzles(&cli, chosen, folder);
    }
    return cli_end(&cli);
}
