// The tiles that the planner chooses from.
#pragma once

#include "tuned.h"
#include "tuned_o1.cuh"

typedef cudaError_t Launcher(const Sgemm *p, const Plan *plan);

struct Kernel {
    TileShape shape;
    Launcher *launch;
    bool copies_fours; // so the rows of B must be aligned
};

template <class T> static constexpr Kernel kernel(double speed, BlockCosts costs)
{
    return {{T::BM, T::BN, T::SLICES * BK, T::THREADS / 32, T::BLOCKS, speed, costs},
            launch_tile<T>,
            T::B_WIDTH == 4};
}

static constexpr double THIN_ONLY = 0; // in place of a speed: for a thin product or a short K

template <class T> static constexpr Kernel storing_fours(BlockCosts costs)
{
    Kernel made = kernel<StoringFours<T>>(THIN_ONLY, costs);
    made.shape.stores_fours = true;
    return made;
}

// The first of the two runs if the matrices are aligned as it needs.
struct Pair {
    Kernel aligned, unaligned;
};

static constexpr Pair for_any_b(Kernel both)
{
    return {both, both};
}

// Each is among the fastest of its size in a sweep on Hopper, and its numbers are from there too.
// A Tile lists BM, BN, TM, TN, SLICES, BLOCKS, A_LANES, B_WIDTH and perhaps STAGES.
static constexpr Pair tile_kernels[TUNED_TILE_COUNT] = {
    // Flat if A is slower to copy than B, and squarer if both are slow.
    {kernel<LargeAligned>(0.83, {{2768, 394}, {8685, 740}, 0.74}),
     kernel<LargestUnaligned>(0.81, {{4219, 1631}, {5405, 565}, 0.87})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1515, 502}, {2927, 316}, 1.53}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1456, 526}, {2731, 354}, 0.95})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{638, 276}, {3659, 496}, 0.26}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{1227, 284}, {3775, 424}, 0.29})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{681, 238}, {1190, 181}, 0.49}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{757, 219}, {999, 267}, 0.78})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4932, 767}, {8870, 577}, 2.02}),
     kernel<LargeUnaligned>(0.79, {{3883, 450}, {7099, 548}, 0.73})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{399, 153}, {968, 161}, 0.51}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{211, 105}, {1152, 111}, 0.68})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{782, 185}, {874, 213}, 0.48}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{383, 140}, {1120, 149}, 0.93})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{262, 225}, {1446, 264}, 0.34}),
     kernel<FlatUnaligned>(THIN_ONLY, {{431, 289}, {1510, 327}, 0.31})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{529, 286}, {3539, 689}, 0.18}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{915, 367}, {2693, 399}, 0.34})},
    {kernel<Tile<24, 128, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{640, 230}, {1510, 325}, 0.51}),
     kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{564, 274}, {1429, 345}, 0.62})},
    for_any_b(kernel<Rows24>(THIN_ONLY, {{3157, 229}, {4072, 317}, 0.22})),
    {storing_fours<Tile<32, 128, 8, 8, 1, 8, 8, 4, 4>>({{1528, 120}, {3024, 305}, 0.25}),
     kernel<Rows32Unaligned>(THIN_ONLY, {{716, 214}, {2770, 394}, 0.41})},
    for_any_b(kernel<TwoTeamRows32>(THIN_ONLY, {{1903, 327}, {4153, 308}, 0.24})),
    {storing_fours<Tile<32, 256, 8, 8, 1, 4, 8, 4, 4>>({{831, 467}, {2653, 455}, 0.56}),
     kernel<LongRows32>(THIN_ONLY, {{1063, 228}, {4837, 1122}, 0.23})},
    {storing_fours<BigThreadRows32Aligned>({{829, 452}, {1731, 219}, 0.42}),
     kernel<BigThreadRows32>(THIN_ONLY, {{1671, 366}, {4524, 414}, 0.24})},
    {kernel<Tile<48, 64, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{676, 248}, {1599, 255}, 0.32}),
     kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{886, 221}, {1510, 303}, 0.34})},
    // Mostly for a short K. With five stages, all of it is asked for at once.
    {storing_fours<ShortRows32Aligned>({{238, 195}, {1455, 210}, 0.56}),
     kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{387, 210}, {1385, 377}, 0.52})},
    {storing_fours<Rows64Aligned>({{1018, 270}, {2153, 265}, 0.43}),
     kernel<Rows64Unaligned>(THIN_ONLY, {{898, 263}, {6290, 187}, 0.58})},
    {storing_fours<Tile<64, 64, 8, 8, 1, 8, 8, 4, 4>>({{479, 164}, {2532, 344}, 0.42}),
     kernel<Tile<64, 64, 8, 8, 1, 8, 8, 1, 4>>(THIN_ONLY, {{397, 199}, {3358, 429}, 0.49})},
    {storing_fours<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>({{479, 156}, {1182, 205}, 0.89}),
     kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{687, 154}, {1142, 225}, 1.11})},
    for_any_b(
        kernel<Tile<64, 96, 4, 12, 1, 4, 8, 1, 5>>(THIN_ONLY, {{1152, 237}, {1101, 253}, 0.60})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2587, 192}, {2548, 445}, 1.03})),
    {storing_fours<DenseColumns64>({{1785, 240}, {3255, 738}, 0.77}),
     kernel<DenseColumns64>(THIN_ONLY, {{1771, 272}, {3843, 638}, 0.70})},
    for_any_b(
        kernel<Tile<128, 56, 4, 28, 1, 4, 8, 1>>(THIN_ONLY, {{4304, 196}, {7168, 763}, 0.31})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{892, 243}, {1672, 336}, 0.30})),
    {storing_fours<Tile<128, 32, 8, 4, 1, 5, 8, 1>>({{448, 208}, {2778, 238}, 0.63}),
     kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{592, 170}, {3007, 425}, 0.71})},
    for_any_b(kernel<Tile<64, 32, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{1230, 400}, {3807, 344}, 0.24})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{528, 191}, {2156, 462}, 0.82})),
    {storing_fours<Tile<64, 32, 8, 4, 1, 8, 8, 1>>({{333, 84}, {1255, 234}, 0.85}),
     kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{391, 86}, {1287, 228}, 0.97})},
    for_any_b(kernel<Tile<128, 24, 4, 12, 1, 8, 4, 1>>(THIN_ONLY, {{573, 181}, {2310, 319}, 0.42})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{1084, 282}, {1384, 360}, 0.27})),
    // Small, for a short K and for stacks.
    {storing_fours<Tile<32, 32, 8, 4, 1, 16, 8, 1>>({{170, 55}, {1373, 235}, 0.42}),
     kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{208, 57}, {1449, 205}, 0.35})},
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{127, 44}, {1202, 134}, 0.32})),
    // For a K of up to about 16, and a C with long rows that are not aligned.
    for_any_b(kernel<Tile<32, 256, 8, 8, 1, 4, 8, 1>>(THIN_ONLY, {{401, 740}, {2658, 433}, 0.35})),
    for_any_b(kernel<Tile<16, 256, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{516, 202}, {1630, 1743}, 0.20})),
};

// A program may launch one plan with several Cs, so C's alignment must not change a tile's size.
static constexpr bool plans_hold_for_any_c()
{
    for (const Pair &pair : tile_kernels) {
        TileShape one = pair.aligned.shape, other = pair.unaligned.shape;
        bool same =
            one.rows == other.rows && one.columns == other.columns && one.depth == other.depth;
        if (one.stores_fours && !same)
            return false;
    }
    return true;
}
static_assert(plans_hold_for_any_c(), "a tile that stores fours must have the size of its partner");
