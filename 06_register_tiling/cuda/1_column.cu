// A thread computes a column of TM elements, so one value of B from shared memory serves TM sums.
#include "cuda/sgemm_elements.cuh"
#include "steps.h"

enum {
    BM = 64, // the block's tile of C is BM x BN
    BN = 64,
    BK = 16, // and it goes along K in steps of BK
    TM = 16, // the thread's rows
    THREADS = BM / TM * BN,
};

__global__ static void __launch_bounds__(THREADS) sgemm_column(const Sgemm p)
{
    __shared__ float a_tile[BM][BK];
    __shared__ float b_tile[BK][BN];
    int block_row = blockIdx.y * BM, block_column = blockIdx.x * BN;
    int row = threadIdx.x / BN * TM, column = threadIdx.x % BN; // within the block's tile

    float sums[TM] = {}; // registers, as long as every index is known when compiling
    for (int start = 0; start < p.k; start += BK) {
        // There are now more elements than threads. Neighbours still load neighbours.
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
            float b_value = b_tile[i][column];
            for (int r = 0; r < TM; r++)
                sums[r] += a_tile[row + r][i] * b_value;
        }
        __syncthreads();
    }
    for (int r = 0; r < TM; r++)
        store_c(p, block_row + row + r, block_column + column, sums[r]);
}

void launch_column(const Sgemm *p)
{
    dim3 grid(ceil_div(p->n, BN), ceil_div(p->m, BM));
    sgemm_column<<<grid, THREADS, 0, p->stream>>>(*p);
    CUDA_CHECK(cudaGetLastError());
}
