// The mistake: sgemm_tiled with only one of its two barriers.
#include "opencl/sgemm_elements.cl"

enum { FIRST_BARRIER, SECOND_BARRIER };

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void sgemm_one_barrier(SGEMM_PARAMETERS)
{
    const Sgemm p = SGEMM;
    local float a_tile[TILE][TILE];
    local float b_tile[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), row = get_global_id(1);

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        a_tile[y][x] = load_a(&p, row, start + x);
        b_tile[y][x] = load_b(&p, start + y, column);
        if (MISSING != FIRST_BARRIER)
            barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        if (MISSING != SECOND_BARRIER)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
    store_c(&p, row, column, sum);
}
