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
    {kernel<LargeAligned>(0.83, {{2220, 453}, {5400, 560}, 1.00}),
     kernel<LargestUnaligned>(0.81, {{4304, 1618}, {5672, 564}, 1.00})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1687, 558}, {2603, 303}, 1.00}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1658, 545}, {2428, 330}, 1.01})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1320, 256}, {5098, 279}, 0.93}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{802, 285}, {2905, 385}, 1.03})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{729, 190}, {1453, 206}, 0.97}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{617, 211}, {1401, 218}, 0.95})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{3917, 1326}, {5281, 541}, 1.00}),
     kernel<LargeUnaligned>(0.79, {{2346, 515}, {5790, 472}, 0.98})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{310, 168}, {1059, 185}, 0.99}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{135, 100}, {1091, 164}, 0.91})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{607, 194}, {1393, 175}, 1.00}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{245, 123}, {1091, 179}, 1.01})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{292, 159}, {1597, 359}, 1.00}),
     kernel<FlatUnaligned>(THIN_ONLY, {{370, 195}, {2220, 307}, 0.90})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{1414, 299}, {3976, 368}, 0.98}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{923, 336}, {2588, 315}, 1.11})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{532, 292}, {1710, 292}, 1.01})),
    for_any_b(kernel<Rows32>(THIN_ONLY, {{935, 314}, {2858, 476}, 0.84})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{696, 235}, {1465, 282}, 0.91})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{428, 170}, {1413, 205}, 0.98})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{611, 274}, {4991, 243}, 0.96})),
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{493, 167}, {1590, 154}, 1.01})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{209, 106}, {1455, 238}, 0.86})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{1868, 215}, {5057, 371}, 0.98})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1170, 303}, {2946, 428}, 0.99})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{762, 238}, {2004, 273}, 0.98})),
    for_any_b(kernel<Tile<128, 32, 8, 8, 2, 3, 8, 1>>(THIN_ONLY, {{2105, 339}, {2595, 359}, 1.00})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{576, 188}, {1472, 223}, 0.97})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{421, 91}, {1215, 314}, 1.04})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{612, 293}, {1547, 254}, 1.05})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{133, 63}, {1688, 341}, 1.08})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{104, 48}, {1360, 135}, 1.01})),
};
