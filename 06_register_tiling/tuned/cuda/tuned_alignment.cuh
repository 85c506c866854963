// Which matrices `tuned` may move in fours: with loads, copies or stores of 16 bytes.
#pragma once

#include "../../cuda/four_floats.cuh"
#include "cuda/sgemm.h"
#include "plan.h"

// Whether every row of a stack's matrices is made of whole, aligned fours.
static bool is_in_fours(const float *first, int columns, size_t ld, long stride)
{
    return rows_are_aligned(first, ld) && columns % 4 == 0 && stride % 4 == 0;
}

static bool b_is_in_fours(const Sgemm *p, Stack stack)
{
    return is_in_fours(p->b, p->n, p->ldb, stack.stride_b);
}

// A split tile stores into the workspace, so that must be aligned too.
static bool c_is_in_fours(const Sgemm *p, Stack stack)
{
    return is_in_fours(p->c, p->n, p->ldc, stack.stride_c) &&
           rows_are_aligned((const float *)p->workspace, 0);
}

// For a matrix times a vector. The vector's values must be neighbours, like those of one row.
static bool k_is_in_fours(const Sgemm *p, Stack stack)
{
    return is_in_fours(p->a, p->k, p->lda, stack.stride_a) && p->n == 1 && p->ldb == 1 &&
           is_in_fours(p->b, p->k, 0, stack.stride_b);
}

enum { TINY_B_FLOATS = 16384, MANY_ROWS = 256 };

// Copies of 16 bytes pass by L1. So all blocks would queue for the same few lines of L2 if many
// rows share a tiny B, or if B is so narrow that a tile wraps around it.
static bool tiles_copy_b_in_fours(const Sgemm *p, Stack stack)
{
    int64_t rows_for_one_b = stack.stride_b == 0 ? (int64_t)stack.count * p->m : p->m;
    bool is_in_demand = (int64_t)p->n * p->k <= TINY_B_FLOATS && rows_for_one_b > MANY_ROWS;
    bool is_narrow = p->n <= THIN_SIDE / 2;
    return b_is_in_fours(p, stack) && !is_in_demand && !is_narrow;
}
