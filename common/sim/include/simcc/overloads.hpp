// The runtime's C++ conveniences: typed pointers, symbols by name, kernels by name.
#pragma once
#pragma GCC system_header

#include <type_traits>

template <class Element> SIMCC_INLINE cudaError_t cudaMalloc(Element **pointer, size_t size)
{
    return cudaMalloc((void **)(void *)pointer, size);
}
template <class Element>
SIMCC_INLINE cudaError_t cudaMallocAsync(Element **pointer, size_t size, cudaStream_t stream)
{
    return cudaMallocAsync((void **)(void *)pointer, size, stream);
}
template <class Element>
SIMCC_INLINE cudaError_t cudaMallocPitch(Element **pointer, size_t *pitch, size_t width,
                                         size_t height)
{
    return cudaMallocPitch((void **)(void *)pointer, pitch, width, height);
}
template <class Element>
SIMCC_INLINE cudaError_t cudaMallocManaged(Element **pointer, size_t size, unsigned flags = 1)
{
    return cudaMallocManaged((void **)(void *)pointer, size, flags);
}
template <class Element>
SIMCC_INLINE cudaError_t cudaHostAlloc(Element **pointer, size_t size, unsigned flags)
{
    return cudaHostAlloc((void **)(void *)pointer, size, flags);
}
template <class Element>
SIMCC_INLINE cudaError_t cudaMallocHost(Element **pointer, size_t size, unsigned flags = 0)
{
    return cudaHostAlloc((void **)(void *)pointer, size, flags);
}
template <class Element>
SIMCC_INLINE cudaError_t cudaHostGetDevicePointer(Element **pointer, void *host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)(void *)pointer, host, flags);
}
SIMCC_INLINE cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

SIMCC_INLINE cudaError_t cudaGraphInstantiate(cudaGraphExec_t *instance, cudaGraph_t graph,
                                              cudaGraphNode_t *, char *, size_t)
{
    return cudaGraphInstantiate(instance, graph, 0);
}

// These see what the C functions cannot: the elements' size, and a value that is no integer.
template <class Element, class Value> SIMCC_INLINE int simcc_fill_byte(Element *, Value value)
{
    constexpr bool is_number = std::is_arithmetic<Element>::value; // other types may have no size
    simcc_describe_fill(
        {is_number ? sizeof(typename std::conditional<is_number, Element, char>::type) : 0,
         std::is_floating_point<Value>::value ? (double)value : 0});
    return (int)value;
}
#define SIMCC_FILL(name)                                                                           \
    template <class Element, class Value,                                                          \
              class = typename std::enable_if<std::is_arithmetic<Value>::value>::type>             \
    SIMCC_INLINE cudaError_t name
SIMCC_FILL(cudaMemset)(Element *to, Value value, size_t size)
{
    return cudaMemset((void *)to, simcc_fill_byte(to, value), size);
}
SIMCC_FILL(cudaMemsetAsync)(Element *to, Value value, size_t size, SIMCC_ON_STREAM)
{
    return cudaMemsetAsync((void *)to, simcc_fill_byte(to, value), size, stream);
}
SIMCC_FILL(cudaMemset2D)(Element *to, size_t pitch, Value value, size_t width, size_t height)
{
    return cudaMemset2D((void *)to, pitch, simcc_fill_byte(to, value), width, height);
}
SIMCC_FILL(cudaMemset2DAsync)(Element *to, size_t pitch, Value value, size_t width, size_t height,
                              SIMCC_ON_STREAM)
{
    return cudaMemset2DAsync((void *)to, pitch, simcc_fill_byte(to, value), width, height, stream);
}

// CUDA 12 names a device where CUDA 13 takes a location.
SIMCC_INLINE cudaMemLocation simcc_location(int device)
{
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
            device};
}
SIMCC_INLINE cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                              SIMCC_ON_STREAM)
{
    return cudaMemPrefetchAsync(pointer, size, simcc_location(device), 0, stream);
}
SIMCC_INLINE cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                       int device)
{
    return cudaMemAdvise(pointer, size, advice, simcc_location(device));
}

