#include "naive.h"

#include <string.h>

static char at(const Naive *position, int row, int col)
{
    return row >= 0 && row < 8 && col >= 0 && col < 8 ? position->cells[row][col] : 0;
}

static Naive *add_child(const Naive *position, char mover, NaiveChild *children, int *count)
{
    children[*count] = (NaiveChild){.position = *position};
    children[*count].position.mover = mover;
    return &children[(*count)++].position;
}

static void add_step(const Naive *position, char next, int cell, int down, int across,
                     NaiveChild *children, int *count)
{
    Naive *child = add_child(position, next, children, count);
    child->cells[cell / 8][cell % 8] = '.';
    child->cells[cell / 8 + down][cell % 8 + across] = position->mover;
}

int naive_fox(const Naive *position, NaiveChild *children, int *result)
{
    bool fox = position->mover == 'F';
    bool through = memchr(position->cells[0], 'F', 8);
    int count = 0;
    for (int cell = 0; cell < 64 && !through; cell++) {
        for (int way = 0;
             way < (fox ? 4 : 2) && at(position, cell / 8, cell % 8) == position->mover; way++) {
            int down = way < 2 ? 1 : -1;
            int across = way % 2 ? 1 : -1;
            if (at(position, cell / 8 + down, cell % 8 + across) == '.') {
                add_step(position, fox ? 'H' : 'F', cell, down, across, children, &count);
            }
        }
    }
    *result = through && fox ? 1 : -1;
    return count;
}

int naive_domineering(const Naive *position, NaiveChild *children, int *result)
{
    int down = position->mover == 'V';
    int count = 0;
    for (int row = 0; row < 8; row++) {
        for (int col = 0; col < 8; col++) {
            if (at(position, row, col) == '.' && at(position, row + down, col + !down) == '.') {
                Naive *child = add_child(position, down ? 'H' : 'V', children, &count);
                child->cells[row][col] = child->cells[row + down][col + !down] = '#';
            }
        }
    }
    *result = -1;
    return count;
}

int naive_breakthrough(const Naive *position, NaiveChild *children, int *result)
{
    char enemy = position->mover == 'X' ? 'O' : 'X';
    int down = position->mover == 'X' ? -1 : 1;
    int count = 0;
    *result = -1;
    for (int cell = 0; cell < 64; cell++) {
        char here = at(position, cell / 8, cell % 8);
        if (here == enemy && !at(position, cell / 8 - down, cell % 8)) {
            return 0;
        }
        for (int across = -1; across <= 1 && here == position->mover; across++) {
            char there = at(position, cell / 8 + down, cell % 8 + across);
            if (there == '.' || (across && there == enemy)) {
                add_step(position, enemy, cell, down, across, children, &count);
            }
        }
    }
    return count;
}

/* Places a disc and turns those that it encloses. Returns how many they are. */
static int place_disc(Naive *position, int row, int col, char own)
{
    int turned = 0;
    for (int way = 0; way < 9; way++) {
        int down = way / 3 - 1;
        int across = way % 3 - 1;
        int length = 1;
        while (at(position, row + length * down, col + length * across) == 'X' + 'O' - own) {
            length++;
        }
        bool encloses = at(position, row + length * down, col + length * across) == own;
        for (int i = 1; i < length && encloses; i++, turned++) {
            position->cells[row + i * down][col + i * across] = own;
        }
    }
    position->cells[row][col] = own;
    return turned;
}

int naive_othello(const Naive *position, NaiveChild *children, int *result)
{
    char enemy = position->mover == 'X' ? 'O' : 'X';
    bool enemy_can_move = false;
    int count = 0;
    *result = 0;
    for (int cell = 0; cell < 64; cell++) {
        char here = at(position, cell / 8, cell % 8);
        *result += (here == position->mover) - (here == enemy);
        if (here == '.') {
            Naive *child = add_child(position, enemy, children, &count);
            count -= place_disc(child, cell / 8, cell % 8, position->mover) == 0;
            Naive trial = *position;
            enemy_can_move |= place_disc(&trial, cell / 8, cell % 8, enemy) > 0;
        }
    }
    if (count == 0 && enemy_can_move) {
        add_child(position, enemy, children, &count);
    }
    return count;
}

