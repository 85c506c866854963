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
    {kernel<LargeAligned>(0.83, {{2609, 444}, {6073, 745}}),
     kernel<LargestUnaligned>(0.81, {{4078, 1432}, {5472, 552}})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{2094, 574}, {2715, 310}}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{2088, 620}, {2832, 329}})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1529, 296}, {2811, 272}}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{871, 340}, {3363, 288}})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{660, 212}, {1549, 240}}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{549, 246}, {1704, 260}})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4021, 1322}, {5427, 544}}),
     kernel<LargeUnaligned>(0.79, {{2316, 646}, {5948, 557}})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{251, 231}, {1282, 190}}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{113, 142}, {1403, 112}})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{423, 250}, {1318, 201}}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{319, 158}, {1360, 141}})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{301, 259}, {1925, 285}}),
     kernel<FlatUnaligned>(THIN_ONLY, {{178, 349}, {1966, 183}})},
    // Up to 64 rows. With five stages, all of a short K is asked for at once.
    for_any_b(kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{479, 196}, {1792, 183}})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{740, 264}, {1574, 316}})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{1159, 299}, {3851, 289}})),
    for_any_b(kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{565, 183}, {1525, 188}})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{1861, 288}, {2534, 444}})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{452, 286}, {3062, 258}})),
    for_any_b(kernel<Tile<128, 32, 8, 8, 2, 3, 8, 1>>(THIN_ONLY, {{1923, 373}, {2374, 408}})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{556, 230}, {1508, 252}})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{511, 105}, {1345, 293}})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{711, 332}, {1493, 310}})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{131, 68}, {1538, 296}})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{132, 56}, {1452, 146}})),
};
