// How a thread stores its sums if the rows of C are aligned: in fours, straight from its registers.
#pragma once

#include "../../cuda/four_floats.cuh"
#include "cuda/sgemm.h"

// The first sum goes to (row, column). LANES_M x LANES_N threads take turns with pieces of 4 x 4.
// N is a multiple of four, so each four is either all inside C or all outside.
template <int TM, int TN, int LANES_M, int LANES_N>
__device__ void store_fours(const Sgemm &out, float sums[TM * TN], int row, int column)
{
    float *c = out.c + row * out.ldc + column;
    int rows_left = out.m - row, columns_left = out.n - column;
#pragma unroll
    for (int e = 0; e < TM * TN; e++)
        sums[e] *= out.alpha;
    if (out.beta != 0) // all the loads before any store, or each would wait for the last
#pragma unroll
        for (int e = 0; e < TM * TN; e += 4) {
            int down = spread(e / TN, LANES_M), across = spread(e % TN, LANES_N);
            float old[4] = {};
            if (down < rows_left && across < columns_left)
                read4(old, &c[down * out.ldc + across]);
            for (int w = 0; w < 4; w++)
                sums[e + w] += out.beta * old[w];
        }
#pragma unroll
    for (int e = 0; e < TM * TN; e += 4) {
        int down = spread(e / TN, LANES_M), across = spread(e % TN, LANES_N);
        if (down < rows_left && across < columns_left)
            *(float4 *)&c[down * out.ldc + across] =
                make_float4(sums[e], sums[e + 1], sums[e + 2], sums[e + 3]);
    }
}
