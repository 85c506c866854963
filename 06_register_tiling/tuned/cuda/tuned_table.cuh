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
    {kernel<LargeAligned>(0.83, {{2225, 516}, {5703, 831}, 0.93}),
     kernel<LargestUnaligned>(0.81, {{4438, 1704}, {5786, 570}, 1.03})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1555, 724}, {2421, 332}, 1.13}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1532, 724}, {2356, 373}, 0.89})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1358, 356}, {3347, 310}, 0.45}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{952, 352}, {3304, 425}, 0.61})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{800, 239}, {1101, 211}, 0.50}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{557, 238}, {1178, 211}, 0.79})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4156, 1154}, {6082, 552}, 1.77}),
     kernel<LargeUnaligned>(0.79, {{3268, 631}, {6500, 538}, 0.87})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{425, 159}, {872, 181}, 0.44}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{149, 94}, {1112, 143}, 0.59})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{522, 188}, {1923, 154}, 0.68}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{304, 141}, {1128, 133}, 0.88})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{326, 320}, {1386, 303}, 0.19}),
     kernel<FlatUnaligned>(THIN_ONLY, {{398, 283}, {1761, 297}, 0.46})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{616, 402}, {4264, 485}, 0.46}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{867, 438}, {2505, 379}, 0.50})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{550, 312}, {1593, 317}, 0.83})),
    for_any_b(kernel<Rows32>(THIN_ONLY, {{859, 431}, {3242, 616}, 0.53})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{863, 281}, {1465, 314}, 0.54})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{479, 203}, {1339, 299}, 0.66})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{1064, 351}, {4749, 284}, 0.59})),
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{823, 189}, {1008, 232}, 0.62})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{280, 116}, {1214, 357}, 0.70})),
    for_any_b(
        kernel<Tile<64, 96, 4, 12, 1, 4, 8, 1, 5>>(THIN_ONLY, {{1154, 281}, {1095, 302}, 0.70})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2660, 262}, {2535, 498}, 0.71})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1448, 326}, {4263, 666}, 0.85})),
    for_any_b(
        kernel<Tile<128, 56, 4, 28, 1, 4, 8, 1>>(THIN_ONLY, {{2979, 301}, {5155, 564}, 0.67})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{823, 297}, {1491, 392}, 0.46})),
    for_any_b(kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{567, 230}, {3106, 255}, 0.35})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{638, 166}, {1516, 818}, 0.42})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{386, 112}, {2092, 180}, 0.45})),
    for_any_b(kernel<Tile<128, 24, 4, 12, 1, 8, 4, 1>>(THIN_ONLY, {{590, 199}, {2683, 384}, 0.83})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{831, 349}, {1146, 343}, 0.58})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{211, 64}, {1452, 367}, 0.70})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{137, 55}, {1220, 107}, 0.50})),
};
