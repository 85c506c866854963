// The kernel for a product with a very short side, such as a matrix times a vector.
//
// Each element of the large matrix is then used only a few times, so the limit is the memory.
// Staging it in shared memory would gain nothing. The threads load straight into registers, many
// values at a time, and the cache serves the small matrix. The planner arranges the block's
// threads along M, N and K to suit the shape: see Lanes in schedule.h.
#pragma once

#include "tuned_reduce.cuh"

template <int TM, int TN>
__device__ void store_sums(const Sgemm &out, float sums[TM * TN], Lanes lanes, int row, int column)
{
    float *c[TM * TN] = {};
    bool inside[TM * TN];
    for (int e = 0; e < TM * TN; e++) {
        int down = e / TN * lanes.m, across = e % TN * lanes.n;
        c[e] = out.c + (row + down) * out.ldc + column + across;
        inside[e] = row + down < out.m && column + across < out.n;
        sums[e] *= out.alpha;
    }
    if (out.beta != 0) // all the loads before any store, or each would wait for the last
        for (int e = 0; e < TM * TN; e++)
            sums[e] += inside[e] ? out.beta * *c[e] : 0;
    for (int e = 0; e < TM * TN; e++)
        if (inside[e])
            *c[e] = sums[e];
}

// A thread has TM x TN sums, and loads the values for TK of its k before it uses any.
template <int TM, int TN, int TK, int THREADS, int BLOCKS>
__global__ void __launch_bounds__(THREADS, BLOCKS)
    sgemm_thin(const Sgemm first, const Schedule s, const Lanes lanes)
{
    const Piece piece = piece_of(s, blockIdx.x, 0); // the planner gives it only one
    const Sgemm p = product_of(first, s, piece.tile);
    const Lanes lane = lane_of(lanes, threadIdx.x);
    int row = tile_row(s, piece.tile) * s.rows + lane.m;
    int column = tile_column(s, piece.tile) * s.columns + lane.n;

    // A row or column past the edge reads the last real one. It feeds only sums that are not
    // stored.
    int k = piece.k_begin + lane.k, k_end = min(piece.k_end, p.k);
    const float *next_a[TM], *next_b[TN];
    for (int r = 0; r < TM; r++)
        next_a[r] = p.a + min(row + r * lanes.m, p.m - 1) * p.lda + k;
    for (int j = 0; j < TN; j++)
        next_b[j] = p.b + k * p.ldb + min(column + j * lanes.n, p.n - 1);

    float sums[TM * TN] = {};
    wait_for_earlier_kernels();
    if (s.split_tiles > 0) // the next one is then the reduction, which is small
        let_the_next_kernel_start();
#pragma unroll 1
    while (k < k_end) {
        float a[TK][TM], b[TK][TN];
#pragma unroll
        for (int turn = 0; turn < TK; turn++, k += lanes.k) {
            for (int r = 0; r < TM; r++) {
                a[turn][r] = k < k_end ? *next_a[r] : 0;
                next_a[r] += lanes.k;
            }
            for (int j = 0; j < TN; j++) {
                b[turn][j] = k < k_end ? *next_b[j] : 0;
                next_b[j] += lanes.k * p.ldb;
            }
        }
#pragma unroll
        for (int turn = 0; turn < TK; turn++)
            for (int e = 0; e < TM * TN; e++)
                sums[e] += a[turn][e / TN] * b[turn][e % TN];
    }
    add_lanes<TM * TN, THREADS>(sums, lanes, lane.k);

    if (lane.k > 0)
        return;
    bool whole = piece.slot < 0;
    store_sums<TM, TN>(whole ? p : slot_as_c(p, s.rows, s.columns, piece.slot), sums, lanes,
                       whole ? row : lane.m, whole ? column : lane.n);
}
