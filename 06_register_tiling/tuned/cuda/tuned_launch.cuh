// A launch that may start while the kernel before it is still ending. Hopper calls that a
// programmatic dependent launch. It saves a fraction of a microsecond, which a small product feels.
#pragma once

#include "cuda/sgemm.h"
#include "schedule.h"

// Such a kernel must call this before it touches global memory.
__device__ inline void wait_for_earlier_kernels(void)
{
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
#endif
}

// Lets the next kernel start even now, if that is the reduction. Its blocks take places on the
// device while they wait, which would cost a larger kernel more than it gains.
__device__ inline void let_the_reduction_start([[maybe_unused]] const Schedule &s)
{
#if __CUDA_ARCH__ >= 900
    if (s.split_tiles > 0)
        cudaTriggerProgrammaticLaunchCompletion();
#endif
}

template <class Kernel, class... Arguments>
static cudaError_t launch_early(Kernel *kernel, dim3 grid, dim3 block, const Sgemm *p,
                                Arguments... more)
{
    // Ask the code and not the card: a new card also runs older code, which does not wait.
    cudaFuncAttributes code;
    cudaError_t status = cudaFuncGetAttributes(&code, kernel);
    if (status != cudaSuccess)
        return status;
    cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization};
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t launch = {grid, block, 0, p->stream, &early, code.ptxVersion >= 90};
    return cudaLaunchKernelEx(&launch, kernel, *p, more...);
}
