// sgemm_tiled with B's tile stored transposed, so that neighbours go down a column of local memory.
// With rows of 32 floats, a whole column lies in one bank. One float of padding spreads it over 32.
#include "opencl/sgemm_elements.cl"

__attribute__((reqd_work_group_size(TILE, TILE, 1))) kernel void sgemm_transposed(SGEMM_PARAMETERS)
{
    const Sgemm p = SGEMM;
    local float a_tile[TILE][TILE];
    local float b_tile[TILE][TILE + PADDING];
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_global_id(0), row = get_global_id(1);

    float sum = 0;
    for (int start = 0; start < k; start += TILE) {
        a_tile[y][x] = load_a(&p, row, start + x);
        b_tile[x][y] = load_b(&p, start + y, column);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[x][i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    store_c(&p, row, column, sum);
}
