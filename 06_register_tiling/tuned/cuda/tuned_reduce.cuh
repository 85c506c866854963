// Adding up partial sums in a fixed order: those of a block's threads, and those of several blocks.
#pragma once

#include "tuned_launch.cuh"
#include "tuned_pieces.cuh"

// Adds the sums of threads that differ only in their lane along K. Lane 0 gets the totals.
// As in chapter 08, each warp first adds its own with shuffles.
template <int COUNT, int THREADS>
__device__ void add_lanes(float sums[COUNT], Lanes lanes, int lane_k)
{
    __shared__ float handed[COUNT][THREADS];
    int end = lanes.n * lanes.k, distance = lanes.n;
    for (; distance < min(32, end); distance *= 2)
        for (int e = 0; e < COUNT; e++)
            sums[e] += __shfl_xor_sync(0xffffffff, sums[e], distance);
    if (distance == end)
        return;
    for (int e = 0; e < COUNT; e++)
        handed[e][threadIdx.x] = sums[e];
    __syncthreads();
    if (lane_k == 0)
#pragma unroll
        for (int other = 1; other < THREADS / 32; other++)
            for (int e = 0; e < COUNT; e++)
                if (other * distance < end)
                    sums[e] += handed[e][threadIdx.x + other * distance];
}

// Adds the slots of the split tile blockIdx.y. A thread takes four of its elements. If there are
// many slots, several lanes along K take turns with them.
__global__ static void __launch_bounds__(LANES)
    sgemm_reduce(const Sgemm p, const Schedule s, const Lanes lanes)
{
    const Lane lane = lane_of(lanes, threadIdx.x);
    int split_tile = blockIdx.y, tile = s.whole_tiles + split_tile;
    int first = split_tile + share_at(s, split_tile, 0);
    int last = split_tile + share_at(s, split_tile, s.span - 1);
    unsigned element = blockIdx.x * 4 * lanes.n + lane.n, elements = s.rows * s.columns;
    const float *slots = (const float *)p.workspace;

    // Where the sums will go is worked out first, while the kernel before this one still runs.
    const Sgemm out = product_of(p, s, tile);
    int top = tile_row(s, tile) * s.rows, left = tile_column(s, tile) * s.columns;
    float *c[4];
    for (int w = 0; w < 4; w++) {
        unsigned at = element + w * lanes.n;
        int down = divide(at, s.by_columns), row = top + down;
        int column = left + at - down * s.columns;
        bool inside = at < elements && row < p.m && column < p.n;
        c[w] = inside ? out.c + row * p.ldc + column : NULL;
    }

    float sums[4] = {};
    wait_for_earlier_kernels();
#pragma unroll 1
    for (int slot = first + lane.k; slot <= last;) {
        float parts[4][4]; // sixteen loads in flight
        for (int turn = 0; turn < 4; turn++, slot += lanes.k)
            for (int w = 0; w < 4; w++)
                parts[turn][w] =
                    slot <= last && c[w] ? slots[slot * elements + element + w * lanes.n] : 0;
        for (int w = 0; w < 4; w++)
            sums[w] += parts[0][w] + parts[1][w] + parts[2][w] + parts[3][w];
    }
    add_lanes<4, LANES>(sums, lanes, lane.k);
    for (int w = 0; w < 4; w++)
        if (lane.k == 0 && c[w])
            *c[w] = p.beta == 0 ? p.alpha * sums[w] : p.alpha * sums[w] + p.beta * *c[w];
}
