#include "cuda/check.h"

__global__ void sharpen(int height, int width, const float *in, float *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
#ifdef STARTER
    if (x >= width)
        return;
    int above = max(y - 1, 0), below = min(y + 1, height);
#else
    if (x >= width || y >= height)
        return;
    int above = max(y - 1, 0), below = min(y + 1, height - 1);
#endif
    int left = max(x - 1, 0), right = min(x + 1, width - 1);
    float across = in[y * width + left] + in[y * width + right];
    float down = in[above * width + x] + in[below * width + x];
    out[y * width + x] = 5 * in[y * width + x] - across - down;
}

void image_filter(int height, int width, const float *in, float *out)
{
    dim3 block(32, 8), grid((width + 31) / 32, (height + 7) / 8);
    sharpen<<<grid, block>>>(height, width, in, out);
    CUDA_CHECK(cudaGetLastError());
}
