/* All fills are played at once, one to a bit. Every position gets the same coins, so luck mostly
 * cancels when two are compared. A player who is cut at one cell of a bridge takes the other, so
 * those two cells share a coin. */
#include "fills.h"

enum { PAIRED = GS_NOBODY + 1 };

/* The fills in which X gets a cell. Each comes with its opposite, which is fair to both players. */
static void toss_coins(int cell, FillSet *coins)
{
    for (int i = 0; i < FILL_WORDS; i += 2) {
        uint64_t bits = (uint64_t)((cell * FILL_WORDS + i) / 2 + 1) * UINT64_C(0x9e3779b97f4a7c15);
        for (int round = 0; round < 2; round++) {
            bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
        }
        coins->words[i] = bits ^ bits >> 32;
        coins->words[i + 1] = ~coins->words[i];
    }
}

/* Each edge counts as a row of its player's marks. */
static void frame_board(const Hex *hex, const uint64_t *position, uint8_t *owners)
{
    int width = hex->cols + 2;
    for (int row = 0; row < hex->rows + 2; row++) {
        for (int column = 0; column < width; column++) {
            int cell = (row - 1) * hex->cols + column - 1;
            owners[row * width + column] = row == 0 || row > hex->rows ? PLAYER_X
                                           : column == 0 || column > hex->cols
                                               ? PLAYER_O
                                               : gs_marks_owner(position, cell);
        }
    }
}

static void fill_board(Fills *work, int width, int end, uint8_t *owners)
{
    /* To a later neighbour, and to the two cells that touch both. */
    const int steps[3][3] = {{1, 1 - width, width}, {width, 1, width - 1}, {width - 1, width, -1}};
    for (int cell = width; cell < end; cell++) {
        if (owners[cell] < GS_NOBODY) {
            memset(&work->held[cell], owners[cell] == PLAYER_X ? 0xff : 0, sizeof(FillSet));
        } else if (owners[cell] == GS_NOBODY) {
            toss_coins(cell, &work->held[cell]);
        }
        for (int i = 0; i < 3 && owners[cell] == GS_NOBODY; i++) {
            int other = cell + steps[i][0];
            int side = owners[cell + steps[i][1]];
            if (owners[other] == GS_NOBODY && side < GS_NOBODY &&
                side == owners[cell + steps[i][2]]) {
                owners[cell] = owners[other] = PAIRED;
                for (int word = 0; word < FILL_WORDS; word++) {
                    work->held[other].words[word] = ~work->held[cell].words[word];
                }
            }
        }
    }
}

/* One pass over the board, down or up. Returns whether any chain grew. */
static bool spread(Fills *work, int width, int end, int direction)
{
    int first = width + 1, last = end - 2;
    uint64_t grown = 0;
    for (int cell = direction > 0 ? first : last; cell >= first && cell <= last;
         cell += direction) {
        FillSet *at = &work->reached[cell];
        FillSet next;
        for (int i = 0; i < FILL_WORDS; i++) {
            next.words[i] = work->held[cell].words[i] &
                            (at[-width].words[i] | at[1 - width].words[i] | at[-1].words[i] |
                             at[1].words[i] | at[width - 1].words[i] | at[width].words[i]);
            grown |= next.words[i] ^ at->words[i];
        }
        *at = next;
    }
    return grown != 0;
}

int fills_won(Fills *work, const Hex *hex, const uint64_t *position)
{
    int width = hex->cols + 2;
    int end = width * (hex->rows + 1); /* where the last row of the frame begins */
    uint8_t owners[FRAMED_CELLS] = {0};
    frame_board(hex, position, owners);
    fill_board(work, width, end, owners);
    memset(work->reached, 0, sizeof(FillSet) * (end + width));
    memset(work->reached, 0xff, sizeof(FillSet) * width);
    for (int direction = 1; spread(work, width, end, direction);) {
        direction = -direction;
    }
    int won = 0;
    for (int i = 0; i < FILL_WORDS; i++) {
        uint64_t through = 0;
        for (int cell = end - width; cell < end; cell++) {
            through |= work->reached[cell].words[i];
        }
        won += __builtin_popcountll(through);
    }
    return won;
}
