// CUDA devices and their memory.
#include "engine/pages.h"
#include "state.h"

#include <stdio.h>
#include <stdlib.h>

bool cuda_ok(cudaError_t status, const char *call)
{
    if (status == cudaSuccess)
        return true;
    (void)cudaGetLastError(); // or the next launch would report this error as its own
    bool is_fatal = status == cudaErrorIllegalAddress || status == cudaErrorLaunchFailure ||
                    status == cudaErrorMisalignedAddress;
    return error_set(status == cudaErrorMemoryAllocation ? ERROR_MEMORY : ERROR_DEVICE,
                     "%s failed: %s%s", call, cudaGetErrorString(status),
                     is_fatal ? ". A kernel went wrong, and CUDA will not work again until Python "
                                "is restarted. Does each thread check its index?"
                              : "");
}

bool backend_count(int *count)
{
    cudaError_t status = cudaGetDeviceCount(count);
    if (status == cudaErrorInitializationError)
        return error_set(ERROR_DEVICE, "CUDA cannot start. If this process is a fork of one that "
                                       "had used CUDA, use multiprocessing.get_context('spawn')");
    return (status == cudaSuccess && *count > 0) ||
           error_set(ERROR_NO_DEVICE, "it needs an NVIDIA GPU and a driver for CUDA %d (%s)",
                     CUDART_VERSION / 1000,
                     status == cudaErrorInsufficientDriver ? "the driver is missing or too old"
                                                           : cudaGetErrorString(status));
}

bool backend_describe(int index, DeviceInfo *info)
{
    struct cudaDeviceProp properties;
    int driver;
    if (!CUDA_OK(cudaGetDeviceProperties(&properties, index)) ||
        !CUDA_OK(cudaDriverGetVersion(&driver)))
        return false;
    *info = (DeviceInfo){.kind = device_kind,
                         .memory_bytes = properties.totalGlobalMem,
                         .pins_own_pages = true,
                         .panel_bytes = 4 << 20,
                         .tensor_cores = &cuda_tensor_cores};
    snprintf(info->name, sizeof info->name, "%s", properties.name);
    snprintf(info->driver, sizeof info->driver, "CUDA driver %d, runtime %d", driver,
             CUDART_VERSION);
    return true;
}

bool backend_enter(Backend *backend)
{
    return CUDA_OK(cudaGetDevice(&backend->callers_index)) &&
           CUDA_OK(cudaSetDevice(backend->index));
}

bool backend_leave(Backend *backend)
{
    return backend->callers_index == backend->index ||
           CUDA_OK(cudaSetDevice(backend->callers_index));
}

bool backend_open(int index, Backend **opened)
{
    Backend *backend = *opened = calloc(1, sizeof *backend);
    if (!error_check_allocation(backend))
        return false;
    backend->index = index;
    if (!backend_enter(backend))
        return false;
    bool ok = true;
    for (int i = 0; i < QUEUE_COUNT && ok; i++)
        ok = CUDA_OK(cudaStreamCreateWithFlags(&backend->streams[i], cudaStreamNonBlocking));
    for (int i = 0; i < MARK_COUNT && ok; i++) {
        unsigned flags = i < MARK_START ? cudaEventDisableTiming : cudaEventDefault;
        ok = CUDA_OK(cudaEventCreateWithFlags(&backend->marks[i], flags));
    }
    return backend_leave(backend) && ok;
}

bool backend_close(Backend *backend)
{
    bool ok = backend_enter(backend) && backend_free(backend, backend->workspace);
    for (int i = 0; i < QUEUE_COUNT && ok && backend->streams[i]; i++)
        ok = CUDA_OK(cudaStreamDestroy(backend->streams[i]));
    for (int i = 0; i < MARK_COUNT && ok && backend->marks[i]; i++)
        ok = CUDA_OK(cudaEventDestroy(backend->marks[i]));
    ok = ok && backend_leave(backend);
    free(backend);
    return ok;
}

// Ordinary pages that are then pinned, unlike cudaMallocHost's, stay readable in a forked child.
// A result is a NumPy array like any other, and may well be passed to one.
bool backend_allocate(Backend *backend, Side side, size_t bytes, Memory *memory)
{
    (void)backend;
    Memory made = {.bytes = bytes};
    if (side == ON_DEVICE ? !CUDA_OK(cudaMalloc(&made.handle, bytes))
                          : !pages_allocate(bytes, &made))
        return false;
    if (made.host && !CUDA_OK(cudaHostRegister(made.host, bytes, cudaHostRegisterPortable))) {
        pages_free(made);
        return false;
    }
    *memory = made;
    return true;
}

bool backend_free(Backend *backend, Memory memory)
{
    (void)backend;
    return memory.host ? CUDA_OK(cudaHostUnregister(memory.host)) && pages_free(memory)
                       : CUDA_OK(cudaFree(memory.handle));
}

bool backend_adopt(Backend *backend, Matrix matrix)
{
    struct cudaPointerAttributes where;
    if (!CUDA_OK(cudaPointerGetAttributes(&where, matrix.data)))
        return false;
    if (where.type == cudaMemoryTypeUnregistered)
        return error_set(ERROR_ARGUMENT, "CUDA does not know the array's address %p",
                         (void *)matrix.data);
    if (where.type == cudaMemoryTypeDevice && where.device != backend->index)
        return error_set(ERROR_ARGUMENT,
                         "the array is on GPU %d, and this engine on GPU %d: use Engine(device=%d)",
                         where.device, backend->index, where.device);
    // PyTorch does not name a stream, so the only safe wait is for all of them.
    cudaStream_t stream = (cudaStream_t)matrix.stream;
    return stream ? CUDA_OK(cudaStreamSynchronize(stream)) : CUDA_OK(cudaDeviceSynchronize());
}
