// How a thread of the thin and the wide kernel stores its sums: straight from its registers.
#pragma once

#include "cuda/sgemm.h"

// The first sum goes to (row, column). The others lie `down` rows and `across` columns apart.
template <int TM, int TN>
__device__ void store_sums(const Sgemm &out, float sums[TM * TN], int row, int column, int down,
                           int across)
{
    float *c = out.c + row * out.ldc + column;
    int rows_left = out.m - row, columns_left = out.n - column;
    for (int e = 0; e < TM * TN; e++)
        sums[e] *= out.alpha;
    if (out.beta != 0) // all the loads before any store, or each would wait for the last
        for (int e = 0; e < TM * TN; e++) {
            int r = e / TN * down, j = e % TN * across;
            sums[e] += r < rows_left && j < columns_left ? out.beta * c[r * out.ldc + j] : 0;
        }
#pragma unroll
    for (int r = 0; r < TM; r++, c += down * out.ldc)
        for (int j = 0; j < TN; j++)
            if (r * down < rows_left && j * across < columns_left)
                c[j * across] = sums[r * TN + j];
}
