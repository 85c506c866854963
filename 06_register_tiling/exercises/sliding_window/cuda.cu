#include "cuda/check.h"

#ifdef STARTER
enum { TAPS = 16, BLOCK = 128, OUTPUTS = 1 }; // outputs per thread
#else
enum { TAPS = 16, BLOCK = 128, OUTPUTS = 4 }; // outputs per thread
#endif

__global__ void filter(int count, const float *taps, const float *in, float *out)
{
    int first = (blockIdx.x * BLOCK + threadIdx.x) * OUTPUTS;
    if (first >= count)
        return;
#ifdef STARTER
    float sum = 0;
    for (int t = 0; t < TAPS; t++)
        sum += taps[t] * in[first + t];
    out[first] = sum;
#else
    float window[OUTPUTS + TAPS - 1], sums[OUTPUTS] = {0};
    for (int i = 0; i < OUTPUTS + TAPS - 1; i++)
        window[i] = first + i < count + TAPS - 1 ? in[first + i] : 0;
    for (int t = 0; t < TAPS; t++) {
        float tap = taps[t];
        for (int j = 0; j < OUTPUTS; j++)
            sums[j] += tap * window[j + t];
    }
    for (int j = 0; j < OUTPUTS; j++)
        if (first + j < count)
            out[first + j] = sums[j];
#endif
}

void sliding_window(int count, const float *taps, const float *in, float *out)
{
    int per_block = BLOCK * OUTPUTS;
    filter<<<(count + per_block - 1) / per_block, BLOCK>>>(count, taps, in, out);
    CUDA_CHECK(cudaGetLastError());
}
