#include "cuda/kernels.h"

#include "cuda/addressed_launches.h"

// The card is new, but the instructions that only it has are not simulated.
enum { PTX_VERSION = 75 };

typedef struct {
    const void *kernel;
    cudaFuncAttributes attributes;
} Known;

cudaFuncAttributes *sim_attributes_of(const void *kernel)
{
    static Known *known;
    static size_t count, capacity;
    for (size_t i = 0; i < count; i++)
        if (known[i].kernel == kernel)
            return &known[i].attributes;
    int version = 10 * sim_device.major + sim_device.minor;
    known = sim_reserve(known, &capacity, count + 1, sizeof *known);
    known[count] = (Known){kernel,
                           {.maxThreadsPerBlock = sim_device.maxThreadsPerBlock,
                            .numRegs = 32,
                            .ptxVersion = PTX_VERSION,
                            .binaryVersion = version,
                            .maxDynamicSharedSizeBytes = (int)sim_device.sharedMemPerBlock,
                            .preferredShmemCarveout = cudaSharedmemCarveoutDefault}};
    return &known[count++].attributes;
}

#define KERNEL_CALL(kernel, expression)                                                            \
    RUNTIME_CALL((kernel) ? (expression) : cudaErrorInvalidDeviceFunction)

static cudaError_t set_attribute(cudaFuncAttributes *attributes, cudaFuncAttribute which, int value)
{
    if (which == cudaFuncAttributePreferredSharedMemoryCarveout) {
        attributes->preferredShmemCarveout = value;
        return cudaSuccess;
    }
    // Programs try a size and fall back if it is refused, so this is no finding.
    if (which != cudaFuncAttributeMaxDynamicSharedMemorySize || value < 0 ||
        (size_t)value + attributes->sharedSizeBytes > sim_device.sharedMemPerBlockOptin)
        return cudaErrorInvalidValue;
    attributes->maxDynamicSharedSizeBytes = value;
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value)
{
    return KERNEL_CALL(kernel, set_attribute(sim_attributes_of(kernel), attribute, value));
}

static cudaFuncAttributes all_attributes(const void *kernel)
{
    unsigned limit = sim_thread_limit_of(kernel);
    cudaFuncAttributes attributes = *sim_attributes_of(kernel);
    if (limit && limit < MOST_THREADS)
        attributes.maxThreadsPerBlock = (int)limit;
    return attributes;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel)
{
    return KERNEL_CALL(kernel, ANSWER(attributes, all_attributes(kernel)));
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache preference)
{
    return KERNEL_CALL(kernel, preference <= cudaFuncCachePreferEqual ? cudaSuccess
                                                                      : cudaErrorInvalidValue);
}

int sim_resident_blocks(const void *kernel, int block_size, size_t dynamic_shared)
{
    size_t shared = sim_attributes_of(kernel)->sharedSizeBytes + dynamic_shared +
                    sim_device.reservedSharedMemPerBlock;
    int warps = (block_size + WARP_SIZE - 1) / WARP_SIZE;
    int by_threads = sim_device.maxThreadsPerMultiProcessor / WARP_SIZE / warps;
    int by_shared = (int)(sim_device.sharedMemPerMultiprocessor / shared);
    int blocks = by_threads < by_shared ? by_threads : by_shared;
    if (block_size > sim_device.maxThreadsPerBlock)
        return 0;
    return blocks < sim_device.maxBlocksPerMultiProcessor ? blocks
                                                          : sim_device.maxBlocksPerMultiProcessor;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block_size, size_t shared_bytes)
{
    return KERNEL_CALL(kernel,
                       block_size > 0
                           ? ANSWER(blocks, sim_resident_blocks(kernel, block_size, shared_bytes))
                           : cudaErrorInvalidValue);
}
