// The sizes of a `tuned` kernel, and where a thread stands in its block's tile.
#pragma once

#include "cuda/sgemm.h"

enum { BK = 8 }; // 16 doubles the unrolled loop and the shared memory, and measured no faster

// A block is SLICES teams that take turns along K: more warps, where tiles are too few to have
// several blocks on a multiprocessor. A_LANES threads share a row of A: more lanes touch fewer
// cache lines in a copy, fewer lanes need fewer pointers. B_WIDTH is the floats in a copy of B.
// Of three STAGES, one is being multiplied and two are under way, which covers a trip to memory.
template <int BM_, int BN_, int TM_, int TN_, int SLICES_, int BLOCKS_, int A_LANES_, int B_WIDTH_,
          int STAGES_ = 3>
struct Tile {
    static constexpr int BM = BM_, BN = BN_, TM = TM_, TN = TN_, STAGES = STAGES_;
    static constexpr int SLICES = SLICES_, TEAM = BM / TM * (BN / TN), THREADS = TEAM * SLICES;
    static constexpr int BLOCKS = BLOCKS_; // that should fit on a multiprocessor

    // A warp is 4 x 8 threads, as in the warp-tiles step, unless the tile is too narrow or too
    // flat.
    static constexpr int LANES_N = BN / TN < 8 ? BN / TN : BM / TM < 4 ? 32 * TM / BM : 8;
    static constexpr int LANES_M = 32 / LANES_N;
    static_assert(LANES_M > 1, "a warp needs at least two rows of threads");
    static constexpr bool PAIRS = BM * BN <= 64 * 64; // larger tiles measured no faster with it

    // This changes how the compiler assigns registers in the main loop. With 2, the largest
    // tiles measured faster, and several others slower.
    static constexpr int RAGGED_UNROLL = TM == 16 ? 2 : 1;

    // Threads stand side by side in powers of two, so they take 48 columns as three runs of 16.
    // This is the largest power of two that divides BN.
    static constexpr int RUN = BN & -BN;

    // A thread copies from A_ROWS rows of A, and from B_COLUMNS columns of B.
    static constexpr int A_LANES = A_LANES_;
    static constexpr int A_ROWS = BM * A_LANES / TEAM, A_COPIES = A_ROWS * BK / A_LANES;
    static constexpr int B_WIDTH = B_WIDTH_, B_LANES = RUN / B_WIDTH < TEAM ? RUN / B_WIDTH : TEAM;
    static constexpr int B_COLUMNS = BN / B_WIDTH / B_LANES;
    static constexpr int COPIES = A_COPIES + BK * BN / B_WIDTH / TEAM;
    static constexpr int A_LD = BM + 32 / A_LANES; // padded: a warp's copy lands in 32 banks
    static_assert(A_ROWS >= 1 && TEAM / B_LANES <= BK, "too many threads for one stage");
};

template <class T> struct __align__(16) Stage {
    float a_tile[BK * T::A_LD], b_tile[BK * T::BN];
};

// A stage is known by its distance from the first one, in bytes. A load or a copy can add that to
// its address at no cost. An index would take several more instructions in each turn of the loop.
template <class T> __device__ int stage_at(int index)
{
    return index * (int)sizeof(Stage<T>);
}

__device__ inline float *in_stage(float *in_first_stage, int stage)
{
    return (float *)((char *)in_first_stage + stage);
}

template <class T> __device__ int slice()
{
    return T::SLICES == 1 ? 0 : threadIdx.y;
}

// The thread's place in its warp. With PAIRS, threads 0 and 2 share a row, 0 and 1 a column, and so
// on. Shared memory serves a float4 to two such neighbours at once.
template <class T> __device__ int lane_row()
{
    unsigned lane = threadIdx.x;
    return T::PAIRS ? lane % 2 + lane % (2 * T::LANES_M) / 4 * 2 : lane % T::LANES_M;
}

template <class T> __device__ int lane_column()
{
    unsigned lane = threadIdx.x % 32;
    return T::PAIRS ? lane / 2 % 2 + lane / (2 * T::LANES_M) * 2 : lane / T::LANES_M;
}

// The corner of the thread's first 4 x 4 piece within the block's tile.
template <class T> __device__ int thread_row()
{
    int warp_row = threadIdx.x / 32 / (T::BN / (T::LANES_N * T::TN));
    return warp_row * T::LANES_M * T::TM + lane_row<T>() * 4;
}

template <class T> __device__ int thread_column()
{
    int warp_column = threadIdx.x / 32 % (T::BN / (T::LANES_N * T::TN));
    return warp_column * T::LANES_N * T::TN + lane_column<T>() * 4;
}
