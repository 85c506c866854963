// A work-item computes a TM x TN tile: TM + TN values from local memory serve TM * TN sums.
#include "opencl/sgemm_elements.cl"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };

__attribute__((reqd_work_group_size(THREADS, 1, 1))) kernel void sgemm_tile_2d(SGEMM_PARAMETERS)
{
    const Sgemm p = SGEMM;
    local float a_tile[BM][BK];
    local float b_tile[BK][BN];
    int block_row = get_group_id(1) * BM, block_column = get_group_id(0) * BN;
    int thread = get_local_id(0);
    int row = thread / (BN / TN) * TM, column = thread % (BN / TN) * TN;

    float sums[TM][TN] = {{0}};
    for (int start = 0; start < k; start += BK) {
        for (int turn = 0; turn < BM * BK / THREADS; turn++) {
            int e = turn * THREADS + thread;
            a_tile[e / BK][e % BK] = load_a(&p, block_row + e / BK, start + e % BK);
        }
        for (int turn = 0; turn < BK * BN / THREADS; turn++) {
            int e = turn * THREADS + thread;
            b_tile[e / BN][e % BN] = load_b(&p, start + e / BN, block_column + e % BN);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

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
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll // or sums[] would need a run-time index, and leave the registers
    for (int r = 0; r < TM; r++)
        for (int j = 0; j < TN; j++)
            store_c(&p, block_row + row + r, block_column + column + j, sums[r][j]);
}
