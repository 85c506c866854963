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
    {1, 1, 16, LANES, 4, 0, 0, {{430, 286}, {702, 443}, 0.96}},
    {4, 1, 8, LANES, 3, 0, 0, {{663, 201}, {677, 554}, 1.10}},
    {1, 4, 8, LANES, 3, 0, 0, {{390, 350}, {1164, 483}, 1.01}},
    {2, 4, 4, LANES, 4, 0, 0, {{362, 195}, {1172, 342}, 1.03}},
    {4, 4, 4, LANES, 2, 0, 0, {{535, 215}, {1470, 502}, 0.89}},
    {1, 1, 32, LANES, 2, 0, 0, {{322, 536}, {766, 611}, 1.05}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{92, 134}, {425, 780}, 1.03}},
    {4, 1, 12, 128, 5, 0, 5, {{81, 158}, {245, 544}, 1.00}},
    {1, 1, 16, 128, 8, 0, 5, {{89, 45}, {458, 333}, 1.03}},
    {1, 1, 16, 256, 4, 0, 8, {{277, 141}, {819, 394}, 0.96}},
    {2, 1, 16, 256, 3, 0, 8, {{226, 202}, {498, 501}, 0.98}},
    {1, 1, 16, 512, 2, 0, 9, {{940, 202}, {419, 562}, 0.90}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{770, 502}, {516, 757}, 1.23}},
    {1, 1, 32, 256, 4, 16, 0, {{382, 512}, {554, 473}, 1.00}},
    {1, 1, 32, 512, 2, 32, 0, {{1125, 651}, {594, 264}, 1.01}},
    {1, 2, 32, 512, 1, 32, 0, {{787, 1655}, {769, 976}, 0.99}},
    {1, 2, 32, 128, 4, 32, 0, {{149, 418}, {767, 494}, 0.92}},
    // A few rows times a matrix.
    {2, 2, 32, 128, 4, 32, 0, {{226, 518}, {546, 552}, 0.92}},
    {2, 4, 8, 128, 6, 32, 0, {{273, 149}, {798, 382}, 0.96}},
    {3, 2, 24, 128, 5, 32, 0, {{177, 418}, {559, 607}, 1.04}},
    {4, 2, 16, 128, 6, 32, 0, {{228, 263}, {849, 449}, 0.93}},
    {4, 2, 32, 128, 4, 32, 0, {{300, 514}, {718, 552}, 0.90}},
    {6, 2, 16, 128, 5, 32, 0, {{262, 273}, {842, 492}, 0.95}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{729, 85}, {859, 238}, 0.98}},
    {16, 4, 4, 128, 4, 32, 0, {{298, 379}, {662, 589}, 0.97}},
};
