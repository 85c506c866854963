// Chapter 01's round trip, around a step's launch.
#include "vectors.h"

static float *upload(const float *host, size_t bytes)
{
    float *device;
    CUDA_CHECK(cudaMalloc((void **)&device, bytes));
    CUDA_CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
    return device;
}

void run_on_device(const AddStep *step, const HostVectors *host, Stopwatch *watch)
{
    size_t bytes = host->count * sizeof(float);
    float *a = upload(host->a, bytes), *b = upload(host->b, bytes), *c = upload(host->c, bytes);
    while (stopwatch_next(watch))
        step->launch(&(Vectors){a, b, c, host->count});
    CUDA_CHECK(cudaMemcpy(host->c, c, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(a));
    CUDA_CHECK(cudaFree(b));
    CUDA_CHECK(cudaFree(c));
}

static void copy(const Vectors *v)
{
    CUDA_CHECK(cudaMemcpy(v->c, v->a, v->count * sizeof(float), cudaMemcpyDeviceToDevice));
}

const AddStep copy_step = {{"device-copy", "c = a: the memory's speed limit", STEP_VENDOR}, copy};
