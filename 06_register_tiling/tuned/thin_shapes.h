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
    {1, 1, 16, LANES, 4, 0, 0, {{429, 39}, {753, 384}, 0.45}},
    {4, 1, 8, LANES, 3, 0, 0, {{310, 226}, {687, 605}, 0.45}},
    {1, 4, 8, LANES, 3, 0, 0, {{413, 227}, {917, 455}, 0.48}},
    {2, 4, 4, LANES, 4, 0, 0, {{467, 89}, {1009, 327}, 0.54}},
    {4, 4, 4, LANES, 2, 0, 0, {{530, 97}, {1862, 381}, 0.53}},
    {1, 1, 32, LANES, 2, 0, 0, {{740, 219}, {529, 763}, 0.36}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{110, 88}, {401, 334}, 0.51}},
    {4, 1, 12, 128, 4, 0, 5, {{52, 257}, {171, 729}, 0.31}},
    {1, 1, 16, 128, 8, 0, 5, {{54, 32}, {334, 376}, 0.44}},
    {2, 1, 16, 256, 3, 0, 8, {{175, 148}, {638, 424}, 0.39}},
    {4, 1, 12, 256, 2, 0, 8, {{225, 331}, {1164, 554}, 0.41}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{706, 507}, {591, 799}, 1.00}},
    {1, 1, 32, 256, 4, 16, 0, {{449, 377}, {762, 381}, 0.44}},
    {1, 1, 32, 256, 4, 32, 0, {{250, 352}, {686, 339}, 0.42}},
    {1, 1, 32, 512, 2, 32, 0, {{1090, 629}, {333, 173}, 0.45}},
    {1, 2, 16, 256, 3, 32, 0, {{139, 403}, {532, 448}, 0.39}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{458, 342}, {742, 402}, 0.48}},
    {2, 4, 8, 128, 7, 32, 0, {{220, 154}, {799, 334}, 0.50}},
    {3, 2, 24, 128, 5, 32, 0, {{167, 362}, {716, 526}, 0.86}},
    {4, 2, 16, 128, 6, 32, 0, {{252, 218}, {757, 474}, 0.48}},
    {4, 2, 32, 128, 4, 32, 0, {{372, 347}, {693, 1132}, 0.43}},
    {5, 2, 16, 128, 5, 32, 0, {{281, 252}, {759, 500}, 0.60}},
    {6, 2, 16, 128, 5, 32, 0, {{332, 251}, {654, 651}, 0.51}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{836, 95}, {1058, 457}, 1.60}},
    {16, 4, 4, 128, 4, 32, 0, {{759, 407}, {910, 536}, 0.94}},
};
