// Kernels whose counters are worked out by hand in test_counters.py.
#include <cuda_pipeline.h>
#include <simcc.h>

__global__ void staggered_loop(const float *in, float *out)
{
    float sum = 0;
    for (int k = 0; k < 32; k++)
        if (k >= threadIdx.x)
            sum += in[32 * k + threadIdx.x];
    out[threadIdx.x] = sum;
}

__device__ float load(const float *in, int i) { return in[i]; }
__global__ void two_calls(const float *in, float *out)
{
    out[threadIdx.x] = threadIdx.x % 2 ? load(in, threadIdx.x) : load(in, 32 + threadIdx.x);
}

__global__ void long_loop(const float *in, float *out)
{
    for (int k = 0; k < 100000; k++)
        out[threadIdx.x] = in[threadIdx.x];
}

__global__ void staged(const float *in, float *out)
{
    __shared__ float4 stage[32];
    __pipeline_memcpy_async(&stage[threadIdx.x], in + 4 * threadIdx.x, 16);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    atomicAdd(out, stage[threadIdx.x].x);
}

int main()
{
    float host[1024] = {}, *in, *out;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    cudaMemcpy(out, in, 256, cudaMemcpyDeviceToDevice);
    staggered_loop<<<1, 32>>>(in, out);
    two_calls<<<1, 32>>>(in, out);
    long_loop<<<1, 32>>>(in, out);
    staged<<<2, 32>>>(in, out);
    cudaMemcpy(host, out, 128, cudaMemcpyDeviceToHost);
    SimccCounters all = simcc_counters();
    printf("%d %d %d\n", (int)all.launches, (int)all.global_load_requests, simcc_error_count());
    return cudaFree(in) || cudaFree(out);
}
