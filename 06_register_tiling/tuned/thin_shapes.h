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
enum { THIN_COUNT = 20, PORTABLE_THIN_COUNT = 5 };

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
    {1, 1, 16, LANES, 4, 0, 0, {{563, 262}, {841, 395}, 0.93}},
    {4, 1, 8, LANES, 3, 0, 0, {{303, 431}, {900, 494}, 1.05}},
    {1, 4, 8, LANES, 3, 0, 0, {{360, 341}, {1267, 404}, 1.04}},
    {2, 4, 4, LANES, 4, 0, 0, {{464, 180}, {1240, 336}, 1.01}},
    {4, 4, 4, LANES, 2, 0, 0, {{488, 188}, {1817, 466}, 0.96}},
    // A long K in one block, which saves the second kernel.
    {1, 1, 16, 1024, 1, 0, 0, {{1220, 915}, {882, 568}, 1.05}},
    // A matrix times a vector.
    {4, 1, 12, 128, 5, 0, 5, {{45, 248}, {283, 451}, 0.94}},
    {1, 1, 16, 256, 4, 0, 8, {{251, 217}, {734, 485}, 1.06}},
    {4, 1, 8, 128, 7, 0, 4, {{164, 175}, {588, 510}, 1.07}},
    {1, 1, 16, 128, 8, 0, 5, {{119, 21}, {233, 298}, 0.97}},
    // A few rows times a matrix.
    {1, 1, 32, 1024, 1, 16, 0, {{580, 3035}, {886, 618}, 0.81}},
    {1, 2, 32, 128, 4, 32, 0, {{583, 323}, {569, 506}, 0.95}},
    {2, 2, 32, 128, 4, 32, 0, {{192, 574}, {813, 536}, 0.93}},
    {2, 4, 8, 128, 7, 32, 0, {{293, 207}, {781, 434}, 0.89}},
    {4, 2, 16, 128, 6, 32, 0, {{212, 293}, {1201, 490}, 0.95}},
    {4, 2, 32, 128, 4, 32, 0, {{191, 585}, {999, 715}, 0.92}},
    {6, 2, 16, 128, 5, 32, 0, {{294, 297}, {1068, 643}, 0.97}},
    {12, 2, 16, 128, 4, 32, 0, {{327, 454}, {1257, 873}, 0.93}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{430, 124}, {1187, 208}, 0.99}},
    {16, 4, 4, 128, 4, 32, 0, {{239, 370}, {819, 580}, 0.87}},
};
