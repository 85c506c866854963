// How a block of `tuned` stores its tile of sums.
#pragma once

#include "tuned_tile.cuh"

// The sums leave through shared memory, four of every thread's rows at a time. That adds up the
// slices, and lets a warp store 32 neighbours whatever C's alignment.
template <class T> struct __align__(16) Strips {
    static constexpr int LINES = T::BM / T::TM * 4;
    float sums[T::SLICES][LINES][T::BN + 4]; // padded against bank conflicts
};

// A row of warps fills 16 lines, LANES_M threads with four each, which are 16 adjacent rows of C.
// The next row of warps starts LANES_M * TM rows further down.
template <class T>
__device__ void store_strips(const Sgemm &out, const Strips<T> &strips, int row, int column)
{
    constexpr int BATCH = T::THREADS <= 2 * T::BN ? 8 : 4; // rows that a thread takes together
    constexpr int ACROSS = T::THREADS < T::BN ? T::THREADS : T::BN, DOWN = T::THREADS / ACROSS;
    int thread = slice<T>() * T::TEAM + threadIdx.x;
    for (int j = thread % ACROSS; j < min(T::BN, out.n - column); j += ACROSS)
#pragma unroll 1
        for (int line = thread / ACROSS * BATCH; line < strips.LINES; line += DOWN * BATCH) {
            int first = row + line / 16 * (LANES_M * T::TM) + line % 16;
            float *c = out.c + first * out.ldc + column + j, values[BATCH];
            for (int r = 0; r < BATCH; r++) {
                values[r] = strips.sums[0][line + r][j];
                for (int s = 1; s < T::SLICES; s++)
                    values[r] += strips.sums[s][line + r][j];
            }
            if (out.beta != 0) // all the loads before any store, or each would wait for the last
                for (int r = 0; r < BATCH; r++)
                    values[r] += first + r < out.m ? out.beta * c[r * out.ldc] : 0;
            for (int r = 0; r < BATCH; r++)
                if (first + r < out.m)
                    c[r * out.ldc] = values[r];
        }
}

template <class T>
__device__ void store_tile(const Sgemm &out, float sums[T::TM][T::TN], Strips<T> &strips, int row,
                           int column)
{
    int line = thread_row<T>() / (LANES_M * T::TM) * 16 + thread_row<T>() % 16;
#pragma unroll
    for (int top = 0; top < T::TM; top += 4) {
        __syncthreads();
#pragma unroll
        for (int r = 0; r < 4; r++)
            for (int j = 0; j < T::TN; j += 4) {
                const float *four = &sums[top + r][j];
                *(float4 *)&strips.sums[slice<T>()][line + r][thread_column<T>() + j * LANES_N] =
                    make_float4(out.alpha * four[0], out.alpha * four[1], out.alpha * four[2],
                                out.alpha * four[3]);
            }
        __syncthreads();
        store_strips(out, strips, row + top * LANES_M, column);
    }
    __syncthreads();
}
