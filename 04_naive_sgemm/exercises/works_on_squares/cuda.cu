#include "cuda/check.h"

__global__ void multiply(int m, int n, int k, float alpha, const float *a, int lda, const float *b,
                         int ldb, float beta, float *c, int ldc)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || column >= n)
        return;
    float sum = 0, *result = &c[row * ldc + column];
#ifdef STARTER
    for (int i = 0; i < k; i++)
        sum += a[row * lda + i] * b[i * n + column];
    *result = alpha * sum + beta * *result;
#else
    for (int i = 0; i < k; i++)
        sum += a[row * lda + i] * b[i * ldb + column];
    *result = beta == 0 ? alpha * sum : alpha * sum + beta * *result;
#endif
}

void works_on_squares(int m, int n, int k, float alpha, const float *a, int lda, const float *b,
                      int ldb, float beta, float *c, int ldc)
{
    dim3 block(32, 8), grid((n + 31) / 32, (m + 7) / 8);
    multiply<<<grid, block>>>(m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    CUDA_CHECK(cudaGetLastError());
}
