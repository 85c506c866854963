// The tiles that the planner chooses from.
#pragma once

#include "tuned.h"
#include "tuned_o1.cuh"

typedef cudaError_t Launcher(const Sgemm *p, const Plan *plan);

struct Kernel {
    TileShape shape;
    Launcher *launch;
};

template <class T> static constexpr Kernel kernel(double speed, BlockCosts costs)
{
    return {{T::BM, T::BN, T::SLICES * BK, T::THREADS / 32, T::BLOCKS, speed, costs},
            launch_tile<T>};
}

// The first of the two copies B in pieces of 16 bytes, so B must be aligned for it.
struct Pair {
    Kernel aligned, unaligned;
};

static constexpr Pair for_any_b(Kernel both)
{
    return {both, both};
}

static constexpr double THIN_ONLY = 0; // in place of a speed

// Each is among the fastest of its size in a sweep on Hopper, and its numbers are from there too.
// A Tile lists BM, BN, TM, TN, SLICES, BLOCKS, A_LANES, B_WIDTH and perhaps STAGES.
static constexpr Pair tile_kernels[TUNED_TILE_COUNT] = {
    // Flat if A is slower to copy than B, and squarer if both are slow.
    {kernel<LargeAligned>(0.83, {{2418, 492}, {5783, 697}, 1.05}),
     kernel<LargestUnaligned>(0.81, {{4015, 1367}, {5405, 546}, 1.00})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{2028, 582}, {2716, 331}, 1.00}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1663, 654}, {2638, 346}, 1.02})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1346, 304}, {2436, 299}, 1.01}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{893, 337}, {2484, 319}, 1.03})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{642, 218}, {1712, 265}, 1.00}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{554, 224}, {1621, 277}, 0.89})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{3950, 1291}, {5326, 539}, 1.00}),
     kernel<LargeUnaligned>(0.79, {{2529, 615}, {5889, 566}, 1.00})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{402, 186}, {1125, 193}, 1.09}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{133, 109}, {1406, 164}, 1.20})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{531, 210}, {1343, 210}, 1.13}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{242, 142}, {1388, 175}, 1.09})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{249, 295}, {1549, 280}, 0.85}),
     kernel<FlatUnaligned>(THIN_ONLY, {{154, 346}, {1435, 185}, 0.86})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{1003, 326}, {3271, 471}, 0.96}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{785, 365}, {2412, 357}, 0.94})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{608, 318}, {1997, 247}, 1.02})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{670, 263}, {1699, 293}, 1.00})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{499, 195}, {1361, 204}, 0.75})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{737, 300}, {4497, 338}, 1.15})),
    for_any_b(kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{572, 178}, {1455, 193}, 1.18})),
    for_any_b(kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{235, 85}, {999, 616}, 1.08})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{1596, 274}, {3705, 368}, 1.43})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{490, 286}, {2969, 254}, 0.94})),
    for_any_b(kernel<Tile<128, 32, 8, 8, 2, 3, 8, 1>>(THIN_ONLY, {{1750, 345}, {2487, 432}, 1.20})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{547, 219}, {1510, 259}, 0.93})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{456, 104}, {1340, 275}, 1.14})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{609, 310}, {1720, 278}, 1.03})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{130, 67}, {1499, 295}, 0.80})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{115, 51}, {1415, 165}, 0.99})),
};
