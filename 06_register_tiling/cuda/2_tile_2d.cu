// A thread computes a TM x TN tile: TM + TN values from shared memory serve TM * TN sums.
#include "cuda/sgemm_elements.cuh"
#include "steps.h"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };

// Two blocks on a multiprocessor, so that one multiplies while the other waits for its loads.
// That leaves each thread 128 registers.
__global__ static void __launch_bounds__(THREADS, 2) sgemm_tile_2d(const Sgemm p)
{
    __shared__ float a_tile[BM][BK];
    __shared__ float b_tile[BK][BN];
    int block_row = blockIdx.y * BM, block_column = blockIdx.x * BN;
    int row = threadIdx.x / (BN / TN) * TM, column = threadIdx.x % (BN / TN) * TN;

    float sums[TM][TN] = {};
    for (int start = 0; start < p.k; start += BK) {
        for (int turn = 0; turn < BM * BK / THREADS; turn++) {
            int e = turn * THREADS + threadIdx.x;
            a_tile[e / BK][e % BK] = load_a(p, block_row + e / BK, start + e % BK);
        }
        for (int turn = 0; turn < BK * BN / THREADS; turn++) {
            int e = turn * THREADS + threadIdx.x;
            b_tile[e / BN][e % BN] = load_b(p, start + e / BN, block_column + e % BN);
        }
        __syncthreads();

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
        __syncthreads();
    }
#pragma unroll // or sums[] would need a run-time index, and leave the registers
    for (int r = 0; r < TM; r++)
        for (int j = 0; j < TN; j++)
            store_c(p, block_row + row + r, block_column + column + j, sums[r][j]);
}

void launch_tile_2d(const Sgemm *p)
{
    dim3 grid(ceil_div(p->n, BN), ceil_div(p->m, BM));
    sgemm_tile_2d<<<grid, THREADS, 0, p->stream>>>(*p);
    CUDA_CHECK(cudaGetLastError());
}
