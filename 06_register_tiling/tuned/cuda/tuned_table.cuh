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
    {kernel<LargeAligned>(0.83, {{2469, 447}, {6217, 540}, 0.95}),
     kernel<LargestUnaligned>(0.81, {{4275, 1594}, {5646, 563}, 1.00})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{2428, 470}, {3637, 282}, 1.04}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1833, 541}, {2775, 346}, 1.00})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1234, 256}, {4982, 266}, 1.02}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{831, 279}, {3562, 417}, 1.03})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{708, 187}, {1306, 170}, 0.96}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{538, 222}, {1439, 202}, 0.98})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{3883, 1271}, {5262, 535}, 1.00}),
     kernel<LargeUnaligned>(0.79, {{2452, 563}, {6498, 455}, 0.99})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{316, 176}, {1145, 156}, 1.03}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{145, 88}, {1178, 177}, 1.12})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{545, 199}, {1352, 203}, 1.07}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{251, 123}, {1208, 160}, 1.05})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{260, 235}, {1564, 346}, 0.91}),
     kernel<FlatUnaligned>(THIN_ONLY, {{261, 264}, {1378, 204}, 0.90})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{1092, 289}, {3115, 366}, 0.89}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{935, 314}, {2762, 319}, 1.07})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{571, 279}, {1622, 280}, 0.98})),
    for_any_b(kernel<Rows32>(THIN_ONLY, {{1477, 303}, {2800, 429}, 0.94})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{809, 257}, {1455, 251}, 0.91})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{504, 175}, {1379, 179}, 0.78})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{760, 266}, {4320, 273}, 1.16})),
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{547, 162}, {1624, 147}, 1.01})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{268, 101}, {1405, 252}, 0.84})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2156, 211}, {4242, 348}, 1.25})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1350, 280}, {2993, 404}, 1.08})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{776, 239}, {2004, 251}, 0.99})),
    for_any_b(kernel<Tile<128, 32, 8, 8, 2, 3, 8, 1>>(THIN_ONLY, {{2050, 346}, {2583, 311}, 1.02})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{531, 205}, {1491, 201}, 0.87})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{590, 82}, {1354, 311}, 1.17})),
    for_any_b(kernel<Tile<64, 24, 4, 12, 2, 7, 8, 1>>(THIN_ONLY, {{295, 189}, {2288, 221}, 1.04})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{592, 302}, {1565, 233}, 1.01})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{156, 60}, {1414, 271}, 0.91})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{117, 44}, {1406, 134}, 0.99})),
};
