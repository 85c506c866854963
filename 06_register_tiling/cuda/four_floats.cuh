// Moving four floats with one instruction. That needs an address that is a multiple of 16 bytes.
#pragma once

#include <stdint.h>

// Whether columns 0, 4, 8, ... of every row are such addresses.
__host__ __device__ inline bool rows_are_aligned(const float *matrix, size_t ld)
{
    return (uintptr_t)matrix % sizeof(float4) == 0 && ld % 4 == 0;
}

// Four neighbours in a matrix of rows x columns, from (row, column) on. At a ragged edge,
// or in an unaligned matrix, it loads them one by one. Past the edge they are 0.
// Its callers use all of their 128 registers, so a small edit here can cost 10%: measure after one.
__device__ inline float4 load4(const float *matrix, size_t ld, int rows, int columns, int row,
                               int column)
{
    int left = columns - column; // in this row
    if (rows_are_aligned(matrix, ld) && row < rows && left >= 4)
        return *(const float4 *)&matrix[row * ld + column];
    float four[4];
    for (int w = 0; w < 4; w++)
        four[w] = row < rows && w < left ? matrix[row * ld + column + w] : 0;
    return make_float4(four[0], four[1], four[2], four[3]);
}

// From an aligned address into four registers.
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
