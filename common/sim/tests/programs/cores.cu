// Launches that last long enough for --fast to spread them over several cores.
#include "scenarios.h"

enum { BLOCKS = 4000, THREADS = 96 };

__device__ int id() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Each core has shared memory of its own, and so its own address for it. The first core waits
// in the middle of the grid until another has come, however busy the machine is.
__global__ void meet(volatile size_t *first_address, volatile int *has_met)
{
    __shared__ int mine;
    if (blockIdx.x == 0)
        *first_address = (size_t)&mine;
    else if (*first_address != (size_t)&mine)
        *has_met = 1;
    while (blockIdx.x == gridDim.x / 2 && !*has_met) {}
}
SCENARIO(another_core_takes_part)
{
    int *has_met = zeros(1);
    meet<<<10000000, 1>>>(zeros<size_t>(1), has_met);
    WAIT();
    REQUIRE(*has_met);
}

__global__ void mark(int *visits, unsigned long long *total, float *halves)
{
    static int calls;
    visits[id()]++;
    atomicAdd(total, id());
    atomicAdd(halves, 0.5f);
    if (atomicAdd(&calls, 1) == BLOCKS * THREADS - 1)
        visits[BLOCKS * THREADS] = 1;
}
SCENARIO(each_thread_runs_once)
{
    const long long n = BLOCKS * THREADS;
    int *visits = zeros(n + 1);
    unsigned long long *total = zeros<unsigned long long>(1);
    float *halves = zeros<float>(1);
    mark<<<BLOCKS, THREADS>>>(visits, total, halves);
    WAIT();
    for (int i = 0; i <= n; i++)
        REQUIRE(visits[i] == 1);
    REQUIRE(*total == n * (n - 1) / 2 && *halves == n / 2);
}

// Some blocks never wait, and in the others the first threads have left before the first barrier.
__global__ void exchange(int *out)
{
    __shared__ int fixed[THREADS];
    extern __shared__ int dynamic[];
    out[id()] = -1;
    if (blockIdx.x % 3 == 0 || threadIdx.x < 32)
        return;
    fixed[threadIdx.x] = id();
    dynamic[threadIdx.x] = __shfl_xor_sync(~0u, id(), 1);
    int count = __syncthreads_count(threadIdx.x - 32 < blockIdx.x % 64);
    out[id()] = fixed[127 - threadIdx.x] + dynamic[127 - threadIdx.x] + count;
}
SCENARIO(blocks_keep_their_own_shared_memory)
{
    int *out = zeros(BLOCKS * THREADS);
    for (int repeat = 0; repeat < 3; repeat++)
        exchange<<<BLOCKS, THREADS, THREADS * sizeof(int)>>>(out);
    WAIT();
    for (int i = 0; i < BLOCKS * THREADS; i++) {
        int block = i / THREADS, thread = i % THREADS, other = block * THREADS + 127 - thread;
        REQUIRE(out[i] == (block % 3 == 0 || thread < 32 ? -1 : other + (other ^ 1) + block % 64));
    }
}

__global__ void chain(volatile int *counts, int *lock, volatile int *locked_count)
{
    __syncthreads();
    if (threadIdx.x > 0)
        return;
    while (counts[blockIdx.x] == 0) {}
    counts[blockIdx.x + 1] = counts[blockIdx.x] + 1;
    while (atomicCAS(lock, 0, 1) != 0) {}
    *locked_count = *locked_count + 1;
    __threadfence();
    atomicExch(lock, 0);
}
SCENARIO(blocks_wait_for_one_another)
{
    int *counts = zeros(501), *locked_count = zeros(1);
    counts[0] = 1;
    chain<<<500, THREADS>>>(counts, zeros(1), locked_count);
    WAIT();
    REQUIRE(counts[500] == 501 && *locked_count == 500);
}

SCENARIO(large_copies_arrive_whole)
{
    const int n = 5500001;
    int *sent = zeros(n), *device = fresh(n), *back = zeros(n + 1);
    for (int i = 0; i < n; i++)
        sent[i] = i + 1;
    cudaMemcpy(device, sent, n * sizeof(int), cudaMemcpyDefault);
    cudaMemcpy(back, device, n * sizeof(int), cudaMemcpyDefault);
    REQUIRE(memcmp(back, sent, n * sizeof(int)) == 0 && back[n] == 0);
}

__global__ void count_aloud() { if (threadIdx.x == 0) printf("%d\n", blockIdx.x); }
SCENARIO(printing) { count_aloud<<<BLOCKS, THREADS>>>(); WAIT(); }

// Every block in the second half of the grid fails, so several cores do at once.
template <class Mistake> __global__ void fail_late(Mistake mistake)
{
    if (blockIdx.x > gridDim.x / 2)
        mistake();
}
template <class Mistake> static void fail(Mistake mistake)
{
    fail_late<<<100 * BLOCKS, THREADS>>>(mistake);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
SCENARIO(late_assert)
{
    fail([] __device__ { assert(blockIdx.x == 0); }); // <- late_assert: error assert: failed
}
SCENARIO(late_crash)
{
    int *volatile nowhere = NULL;
    fail([=] __device__ { *nowhere = 1; }); // <- late_crash: error crash: is not valid
}
SCENARIO(late_surface_write)
{
    cudaResourceDesc resource = {};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaSurfaceObject_t surface;
    cudaMallocArray(&resource.res.array.array, &format, 8, 2, cudaArraySurfaceLoadStore);
    cudaCreateSurfaceObject(&surface, &resource);
    fail([=] __device__ { surf2Dwrite(1.0f, surface, 0, 2); }); // <- late_surface_write: error crash: outside the surface
}
SCENARIO(late_host_call)
{
    cudaError_t (*volatile reset)(void) = cudaDeviceReset;
    fail([=] __device__ { assert(reset() == cudaSuccess); }); // <- here
}
