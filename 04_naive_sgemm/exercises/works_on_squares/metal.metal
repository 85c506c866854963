#include <metal_stdlib>
using namespace metal;

kernel void works_on_squares(constant int &m [[buffer(0)]], constant int &n [[buffer(1)]],
                             constant int &k [[buffer(2)]], constant float &alpha [[buffer(3)]],
                             device const float *a [[buffer(4)]], constant int &lda [[buffer(5)]],
                             device const float *b [[buffer(6)]], constant int &ldb [[buffer(7)]],
                             constant float &beta [[buffer(8)]], device float *c [[buffer(9)]],
                             constant int &ldc [[buffer(10)]],
                             uint2 position [[thread_position_in_grid]])
{
    int column = position.x, row = position.y;
    if (row >= m || column >= n)
        return;
    float sum = 0;
    device float *result = &c[row * ldc + column];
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

Launch plan(int m, int n, int k, int lda, int ldb, int ldc)
{
    return {.groups = {(n + 31) / 32, (m + 7) / 8}, .group_size = {32, 8}};
}
