// sgemm_tiled with B's tile stored transposed, so that a warp goes down a column of shared memory.
// With rows of 32 floats, a whole column lies in one bank. One float of padding spreads it over 32.
#pragma once

#include "cuda/sgemm_elements.cuh"

template <int TILE, int PADDING> __global__ void sgemm_transposed(const Sgemm p)
{
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE + PADDING];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    float sum = 0;
    for (int start = 0; start < p.k; start += TILE) {
        a_tile[y][x] = load_a(p, row, start + x);
        b_tile[x][y] = load_b(p, start + y, column);
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[x][i];
        __syncthreads();
    }
    store_c(p, row, column, sum);
}
