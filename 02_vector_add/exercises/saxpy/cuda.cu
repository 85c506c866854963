#include "cuda/check.h"

__global__ void saxpy_kernel(int count, float alpha, const float *x, float *y)
{
#ifdef STARTER
    // TODO
#else
    int step = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += step)
        y[i] = alpha * x[i] + y[i];
#endif
}

void saxpy(int count, float alpha, const float *x, float *y)
{
#ifdef STARTER
    // TODO: launch the kernel.
#else
    saxpy_kernel<<<8, 256>>>(count, alpha, x, y);
#endif
    CUDA_CHECK(cudaGetLastError());
}
