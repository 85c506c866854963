// The shapes of `tuned`, and a thread's part in filling a stage. Addresses and guards are worked
// out once per tile, so that a copy in the loop is little more than one instruction.
#pragma once

#include "cuda/sgemm.h"

#include <cuda_pipeline_primitives.h>

enum {
    BK = 8,     // deeper, and the unrolled loop outgrows the instruction cache
    STAGES = 3, // one being multiplied and two under way, which covers a trip to memory
    A_LANES = 8, // threads that share a row of A
    LANES_M = 4,
    LANES_N = 8, // a warp is 4 x 8 threads, as in the warp-tiles step
};

// A block is SLICES teams that take turns along K: more warps, where tiles are too few to have
// several blocks on a multiprocessor. B_WIDTH is the floats in a copy of B: 4 if aligned, else 1.
template <int BM_, int BN_, int TM_, int TN_, int SLICES_, int BLOCKS_, int B_WIDTH_> struct Tile {
    static constexpr int BM = BM_, BN = BN_, TM = TM_, TN = TN_;
    static constexpr int SLICES = SLICES_, TEAM = BM / TM * (BN / TN), THREADS = TEAM * SLICES;
    static constexpr int BLOCKS = BLOCKS_; // that should fit on a multiprocessor

    // A thread copies from A_ROWS rows of A and from one row of B, which B_LANES threads share.
    static constexpr int A_ROWS = BM * A_LANES / TEAM, A_COPIES = A_ROWS * BK / A_LANES;
    static constexpr int B_WIDTH = B_WIDTH_, B_LANES = TEAM / BK;
    static constexpr int COPIES = A_COPIES + BN / B_WIDTH / B_LANES;

    // Rows in shared memory are padded so that the copies of one warp land in different banks.
    static constexpr int A_LD = BM + 32 / A_LANES, B_LD = BN + B_LANES * B_WIDTH % 32;
    static_assert(A_ROWS >= 1 && B_LANES * B_WIDTH <= BN && B_LD % 4 == 0, "a team fills a stage");
};

template <class T> struct __align__(16) Stage {
    float a_tile[BK * T::A_LD], b_tile[BK * T::B_LD];
};

template <class T> __device__ int slice()
{
    return T::SLICES == 1 ? 0 : threadIdx.y;
}

template <class T> struct Copier {
    const float *a[T::A_ROWS], *b; // where the next copies come from
    int a_place, b_place;          // where in a stage they go
    int b_columns;                 // from the thread's first column to the edge of B
};

template <class T> __device__ Copier<T> copier_at(const Sgemm &p, int row, int column, int k)
{
    int a_r = threadIdx.x / A_LANES, a_i = threadIdx.x % A_LANES;
    int b_i = threadIdx.x / T::B_LANES, b_j = threadIdx.x % T::B_LANES * T::B_WIDTH;
    k += slice<T>() * BK;
    Copier<T> copier;
    // A row past the edge reads the last real one instead. It feeds only sums that are not stored.
    for (int r = 0; r < T::A_ROWS; r++)
        copier.a[r] = p.a + min(row + a_r + r * (T::TEAM / A_LANES), p.m - 1) * p.lda + k + a_i;
    copier.b = p.b + (k + b_i) * p.ldb + column + b_j;
    copier.a_place = a_i * T::A_LD + a_r;
    copier.b_place = b_i * T::B_LD + b_j;
    copier.b_columns = p.n - column - b_j;
    return copier;
}

template <int WIDTH, bool FIRST_USE>
__device__ void copy_if(bool inside, float *to, const float *from)
{
    if (inside)
        __pipeline_memcpy_async(to, from, WIDTH * sizeof(float));
    else if (FIRST_USE)
        for (int w = 0; w < WIDTH; w++)
            to[w] = 0;
}

// Starts copies `first` to `end` of the thread's COPIES, and after the last moves `depth` along K.
// On its first use a stage may be less than full, and gets zeros wherever nothing is copied.
template <class T, bool FIRST_USE>
__device__ void start_copies(const Sgemm &p, Stage<T> &stage, Copier<T> &copier, int first, int end,
                             int depth = T::SLICES * BK)
{
    float *to_a = stage.a_tile + copier.a_place, *to_b = stage.b_tile + copier.b_place;
    unsigned my_depth = max(0, depth - slice<T>() * BK);
#pragma unroll
    for (int e = first; e < end; e++) {
        if (e < T::A_COPIES) {
            int r = e / (BK / A_LANES), i = e % (BK / A_LANES) * A_LANES;
            copy_if<1, FIRST_USE>(!FIRST_USE || i + threadIdx.x % A_LANES < my_depth,
                                  to_a + i * T::A_LD + r * (T::TEAM / A_LANES), copier.a[r] + i);
        } else {
            int j = (e - T::A_COPIES) * T::B_LANES * T::B_WIDTH;
            bool inside = (!FIRST_USE || threadIdx.x / T::B_LANES < my_depth) && j < copier.b_columns;
            copy_if<T::B_WIDTH, FIRST_USE>(inside, to_b + j, copier.b + j);
        }
    }
    if (end == T::COPIES) {
        for (int r = 0; r < T::A_ROWS; r++)
            copier.a[r] += depth;
        copier.b += depth * p.ldb;
    }
}
