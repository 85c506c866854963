#include <metal_stdlib>
using namespace metal;

kernel void ragged_float4(constant int &m [[buffer(0)]], constant int &n [[buffer(1)]],
                          device const float *bias [[buffer(2)]], device float *c [[buffer(3)]],
                          constant int &ldc [[buffer(4)]],
                          uint2 position [[thread_position_in_grid]])
{
    int column = 4 * position.x, row = position.y;
    if (row >= m || column >= n)
        return;
#ifndef STARTER
    if (column + 4 > n) { // the last one to three
        for (int j = column; j < n; j++)
            c[row * ldc + j] += bias[j];
        return;
    }
#endif
    device float4 *four = (device float4 *)&c[row * ldc + column];
    *four += *(device const float4 *)&bias[column];
}

Launch plan(int m, int n, int ldc)
{
    return {.groups = {(n + 127) / 128, (m + 7) / 8}, .group_size = {32, 8}};
}
