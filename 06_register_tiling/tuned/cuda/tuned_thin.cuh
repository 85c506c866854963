// The kernel for a product with a very short side, such as a matrix times a vector.
//
// Each element of the large matrix is then used only a few times, so the limit is the memory.
// Staging it in shared memory would gain nothing. The threads load straight into registers, many
// values at a time, and the cache serves the small matrix. The planner arranges the block's
// threads along M, N and K to suit the shape: see Lanes in schedule.h.
#pragma once

#include "tuned_reduce.cuh"
#include "tuned_thin_load.cuh"
#include "tuned_thin_store.cuh"

// Takes TK values of k, which lie `gap` apart, and moves on by `stride`. If RAGGED, only `k_left`
// of K remains.
template <int TM, int TN, int TK, bool RAGGED>
__device__ void thin_turns(float sums[TM * TN], const float *next_a[TM], const float *next_b[TN],
                           size_t ldb, int gap, int stride, int k_left)
{
    float a[TK][TM], b[TK][TN];
#pragma unroll
    for (int turn = 0; turn < TK; turn++) {
        bool inside = !RAGGED || turn * gap < k_left;
        for (int r = 0; r < TM; r++)
            a[turn][r] = inside ? load_with_prefetch(next_a[r] + (long)turn * gap) : 0;
        for (int j = 0; j < TN; j++)
            b[turn][j] = inside ? next_b[j][turn * (gap * ldb)] : 0;
    }
    for (int r = 0; r < TM; r++)
        next_a[r] += stride;
    for (int j = 0; j < TN; j++)
        next_b[j] += stride * ldb;
#pragma unroll
    for (int turn = 0; turn < TK; turn++)
        for (int e = 0; e < TM * TN; e++)
            sums[e] += a[turn][e / TN] * b[turn][e % TN];
}

// A thread has TM x TN sums, and loads the values for TK of its k before it uses any.
// With K_BITS, the lanes are constants. That spares a matrix times a vector many instructions.
template <int TM, int TN, int TK, int THREADS, int BLOCKS, int K_BITS>
__global__ void __launch_bounds__(THREADS, BLOCKS)
    sgemm_thin(const Sgemm first, const Schedule s, const Lanes planned)
{
    const Lanes lanes = K_BITS ? Lanes{THREADS >> K_BITS, 1, 1 << K_BITS, 0, K_BITS} : planned;
    const ThinPiece piece = thin_piece_of(s, blockIdx.x);
    const Sgemm p = product_of(first, s, piece.tile);
    const Lane lane = lane_of(lanes, threadIdx.x);
    int row = tile_row(s, piece.tile) * s.rows + lane.m;
    int column = tile_column(s, piece.tile) * s.columns + lane.n;
    int step = TK * lanes.k, stride = piece.parts * step, k = piece.part * step + lane.k;

    // A row or column past the edge reads the last real one. It feeds only sums that are not
    // stored.
    const float *next_a[TM], *next_b[TN];
    for (int r = 0; r < TM; r++)
        next_a[r] = p.a + min(row + r * lanes.m, p.m - 1) * p.lda + k;
    for (int j = 0; j < TN; j++)
        next_b[j] = p.b + k * p.ldb + min(column + j * lanes.n, p.n - 1);

    float sums[TM * TN] = {};
    wait_for_earlier_kernels();
    let_the_reduction_start(s);
    // All threads count alike. A warp that diverged here would wait for memory once in each branch.
    int left = p.k - piece.part * step;
#pragma unroll 1
    for (; left >= step; left -= stride)
        thin_turns<TM, TN, TK, false>(sums, next_a, next_b, p.ldb, lanes.k, stride, left - lane.k);
    if (lane.k < left)
        thin_turns<TM, TN, TK, true>(sums, next_a, next_b, p.ldb, lanes.k, stride, left - lane.k);
    add_lanes<TM * TN, THREADS>(sums, lanes, lane.k);

    if (lane.k > 0)
        return;
    bool whole = piece.slot < 0;
    store_sums<TM, TN>(whole ? p : slot_as_c(p, s.rows, s.columns, piece.slot), sums,
                       whole ? row : lane.m, whole ? column : lane.n, lanes.m, lanes.n);
}
