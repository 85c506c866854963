// Where along K a tile of the thin kernel starts.
//
// All rows of A are read at about the same k. But addresses at a certain distance queue for the
// same part of the memory. If the rows lie a multiple of that apart, the tiles start at different
// k. With other rows, that would only cost time.
#pragma once

#include "cuda/sgemm.h"

// In floats. The two distances are measured.
enum { H100_DISTANCE = 81920, H200_DISTANCE = 90600, NEARBY = 512, LONG_ROW = 80000, STARTS = 32 };

static bool is_near_a_multiple(size_t floats, int of)
{
    return (floats + NEARBY) % of < 2 * NEARBY;
}

static bool needs_stagger(const Sgemm *p)
{
    return p->k >= LONG_ROW &&
           (is_near_a_multiple(p->lda, H100_DISTANCE) || is_near_a_multiple(p->lda, H200_DISTANCE));
}

// It is less than LONG_ROW. The 13 spreads even a few tiles over the whole range. As a multiple of
// `stride`, it gives no block an extra step.
__device__ inline int staggered_start(unsigned tile, unsigned stride)
{
    return tile * 13 % STARTS * (LONG_ROW / STARTS) / stride * stride;
}
