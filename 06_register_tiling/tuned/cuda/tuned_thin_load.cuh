// How a thread of the thin and the wide kernel loads a value of the large matrix.
#pragma once

#include "../../cuda/four_floats.cuh"

// This load also tells L2 to fetch all 128 bytes around the float. If a row does not begin on a
// cache line, another load will soon need the rest.
__device__ inline float load_with_prefetch(const float *from)
{
#if __CUDA_ARCH__ >= 800
    float value;
    asm volatile("ld.global.L2::128B.f32 %0, [%1];" : "=f"(value) : "l"(from));
    return value;
#else
    return *from;
#endif
}

// The same for four neighbours, whose address is a multiple of 16 bytes.
__device__ inline void load_four_with_prefetch(float to[4], const float *from)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("ld.global.L2::128B.v4.f32 {%0, %1, %2, %3}, [%4];"
                 : "=f"(to[0]), "=f"(to[1]), "=f"(to[2]), "=f"(to[3])
                 : "l"(from));
#else
    read4(to, from);
#endif
}
