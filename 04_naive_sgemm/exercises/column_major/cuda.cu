#include "cuda/check.h"

__global__ void multiply(int m, int n, int k, const float *a, const float *b, float *c)
{
#ifdef STARTER
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
#else
    // A warp goes down a column: side by side in A and in C, and all on one element of B.
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
#endif
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[i * m + row] * b[column * k + i];
    c[column * m + row] = sum;
}

void column_major(int m, int n, int k, const float *a, const float *b, float *c)
{
#ifdef STARTER
    dim3 block(32, 8), grid((n + 31) / 32, (m + 7) / 8);
#else
    dim3 block(32, 8), grid((m + 31) / 32, (n + 7) / 8);
#endif
    multiply<<<grid, block>>>(m, n, k, a, b, c);
    CUDA_CHECK(cudaGetLastError());
}
