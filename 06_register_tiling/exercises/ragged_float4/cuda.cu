#include "cuda/check.h"

__global__ void add_bias(int m, int n, const float *bias, float *c, int ldc)
{
    int column = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || column >= n)
        return;
#ifndef STARTER
    if (column + 4 > n) { // the last one to three
        for (int j = column; j < n; j++)
            c[row * ldc + j] += bias[j];
        return;
    }
#endif
    float4 *four = (float4 *)&c[row * ldc + column];
    float4 old = *four, add = *(const float4 *)&bias[column];
    *four = make_float4(old.x + add.x, old.y + add.y, old.z + add.z, old.w + add.w);
}

void ragged_float4(int m, int n, const float *bias, float *c, int ldc)
{
    dim3 block(32, 8), grid((n + 127) / 128, (m + 7) / 8);
    add_bias<<<grid, block>>>(m, n, bias, c, ldc);
    CUDA_CHECK(cudaGetLastError());
}
