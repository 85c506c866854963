#include "cuda/check.h"

enum { TILE = 32 };

__global__ void transpose_tile(int rows, int columns, const float *in, float *out)
{
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
#ifdef STARTER
    if (row < rows && column < columns)
        out[column * rows + row] = in[row * columns + column];
#else
    __shared__ float tile[TILE][TILE + 1]; // the extra float spreads a column over all banks
    if (row < rows && column < columns)
        tile[y][x] = in[row * columns + column];
    __syncthreads();

    int out_column = blockIdx.y * TILE + x, out_row = blockIdx.x * TILE + y;
    if (out_row < columns && out_column < rows)
        out[out_row * rows + out_column] = tile[x][y];
#endif
}

void transpose(int rows, int columns, const float *in, float *out)
{
    dim3 block(TILE, TILE), grid((columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
    transpose_tile<<<grid, block>>>(rows, columns, in, out);
    CUDA_CHECK(cudaGetLastError());
}
