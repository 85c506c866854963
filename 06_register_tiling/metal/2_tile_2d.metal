// A thread computes a TM x TN tile: TM + TN values from threadgroup memory serve TM * TN sums.
#include "metal/sgemm_elements.metal"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };

[[max_total_threads_per_threadgroup(THREADS)]] kernel void
sgemm_tile_2d(SGEMM_PARAMETERS, uint2 group [[threadgroup_position_in_grid]],
              uint me [[thread_index_in_threadgroup]])
{
    const Sgemm p = SGEMM;
    threadgroup float a_tile[BM][BK];
    threadgroup float b_tile[BK][BN];
    int block_row = group.y * BM, block_column = group.x * BN;
    int row = me / (BN / TN) * TM, column = me % (BN / TN) * TN;

    float sums[TM][TN] = {};
    for (int start = 0; start < p.k; start += BK) {
        for (int turn = 0; turn < BM * BK / THREADS; turn++) {
            int e = turn * THREADS + me;
            a_tile[e / BK][e % BK] = load_a(p, block_row + e / BK, start + e % BK);
        }
        for (int turn = 0; turn < BK * BN / THREADS; turn++) {
            int e = turn * THREADS + me;
            b_tile[e / BN][e % BN] = load_b(p, start + e / BN, block_column + e % BN);
        }
        threadgroup_barrier(mem_flags::mem_threadgroup);

        for (int i = 0; i < BK; i++) {
            float a_values[TM], b_values[TN];
            for (int r = 0; r < TM; r++)
                a_values[r] = a_tile[row + r][i];
            for (int j = 0; j < TN; j++)
                b_values[j] = b_tile[i][column + j];
            for (int r = 0; r < TM; r++)
                for (int j = 0; j < TN; j++)
                    sums[r][j] += a_values[r] * b_values[j];
        }
        threadgroup_barrier(mem_flags::mem_threadgroup);
    }
#pragma unroll // or sums[] would need a run-time index, and leave the registers
    for (int r = 0; r < TM; r++)
        for (int j = 0; j < TN; j++)
            store_c(p, block_row + row + r, block_column + column + j, sums[r][j]);
}
