#include "cuda/check.h"

#include <string.h>

// Given. Launch it with at least `count` threads.
__global__ void amplify(float *values, size_t count);

void take_turns(const float *in, float *out, size_t count, int rounds)
{
#ifdef STARTER
    // TODO
#else
    float *values;
    CUDA_CHECK(cudaMallocManaged((void **)&values, count * sizeof(float)));
    memcpy(values, in, count * sizeof(float));
    for (int round = 0; round < rounds; round++) {
        amplify<<<(count + 255) / 256, 256>>>(values, count);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaDeviceSynchronize()); // now it is the host's turn
        float first = values[0];
        values[0] = values[count - 1];
        values[count - 1] = first;
    }
    memcpy(out, values, count * sizeof(float));
    CUDA_CHECK(cudaFree(values));
#endif
}
