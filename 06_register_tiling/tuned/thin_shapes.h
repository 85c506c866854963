// The forms of the thin kernels, which the planner chooses from.
#pragma once

#include "block_costs.h"
#include "schedule.h"

typedef struct {
    int rows, columns, depth; // a thread's sums, and the values of k that it loads in a step
    int threads, blocks;      // in a block, and blocks that fit on a multiprocessor
    int run;                  // if not 0, it is the wide kernel, with this RUN
    int k_bits;               // if not 0, it has 1 << k_bits lanes along K, and one along N
    BlockCosts costs;
} ThinShape;

// OpenCL and Metal have only the first few.
enum { THIN_COUNT = 25, PORTABLE_THIN_COUNT = 6 };

// A form with more sums has only one lane along K: adding up the lanes would cost too much.
enum { MOST_ADDED_SUMS = 24 };

// CUDA needs them as constants of a template.
#ifdef __cplusplus
#define CONSTANT_TABLE constexpr
#else
#define CONSTANT_TABLE static const
#endif

CONSTANT_TABLE ThinShape thin_shapes[THIN_COUNT] = {
    // Any arrangement of the lanes. All three tracks have these.
    {1, 1, 16, LANES, 4, 0, 0, {{523, 92}, {734, 421}, 0.58}},
    {4, 1, 8, LANES, 3, 0, 0, {{358, 213}, {786, 659}, 0.61}},
    {1, 4, 8, LANES, 3, 0, 0, {{430, 239}, {974, 475}, 0.59}},
    {2, 4, 4, LANES, 4, 0, 0, {{468, 110}, {1116, 545}, 0.63}},
    {4, 4, 4, LANES, 2, 0, 0, {{628, 147}, {1673, 480}, 0.72}},
    {1, 1, 32, LANES, 2, 0, 0, {{717, 214}, {652, 775}, 0.51}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{105, 82}, {455, 313}, 1.05}},
    // Five blocks fit. But if it is asked for five, the compiler holds back some of the loads.
    {4, 1, 12, 128, 4, 0, 5, {{82, 212}, {279, 532}, 0.58}},
    {1, 1, 16, 128, 8, 0, 5, {{68, 29}, {361, 354}, 0.60}},
    {1, 1, 16, 256, 4, 0, 8, {{224, 115}, {818, 321}, 0.46}},
    {2, 1, 16, 256, 3, 0, 8, {{221, 167}, {662, 405}, 0.56}},
    {1, 1, 16, 512, 2, 0, 9, {{311, 584}, {869, 202}, 0.30}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{703, 520}, {591, 870}, 1.06}},
    {1, 1, 32, 256, 4, 16, 0, {{445, 430}, {757, 494}, 0.78}},
    {1, 1, 32, 512, 2, 32, 0, {{749, 892}, {322, 176}, 0.55}},
    {1, 2, 32, 512, 1, 32, 0, {{647, 911}, {821, 1018}, 0.90}},
    {1, 2, 32, 128, 4, 32, 0, {{300, 357}, {1432, 870}, 0.41}},
    // A few rows times a matrix.
    {2, 2, 32, 128, 4, 32, 0, {{301, 467}, {677, 594}, 0.59}},
    {2, 4, 8, 128, 7, 32, 0, {{279, 163}, {850, 372}, 0.66}},
    {3, 2, 24, 128, 5, 32, 0, {{164, 418}, {655, 699}, 0.86}},
    {4, 2, 16, 128, 6, 32, 0, {{201, 258}, {777, 551}, 0.65}},
    {4, 2, 32, 128, 4, 32, 0, {{336, 531}, {632, 713}, 0.59}},
    {6, 2, 16, 128, 5, 32, 0, {{305, 285}, {778, 632}, 0.62}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{887, 99}, {1140, 320}, 1.26}},
    {16, 4, 4, 128, 4, 32, 0, {{713, 387}, {900, 547}, 0.99}},
};
