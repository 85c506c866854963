// A threadgroup computes a TILE x TILE square of C, from tile after tile of A and B.
#include "metal/sgemm_elements.metal"

kernel void sgemm_tiled(SGEMM_PARAMETERS, uint2 place [[thread_position_in_threadgroup]],
                        uint2 position [[thread_position_in_grid]])
{
    const Sgemm p = SGEMM;
    threadgroup float a_tile[TILE][TILE];
    threadgroup float b_tile[TILE][TILE];
    int x = place.x, y = place.y;
    int column = position.x, row = position.y;

    float sum = 0;
    for (int start = 0; start < p.k; start += TILE) {
        // A thread outside C must not return: the others need its loads, and wait for it.
        // Past an edge it loads 0, which adds nothing.
        a_tile[y][x] = row < p.m && start + x < p.k ? p.a[row * p.lda + start + x] : 0;
        b_tile[y][x] = start + y < p.k && column < p.n ? p.b[(start + y) * p.ldb + column] : 0;
        threadgroup_barrier(mem_flags::mem_threadgroup); // nobody reads until the tiles are full

        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        threadgroup_barrier(mem_flags::mem_threadgroup); // nobody refills them until all have read
    }
    store_c(p, row, column, sum);
}
