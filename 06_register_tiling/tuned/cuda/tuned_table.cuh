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
    {kernel<LargeAligned>(0.83, {{2389, 478}, {6340, 815}, 0.86}),
     kernel<LargestUnaligned>(0.81, {{4219, 1631}, {5405, 565}, 0.87})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1547, 635}, {2651, 332}, 1.24}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1477, 635}, {2493, 377}, 0.96})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{771, 321}, {2973, 481}, 0.44}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{903, 331}, {2893, 428}, 0.54})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{631, 244}, {1249, 211}, 0.49}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{544, 246}, {1349, 243}, 0.44})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4454, 1058}, {6715, 571}, 1.71}),
     kernel<LargeUnaligned>(0.79, {{3132, 538}, {6198, 511}, 0.92})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{407, 143}, {1145, 164}, 0.55}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{184, 105}, {1207, 124}, 0.55})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{530, 225}, {1398, 189}, 0.55}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{298, 149}, {1251, 135}, 0.90})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{288, 257}, {1458, 305}, 0.18}),
     kernel<FlatUnaligned>(THIN_ONLY, {{493, 266}, {1795, 284}, 0.50})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{607, 328}, {3620, 720}, 0.39}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{894, 382}, {2579, 372}, 0.45})},
    {kernel<Tile<24, 128, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{577, 280}, {1516, 312}, 0.54}),
     kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{541, 294}, {1563, 343}, 0.69})},
    {kernel<Rows32Aligned>(THIN_ONLY, {{640, 178}, {2812, 347}, 0.40}),
     kernel<Rows32Unaligned>(THIN_ONLY, {{652, 180}, {2741, 391}, 0.41})},
    for_any_b(kernel<LongRows32>(THIN_ONLY, {{970, 411}, {3338, 369}, 0.43})),
    {kernel<Tile<48, 64, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{710, 290}, {1635, 251}, 0.53}),
     kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{800, 269}, {1525, 312}, 0.54})},
    // Mostly for a short K. With five stages, all of it is asked for at once.
    {kernel<Tile<32, 128, 8, 4, 1, 6, 8, 4, 5>>(THIN_ONLY, {{421, 213}, {1512, 219}, 0.40}),
     kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{546, 183}, {1361, 284}, 0.61})},
    {kernel<Rows64Aligned>(THIN_ONLY, {{1136, 301}, {5269, 248}, 0.69}),
     kernel<Rows64Unaligned>(THIN_ONLY, {{978, 297}, {4827, 262}, 0.72})},
    {kernel<Tile<64, 64, 8, 8, 1, 8, 8, 4, 4>>(THIN_ONLY, {{607, 183}, {2841, 321}, 0.59}),
     kernel<Tile<64, 64, 8, 8, 1, 8, 8, 1, 4>>(THIN_ONLY, {{532, 181}, {2682, 332}, 0.69})},
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{590, 177}, {1304, 212}, 0.92})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{330, 103}, {1296, 250}, 0.50})),
    for_any_b(
        kernel<Tile<64, 96, 4, 12, 1, 4, 8, 1, 5>>(THIN_ONLY, {{1128, 264}, {1163, 286}, 0.67})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2244, 251}, {2548, 398}, 1.22})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1547, 311}, {3474, 548}, 0.79})),
    for_any_b(
        kernel<Tile<128, 56, 4, 28, 1, 4, 8, 1>>(THIN_ONLY, {{2941, 209}, {6655, 864}, 0.67})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{813, 282}, {1736, 342}, 0.51})),
    for_any_b(kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{794, 172}, {2036, 356}, 0.75})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{557, 211}, {1608, 260}, 0.56})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{462, 95}, {1300, 216}, 0.68})),
    for_any_b(kernel<Tile<128, 24, 4, 12, 1, 8, 4, 1>>(THIN_ONLY, {{695, 165}, {2285, 358}, 0.67})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{758, 307}, {1263, 362}, 0.48})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{195, 59}, {1430, 223}, 0.34})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{135, 47}, {1266, 96}, 0.54})),
};
