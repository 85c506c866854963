// Every load moves four floats. A's tile is stored transposed, so that a thread's TM values of
// one k lie side by side, as B's do.
#include "fours.metal"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };

[[max_total_threads_per_threadgroup(THREADS)]] kernel void
sgemm_float4(SGEMM_PARAMETERS, uint2 group [[threadgroup_position_in_grid]],
             uint me [[thread_index_in_threadgroup]])
{
    const Sgemm p = SGEMM;
    threadgroup float a_tile[BK][BM + 4] __attribute__((aligned(16))); // padded by a float4
    threadgroup float b_tile[BK][BN] __attribute__((aligned(16)));
    int block_row = group.y * BM, block_column = group.x * BN;
    int row = me / (BN / TN) * TM, column = me % (BN / TN) * TN;

    float sums[TM][TN] = {};
    for (int start = 0; start < p.k; start += BK) {
        for (int turn = 0; turn < BM * BK / 4 / THREADS; turn++) {
            int e = 4 * (turn * THREADS + me), r = e / BK, i = e % BK;
            float4 four = load4_a(p, block_row + r, start + i);
            a_tile[i + 0][r] = four.x;
            a_tile[i + 1][r] = four.y;
            a_tile[i + 2][r] = four.z;
            a_tile[i + 3][r] = four.w;
        }
        for (int turn = 0; turn < BK * BN / 4 / THREADS; turn++) {
            int e = 4 * (turn * THREADS + me), i = e / BN, j = e % BN;
            *(threadgroup float4 *)&b_tile[i][j] = load4_b(p, start + i, block_column + j);
        }
        threadgroup_barrier(mem_flags::mem_threadgroup);

#pragma unroll
        for (int i = 0; i < BK; i++) {
            float a_values[TM], b_values[TN];
            for (int r = 0; r < TM; r += 4)
                read4(&a_values[r], &a_tile[i][row + r]);
            for (int j = 0; j < TN; j += 4)
                read4(&b_values[j], &b_tile[i][column + j]);
            for (int r = 0; r < TM; r++)
                for (int j = 0; j < TN; j++)
                    sums[r][j] += a_values[r] * b_values[j];
        }
        threadgroup_barrier(mem_flags::mem_threadgroup);
    }
#pragma unroll
    for (int r = 0; r < TM; r++)
        for (int j = 0; j < TN; j++)
            store_c(p, block_row + row + r, block_column + column + j, sums[r][j]);
}
