// The pipeline kernel with nothing left in its loop but multiplies, loads and one barrier.
#pragma once

#include "../../cuda/fours.cuh"
#include "plan.h"
#include "tuned_copy.cuh"
#include "tuned_launch.cuh"
#include "tuned_occupancy.cuh"
#include "tuned_pieces.cuh"
#include "tuned_store.cuh"

// A thread's values of A and B for one k.
template <class T> struct Fragment {
    float a[T::TM], b[T::TN];
};

// Where the thread finds them in the first stage.
struct Reader {
    float *a, *b;
};

template <class T> __device__ void read_fragment(Fragment<T> &to, Reader from, int stage, int i)
{
    for (int r = 0; r < T::TM; r += 4)
        read4(&to.a[r], in_stage(from.a, stage) + (i * T::A_LD + r * T::LANES_M));
    for (int j = 0; j < T::TN; j += 4)
        read4(&to.b[j], in_stage(from.b, stage) + (i * T::BN + j * T::LANES_N));
}

// In zigzag, each FMA shares an operand with the one before. The hardware keeps that operand at
// hand, which the register file needs: it cannot deliver three in every cycle.
template <class T> __device__ void multiply(float sums[T::TM][T::TN], const Fragment<T> &f)
{
#pragma unroll
    for (int r = 0; r < T::TM; r++)
#pragma unroll
        for (int step = 0; step < T::TN; step++) {
            int j = r % 2 ? step : T::TN - 1 - step;
            sums[r][j] += f.a[r] * f.b[j];
        }
}

// Multiplies stage `now` and, if REFILL, meanwhile refills the one `before` it. On entry
// fragments[0] holds the first k of this stage, and on return that of the next, unless `last`.
template <class T, bool REFILL>
__device__ void multiply_stage(const Sgemm &p, float sums[T::TM][T::TN], Fragment<T> fragments[2],
                               Reader reader, int &now, int &before, Copier<T> &copier, bool last)
{
#pragma unroll
    for (int i = 0; i < BK; i++) {
        if (i < BK - 1) {
            read_fragment(fragments[(i + 1) % 2], reader, now, i + 1);
        } else { // the barrier comes one k early, so that the multiplies below hide the next read
            before = now;
            now = now == stage_at<T>(T::STAGES - 1) ? 0 : now + stage_at<T>(1);
            __pipeline_wait_prior(T::STAGES - 2);
            __syncthreads();
            if (REFILL || !last)
                read_fragment(fragments[0], reader, now, 0);
        }
        if (REFILL && i == 0) // in two halves: one burst would hold up the reads behind it
            start_copies<T, false>(p, before, copier, 0, T::COPIES / 2);
        if (REFILL && i == BK / 2)
            start_copies<T, false>(p, before, copier, T::COPIES / 2, T::COPIES);
        if (i == BK / 2)
            __pipeline_commit();
        multiply(sums, fragments[i % 2]);
    }
}

// Multiplies a stage that holds less than a full step along K.
template <class T>
__device__ void multiply_ragged(float sums[T::TM][T::TN], Reader reader, int stage, int depth)
{
    int filled = min(depth - slice<T>() * BK, (int)BK);
#pragma unroll T::RAGGED_UNROLL
    for (int i = 0; i < filled; i++) {
        Fragment<T> fragment;
        // If read_fragment got this i, the simulator would charge the main loop for addresses.
        Reader at_i = {in_stage(reader.a, stage) + i * T::A_LD,
                       in_stage(reader.b, stage) + i * T::BN};
        read_fragment(fragment, at_i, 0, 0);
        multiply(sums, fragment);
    }
}

// Adds up the tile at (row, column) over k_begin <= k < k_end.
template <class T>
__device__ void multiply_piece(const Sgemm &p, float sums[T::TM][T::TN], Stage<T> stages[], int row,
                               int column, int k_begin, int k_end)
{
    constexpr int STEP = T::SLICES * BK;
    int steps = (k_end - k_begin) / STEP, ragged_depth = (k_end - k_begin) % STEP;
    Copier<T> copier = copier_at(p, stages, row, column, k_begin);
    Reader reader = {stages[0].a_tile + thread_row<T>(), stages[0].b_tile + thread_column<T>()};

    // The ragged step goes first, so that the loop meets only full ones. It borrows the last stage,
    // which is free until the loop begins.
    int now = 0, before = stage_at<T>(T::STAGES - 1);
    if (ragged_depth > 0)
        start_copies<T, true>(p, before, copier, 0, T::COPIES, ragged_depth);
    __pipeline_commit();
#pragma unroll
    for (int s = 0; s < T::STAGES - 1; s++) {
        if (s < steps)
            start_copies<T, false>(p, stage_at<T>(s), copier, 0, T::COPIES);
        __pipeline_commit();
    }
    if (ragged_depth > 0) {
        __pipeline_wait_prior(T::STAGES - 1);
        __syncthreads();
        multiply_ragged<T>(sums, reader, before, ragged_depth);
    }
    if (steps == 0)
        return;
    __pipeline_wait_prior(T::STAGES - 2);
    __syncthreads();

    Fragment<T> fragments[2];
    read_fragment(fragments[0], reader, 0, 0);
#pragma unroll 1
    for (; steps >= T::STAGES; steps--)
        multiply_stage<T, true>(p, sums, fragments, reader, now, before, copier, false);
#pragma unroll 1
    for (; steps > 0; steps--)
        multiply_stage<T, false>(p, sums, fragments, reader, now, before, copier, steps == 1);
}

template <class T> union SharedMemory {
    Stage<T> stages[T::SLICES][T::STAGES];
    Strips<T> strips;
};

template <class T>
__global__ void __launch_bounds__(T::THREADS, blocks_that_fit(T::THREADS, T::BLOCKS))
    sgemm_tuned(const Sgemm first, const Schedule s)
{
    __shared__ SharedMemory<T> shared;
    for (int index = 0, count = piece_count(s, blockIdx.x); index < count; index++) {
        Piece piece = piece_of(s, blockIdx.x, index);
        int row = tile_row(s, piece.tile) * T::BM, column = tile_column(s, piece.tile) * T::BN;
        const Sgemm p = product_of(first, s, piece.tile);
        float sums[T::TM][T::TN] = {};
        wait_for_earlier_kernels();
        let_the_reduction_start(s);
        multiply_piece(p, sums, shared.stages[slice<T>()], row, column, piece.k_begin,
                       min(piece.k_end, p.k));
        bool whole = piece.slot < 0;
        store_tile(whole ? p : slot_as_c(p, T::BM, T::BN, piece.slot), sums, shared.strips,
                   whole ? row : 0, whole ? column : 0);
    }
}

template <class T> cudaError_t launch_tile(const Sgemm *p, const Plan *plan)
{
    return launch_early(sgemm_tuned<T>, plan->blocks, dim3(T::TEAM, T::SLICES), p, plan->schedule);
}
