// One thread per element of C. The two kernels differ only in what threadIdx.x means.
#include "cuda/sgemm.h"

__device__ static void compute_element(const Sgemm p, int row, int column)
{
    if (row >= p.m || column >= p.n)
        return;
    float sum = 0;
    for (int i = 0; i < p.k; i++)
        sum += p.a[row * p.lda + i] * p.b[i * p.ldb + column];
    // With beta 0, C may hold anything, and 0 * NaN is NaN. So it is not read.
    float *c = &p.c[row * p.ldc + column];
    *c = p.beta == 0 ? p.alpha * sum : p.alpha * sum + p.beta * *c;
}

// A warp is 32 neighbours in x. Here they have 32 rows, far apart in A and in C.
__global__ static void sgemm_uncoalesced(const Sgemm p)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
    compute_element(p, row, column);
}

// Here they have 32 columns, side by side in B and in C.
__global__ static void sgemm_coalesced(const Sgemm p)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    compute_element(p, row, column);
}

static void uncoalesced(const Sgemm *p)
{
    dim3 block(32, 8), grid(ceil_div(p->m, 32), ceil_div(p->n, 8));
    sgemm_uncoalesced<<<grid, block, 0, p->stream>>>(*p);
    CUDA_CHECK(cudaGetLastError());
}

static void coalesced(const Sgemm *p)
{
    dim3 block(32, 8), grid(ceil_div(p->n, 32), ceil_div(p->m, 8));
    sgemm_coalesced<<<grid, block, 0, p->stream>>>(*p);
    CUDA_CHECK(cudaGetLastError());
}

const SgemmStep sgemm_steps[] = {
    {{"uncoalesced", "a thread per element, x picks the row"}, uncoalesced},
    {{"coalesced", "a thread per element, x picks the column"}, coalesced},
    {},
};
