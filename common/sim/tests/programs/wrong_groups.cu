// Mistakes with WMMA, cooperative groups and launches from kernels.
#include "scenarios.h"

#include <cooperative_groups.h>
#include <mma.h>

using namespace nvcuda;
namespace cg = cooperative_groups;

__global__ void load_tile(const half *a, int stride, int lanes, int by_lane)
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> tile;
    if (threadIdx.x < lanes)
        wmma::load_matrix_sync(tile, a + threadIdx.x * by_lane, stride); // <- tile_past_the_end: error out-of-bounds: a[ // <- odd_stride: error misaligned: a multiple of 8, but it is 20 // <- odd_start: error misaligned: 16 bytes past // <- half_a_warp: error barrier-divergence: lane 16 does not make this call // <- a_tile_for_each_lane: error barrier-divergence: the same arguments
}
SCENARIO(tile_past_the_end) { load_tile<<<1, 32>>>(zeros<half>(15 * 16), 16, 32, 0); }
SCENARIO(odd_stride) { load_tile<<<1, 32>>>(zeros<half>(400), 20, 32, 0); }
SCENARIO(odd_start) { load_tile<<<1, 32>>>(zeros<half>(400) + 8, 16, 32, 0); }
SCENARIO(half_a_warp) { load_tile<<<1, 32>>>(zeros<half>(256), 16, 16, 0); }
SCENARIO(a_tile_for_each_lane) { load_tile<<<1, 32>>>(zeros<half>(1024), 16, 32, 16); }

__global__ void multiply_in(unsigned lanes, bool waits_for_block)
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(a, 1), wmma::fill_fragment(b, 1), wmma::fill_fragment(sum, 0);
    if (lanes >> threadIdx.x & 1)
        wmma::mma_sync(sum, a, b, sum); // <- low_lanes_multiply, the_others_wait_for_the_block: error barrier-divergence: mma_sync needs all 32 lanes of the warp, but lane 13 // <- high_lanes_multiply: error barrier-divergence: mma_sync needs all 32 lanes of the warp, but lane 0
    waits_for_block ? __syncthreads() : __syncwarp();
}
SCENARIO(low_lanes_multiply) { multiply_in<<<1, 32>>>(0x1fff, false); }
SCENARIO(high_lanes_multiply) { multiply_in<<<1, 32>>>(~0x1fff, false); }
SCENARIO(the_others_wait_for_the_block) { multiply_in<<<1, 32>>>(0x1fff, true); }

__global__ void wait_for_all()
{
    cg::this_grid().sync(); // <- grid_barrier_in_a_plain_launch: error bad-launch: cudaLaunchCooperativeKernel
}
SCENARIO(grid_barrier_in_a_plain_launch) { wait_for_all<<<2, 32>>>(); }
SCENARIO(too_many_blocks_to_cooperate)
{
    cudaError_t status = cudaLaunchCooperativeKernel(wait_for_all, 10000, 256, NULL); // <- too_many_blocks_to_cooperate: error bad-launch: all 10000 blocks
    REQUIRE(status == cudaErrorCooperativeLaunchTooLarge);
}
SCENARIO(a_launch_attribute_that_is_not_simulated)
{
    cudaLaunchAttribute early = {cudaLaunchAttributeProgrammaticStreamSerialization, {1}};
    cudaLaunchConfig_t launch = {1, 32, 0, 0, &early, 1};
    cudaError_t status = cudaLaunchKernelEx(&launch, wait_for_all); // <- a_launch_attribute_that_is_not_simulated: error bad-launch: launch attributes
    REQUIRE(status == cudaErrorNotSupported);
}

__global__ void trust_a_tile(int *out)
{
    __shared__ int values[32];
    values[threadIdx.x] = 1;
    cg::tiled_partition<16>(cg::this_thread_block()).sync();
    out[threadIdx.x] = values[threadIdx.x % 16]; // <- a_tile_waits_only_for_itself: error race: values[
}
SCENARIO(a_tile_waits_only_for_itself) { trust_a_tile<<<1, 32>>>(zeros(32)); }

__global__ void never_ends(int *x)
{
    never_ends<<<1, 1>>>(x); // <- endless_launches: error hang: 200 deep
}
SCENARIO(endless_launches) { never_ends<<<1, 1>>>(NULL); }
__global__ void set(int *x)
{
    *x = 1; // <- a_child_is_checked_too: error out-of-bounds: of set<<<1, 1>>>
}
__global__ void delegate(int *x) { set<<<1, 1>>>(x + threadIdx.x); }
SCENARIO(a_child_is_checked_too) { delegate<<<1, 3>>>(fresh(2)); }