int naive_othello_empties(const Naive *position, NaiveChild *children, int *result)
{
    int count = naive_othello(position, children, result);
    for (int cell = 0; cell < 64; cell++) {
        *result += at(position, cell / 8, cell % 8) == '.' ? (*result > 0) - (*result < 0) : 0;
    }
    return count;
}

static void sow(NaiveChild *child, int pit, bool captures_nothing)
{
    char *own = child->position.cells[0];
    char *other = child->position.cells[1];
    char seeds = own[pit];
    for (own[pit] = 0; seeds > 0; seeds--) {
        pit = (pit + 1) % 13;
        if (pit == 6) {
            child->points++;
        } else {
            ++*(pit < 6 ? &own[pit] : &other[pit - 7]);
        }
    }
    if (pit < 6 && own[pit] == 1 && (captures_nothing || other[5 - pit])) {
        child->points += 1 + other[5 - pit];
        own[pit] = other[5 - pit] = 0;
    }
    child->again = pit == 6;
    for (int i = 0; i < 6 && !child->again; i++) {
        char kept = own[i];
        own[i] = other[i];
        other[i] = kept;
    }
}

static int kalah(const Naive *position, NaiveChild *children, int *result, bool captures_nothing)
{
    int totals[2] = {0, 0};
    for (int i = 0; i < 12; i++) {
        totals[i / 6] += position->cells[i / 6][i % 6];
    }
    int count = 0;
    for (int pit = 0; pit < 6 && totals[1]; pit++) {
        if (position->cells[0][pit]) {
            add_child(position, 0, children, &count);
            sow(&children[count - 1], pit, captures_nothing);
        }
    }
    *result = totals[0] - totals[1];
    return count;
}

int naive_kalah(const Naive *position, NaiveChild *children, int *result)
{
    return kalah(position, children, result, true);
}

int naive_kalah_strict(const Naive *position, NaiveChild *children, int *result)
{
    return kalah(position, children, result, false);
}

char *naive_text(const Naive *position)
{
    GString *text = g_string_new("");
    for (int i = 0; i < 12 && !position->mover; i++) {
        g_string_append_printf(text, "%d%c", position->cells[i / 6][i % 6], i == 5 ? '/' : ',');
    }
    for (int cell = 0; cell < 64 && position->mover; cell++) {
        if (at(position, cell / 8, cell % 8)) {
            g_string_append_c(text, at(position, cell / 8, cell % 8));
        }
        if (cell % 8 == 7 && text->str[text->len - 1] != '/') {
            g_string_append_c(text, '/');
        }
    }
    g_string_truncate(text, text->len - 1);
    if (position->mover) {
        g_string_append_printf(text, " %c", position->mover);
    }
    return g_string_free(text, FALSE);
}

GHashTable *naive_memory_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 g_free);
}

int naive_solve(NaiveRules *rules, const Naive *position, GHashTable *memory)
{
    g_autoptr(GBytes) key = g_bytes_new(position, sizeof *position);
    const int *known = g_hash_table_lookup(memory, key);
    if (known) {
        return *known;
    }
    NaiveChild children[NAIVE_MOST_CHILDREN];
    int best = 0;
    int count = rules(position, children, &best);
    bool only_wins =
        rules == naive_fox || rules == naive_domineering || rules == naive_breakthrough;
    for (int i = 0; i < count && !(only_wins && best > 0); i++) {
        int rest = naive_solve(rules, &children[i].position, memory);
        int result = children[i].points + (children[i].again ? rest : -rest);
        best = i == 0 || result > best ? result : best;
    }
    g_hash_table_insert(memory, g_bytes_ref(key), g_memdup2(&best, sizeof best));
    return best;
}
