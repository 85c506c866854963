// sgemm_tiled with B's tile stored transposed, so that neighbours go down one of its columns.
// With rows of 32 floats, a whole column lies in one bank. One float of padding spreads it over 32.
#include "metal/sgemm_elements.metal"

kernel void sgemm_transposed(SGEMM_PARAMETERS, uint2 place [[thread_position_in_threadgroup]],
                             uint2 position [[thread_position_in_grid]])
{
    const Sgemm p = SGEMM;
    threadgroup float a_tile[TILE][TILE];
    threadgroup float b_tile[TILE][TILE + PADDING];
    int x = place.x, y = place.y;
    int column = position.x, row = position.y;

    float sum = 0;
    for (int start = 0; start < p.k; start += TILE) {
        a_tile[y][x] = load_a(p, row, start + x);
        b_tile[x][y] = load_b(p, start + y, column);
        threadgroup_barrier(mem_flags::mem_threadgroup);
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[x][i];
        threadgroup_barrier(mem_flags::mem_threadgroup);
    }
    store_c(p, row, column, sum);
}
