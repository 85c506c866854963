#include "cuda/check.h"

enum { TILE = 16 };

__global__ void gram(int n, int k, const float *a, float *c)
{
    __shared__ float left[TILE][TILE];
    __shared__ float right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int first_row = blockIdx.y * TILE, first_column = blockIdx.x * TILE;

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        int depth = start + y;
        left[y][x] = depth < k && first_row + x < n ? a[depth * n + first_row + x] : 0;
        right[y][x] = depth < k && first_column + x < n ? a[depth * n + first_column + x] : 0;
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += left[i][y] * right[i][x];
#ifndef STARTER
        __syncthreads(); // nobody refills the tiles while others still read them
#endif
    }
    if (first_row + y < n && first_column + x < n)
        c[(first_row + y) * n + first_column + x] = sum;
}

void gram_matrix(int n, int k, const float *a, float *c)
{
    int tiles = (n + TILE - 1) / TILE;
    gram<<<dim3(tiles, tiles), dim3(TILE, TILE)>>>(n, k, a, c);
    CUDA_CHECK(cudaGetLastError());
}
