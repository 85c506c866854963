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
    {kernel<LargeAligned>(0.83, {{2799, 382}, {8919, 727}, 0.72}),
     kernel<LargestUnaligned>(0.81, {{4219, 1631}, {5405, 565}, 0.87})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1512, 513}, {2929, 317}, 1.52}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1447, 515}, {2758, 351}, 0.95})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{634, 273}, {3747, 503}, 0.24}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{1240, 281}, {3838, 421}, 0.28})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{681, 237}, {1171, 177}, 0.49}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{753, 218}, {965, 265}, 0.78})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{4933, 751}, {8928, 571}, 2.05}),
     kernel<LargeUnaligned>(0.79, {{3884, 438}, {7139, 547}, 0.73})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{411, 149}, {942, 161}, 0.50}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{212, 104}, {1141, 111}, 0.69})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{785, 185}, {836, 212}, 0.59}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{384, 138}, {1082, 149}, 0.93})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{254, 222}, {1426, 275}, 0.34}),
     kernel<FlatUnaligned>(THIN_ONLY, {{423, 283}, {1519, 324}, 0.35})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{525, 274}, {3557, 695}, 0.18}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{933, 362}, {2709, 398}, 0.34})},
    {kernel<Tile<24, 128, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{680, 203}, {1527, 327}, 0.50}),
     kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{562, 271}, {1413, 343}, 0.62})},
    for_any_b(kernel<Rows24>(THIN_ONLY, {{3296, 223}, {4111, 312}, 0.22})),
    {storing_fours<Tile<32, 128, 8, 8, 1, 8, 8, 4, 4>>({{1529, 120}, {3070, 293}, 0.25}),
     kernel<Rows32Unaligned>(THIN_ONLY, {{717, 216}, {2770, 394}, 0.41})},
    for_any_b(kernel<TwoTeamRows32>(THIN_ONLY, {{1907, 323}, {4192, 307}, 0.24})),
    {storing_fours<Tile<32, 256, 8, 8, 1, 4, 8, 4, 4>>({{829, 467}, {2651, 455}, 0.56}),
     kernel<LongRows32>(THIN_ONLY, {{1110, 227}, {4932, 1101}, 0.23})},
    {storing_fours<BigThreadRows32Aligned>({{876, 493}, {1737, 219}, 0.39}),
     kernel<BigThreadRows32>(THIN_ONLY, {{1679, 382}, {4532, 416}, 0.24})},
    {kernel<Tile<48, 64, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{696, 242}, {1567, 256}, 0.32}),
     kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{898, 216}, {1463, 303}, 0.35})},
    // Mostly for a short K. With five stages, all of it is asked for at once.
    {storing_fours<ShortRows32Aligned>({{211, 213}, {1451, 198}, 0.54}),
     kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{374, 212}, {1361, 379}, 0.51})},
    {storing_fours<Rows64Aligned>({{1074, 263}, {1994, 267}, 0.43}),
     kernel<Rows64Unaligned>(THIN_ONLY, {{924, 258}, {6283, 188}, 0.57})},
    {storing_fours<Tile<64, 64, 8, 8, 1, 8, 8, 4, 4>>({{497, 164}, {2550, 345}, 0.41}),
     kernel<Tile<64, 64, 8, 8, 1, 8, 8, 1, 4>>(THIN_ONLY, {{389, 200}, {3321, 434}, 0.49})},
    {storing_fours<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>({{454, 157}, {1165, 203}, 0.94}),
     kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{694, 152}, {1115, 225}, 1.10})},
    for_any_b(
        kernel<Tile<64, 96, 4, 12, 1, 4, 8, 1, 5>>(THIN_ONLY, {{1151, 234}, {1071, 251}, 0.59})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2539, 191}, {2587, 443}, 0.99})),
    {storing_fours<DenseColumns64>({{1809, 235}, {3266, 744}, 0.77}),
     kernel<DenseColumns64>(THIN_ONLY, {{1814, 266}, {3874, 641}, 0.70})},
    for_any_b(
        kernel<Tile<128, 56, 4, 28, 1, 4, 8, 1>>(THIN_ONLY, {{4283, 192}, {7122, 762}, 0.29})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{903, 240}, {1652, 333}, 0.30})),
    {storing_fours<Tile<128, 32, 8, 4, 1, 5, 8, 1>>({{432, 209}, {2860, 232}, 0.61}),
     kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{598, 169}, {3045, 415}, 0.71})},
    for_any_b(kernel<Tile<64, 32, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{1260, 398}, {3833, 339}, 0.23})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{538, 186}, {2172, 473}, 0.83})),
    {storing_fours<Tile<64, 32, 8, 4, 1, 8, 8, 1>>({{336, 83}, {1230, 232}, 0.84}),
     kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{398, 85}, {1263, 228}, 0.96})},
    for_any_b(kernel<Tile<128, 24, 4, 12, 1, 8, 4, 1>>(THIN_ONLY, {{563, 179}, {2324, 320}, 0.42})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{1077, 281}, {1388, 358}, 0.27})),
    // Small, for a short K and for stacks.
    {storing_fours<Tile<32, 32, 8, 4, 1, 16, 8, 1>>({{171, 55}, {1361, 229}, 0.42}),
     kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{207, 57}, {1438, 205}, 0.34})},
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{125, 44}, {1188, 134}, 0.32})),
    // For a K of up to about 16, and a C with long rows that are not aligned.
    for_any_b(kernel<Tile<32, 256, 8, 8, 1, 4, 8, 1>>(THIN_ONLY, {{377, 754}, {2437, 423}, 0.38})),
    for_any_b(kernel<Tile<16, 256, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{537, 166}, {1726, 1940}, 0.22})),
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
