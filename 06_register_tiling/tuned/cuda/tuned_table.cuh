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
    {kernel<LargeAligned>(0.83, {{2224, 506}, {5258, 667}, 1.03}),
     kernel<LargestUnaligned>(0.81, {{4019, 1374}, {5411, 546}, 1.00})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{2080, 585}, {2755, 331}, 1.00}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1818, 657}, {2645, 336}, 1.01})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1340, 303}, {2371, 306}, 1.01}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{898, 339}, {2507, 320}, 1.03})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{652, 218}, {1695, 262}, 1.00}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{601, 226}, {1423, 276}, 0.89})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{3900, 1268}, {5273, 535}, 1.00}),
     kernel<LargeUnaligned>(0.79, {{2405, 616}, {5801, 555}, 1.00})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{383, 190}, {1068, 192}, 1.09}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{136, 112}, {1365, 160}, 1.20})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{469, 213}, {1357, 205}, 1.11}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{255, 141}, {1289, 175}, 1.08})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{269, 299}, {1681, 264}, 0.86}),
     kernel<FlatUnaligned>(THIN_ONLY, {{216, 340}, {1623, 198}, 0.81})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{1034, 320}, {3315, 495}, 0.96}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{717, 369}, {2478, 351}, 0.93})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{705, 287}, {1900, 277}, 1.00})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{684, 265}, {1526, 312}, 0.98})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{538, 197}, {1314, 208}, 0.73})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{746, 305}, {4508, 351}, 1.07})),
    for_any_b(kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{582, 179}, {1425, 193}, 1.25})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{145, 93}, {2500, 522}, 1.03})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{1468, 275}, {3575, 380}, 1.57})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{503, 286}, {2984, 256}, 0.94})),
    for_any_b(kernel<Tile<128, 32, 8, 8, 2, 3, 8, 1>>(THIN_ONLY, {{1642, 347}, {2549, 398}, 1.21})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{533, 221}, {1531, 290}, 0.88})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{385, 105}, {1402, 283}, 1.24})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{623, 350}, {1705, 275}, 1.08})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{91, 68}, {2753, 249}, 0.79})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{91, 57}, {1502, 145}, 0.90})),
};
