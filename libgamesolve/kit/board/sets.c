/* The operations on sets of cells that are too long to be inline. */
#include <gamesolve/kit/board.h>

#ifdef GS_X86_64
#include <immintrin.h>
#endif

uint64_t gs_board_region(const GsBoard *board, uint64_t seeds, uint64_t within)
{
    uint64_t region = seeds & within;
    for (uint64_t waiting = region; waiting;) {
        uint64_t found = board->neighbours[gs_bits_first(waiting)] & within & ~region;
        region |= found;
        waiting = (waiting & (waiting - 1)) | found;
    }
    return region;
}

#ifdef GS_X86_64
/* The same as the loop below, with four directions in each vector. The four from east to south-west
 * raise a cell's number, and their opposites lower it by as much. */
__attribute__((target("avx2"))) static uint64_t jumps_avx2(const GsBoard *board, uint64_t from,
                                                           uint64_t over)
{
    __m256i shifts = _mm256_loadu_si256((const __m256i *)&board->shifts[GS_EAST]);
    __m256i can_rise = _mm256_loadu_si256((const __m256i *)&board->can_step[GS_EAST]);
    __m256i can_fall = _mm256_sllv_epi64(can_rise, shifts);
    __m256i starts = _mm256_set1_epi64x((long long)from);
    /* A cell that is jumped has a neighbour on both sides. */
    __m256i inner = _mm256_set1_epi64x((long long)over) & can_rise & can_fall;
    __m256i up = _mm256_sllv_epi64(starts, shifts) & inner;
    __m256i down = _mm256_srlv_epi64(starts, shifts) & inner;
    int longest = board->rows > board->cols ? board->rows : board->cols;
    for (int run = 1; run < longest - 2; run++) {
        up |= _mm256_sllv_epi64(up, shifts) & inner;
        down |= _mm256_srlv_epi64(down, shifts) & inner;
    }
    __m256i ends = _mm256_sllv_epi64(up, shifts) | _mm256_srlv_epi64(down, shifts);
    __m128i half = _mm256_castsi256_si128(ends) | _mm256_extracti128_si256(ends, 1);
    return (uint64_t)(_mm_cvtsi128_si64(half) | _mm_extract_epi64(half, 1)) & ~over;
}
#endif

uint64_t gs_board_jumps(const GsBoard *board, uint64_t from, uint64_t over)
{
#ifdef GS_X86_64
    if (board->features & GS_CPU_AVX2) {
        return jumps_avx2(board, from, over);
    }
#endif
    uint64_t ends = 0;
    for (int way = 0; way < GS_DIRECTIONS; way++) {
        for (uint64_t run = gs_board_step(board, from, way) & over; run; run &= over) {
            run = gs_board_step(board, run, way);
            ends |= run;
        }
    }
    return ends & ~over;
}
