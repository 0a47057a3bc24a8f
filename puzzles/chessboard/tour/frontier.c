/* One step of a frontier, and tables of frontiers. */
#include "chessboard/tour/frontier.h"

#include <string.h>

/* A square's state: no move yet, both moves, or one. With one it ends a path, whose other end is
 * either an end of the tour (LOOSE) or the one other square with the same label. */
enum { FREE, FULL, LOOSE, FIRST_LABEL, NEW_LABEL = 15 };
enum { REACH = 16, FIRST_BITS = 8 };

static const uint64_t ONES = 0x1111111111111111U;

Board gs_chess_frontier_narrow(const Board *board)
{
    Board turned = {board->cols, board->rows, NO_SQUARE, board->closed};
    if (board->start != NO_SQUARE) {
        turned.start = board->start % board->cols * board->rows + board->start / board->cols;
    }
    return board->cols > board->rows ? turned : *board;
}

Stage gs_chess_frontier_stage(const Board *board, int square)
{
    int cols = board->cols;
    Stage stage = {.all_ends = board->closed ? 0 : 2,
                   .strides = {cols - 2, cols + 2, 2 * cols - 1, 2 * cols + 1}};
    for (int bit = 0; bit < 64 && square + bit < board_squares(board); bit++) {
        static const int acrosses[] = {-2, 2, -1, 1};
        for (int i = 0; i < 4; i++) {
            int col = (square + bit) % cols + acrosses[i];
            bool leaps =
                col >= 0 && col < cols && square + bit + stage.strides[i] < board_squares(board);
            stage.leapers[i] |= (uint64_t)leaps << bit;
        }
        stage.near |= (uint64_t)(bit > 0 && bit < 2 * REACH) << bit;
        stage.may_end |= (uint64_t)(!board->closed && gs_chess_board_may_end(board, square + bit))
                         << bit;
    }
    for (int i = 0; i < 4; i++) {
        stage.offsets[stage.count] = stage.strides[i];
        stage.count += (int)(stage.leapers[i] & 1);
    }
    if (stage.may_end & 1) {
        stage.must_end = square == board->start;
        stage.ends = square < board->start ? 1 : 2;
    }
    int left = board_squares(board) - square;
    stage.filled = left <= REACH ? ONES >> 4 * (REACH - left) : 0;
    return stage;
}

static unsigned mark_at(Frontier frontier, int offset)
{
    return frontier >> 4 * offset & 15;
}

static Frontier with_mark(Frontier frontier, int offset, unsigned mark)
{
    return frontier ^ (uint64_t)(mark_at(frontier, offset) ^ mark) << 4 * offset;
}

/* The lowest of the four bits of each square that has this mark. */
static uint64_t marked(Frontier frontier, unsigned mark)
{
    uint64_t other = frontier ^ mark * ONES;
    other |= other >> 1;
    return ~(other | other >> 2) & ONES;
}

/* Joins two paths by giving their far ends the same label. */
static Frontier fuse(Frontier frontier, unsigned first, unsigned second)
{
    unsigned kept = first < second ? first : second, lost = first ^ second ^ kept;
    return frontier ^ marked(frontier, lost) * (lost ^ kept);
}

/* Gives the current square a move to the one at `offset`, or with 0 makes it an end of the tour.
 * A loop, or a path with both ends of the tour, must be the whole of it. */
static bool link(const Stage *stage, Frontier *frontier, int offset)
{
    unsigned here = mark_at(*frontier, 0), there = offset ? mark_at(*frontier, offset) : LOOSE;
    if (there == FULL) {
        return false;
    }
    unsigned fresh = here == FREE && there == FREE ? NEW_LABEL : here | there;
    if (offset) {
        *frontier = with_mark(*frontier, offset, there == FREE ? fresh : FULL);
    }
    *frontier = with_mark(*frontier, 0, here == FREE ? fresh : FULL);
    if (here == FREE || there == FREE) {
        return true;
    }
    if (here != there) {
        *frontier = fuse(*frontier, here, there);
        return true;
    }
    bool whole = *frontier == stage->filled && (here == LOOSE) == (stage->all_ends > 0);
    *frontier = FRONTIER_DONE;
    return whole;
}

/* Moves on a square, and numbers the labels in the order in which they first come. */
static Frontier advance(Frontier frontier)
{
    frontier >>= 4;
    uint64_t left =
        ONES & ~(marked(frontier, FREE) | marked(frontier, FULL) | marked(frontier, LOOSE));
    Frontier next = frontier & ~(left * 15);
    for (unsigned label = FIRST_LABEL; left; label++) {
        uint64_t pair = marked(frontier, frontier >> __builtin_ctzll(left) & 15);
        next |= pair * label;
        left &= ~pair;
    }
    return next;
}

static int ends_of(Frontier frontier)
{
    return (int)(marked(frontier, LOOSE) * ONES >> 60);
}

