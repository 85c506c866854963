// A thread's part in filling a stage of `tuned`. Addresses and edges are worked out once per tile,
// so that a copy in the loop is little more than one instruction.
#pragma once

#include "tuned_tile.cuh"

#include <cuda_pipeline_primitives.h>

template <class T> struct Copier {
    const float *a[T::A_ROWS], *b[T::B_COLUMNS]; // where the next copies come from
    float *to_a, *to_b;                          // where they go in the first stage
};

// A row or column past the edge reads a real one instead. It feeds only sums that are not stored,
// so the copies need no guard. Columns wrap around: a warp that copies one float 32 times is slow.
template <class T>
__device__ Copier<T> copier_at(const Sgemm &p, Stage<T> stages[], int row, int column, int k)
{
    int a_r = threadIdx.x / T::A_LANES, a_i = threadIdx.x % T::A_LANES;
    int b_i = T::B_LANES == T::TEAM ? 0 : threadIdx.x / T::B_LANES,
        b_j = threadIdx.x % T::B_LANES * T::B_WIDTH;
    k += slice<T>() * BK;
    Copier<T> copier;
    for (int r = 0; r < T::A_ROWS; r++)
        copier.a[r] = p.a + min(row + a_r + r * (T::TEAM / T::A_LANES), p.m - 1) * p.lda + k + a_i;
    int wrap = (1 << (31 - __clz(p.n))) - 1; // the bits below N's highest: % would be slow
    for (int j = 0; j < T::B_COLUMNS; j++) {
        int at = column + b_j + j * T::B_LANES * T::B_WIDTH;
        copier.b[j] = p.b + (k + b_i) * p.ldb + (at < p.n ? at : at & wrap);
    }
    copier.to_a = stages[0].a_tile + (a_i * T::A_LD + a_r);
    copier.to_b = stages[0].b_tile + (b_i * T::BN + b_j);
    return copier;
}

// A stage takes only 32 bytes from each row of A, and memory is slow at such short runs. So this
// copy also tells L2 to fetch all 128 bytes around the float. The next stages will find them there.
__device__ inline void copy_with_prefetch(float *to, const float *from)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4;" ::"r"(
                     (unsigned)__cvta_generic_to_shared(to)),
                 "l"(from)
                 : "memory");
#else
    __pipeline_memcpy_async(to, from, sizeof(float));
#endif
}

// Starts copies `first` to `end` of the thread's COPIES, and after the last moves `depth` along K.
// A RAGGED stage may be less than full.
template <class T, bool RAGGED>
__device__ void start_copies(const Sgemm &p, int stage, Copier<T> &copier, int first, int end,
                             int depth = T::SLICES * BK)
{
    float *to_a = in_stage(copier.to_a, stage), *to_b = in_stage(copier.to_b, stage);
    unsigned filled = max(0, depth - slice<T>() * BK);
#pragma unroll
    for (int e = first; e < end; e++) {
        if (e < T::A_COPIES) {
            int r = e / (BK / T::A_LANES), i = e % (BK / T::A_LANES) * T::A_LANES;
            if (!RAGGED || i + threadIdx.x % T::A_LANES < filled)
                copy_with_prefetch(to_a + i * T::A_LD + r * (T::TEAM / T::A_LANES),
                                   copier.a[r] + i);
        } else {
            int j = (e - T::A_COPIES) % T::B_COLUMNS;
            int i = (e - T::A_COPIES) / T::B_COLUMNS * (T::TEAM / T::B_LANES);
            if (!RAGGED || i + threadIdx.x / T::B_LANES < filled)
                __pipeline_memcpy_async(to_b + i * T::BN + j * T::B_LANES * T::B_WIDTH,
                                        copier.b[j] + i * p.ldb, T::B_WIDTH * sizeof(float));
        }
    }
    if (end == T::COPIES) {
        for (int r = 0; r < T::A_ROWS; r++)
            copier.a[r] += depth;
        for (int j = 0; j < T::B_COLUMNS; j++)
            copier.b[j] += depth * p.ldb;
    }
}
