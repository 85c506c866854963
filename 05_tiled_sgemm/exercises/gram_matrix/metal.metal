#include <metal_stdlib>
using namespace metal;

enum { TILE = 16 };

kernel void gram_matrix(constant int &n [[buffer(0)]], constant int &k [[buffer(1)]],
                        device const float *a [[buffer(2)]], device float *c [[buffer(3)]],
                        uint2 place [[thread_position_in_threadgroup]],
                        uint2 group [[threadgroup_position_in_grid]])
{
    threadgroup float left[TILE][TILE];
    threadgroup float right[TILE][TILE];
    int x = place.x, y = place.y;
    int first_row = group.y * TILE, first_column = group.x * TILE;

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        int depth = start + y;
        left[y][x] = depth < k && first_row + x < n ? a[depth * n + first_row + x] : 0;
        right[y][x] = depth < k && first_column + x < n ? a[depth * n + first_column + x] : 0;
        threadgroup_barrier(mem_flags::mem_threadgroup);
        for (int i = 0; i < TILE; i++)
            sum += left[i][y] * right[i][x];
#ifndef STARTER
        threadgroup_barrier(mem_flags::mem_threadgroup); // nobody refills tiles that are in use
#endif
    }
    if (first_row + y < n && first_column + x < n)
        c[(first_row + y) * n + first_column + x] = sum;
}

Launch plan(int n, int k)
{
    int tiles = (n + TILE - 1) / TILE;
    return {.groups = {tiles, tiles}, .group_size = {TILE, TILE}};
}
