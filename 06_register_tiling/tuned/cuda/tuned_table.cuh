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

static constexpr double THIN_ONLY = 0; // in place of a speed: for a thin product or a short K

// Each is among the fastest of its size in a sweep on Hopper, and its numbers are from there too.
// A Tile lists BM, BN, TM, TN, SLICES, BLOCKS, A_LANES, B_WIDTH and perhaps STAGES.
static constexpr Pair tile_kernels[TUNED_TILE_COUNT] = {
    // Flat if A is slower to copy than B, and squarer if both are slow.
    {kernel<LargeAligned>(0.83, {{2300, 546}, {6100, 813}, 1.01}),
     kernel<LargestUnaligned>(0.81, {{4440, 1708}, {5790, 570}, 1.03})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1606, 724}, {2562, 329}, 1.12}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1472, 734}, {2243, 355}, 0.99})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1677, 350}, {3073, 266}, 0.56}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{965, 361}, {3039, 387}, 0.80})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{848, 241}, {1154, 202}, 0.58}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{586, 231}, {1223, 230}, 0.97})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4546, 1516}, {6003, 572}, 1.23}),
     kernel<LargeUnaligned>(0.79, {{3068, 655}, {6455, 527}, 1.00})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{318, 155}, {984, 177}, 0.58}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{152, 103}, {1224, 140}, 0.78})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{581, 173}, {1716, 162}, 0.70}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{302, 140}, {1229, 146}, 0.90})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{351, 298}, {1386, 313}, 0.33}),
     kernel<FlatUnaligned>(THIN_ONLY, {{453, 268}, {1940, 288}, 0.59})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{822, 377}, {4338, 389}, 0.64}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{871, 434}, {2572, 346}, 0.61})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{553, 307}, {1688, 322}, 0.91})),
    for_any_b(kernel<Rows32>(THIN_ONLY, {{1051, 405}, {3276, 585}, 0.60})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{871, 280}, {1453, 329}, 0.64})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{521, 210}, {1328, 249}, 0.63})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{1113, 351}, {4844, 295}, 0.77})),
    for_any_b(kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{918, 190}, {939, 222}, 0.62})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{293, 116}, {1368, 328}, 0.95})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2477, 277}, {3214, 483}, 0.79})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1661, 349}, {3977, 570}, 0.83})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{937, 296}, {1669, 377}, 0.61})),
    for_any_b(kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{586, 228}, {3713, 237}, 0.38})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{571, 181}, {1276, 704}, 0.64})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{404, 111}, {2320, 174}, 0.63})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{714, 345}, {1332, 335}, 0.73})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{189, 69}, {1451, 346}, 0.78})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{156, 54}, {1225, 119}, 0.63})),
};
