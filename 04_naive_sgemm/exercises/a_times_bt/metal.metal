#include <metal_stdlib>
using namespace metal;

kernel void a_times_bt(constant int &m [[buffer(0)]], constant int &n [[buffer(1)]],
                       constant int &k [[buffer(2)]], constant float &alpha [[buffer(3)]],
                       device const float *a [[buffer(4)]], device const float *b [[buffer(5)]],
                       constant float &beta [[buffer(6)]], device float *c [[buffer(7)]],
                       uint2 position [[thread_position_in_grid]])
{
#ifdef STARTER
    // TODO
#else
    int column = position.x, row = position.y;
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[column * k + i];
    int at = row * n + column;
    c[at] = beta == 0 ? alpha * sum : alpha * sum + beta * c[at];
#endif
}

Launch plan(int m, int n, int k)
{
#ifdef STARTER
    return {.groups = {1, 1}, .group_size = {1, 1}}; // TODO
#else
    return {.groups = {(n + 31) / 32, (m + 7) / 8}, .group_size = {32, 8}};
#endif
}
