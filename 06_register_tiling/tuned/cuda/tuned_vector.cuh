// The thin kernel for a matrix times a vector, if both are aligned. A thread then loads four
// neighbours along K at once. Memory serves such loads faster, and more evenly.
#pragma once

#include "../../cuda/four_floats.cuh"
#include "tuned_reduce.cuh"
#include "tuned_thin_load.cuh"
#include "tuned_thin_store.cuh"

// Takes TK values of k, in fours that lie GAP apart. If RAGGED, only `k_left` of K remains.
template <int TM, int TK, int GAP, bool RAGGED>
__device__ void vector_step(float sums[TM], const float *next_a[TM], const float *next_b,
                            int k_left)
{
    float a[TM][TK] = {}, b[TK] = {};
#pragma unroll
    for (int turn = 0; turn < TK / 4; turn++)
        if (!RAGGED || turn * GAP < k_left) {
            for (int r = 0; r < TM; r++)
                load_four_with_prefetch(&a[r][4 * turn], next_a[r] + turn * GAP);
            read4(&b[4 * turn], next_b + turn * GAP);
        }
#pragma unroll
    for (int i = 0; i < TK; i++)
        for (int r = 0; r < TM; r++)
            sums[r] += a[r][i] * b[i];
}

// It runs the same plans as sgemm_thin with K_BITS, whose lanes are constants too.
template <int TM, int TK, int THREADS, int BLOCKS, int K_BITS>
__global__ void __launch_bounds__(THREADS, BLOCKS)
    sgemm_vector(const Sgemm first, const Schedule s, const Lanes)
{
    constexpr int LANES_K = 1 << K_BITS, STEP = TK * LANES_K;
    const Lanes lanes = {THREADS / LANES_K, 1, LANES_K, 0, K_BITS};
    const ThinPiece piece = thin_piece_of(s, blockIdx.x);
    const Sgemm p = product_of(first, s, piece.tile);
    const Lane lane = lane_of(lanes, threadIdx.x);
    int row = tile_row(s, piece.tile) * s.rows + lane.m;
    int my_k = 4 * lane.k, k = piece.part * STEP + my_k, stride = piece.parts * STEP;

    // A row past the edge reads the last real one. It feeds only sums that are not stored.
    const float *next_a[TM], *next_b = p.b + k;
    for (int r = 0; r < TM; r++)
        next_a[r] = p.a + min(row + r * lanes.m, p.m - 1) * p.lda + k;

    float sums[TM] = {};
    wait_for_earlier_kernels();
    let_the_reduction_start(s);
    int left = p.k - piece.part * STEP; // the same in all threads, so that a warp stays together
#pragma unroll 1
    for (; left >= STEP; left -= stride, next_b += stride) {
        vector_step<TM, TK, 4 * LANES_K, false>(sums, next_a, next_b, left - my_k);
        for (int r = 0; r < TM; r++)
            next_a[r] += stride;
    }
    if (my_k < left)
        vector_step<TM, TK, 4 * LANES_K, true>(sums, next_a, next_b, left - my_k);
    add_lanes<TM, THREADS>(sums, lanes, lane.k);

    if (lane.k > 0)
        return;
    bool whole = piece.slot < 0;
    store_sums<TM, 1>(whole ? p : slot_as_c(p, s.rows, 1, piece.slot), sums, whole ? row : lane.m,
                      0, lanes.m, 1);
}
