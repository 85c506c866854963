// The thin kernel for a B with long rows: a few rows times a large matrix, or a very short K.
//
// B goes straight into registers, as in tuned_thin.cuh. But here RUN neighbours along N need the
// same values of A. So they load them together, and share them through shared memory. That leaves
// the registers to B. A thread's columns are RUN apart. With RUN = 16 and TN = 2:
//
//     columns          0-15   16-31   32-47   48-63
//     lanes along N    0-15    0-15   16-31   16-31
//
// If B and C are aligned, a thread may take four adjacent columns instead, and move them at once.
#pragma once

#include "plan.h"
#include "tuned_occupancy.cuh"
#include "tuned_reduce.cuh"
#include "tuned_store_fours.cuh"
#include "tuned_thin_load.cuh"
#include "tuned_thin_store.cuh"

// A thread has TM x TN sums, and takes TK neighbouring values of k in a step.
template <int TM_, int TN_, int TK_, int RUN_, bool IN_FOURS_ = false> struct Wide {
    static constexpr bool IN_FOURS = IN_FOURS_;
    static_assert(!IN_FOURS || TN_ == 4, "a thread moves one four of each row");
    static constexpr int TM = TM_, TN = TN_, TK = TK_, RUN = RUN_;
    static constexpr int A_LOADS =
        (TM * TK + RUN - 1) / RUN; // its part of the run's TM x TK values
};

// A thread's values of one row of B. They are 0 unless the row `exists`.
template <class T>
__device__ void load_columns(float to[T::TN], const float *from, bool exists, int columns_left)
{
    if constexpr (T::IN_FOURS) {
        to[0] = to[1] = to[2] = to[3] = 0;
        if (exists)
            load_four_with_prefetch(to, from);
    } else {
        for (int j = 0; j < T::TN; j++) {
            bool inside = exists && (j == 0 || j * T::RUN < columns_left);
            to[j] = inside ? load_with_prefetch(from + j * T::RUN) : 0;
        }
    }
}

// One step. If RAGGED, only `k_left` of K remains for this thread, which may be none.
template <class T, bool RAGGED>
__device__ void wide_step(float sums[], float *run_a, const float *next_a[], const float *next_b,
                          size_t ldb, int columns_left, int k_left)
{
    float a[T::A_LOADS], b[T::TK][T::TN];
    int me = threadIdx.x % T::RUN;
    for (int i = 0; i < T::A_LOADS; i++)
        a[i] = !RAGGED || (me + i * T::RUN) % T::TK < k_left ? *next_a[i] : 0;
#pragma unroll
    for (int turn = 0; turn < T::TK; turn++, next_b += ldb)
        load_columns<T>(b[turn], next_b, !RAGGED || turn < k_left, columns_left);
    __syncwarp(); // nobody still reads the last step's values of A
    for (int i = 0; i < T::A_LOADS; i++)
        run_a[me + i * T::RUN] = a[i];
    __syncwarp(); // this step's are all there
#pragma unroll
    for (int turn = 0; turn < T::TK; turn++)
        for (int e = 0; e < T::TM * T::TN; e++)
            sums[e] += run_a[e / T::TN * T::TK + turn] * b[turn][e % T::TN];
}

template <class T, int THREADS, int BLOCKS>
__global__ void __launch_bounds__(THREADS, blocks_that_fit(THREADS, BLOCKS))
    sgemm_wide(const Sgemm first, const Schedule s, const Lanes lanes)
{
    __shared__ __align__(16) float shared_a[THREADS / T::RUN][T::A_LOADS * T::RUN];
    const ThinPiece piece = thin_piece_of(s, blockIdx.x);
    const Sgemm p = product_of(first, s, piece.tile);
    const Lane lane = lane_of(lanes, threadIdx.x);
    int my_row = lane.m * T::TM, my_k = lane.k * T::TK, step = lanes.k * T::TK;
    int my_column = T::IN_FOURS
                        ? 4 * lane.n
                        : (unsigned)lane.n / T::RUN * T::RUN * T::TN + (unsigned)lane.n % T::RUN;
    int row = tile_row(s, piece.tile) * s.rows + my_row;
    int column = tile_column(s, piece.tile) * s.columns + my_column;

    // A row past the edge reads the last real one. So does a thread's first column, which spares
    // its loads a guard.
    int k = piece.part * step + my_k, stride = piece.parts * step;
    const float *next_a[T::A_LOADS];
    const float *next_b = p.b + k * p.ldb + min(column, p.n - (T::IN_FOURS ? 4 : 1));
    for (int i = 0; i < T::A_LOADS; i++) {
        unsigned e = threadIdx.x % T::RUN + i * T::RUN;
        next_a[i] = p.a + min(row + e / T::TK, p.m - 1u) * p.lda + k + e % T::TK;
    }

    float sums[T::TM * T::TN] = {}, *run_a = shared_a[threadIdx.x / T::RUN];
    wait_for_earlier_kernels();
    let_the_reduction_start(s);
    int left = p.k - piece.part * step; // the same in all threads, for __syncwarp
#pragma unroll 1
    for (; left >= step; left -= stride, next_b += stride * p.ldb) {
        wide_step<T, false>(sums, run_a, next_a, next_b, p.ldb, p.n - column, left - my_k);
        for (int i = 0; i < T::A_LOADS; i++)
            next_a[i] += stride;
    }
    if (left > 0)
        wide_step<T, true>(sums, run_a, next_a, next_b, p.ldb, p.n - column, left - my_k);
    if constexpr (T::TM * T::TN <= MOST_ADDED_SUMS)
        add_lanes<T::TM * T::TN, THREADS>(sums, lanes, lane.k);

    if (lane.k > 0)
        return;
    bool whole = piece.slot < 0;
    const Sgemm out = whole ? p : slot_as_c(p, s.rows, s.columns, piece.slot);
    int top = whole ? row : my_row, leftmost = whole ? column : my_column;
    if constexpr (T::IN_FOURS)
        store_fours<T::TM, T::TN, 1, 1>(out, sums, top, leftmost);
    else
        store_sums<T::TM, T::TN>(out, sums, top, leftmost, 1, T::RUN);
}
