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
    {1, 1, 16, LANES, 4, 0, 0, {{594, 259}, {844, 474}, 0.94}},
    {4, 1, 8, LANES, 3, 0, 0, {{323, 400}, {926, 519}, 1.07}},
    {1, 4, 8, LANES, 3, 0, 0, {{393, 388}, {1181, 398}, 1.04}},
    {2, 4, 4, LANES, 4, 0, 0, {{392, 177}, {1284, 374}, 1.01}},
    {4, 4, 4, LANES, 2, 0, 0, {{456, 195}, {1776, 483}, 1.01}},
    // A long K in one block, which saves the second kernel.
    {1, 1, 16, 1024, 1, 0, 0, {{1404, 772}, {690, 441}, 1.09}},
    // A matrix times a vector.
    {4, 1, 12, 128, 5, 0, 5, {{86, 162}, {325, 545}, 0.95}},
    {1, 1, 16, 256, 4, 0, 8, {{338, 263}, {754, 315}, 1.03}},
    {4, 1, 8, 128, 7, 0, 4, {{102, 250}, {501, 645}, 1.00}},
    {1, 1, 16, 128, 8, 0, 5, {{91, 30}, {299, 321}, 0.98}},
    // A few rows times a matrix.
    {1, 1, 32, 1024, 1, 16, 0, {{852, 3035}, {779, 528}, 0.81}},
    {1, 2, 32, 128, 4, 32, 0, {{619, 319}, {526, 517}, 0.94}},
    {2, 2, 32, 128, 4, 32, 0, {{177, 571}, {743, 609}, 0.96}},
    {2, 4, 8, 128, 7, 32, 0, {{308, 202}, {768, 438}, 0.95}},
    {4, 2, 16, 128, 6, 32, 0, {{208, 295}, {1120, 488}, 0.94}},
    {4, 2, 32, 128, 4, 32, 0, {{170, 588}, {951, 729}, 0.90}},
    {6, 2, 16, 128, 5, 32, 0, {{388, 278}, {787, 698}, 0.97}},
    {12, 2, 16, 128, 4, 32, 0, {{339, 441}, {994, 892}, 0.95}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{716, 106}, {1114, 194}, 0.98}},
    {16, 4, 4, 128, 4, 32, 0, {{222, 385}, {839, 588}, 0.86}},
};
