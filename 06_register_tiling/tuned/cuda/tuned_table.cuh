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
    {kernel<LargeAligned>(0.83, {{2603, 441}, {7372, 796}, 0.86}),
     kernel<LargestUnaligned>(0.81, {{4219, 1631}, {5405, 565}, 0.87})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1510, 584}, {2594, 326}, 1.33}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1475, 592}, {2507, 373}, 0.98})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{766, 300}, {3143, 491}, 0.46}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{945, 320}, {2986, 428}, 0.47})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{628, 242}, {1227, 199}, 0.49}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{623, 237}, {1205, 250}, 0.48})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4656, 995}, {7288, 580}, 1.73}),
     kernel<LargeUnaligned>(0.79, {{3643, 515}, {6609, 524}, 0.76})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{410, 141}, {1081, 156}, 0.52}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{190, 103}, {1214, 119}, 0.55})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{595, 209}, {1205, 192}, 0.52}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{328, 144}, {1224, 135}, 0.90})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{297, 263}, {1380, 300}, 0.27}),
     kernel<FlatUnaligned>(THIN_ONLY, {{514, 283}, {1656, 297}, 0.44})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{602, 312}, {3516, 657}, 0.34}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{918, 370}, {2666, 391}, 0.43})},
    {kernel<Tile<24, 128, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{540, 259}, {1506, 316}, 0.53}),
     kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{535, 280}, {1530, 342}, 0.64})},
    for_any_b(kernel<Rows24>(THIN_ONLY, {{1618, 258}, {3503, 317}, 0.34})),
    {kernel<Rows32Aligned>(THIN_ONLY, {{788, 165}, {2869, 305}, 0.32}),
     kernel<Rows32Unaligned>(THIN_ONLY, {{687, 190}, {2757, 393}, 0.41})},
    for_any_b(kernel<TwoTeamRows32>(THIN_ONLY, {{1364, 336}, {3257, 332}, 0.35})),
    for_any_b(kernel<LongRows32>(THIN_ONLY, {{1002, 383}, {3151, 447}, 0.45})),
    for_any_b(kernel<BigThreadRows32>(THIN_ONLY, {{1293, 414}, {4076, 433}, 0.44})),
    {kernel<Tile<48, 64, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{725, 258}, {1577, 260}, 0.53}),
     kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{791, 250}, {1527, 307}, 0.47})},
    // Mostly for a short K. With five stages, all of it is asked for at once.
    {kernel<Tile<32, 128, 8, 4, 1, 6, 8, 4, 5>>(THIN_ONLY, {{402, 196}, {1455, 211}, 0.55}),
     kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{499, 190}, {1387, 277}, 0.55})},
    {kernel<Rows64Aligned>(THIN_ONLY, {{1032, 335}, {4197, 239}, 0.34}),
     kernel<Rows64Unaligned>(THIN_ONLY, {{1227, 294}, {4228, 228}, 0.41})},
    {kernel<Tile<64, 64, 8, 8, 1, 8, 8, 4, 4>>(THIN_ONLY, {{573, 182}, {2836, 322}, 0.53}),
     kernel<Tile<64, 64, 8, 8, 1, 8, 8, 1, 4>>(THIN_ONLY, {{485, 189}, {2866, 341}, 0.62})},
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{583, 169}, {1268, 209}, 0.98})),
    for_any_b(
        kernel<Tile<64, 96, 4, 12, 1, 4, 8, 1, 5>>(THIN_ONLY, {{1068, 263}, {1245, 251}, 0.66})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2416, 228}, {2957, 427}, 1.14})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1579, 315}, {3513, 559}, 0.78})),
    for_any_b(
        kernel<Tile<128, 56, 4, 28, 1, 4, 8, 1>>(THIN_ONLY, {{3527, 220}, {7061, 833}, 0.53})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{743, 269}, {1774, 335}, 0.47})),
    for_any_b(kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{665, 180}, {2052, 320}, 0.69})),
    for_any_b(kernel<Tile<64, 32, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{1170, 372}, {2984, 374}, 0.42})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{555, 211}, {1827, 254}, 0.62})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{382, 91}, {1317, 233}, 0.81})),
    for_any_b(kernel<Tile<128, 24, 4, 12, 1, 8, 4, 1>>(THIN_ONLY, {{622, 176}, {2153, 347}, 0.58})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{819, 304}, {1375, 356}, 0.42})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{195, 58}, {1467, 220}, 0.39})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{130, 46}, {1254, 109}, 0.48})),
};
