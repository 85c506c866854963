// How a block of `tuned` stores its tile of sums. They leave through shared memory, which adds up
// the slices, and lets a warp store 32 neighbours whatever C's alignment.
//
// A large tile would not fit there, so it goes in rounds, each with four rows of every thread. In a
// round, each row of warps fills one strip: 16 lines, for 16 adjacent rows of C. With TM = 8:
//
//     rows of the tile    0-15   16-31   32-47   48-63
//     row of warps          0       0       1       1
//     round                 0       1       0       1
//     lines               0-15    0-15   16-31   16-31
#pragma once

#include "tuned_store_fours.cuh"
#include "tuned_tile.cuh"

template <class T> struct __align__(16) Strips {
    static constexpr int STRIP = T::LANES_M * 4;
    static constexpr int WM = T::LANES_M * T::TM; // the rows of C that a row of warps has in all
    static constexpr int LINES = T::BM / WM * STRIP;
    float sums[T::SLICES][LINES][T::BN + 4]; // padded against bank conflicts
};

// The second half of a round: from the strips to C. Line 0 goes to (row, column).
template <class T>
__device__ void store_strips(const Sgemm &out, const Strips<T> &strips, int row, int column)
{
    // The whole block stands as DOWN x ACROSS threads. Each takes BATCH lines at once, and RUNS
    // elements in each. So a warp stores all of a line, from one address.
    constexpr int ACROSS = T::RUN < 32 ? T::RUN : 32, DOWN = T::THREADS / ACROSS;
    constexpr int RUNS = T::BN / ACROSS;
    constexpr int WANTED = RUNS >= 8 ? 1 : RUNS >= 3 ? 2 : 4, MOST = Strips<T>::LINES / DOWN;
    constexpr int BATCH = WANTED < MOST ? WANTED : MOST;
    unsigned thread = slice<T>() * T::TEAM + threadIdx.x;
    int j = thread % ACROSS, columns_left = out.n - column - j;
#pragma unroll 1
    for (unsigned line = thread / ACROSS * BATCH; line < strips.LINES; line += DOWN * BATCH) {
        int c_row = row + line / strips.STRIP * strips.WM + line % strips.STRIP;
        int rows_left = out.m - c_row;
        float *c = out.c + c_row * out.ldc + column + j, values[BATCH][RUNS];
        for (int r = 0; r < BATCH; r++)
            for (int run = 0; run < RUNS; run++) {
                values[r][run] = strips.sums[0][line + r][j + run * ACROSS];
                for (int s = 1; s < T::SLICES; s++)
                    values[r][run] += strips.sums[s][line + r][j + run * ACROSS];
            }
        if (out.beta != 0) // all the loads before any store, or each would wait for the last
            for (int r = 0; r < BATCH; r++)
                for (int run = 0; run < RUNS; run++) {
                    bool inside = r < rows_left && run * ACROSS < columns_left;
                    values[r][run] += inside ? out.beta * c[r * out.ldc + run * ACROSS] : 0;
                }
        for (int r = 0; r < BATCH; r++, c += out.ldc)
            for (int run = 0; run < RUNS; run++)
                if (r < rows_left && run * ACROSS < columns_left)
                    c[run * ACROSS] = values[r][run];
    }
}

template <class T>
__device__ void store_tile(const Sgemm &out, float sums[T::TM][T::TN], Strips<T> &strips, int row,
                           int column)
{
    int line = thread_row<T>() / strips.WM * strips.STRIP + thread_row<T>() % strips.STRIP;
#pragma unroll
    for (int top = 0; top < T::TM; top += 4) { // a round
        __syncthreads(); // nobody still reads the last round, or the stages in the same memory
#pragma unroll
        for (int r = 0; r < 4; r++)
            for (int j = 0; j < T::TN; j += 4) {
                const float *four = &sums[top + r][j];
                *(float4 *)&strips.sums[slice<T>()][line + r][thread_column<T>() + j * T::LANES_N] =
                    make_float4(out.alpha * four[0], out.alpha * four[1], out.alpha * four[2],
                                out.alpha * four[3]);
            }
        __syncthreads(); // the strips are full
        store_strips(out, strips, row + top * T::LANES_M, column);
    }
    __syncthreads(); // the next piece may fill the stages
}

// A tile of T's sizes for a C with aligned rows. It gets the store_tile below, which spares the way
// through shared memory. That is much of a block's time if K is short.
template <class T> struct StoringFours : T {
    static_assert(T::SLICES == 1, "several teams must add their sums in shared memory");
};

template <class T>
__device__ void store_tile(const Sgemm &out, float sums[T::TM][T::TN], Strips<StoringFours<T>> &,
                           int row, int column)
{
    store_fours<T::TM, T::TN, T::LANES_M, T::LANES_N>(out, (float *)sums, row + thread_row<T>(),
                                                      column + thread_column<T>());
    __syncthreads(); // the next piece may fill the stages
}
