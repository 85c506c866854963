#include "cuda/check.h"

__global__ void multiply(int m, int n, int k, float alpha, const float *a, const float *b,
                         float beta, float *c)
{
#ifdef STARTER
    // TODO
#else
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[column * k + i];
    int at = row * n + column;
    c[at] = beta == 0 ? alpha * sum : alpha * sum + beta * c[at];
#endif
}

void a_times_bt(int m, int n, int k, float alpha, const float *a, const float *b, float beta,
                float *c)
{
#ifdef STARTER
    // TODO: launch the kernel.
#else
    dim3 block(32, 8), grid((n + 31) / 32, (m + 7) / 8);
    multiply<<<grid, block>>>(m, n, k, alpha, a, b, beta, c);
#endif
    CUDA_CHECK(cudaGetLastError());
}
