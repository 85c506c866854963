#include "cuda/check.h"

#include <string.h>

__global__ void amplify(float *values, size_t count); // given

void stay_on_device(const float *in, float *out, float *history, size_t count, int rounds)
{
    size_t bytes = count * sizeof(float);
    float *device;
    CUDA_CHECK(cudaMalloc((void **)&device, bytes));
#ifdef STARTER
    memcpy(out, in, bytes);
    for (int round = 0; round < rounds; round++) {
        CUDA_CHECK(cudaMemcpy(device, out, bytes, cudaMemcpyHostToDevice));
        amplify<<<(count + 255) / 256, 256>>>(device, count);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));
        history[round] = out[0];
    }
#else
    CUDA_CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice));
    for (int round = 0; round < rounds; round++) {
        amplify<<<(count + 255) / 256, 256>>>(device, count);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(&history[round], device, sizeof(float), cudaMemcpyDeviceToHost));
    }
    CUDA_CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost));
#endif
    CUDA_CHECK(cudaFree(device));
}
