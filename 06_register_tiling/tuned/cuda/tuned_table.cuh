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
    {kernel<LargeAligned>(0.83, {{2538, 436}, {7844, 749}, 0.64}),
     kernel<LargestUnaligned>(0.81, {{4234, 1642}, {5417, 565}, 0.87})},
    // One wave at about 1024 x 1024.
    {kernel<MediumAligned>(0.76, {{1576, 591}, {3048, 337}, 1.35}),
     kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73, {{1512, 600}, {2585, 356}, 0.83})},
    // It wastes little at a ragged edge.
    {kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76, {{832, 318}, {3722, 311}, 0.24}),
     kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72, {{833, 315}, {3253, 340}, 0.32})},
    // It spreads a small C over the device.
    {kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50, {{639, 275}, {1245, 146}, 0.49}),
     kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45, {{722, 221}, {1067, 263}, 0.62})},
    // The other large one. The largest has the fewest copies for each multiply.
    {kernel<LargestAligned>(0.84, {{5020, 834}, {9195, 609}, 2.08}),
     kernel<LargeUnaligned>(0.79, {{2474, 532}, {7126, 540}, 0.63})},
    // Few rows.
    {kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(THIN_ONLY, {{491, 150}, {919, 159}, 0.57}),
     kernel<Tile<8, 64, 4, 4, 2, 8, 8, 1>>(THIN_ONLY, {{187, 101}, {1114, 114}, 0.70})},
    {kernel<Tile<16, 64, 8, 4, 4, 4, 8, 4>>(THIN_ONLY, {{864, 174}, {824, 232}, 0.65}),
     kernel<Tile<16, 64, 4, 4, 2, 6, 8, 1>>(THIN_ONLY, {{274, 133}, {1352, 159}, 1.05})},
    {kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(THIN_ONLY, {{348, 227}, {1174, 395}, 0.22}),
     kernel<FlatUnaligned>(THIN_ONLY, {{520, 306}, {1514, 328}, 0.35})},
    {kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(THIN_ONLY, {{481, 315}, {2939, 687}, 0.20}),
     kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{1007, 356}, {2867, 380}, 0.54})},
    {kernel<Tile<24, 128, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{831, 230}, {1428, 326}, 0.51}),
     kernel<Tile<24, 128, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{648, 271}, {1319, 360}, 0.50})},
    for_any_b(kernel<Rows24>(THIN_ONLY, {{3289, 245}, {3924, 249}, 0.21})),
    {storing_fours<Tile<32, 128, 8, 8, 1, 8, 8, 4, 4>>({{1513, 137}, {3136, 292}, 0.32}),
     kernel<Rows32Unaligned>(THIN_ONLY, {{717, 216}, {2770, 394}, 0.41})},
    for_any_b(kernel<TwoTeamRows32>(THIN_ONLY, {{1671, 345}, {3839, 310}, 0.28})),
    {storing_fours<Tile<32, 256, 8, 8, 1, 4, 8, 4, 4>>({{745, 360}, {2022, 353}, 0.46}),
     kernel<LongRows32>(THIN_ONLY, {{951, 274}, {2700, 1537}, 0.38})},
    {storing_fours<BigThreadRows32Aligned>({{921, 520}, {1816, 222}, 0.28}),
     kernel<BigThreadRows32>(THIN_ONLY, {{2446, 299}, {5049, 644}, 0.30})},
    {kernel<Tile<48, 64, 12, 4, 2, 4, 8, 4>>(THIN_ONLY, {{730, 253}, {1603, 265}, 0.22}),
     kernel<Tile<48, 64, 12, 4, 2, 4, 8, 1>>(THIN_ONLY, {{721, 250}, {1566, 301}, 0.43})},
    // Mostly for a short K. With five stages, all of it is asked for at once.
    {storing_fours<ShortRows32Aligned>({{498, 169}, {1485, 162}, 0.51}),
     kernel<Tile<32, 128, 8, 4, 1, 6, 8, 1, 5>>(THIN_ONLY, {{597, 179}, {976, 382}, 0.35})},
    {storing_fours<Rows64Aligned>({{1078, 292}, {2506, 181}, 0.35}),
     kernel<Rows64Unaligned>(THIN_ONLY, {{1016, 288}, {5576, 253}, 0.46})},
    {storing_fours<Tile<64, 64, 8, 8, 1, 8, 8, 4, 4>>({{491, 167}, {2475, 336}, 0.41}),
     kernel<Tile<64, 64, 8, 8, 1, 8, 8, 1, 4>>(THIN_ONLY, {{546, 163}, {3999, 439}, 0.42})},
    {storing_fours<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>({{484, 167}, {1015, 192}, 0.71}),
     kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1, 5>>(THIN_ONLY, {{752, 162}, {1114, 235}, 0.43})},
    for_any_b(
        kernel<Tile<64, 96, 4, 12, 1, 4, 8, 1, 5>>(THIN_ONLY, {{1219, 243}, {811, 274}, 0.46})),
    // Few columns.
    for_any_b(kernel<Columns64>(THIN_ONLY, {{2463, 212}, {2915, 445}, 1.13})),
    {storing_fours<DenseColumns64>({{1597, 264}, {3125, 761}, 0.84}),
     kernel<DenseColumns64>(THIN_ONLY, {{1982, 287}, {3918, 649}, 0.80})},
    for_any_b(
        kernel<Tile<128, 56, 4, 28, 1, 4, 8, 1>>(THIN_ONLY, {{4538, 198}, {6962, 844}, 0.32})),
    for_any_b(kernel<Columns48>(THIN_ONLY, {{888, 262}, {1673, 328}, 0.27})),
    {storing_fours<Tile<128, 32, 8, 4, 1, 5, 8, 1>>({{437, 214}, {3163, 230}, 0.66}),
     kernel<Tile<128, 32, 8, 4, 1, 5, 8, 1>>(THIN_ONLY, {{619, 208}, {2697, 260}, 0.69})},
    for_any_b(kernel<Tile<64, 32, 8, 8, 4, 3, 8, 1>>(THIN_ONLY, {{1042, 412}, {3405, 309}, 0.24})),
    for_any_b(kernel<Tile<64, 32, 8, 4, 2, 5, 8, 1>>(THIN_ONLY, {{534, 203}, {2019, 410}, 0.76})),
    {storing_fours<Tile<64, 32, 8, 4, 1, 8, 8, 1>>({{341, 93}, {1140, 203}, 0.77}),
     kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{438, 91}, {1437, 193}, 0.92})},
    for_any_b(kernel<Tile<128, 24, 4, 12, 1, 8, 4, 1>>(THIN_ONLY, {{653, 171}, {2673, 410}, 0.68})),
    for_any_b(kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(THIN_ONLY, {{922, 307}, {1411, 341}, 0.29})),
    // Small, for a short K and for stacks.
    {storing_fours<Tile<32, 32, 8, 4, 1, 16, 8, 1>>({{129, 67}, {1251, 193}, 0.19}),
     kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(THIN_ONLY, {{212, 58}, {1548, 177}, 0.36})},
    for_any_b(kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(THIN_ONLY, {{132, 45}, {1129, 139}, 0.33})),
    // For a K of up to about 16, and a C with long rows that are not aligned.
    for_any_b(kernel<Tile<32, 256, 8, 8, 1, 4, 8, 1>>(THIN_ONLY, {{247, 694}, {3867, 382}, 0.37})),
    for_any_b(kernel<Tile<16, 256, 8, 4, 1, 8, 8, 1>>(THIN_ONLY, {{399, 260}, {1002, 1564}, 0.21})),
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
