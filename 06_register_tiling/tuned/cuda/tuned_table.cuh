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
    {kernel<LargeAligned>(0.83, {{2648, 433}, {5970, 563}, 0.99}),
     kernel<LargestUnaligned>(0.81, {{4230, 1558}, {5604, 561}, 1.00})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{2363, 471}, {3638, 353}, 1.01}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1911, 603}, {2658, 326}, 1.00})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1135, 252}, {4841, 283}, 1.12}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{674, 284}, {3871, 347}, 1.26})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{661, 185}, {1357, 143}, 0.99}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{514, 219}, {1230, 188}, 1.09})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{3939, 1261}, {5390, 536}, 1.00}),
     kernel<LargeUnaligned>(0.79, {{2668, 551}, {6169, 489}, 0.99})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{286, 183}, {1098, 158}, 1.10}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{132, 92}, {1177, 140}, 1.16})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{530, 220}, {1377, 218}, 1.06}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{224, 126}, {1179, 145}, 1.10})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{258, 250}, {1794, 375}, 0.79}),
     kernel<FlatUnaligned>(THIN_ONLY, {{328, 273}, {1231, 207}, 0.83})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{1142, 274}, {3143, 380}, 0.81}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{872, 329}, {2809, 289}, 0.85})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{627, 261}, {1740, 274}, 0.98})),
    for_any_b(kernel<Rows32>(THIN_ONLY, {{1597, 289}, {2740, 411}, 0.88})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{1033, 223}, {1665, 251}, 0.97})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{638, 163}, {1266, 182}, 0.69})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{960, 280}, {2442, 240}, 1.14})),
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{561, 159}, {1347, 159}, 1.05})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{288, 96}, {1210, 280}, 0.89})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{1974, 211}, {3377, 360}, 1.36})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{761, 242}, {1574, 263}, 0.99})),
    for_any_b(kernel<Tile<128, 32, 8, 8, 2, 3, 8, 1>>(THIN_ONLY, {{1772, 329}, {2247, 323}, 1.18})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{390, 214}, {1429, 199}, 0.81})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{602, 76}, {1067, 362}, 1.26})),
    for_any_b(kernel<Tile<64, 24, 4, 12, 2, 7, 8, 1>>(THIN_ONLY, {{338, 177}, {1714, 206}, 0.90})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{552, 323}, {1417, 252}, 1.01})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{149, 57}, {1307, 270}, 1.30})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{105, 48}, {1329, 126}, 1.01})),
};
