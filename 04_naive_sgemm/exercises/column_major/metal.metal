#include <metal_stdlib>
using namespace metal;

kernel void column_major(constant int &m [[buffer(0)]], constant int &n [[buffer(1)]],
                         constant int &k [[buffer(2)]], device const float *a [[buffer(3)]],
                         device const float *b [[buffer(4)]], device float *c [[buffer(5)]],
                         uint2 position [[thread_position_in_grid]])
{
#ifdef STARTER
    int column = position.x, row = position.y;
#else
    // A SIMD-group goes down a column: side by side in A and in C, and all on one element of B.
    int row = position.x, column = position.y;
#endif
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[i * m + row] * b[column * k + i];
    c[column * m + row] = sum;
}

Launch plan(int m, int n, int k)
{
#ifdef STARTER
    return {.groups = {(n + 31) / 32, (m + 7) / 8}, .group_size = {32, 8}};
#else
    return {.groups = {(m + 31) / 32, (n + 7) / 8}, .group_size = {32, 8}};
#endif
}
