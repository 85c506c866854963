#include "cuda/check.h"

#ifdef STARTER
__global__ void subtract(int count, const float *a, const float *b, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = a[i] - b[i];
}

__global__ void multiply(int count, float scale, float *values)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] *= scale;
}

__global__ void drop_negatives(int count, float *values)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] = fmaxf(values[i], 0);
}
#else
__global__ void all_three(int count, float scale, const float *a, const float *b, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = fmaxf(scale * (a[i] - b[i]), 0);
}
#endif

void fused_passes(int count, float scale, const float *a, const float *b, float *out)
{
    int blocks = (count + 255) / 256;
#ifdef STARTER
    subtract<<<blocks, 256>>>(count, a, b, out);
    multiply<<<blocks, 256>>>(count, scale, out);
    drop_negatives<<<blocks, 256>>>(count, out);
#else
    all_three<<<blocks, 256>>>(count, scale, a, b, out);
#endif
    CUDA_CHECK(cudaGetLastError());
}
