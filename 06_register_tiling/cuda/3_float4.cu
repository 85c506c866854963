// Every load moves four floats. A's tile is stored transposed, so that a thread's TM values of one
// k lie side by side, as B's do.
#include "fours.cuh"
#include "steps.h"

enum { BM = 128, BN = 128, BK = 16, TM = 8, TN = 8, THREADS = BM / TM * (BN / TN) };

__global__ static void __launch_bounds__(THREADS, 2) sgemm_float4(const Sgemm p)
{
    __shared__ __align__(16) float a_tile[BK][BM + 4]; // padded by a float4, to stay aligned
    __shared__ __align__(16) float b_tile[BK][BN];
    int block_row = blockIdx.y * BM, block_column = blockIdx.x * BN;
    int row = threadIdx.x / (BN / TN) * TM, column = threadIdx.x % (BN / TN) * TN;

    float sums[TM][TN] = {};
    for (int start = 0; start < p.k; start += BK) {
        for (int turn = 0; turn < BM * BK / 4 / THREADS; turn++) {
            int e = 4 * (turn * THREADS + threadIdx.x), r = e / BK, i = e % BK;
            float4 four = load4_a(p, block_row + r, start + i);
            a_tile[i + 0][r] = four.x;
            a_tile[i + 1][r] = four.y;
            a_tile[i + 2][r] = four.z;
            a_tile[i + 3][r] = four.w;
        }
        for (int turn = 0; turn < BK * BN / 4 / THREADS; turn++) {
            int e = 4 * (turn * THREADS + threadIdx.x), i = e / BN, j = e % BN;
            *(float4 *)&b_tile[i][j] = load4_b(p, start + i, block_column + j);
        }
        __syncthreads();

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
        __syncthreads();
    }
#pragma unroll
    for (int r = 0; r < TM; r++)
        for (int j = 0; j < TN; j++)
            store_c(p, block_row + row + r, block_column + column + j, sums[r][j]);
}

void launch_float4(const Sgemm *p)
{
    dim3 grid(ceil_div(p->n, BN), ceil_div(p->m, BM));
    sgemm_float4<<<grid, THREADS, 0, p->stream>>>(*p);
    CUDA_CHECK(cudaGetLastError());
}
