// The mistake: sgemm_tiled with only one of its two barriers.
#pragma once

#include "cuda/sgemm_elements.cuh"

enum Missing { FIRST_BARRIER, SECOND_BARRIER };

template <int TILE, Missing MISSING> __global__ void sgemm_one_barrier(const Sgemm p)
{
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    float sum = 0;
    for (int start = 0; start < p.k; start += TILE) {
        a_tile[y][x] = load_a(p, row, start + x);
        b_tile[y][x] = load_b(p, start + y, column);
        if (MISSING != FIRST_BARRIER)
            __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        if (MISSING != SECOND_BARRIER)
            __syncthreads();
    }
    store_c(p, row, column, sum);
}