/* From the lowest of each square's four bits to a set. */
static uint64_t gather(uint64_t bits)
{
    bits = (bits | bits >> 3) & 0x0303030303030303U;
    bits = (bits | bits >> 6) & 0x000f000f000f000fU;
    bits = (bits | bits >> 12) & 0x000000ff000000ffU;
    return (bits | bits >> 24) & 0xffffU;
}

/* Whether the later squares can still get their moves, or else be the ends that are left. */
static bool is_hopeful(const Stage *stage, Frontier frontier)
{
    uint64_t open = ~gather(marked(frontier, FULL));
    uint64_t untouched = gather(marked(frontier, FREE)) | UINT64_MAX << REACH;
    uint64_t one = 0, two = 0; /* the squares with so many open ones a move away */
    for (int i = 0; i < 4; i++) {
        uint64_t ahead = open >> stage->strides[i] & stage->leapers[i];
        uint64_t behind = (open & stage->leapers[i]) << stage->strides[i];
        two |= (one & (ahead | behind)) | (ahead & behind);
        one |= ahead | behind;
    }
    uint64_t lacking = stage->near & ((open & ~one) | (untouched & ~two));
    if (lacking & (~stage->may_end | (untouched & ~one))) {
        return false;
    }
    int ends = ends_of(frontier);
    for (; lacking; lacking &= lacking - 1) {
        ends++;
    }
    return ends <= stage->all_ends;
}

static int add_choice(const Stage *stage, Frontier frontier, uint32_t moves, Choice *choice)
{
    if (frontier != FRONTIER_DONE && !is_hopeful(stage, frontier)) {
        return 0;
    }
    *choice = (Choice){frontier == FRONTIER_DONE ? frontier : advance(frontier), moves};
    return 1;
}

/* Adds each way to finish the current square, which needs one move at most. */
static int finish_square(const Stage *stage, Frontier frontier, int first, uint32_t moves,
                         Choice *choices)
{
    if (frontier == FRONTIER_DONE || mark_at(frontier, 0) == FULL) {
        return add_choice(stage, frontier, moves, choices);
    }
    int count = 0;
    for (int i = first; i < stage->count; i++) {
        Frontier next = frontier;
        if (link(stage, &next, stage->offsets[i])) {
            count += add_choice(stage, next, moves | 1U << i, choices + count);
        }
    }
    return count;
}

int gs_chess_frontier_choices(const Stage *stage, Frontier frontier, Choice *choices)
{
    unsigned here = mark_at(frontier, 0);
    int count = 0;
    if (here != FREE && !stage->must_end) {
        count = finish_square(stage, frontier, 0, 0, choices);
    }
    for (int i = 0; here == FREE && !stage->must_end && i + 1 < stage->count; i++) {
        Frontier next = frontier;
        if (link(stage, &next, stage->offsets[i])) {
            count += finish_square(stage, next, i + 1, 1U << i, choices + count);
        }
    }
    if (here != FULL && ends_of(frontier) < stage->ends && link(stage, &frontier, 0)) {
        count += finish_square(stage, frontier, 0, FRONTIER_ENDS, choices + count);
    }
    return count;
}

static uint64_t *find_slot(const Frontiers *table, uint64_t key)
{
    uint64_t number = frontiers_home(table, key);
    while (*frontiers_slot(table, number) && *frontiers_slot(table, number) != key + 1) {
        number = (number + 1) & (frontiers_slot_count(table) - 1);
    }
    return frontiers_slot(table, number);
}

bool gs_chess_frontiers_reserve(Frontiers *table, GsRun *run, uint64_t count)
{
    if (count <= frontiers_slot_count(table) / 4 * 3) {
        return true;
    }
    Frontiers grown = {table->width, FIRST_BITS, table->count, NULL};
    while (count > ((uint64_t)3 << grown.bits) / 4) {
        grown.bits++;
    }
    size_t bytes = (table->width + 1) * sizeof(uint64_t);
    grown.slots = gs_run_alloc(run, (uint64_t)1 << grown.bits, bytes);
    for (uint64_t i = 0; grown.slots && i < frontiers_slot_count(table); i++) {
        const uint64_t *slot = frontiers_slot(table, i);
        if (*slot) {
            memcpy(find_slot(&grown, *slot - 1), slot, bytes);
        }
        if (i % (1 << 16) == 0 && !gs_run_advance(run, 0)) {
            break;
        }
    }
    gs_block_free(gs_run_ok(run) ? table->slots : grown.slots);
    *table = gs_run_ok(run) ? grown : *table;
    return gs_run_ok(run);
}

uint64_t *gs_chess_frontiers_add(Frontiers *table, GsRun *run, uint64_t key)
{
    if (!gs_chess_frontiers_reserve(table, run, table->count + 1)) {
        return NULL;
    }
    uint64_t *slot = find_slot(table, key);
    table->count += *slot == 0;
    *slot = key + 1;
    return slot + 1;
}
