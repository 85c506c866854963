// The instructions of Hopper that CUDA C has no words for, each in a function of its own.
// NVIDIA's "PTX ISA" describes them under mbarrier, cp.async.bulk, setmaxnreg and wgmma.
#pragma once

#include <cuda_fp16.h>
#include <stdint.h>

__device__ inline uint32_t shared_address(const void *pointer)
{
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

// An mbarrier is a barrier in shared memory at which arriving and waiting are separate.
// A round ends when enough threads have arrived, and all the bytes that it expects have landed.
typedef uint64_t Mbarrier;

__device__ inline void mbarrier_init(Mbarrier *barrier, int arrivals)
{
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;\n"
                 "fence.proxy.async.shared::cta;" // so that the copy engine sees it too
                 :
                 : "r"(shared_address(barrier)), "r"(arrivals)
                 : "memory");
}

__device__ inline void mbarrier_arrive(Mbarrier *barrier)
{
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                 :
                 : "r"(shared_address(barrier))
                 : "memory");
}

__device__ inline void mbarrier_arrive_and_expect(Mbarrier *barrier, int bytes)
{
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                 :
                 : "r"(shared_address(barrier)), "r"(bytes)
                 : "memory");
}

// Waits for the end of a round. They count from 0, and the barrier knows only odd from even.
__device__ inline void mbarrier_wait(Mbarrier *barrier, int round)
{
    int has_ended = 0;
    while (!has_ended)
        asm volatile("{ .reg .pred ended;\n"
                     "mbarrier.try_wait.parity.shared::cta.b64 ended, [%1], %2;\n"
                     "selp.b32 %0, 1, 0, ended; }"
                     : "=r"(has_ended)
                     : "r"(shared_address(barrier)), "r"(round & 1)
                     : "memory");
}

// One thread starts it, the copy engine does it, and `barrier` counts the bytes as they land.
__device__ inline void bulk_copy(void *to_shared, const void *from, int bytes, Mbarrier *barrier)
{
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1], %2, [%3];"
                 :
                 : "r"(shared_address(to_shared)), "l"(__cvta_generic_to_global(from)), "r"(bytes),
                   "r"(shared_address(barrier))
                 : "memory");
}

// All threads start with the same number of registers. A whole warpgroup can give some of its own
// up, and another can take them. COUNT is how many each of its threads has afterwards.
template <int COUNT> __device__ inline void give_up_registers(void)
{
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" : : "n"(COUNT));
}

template <int COUNT> __device__ inline void take_registers(void)
{
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" : : "n"(COUNT));
}

// wgmma reads shared memory in squares of 8 lines x 8 halves, each 128 bytes in a row.
// A descriptor gives the first square and the distances to the next ones, in units of 16 bytes.
__device__ inline uint64_t describe(const half *first, int bytes_along_k, int bytes_across_lines)
{
    return (uint64_t)(shared_address(first) % (1 << 18) / 16) |
           (uint64_t)(bytes_along_k / 16) << 16 | (uint64_t)(bytes_across_lines / 16) << 32;
}

#define FOUR(x, i) "+f"(x[i]), "+f"(x[i + 1]), "+f"(x[i + 2]), "+f"(x[i + 3])
#define SIXTEEN(x, i) FOUR(x, i), FOUR(x, i + 4), FOUR(x, i + 8), FOUR(x, i + 12)
#define SIXTY_FOUR(x) SIXTEEN(x, 0), SIXTEEN(x, 16), SIXTEEN(x, 32), SIXTEEN(x, 48)

// Comes before a series of wgmma. Naming the sums keeps the compiler's own use of them outside.
__device__ inline void wgmma_begin(float (&sums)[64])
{
    asm volatile("wgmma.fence.sync.aligned;" : SIXTY_FOUR(sums) : : "memory");
}

#define SUM_OPERANDS                                                                               \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, "                  \
    "%17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "                  \
    "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, "                  \
    "%47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, "                  \
    "%62, %63 "

// Four warps start to multiply 64 x 16 of A by 16 x 128 of B. The product is added to the sums,
// or replaces them. Each of the 128 threads holds 64 sums.
__device__ inline void wgmma(float (&sums)[64], uint64_t a, uint64_t b, bool adds)
{
    asm volatile("{ .reg .pred adds;\n"
                 "setp.ne.b32 adds, %66, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" SUM_OPERANDS
                 "}, %64, %65, adds, 1, 1, 0, 0; }" // neither input is negated or transposed
                 : SIXTY_FOUR(sums)
                 : "l"(a), "l"(b), "r"((int)adds));
}

// A warp loads 16 x 16 of A into registers. Each lane gives the address of 8 halves: lanes 0 to 15
// the left ones of each line, and the others the right ones.
__device__ inline uint4 load_matrix(const half *eight)
{
    uint4 a;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a.x), "=r"(a.y), "=r"(a.z), "=r"(a.w)
                 : "r"(shared_address(eight))
                 : "memory");
    return a;
}

// Like wgmma, with an A from load_matrix. It always adds.
__device__ inline void wgmma_from_registers(float (&sums)[64], uint4 a, uint64_t b)
{
    asm volatile("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" SUM_OPERANDS
                 "}, {%64, %65, %66, %67}, %68, 1, 1, 1, 0;"
                 : SIXTY_FOUR(sums)
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b));
}

// Waits for the series. Only then may the sums be read, or the shared memory be written again.
__device__ inline void wgmma_end(float (&sums)[64])
{
    asm volatile("wgmma.commit_group.sync.aligned;\n"
                 "wgmma.wait_group.sync.aligned 0;"
                 : SIXTY_FOUR(sums)
                 :
                 : "memory");
}
