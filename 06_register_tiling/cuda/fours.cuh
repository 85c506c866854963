// Moving four floats with one instruction. That needs an address that is a multiple of 16 bytes.
#pragma once

#include "cuda/sgemm_elements.cuh"

#include <stdint.h>

// Whether columns 0, 4, 8, ... of every row are such addresses.
__host__ __device__ inline bool rows_are_aligned(const float *matrix, size_t ld)
{
    return (uintptr_t)matrix % sizeof(float4) == 0 && ld % 4 == 0;
}

// At a ragged edge, or in an unaligned matrix, these two fall back on single floats.
__device__ inline float4 load4_a(const Sgemm &p, int row, int i)
{
    if (rows_are_aligned(p.a, p.lda) && row < p.m && i + 3 < p.k)
        return *(const float4 *)&p.a[row * p.lda + i];
    return make_float4(load_a(p, row, i), load_a(p, row, i + 1), load_a(p, row, i + 2),
                       load_a(p, row, i + 3));
}

__device__ inline float4 load4_b(const Sgemm &p, int i, int column)
{
    if (rows_are_aligned(p.b, p.ldb) && i < p.k && column + 3 < p.n)
        return *(const float4 *)&p.b[i * p.ldb + column];
    return make_float4(load_b(p, i, column), load_b(p, i, column + 1), load_b(p, i, column + 2),
                       load_b(p, i, column + 3));
}

// From shared memory into four registers.
__device__ inline void read4(float *to, const float *from)
{
    float4 four = *(const float4 *)from;
    to[0] = four.x;
    to[1] = four.y;
    to[2] = four.z;
    to[3] = four.w;
}

// How far a thread's row or column `index` lies from its first, when `lanes` threads take turns
// with pieces of four. With 8 lanes: 0, 1, 2, 3, 32, 33, 34, 35.
__device__ inline int spread(int index, int lanes)
{
    return index / 4 * 4 * lanes + index % 4;
}
