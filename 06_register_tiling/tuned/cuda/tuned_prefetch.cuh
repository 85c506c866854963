// Reads that also ask L2 for the bytes around their float. Memory is faster at long runs, and the
// next step or the next warp will find those bytes in L2. Older cards make an ordinary read.
#pragma once

#include <cuda_pipeline_primitives.h>

// A stage takes only 32 bytes from each row of A. This asks for 128.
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

// A warp's load takes at most 128 bytes. This asks for 256.
__device__ inline float load_with_prefetch(const float *from)
{
#if __CUDA_ARCH__ >= 800
    float value; // volatile, so that it stays after wait_for_earlier_kernels
    asm volatile("ld.global.L2::256B.f32 %0, [%1];" : "=f"(value) : "l"(from));
    return value;
#else
    return *from;
#endif
}
