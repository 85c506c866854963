// Cooperative groups, libcu++'s barrier and atomics, and launches by address and from kernels.
#include "scenarios.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/std/atomic>
#include <thread>

namespace cg = cooperative_groups;

__device__ int sum_through(cg::thread_group group, int *space, int value)
{
    int rank = group.thread_rank();
    for (int half = group.size() / 2; half > 0; half /= 2) {
        space[rank] = value;
        group.sync();
        if (rank < half)
            value += space[rank + half];
        group.sync();
    }
    return value;
}
__global__ void use_tiles(const int *in, int (*out)[8])
{
    __shared__ int space[64], copy[64];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::tiled_partition<32>(block));
    int rank = block.thread_rank(), *own = out[rank];
    own[0] = sum_through(block, space, rank);
    own[1] = sum_through(cg::tiled_partition(block, 16), space + rank / 16 * 16, rank);
    own[2] = cg::reduce(tile, rank, cg::plus<int>());
    own[3] = cg::exclusive_scan(tile, rank);
    own[4] = tile.shfl_down(rank, 3) * 100 + tile.shfl(rank, 1);
    own[5] = tile.ballot(rank % 3 == 0);
    own[6] = tile.meta_group_rank() * 10 + tile.meta_group_size();
    cg::memcpy_async(block, copy, in, sizeof copy);
    cg::wait(block);
    own[7] = copy[63 - rank];
}
SCENARIO(blocks_and_tiles)
{
    int *in = zeros(64), (*out)[8] = zeros<int[8]>(64);
    in[20] = 5;
    use_tiles<<<1, dim3(16, 4)>>>(in, out);
    WAIT();
    REQUIRE(out[0][0] == 2016 && out[16][1] == 376);
    REQUIRE(out[43][2] == 348 && out[43][3] == 123 && out[43][4] == 4641 && out[46][4] == 4641);
    REQUIRE(out[43][5] == 0x24 && out[43][6] == 14 && out[43][7] == 5);
}

__global__ void take_places(int *next, int *places, int *largest)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    largest[threadIdx.x] = cg::reduce(cg::labeled_partition(warp, threadIdx.x % 5), (int)threadIdx.x, cg::greater<int>());
    if (threadIdx.x % 3 == 0) {
        cg::coalesced_group active = cg::coalesced_threads();
        int first = active.thread_rank() == 0 ? atomicAdd(next, active.size()) : 0;
        places[active.shfl(first, 0) + active.thread_rank()] = threadIdx.x;
    }
}
SCENARIO(coalesced_groups)
{
    int *next = zeros(1), *places = zeros(22), *largest = zeros(64), sum = 0;
    take_places<<<1, 64>>>(next, places, largest);
    WAIT();
    for (int i = 0; i < 22; i++)
        sum += places[i];
    REQUIRE(*next == 22 && sum == 693 && largest[2] == 27 && largest[33] == 63);
}

struct Steps { char unused[100]; int count; };
template <class Value> __global__ void rotate(Value *x, float, Steps steps, const double bonus)
{
    cg::grid_group grid = cg::this_grid();
    for (int step = 0; step < steps.count && grid.is_valid(); step++) {
        Value next = x[(grid.thread_rank() + 50) % grid.size()];
        grid.sync();
        x[grid.thread_rank()] = next + bonus;
        cg::sync(grid);
    }
}
__global__ void add_one(int *x) { x[cg::this_grid().thread_rank()]++; }
SCENARIO(a_grid_waits_for_itself)
{
    int *x = zeros(6 * 64), can = 0;
    REQUIRE(cudaDeviceGetAttribute(&can, cudaDevAttrCooperativeLaunch, 0) == cudaSuccess && can);
    for (int i = 0; i < 6 * 64; i++)
        x[i] = i;
    float unused = 0;
    Steps steps = {{}, 3};
    double bonus = 1000;
    void *arguments[] = {&x, &unused, &steps, &bonus};
    REQUIRE(cudaLaunchCooperativeKernel((void *)rotate<int>, 6, 64, arguments) == cudaSuccess);
    REQUIRE(cudaLaunchKernel(add_one, 6, 64, arguments, 0, 0) == cudaSuccess);
    cudaLaunchConfig_t launch = {6, 64};
    REQUIRE(cudaLaunchKernelEx(&launch, add_one, x) == cudaSuccess);
    WAIT();
    for (int i = 0; i < 6 * 64; i++)
        REQUIRE(x[i] == (i + 150) % (6 * 64) + 3002);
}

__global__ void pass_round(int *x)
{
    __shared__ int values[96];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0)
        init(&barrier, blockDim.x);
    __syncthreads();
    cuda::memcpy_async(cg::this_thread_block(), values, x, sizeof values, barrier);
    for (int round = 0; round < 3; round++) {
        barrier.arrive_and_wait();
        int next = values[(threadIdx.x + 40) % 96];
        auto token = barrier.arrive();
        next++;
        barrier.wait(std::move(token));
        values[threadIdx.x] = next;
    }
    x[threadIdx.x] = values[threadIdx.x];
}
SCENARIO(a_barrier_in_two_steps)
{
    int *x = zeros(96);
    x[30] = 100;
    pass_round<<<1, 96>>>(x);
    WAIT();
    REQUIRE(x[6] == 103 && x[30] == 3);
}

__global__ void hand_over(int *x, cuda::atomic<float> *total)
{
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(x[0]), largest(x[3]);
    largest.fetch_max(threadIdx.x, cuda::memory_order_relaxed);
    total->fetch_add(0.5f, cuda::std::memory_order_relaxed);
    if (threadIdx.x == 0 && blockIdx.x == 1) {
        x[1] = 7;
        flag.store(1, cuda::memory_order_release);
    } else if (threadIdx.x == 0) {
        while (flag.load(cuda::memory_order_acquire) == 0) {}
        x[2] = x[1];
    }
}
SCENARIO(atomic_objects)
{
    int *x = zeros(4);
    cuda::atomic<float> *total = zeros<cuda::atomic<float>>(1);
    hand_over<<<2, 40>>>(x, total);
    WAIT();
    REQUIRE(x[2] == 7 && x[3] == 39 && total->load() == 40);
}

SCENARIO(host_threads_share_an_atomic_object)
{
    const int turns = 1000000;
    cuda::std::atomic<int> total(0);
    auto count = [&] { for (int i = 0; i < turns; i++) total++; };
    std::thread other(count);
    count();
    other.join();
    REQUIRE(total == 2 * turns);
}

__global__ void append(int *x, int digit) { *x = *x * 10 + digit; }
__global__ void descend(int *x, int depth)
{
    if (depth == 0) {
        append<<<1, 1, 0, cudaStreamTailLaunch>>>(x, 9);
        append<<<1, 1>>>(x, 5);
    }
    if (depth < 2)
        descend<<<1, 1>>>(x, depth + 1);
    append<<<1, 1>>>(x, depth);
    assert(cudaGetLastError() == cudaSuccess);
}
__global__ void fan_out(int *x)
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    append<<<1, 1, 0, stream>>>(x + threadIdx.x, threadIdx.x);
    cudaStreamDestroy(stream);
}
SCENARIO(launches_from_kernels)
{
    int *x = zeros(8);
    descend<<<1, 1>>>(x, 0);
    fan_out<<<1, 4>>>(x + 1);
    WAIT();
    SAME(x[0], 52109);
    REQUIRE(x[4] == 3);
}
