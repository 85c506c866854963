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
    {kernel<LargeAligned>(0.83, {{2358, 538}, {6045, 710}, 1.04}),
     kernel<LargestUnaligned>(0.81, {{4299, 1593}, {5674, 563}, 1.00})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1641, 690}, {2529, 312}, 1.06}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1738, 691}, {2504, 354}, 1.01})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{1342, 320}, {4405, 267}, 0.82}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{824, 332}, {3096, 446}, 1.01})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{754, 239}, {1396, 198}, 0.89}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{687, 237}, {1335, 250}, 0.71})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4171, 1346}, {5623, 554}, 1.05}),
     kernel<LargeUnaligned>(0.79, {{2697, 640}, {6162, 489}, 1.01})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{321, 153}, {1190, 166}, 0.74}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{141, 100}, {1257, 154}, 0.77})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{586, 206}, {1407, 196}, 0.71}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{277, 142}, {1278, 185}, 0.93})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{377, 210}, {1465, 371}, 0.58}),
     kernel<FlatUnaligned>(THIN_ONLY, {{401, 236}, {2156, 301}, 0.69})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{1458, 332}, {4194, 389}, 0.76}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{897, 382}, {2644, 367}, 0.90})},
    for_any_b(kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{545, 293}, {1797, 328}, 0.94})),
    for_any_b(kernel<Rows32>(THIN_ONLY, {{1020, 396}, {2793, 525}, 0.72})),
    for_any_b(kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{759, 281}, {1580, 319}, 0.83})),
    // Mostly for a short K. With five stages, all of it is asked for at once.
    for_any_b(
        kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{443, 215}, {1450, 232}, 0.84})),
    for_any_b(kernel<Rows64>(THIN_ONLY, {{953, 345}, {4809, 260}, 0.82})),
    for_any_b(
        kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{587, 196}, {1397, 191}, 0.87})),
    for_any_b(
        kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1, 5>>(THIN_ONLY, {{254, 125}, {1470, 234}, 0.73})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{1704, 292}, {4346, 405}, 0.98})),
    for_any_b(kernel<DenseColumns64>(THIN_ONLY, {{1352, 353}, {3092, 466}, 0.94})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{807, 298}, {1905, 312}, 0.81})),
    for_any_b(kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{633, 214}, {1463, 320}, 0.59})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{511, 219}, {1532, 242}, 0.87})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{348, 106}, {1373, 245}, 0.92})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{635, 325}, {1608, 303}, 0.92})),
    // Small, for a short K and for stacks.
    for_any_b(kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{167, 61}, {1699, 324}, 0.93})),
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{123, 55}, {1436, 127}, 0.83})),
};
