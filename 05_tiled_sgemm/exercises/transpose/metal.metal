#include <metal_stdlib>
using namespace metal;

enum { TILE = 32 };

kernel void transpose(constant int &rows [[buffer(0)]], constant int &columns [[buffer(1)]],
                      device const float *in [[buffer(2)]], device float *out [[buffer(3)]],
                      uint2 place [[thread_position_in_threadgroup]],
                      uint2 group [[threadgroup_position_in_grid]])
{
    int x = place.x, y = place.y;
    int column = group.x * TILE + x, row = group.y * TILE + y;
#ifdef STARTER
    if (row < rows && column < columns)
        out[column * rows + row] = in[row * columns + column];
#else
    threadgroup float tile[TILE][TILE + 1]; // the extra float spreads a column over all banks
    if (row < rows && column < columns)
        tile[y][x] = in[row * columns + column];
    threadgroup_barrier(mem_flags::mem_threadgroup);

    int out_column = group.y * TILE + x, out_row = group.x * TILE + y;
    if (out_row < columns && out_column < rows)
        out[out_row * rows + out_column] = tile[x][y];
#endif
}

Launch plan(int rows, int columns)
{
    return {.groups = {(columns + TILE - 1) / TILE, (rows + TILE - 1) / TILE},
            .group_size = {TILE, TILE}};
}
