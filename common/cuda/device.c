// Choosing a CUDA device, and timing it with events.
#include "core/fail.h"
#include "cuda/backend.h"
#include "cuda/check.h"

#include <stdio.h>

static cudaEvent_t start, stop;

int device_count(void)
{
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess || count == 0)
        fail(EXIT_NO_DEVICE,
             "no CUDA device: %s. This backend needs an NVIDIA GPU and a driver for CUDA %d "
             "(try nvidia-smi). With no GPU, use BACKEND=cuda-sim or BACKEND=opencl.",
             status == cudaErrorInsufficientDriver ? "the NVIDIA driver is missing or too old"
                                                   : cudaGetErrorString(status),
             CUDART_VERSION / 1000);
    return count;
}

Device device_describe(int index)
{
    struct cudaDeviceProp properties;
    CUDA_CHECK(cudaGetDeviceProperties(&properties, index));
    Device device = cuda_backend;
    snprintf(device.name, sizeof device.name, "%s", properties.name);
    return device;
}

Device device_open(int index)
{
    Device device = device_describe(index);
    size_t total_bytes;
    CUDA_CHECK(cudaSetDevice(index));
    CUDA_CHECK(cudaMemGetInfo(&device.free_bytes, &total_bytes));
    device.largest_buffer_bytes = device.free_bytes;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    return device;
}

void device_close(void)
{
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
}

// An event is a mark in the queue. The device notes the time when it gets there.
void device_timer_start(void)
{
    CUDA_CHECK(cudaEventRecord(start, 0));
}

double device_timer_stop_ms(void)
{
    float ms;
    CUDA_CHECK(cudaEventRecord(stop, 0));
    CUDA_CHECK(cudaEventSynchronize(stop));
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    return ms;
}
