// How a thread of the thin and the wide kernel loads a value of the large matrix.
#pragma once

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
