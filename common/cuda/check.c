#include "cuda/check.h"

#include "core/fail.h"

static const char *remedy(cudaError_t status)
{
    switch (status) {
    case cudaErrorMemoryAllocation:
        return " Choose a smaller --size.";
    case cudaErrorNoKernelImageForDevice:
        return " The program was built for another GPU: delete build/ and run make again.";
    case cudaErrorInvalidConfiguration:
    case cudaErrorLaunchOutOfResources:
        return " The device refuses this launch shape: use fewer threads in a block.";
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
        return " An earlier kernel is at fault: BACKEND=cuda-sim names its line.";
    default:
        return "";
    }
}

void cuda_check(cudaError_t status, const char *call, const char *file, int line)
{
    if (status != cudaSuccess)
        fail(EXIT_WRONG, "%s:%d: %s failed: %s.%s", file, line, call, cudaGetErrorString(status),
             remedy(status));
}
