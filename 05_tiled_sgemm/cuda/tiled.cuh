// A block computes a TILE x TILE square of C, from one pair of tiles of A and B after another.
#pragma once

#include "cuda/sgemm_elements.cuh"

template <int TILE> __global__ void sgemm_tiled(const Sgemm p)
{
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    float sum = 0;
    for (int start = 0; start < p.k; start += TILE) {
        // A thread outside C must not return: the others need its loads, and wait for it.
        // Past an edge it loads 0, which adds nothing.
        a_tile[y][x] = row < p.m && start + x < p.k ? p.a[row * p.lda + start + x] : 0;
        b_tile[y][x] = start + y < p.k && column < p.n ? p.b[(start + y) * p.ldb + column] : 0;
        __syncthreads(); // nobody reads the tiles until they are full

        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // nobody refills them until all have finished reading
    }
    store_c(p, row, column, sum);
}