#define SIMCC_SYMBOL (const void *)__builtin_addressof(symbol)
template <class Symbol>
SIMCC_INLINE cudaError_t cudaMemcpyToSymbol(const Symbol &symbol, const void *from, size_t size,
                                            size_t offset = 0,
                                            cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol(SIMCC_SYMBOL, from, size, offset, kind);
}
template <class Symbol>
SIMCC_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, const Symbol &symbol, size_t size,
                                              size_t offset = 0,
                                              cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(to, SIMCC_SYMBOL, size, offset, kind);
}
template <class Symbol>
SIMCC_INLINE cudaError_t cudaMemcpyToSymbolAsync(const Symbol &symbol, const void *from,
                                                 size_t size, size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                 SIMCC_ON_STREAM)
{
    return cudaMemcpyToSymbolAsync(SIMCC_SYMBOL, from, size, offset, kind, stream);
}
template <class Symbol>
SIMCC_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void *to, const Symbol &symbol, size_t size,
                                                   size_t offset = 0,
                                                   cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                   SIMCC_ON_STREAM)
{
    return cudaMemcpyFromSymbolAsync(to, SIMCC_SYMBOL, size, offset, kind, stream);
}
template <class Symbol>
SIMCC_INLINE cudaError_t cudaGetSymbolAddress(void **pointer, const Symbol &symbol)
{
    return cudaGetSymbolAddress(pointer, SIMCC_SYMBOL);
}
template <class Symbol>
SIMCC_INLINE cudaError_t cudaGetSymbolSize(size_t *size, const Symbol &symbol)
{
    return cudaGetSymbolSize(size, SIMCC_SYMBOL);
}

#define SIMCC_LAUNCH_BY_NAME(name)                                                                 \
    template <class Kernel>                                                                        \
    SIMCC_INLINE cudaError_t name(Kernel *kernel, dim3 grid, dim3 block, void **arguments,         \
                                  size_t shared_bytes = 0, SIMCC_ON_STREAM)                        \
    {                                                                                              \
        return name((const void *)kernel, grid, block, arguments, shared_bytes, stream);           \
    }
SIMCC_LAUNCH_BY_NAME(cudaLaunchKernel)
SIMCC_LAUNCH_BY_NAME(cudaLaunchCooperativeKernel)

// decay keeps the arguments from being deduced, so they are converted as in a call.
template <class... Parameters>
SIMCC_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                            void (*kernel)(Parameters...),
                                            typename std::decay<Parameters>::type... arguments)
{
    void *addresses[] = {&arguments..., nullptr};
    return cudaLaunchKernelExC(config, (const void *)kernel, addresses);
}

template <class Kernel>
SIMCC_INLINE cudaError_t cudaFuncSetAttribute(Kernel *kernel, cudaFuncAttribute attribute,
                                              int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class Kernel>
SIMCC_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}
template <class Kernel>
SIMCC_INLINE cudaError_t cudaFuncSetCacheConfig(Kernel *kernel, cudaFuncCache preference)
{
    return cudaFuncSetCacheConfig((const void *)kernel, preference);
}
template <class Kernel>
SIMCC_INLINE cudaError_t cudaFuncSetSharedMemConfig(Kernel *kernel, cudaSharedMemConfig bank_size)
{
    return cudaFuncSetSharedMemConfig((const void *)kernel, bank_size);
}
template <class Kernel>
SIMCC_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel *kernel,
                                                                       int block_size,
                                                                       size_t shared_bytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, block_size,
                                                         shared_bytes);
}
#define cudaOccupancyDefault 0
template <class Kernel>
SIMCC_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, Kernel *kernel, int block_size, size_t shared_bytes, unsigned)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}
template <class Kernel>
SIMCC_INLINE cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size,
                                                            Kernel *kernel, size_t shared_bytes = 0,
                                                            int most_threads = 0)
{
    int blocks = 0, processors = 0;
    cudaFuncAttributes attributes;
    cudaError_t status = cudaFuncGetAttributes(&attributes, kernel);
    if (status != cudaSuccess)
        return status;
    int limit = attributes.maxThreadsPerBlock;
    *block_size = most_threads > 0 && most_threads < limit ? most_threads : limit;
    status =
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, *block_size, shared_bytes);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    *grid_size = blocks * processors;
    return status;
}
