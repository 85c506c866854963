// The mistake: sgemm_tiled with only one of its two barriers.
#include "metal/sgemm_elements.metal"

enum { FIRST_BARRIER, SECOND_BARRIER };

kernel void sgemm_one_barrier(SGEMM_PARAMETERS, uint2 place [[thread_position_in_threadgroup]],
                              uint2 position [[thread_position_in_grid]])
{
    const Sgemm p = SGEMM;
    threadgroup float a_tile[TILE][TILE];
    threadgroup float b_tile[TILE][TILE];
    int x = place.x, y = place.y;
    int column = position.x, row = position.y;

    float sum = 0;
    for (int start = 0; start < p.k; start += TILE) {
        a_tile[y][x] = load_a(p, row, start + x);
        b_tile[y][x] = load_b(p, start + y, column);
        if (MISSING != FIRST_BARRIER)
            threadgroup_barrier(mem_flags::mem_threadgroup);
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        if (MISSING != SECOND_BARRIER)
            threadgroup_barrier(mem_flags::mem_threadgroup);
    }
    store_c(p, row, column, sum);
}
