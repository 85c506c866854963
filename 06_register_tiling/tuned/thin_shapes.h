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
    {1, 1, 16, LANES, 4, 0, 0, {{411, 235}, {634, 567}}},
    {4, 1, 8, LANES, 3, 0, 0, {{257, 346}, {923, 485}}},
    {1, 4, 8, LANES, 3, 0, 0, {{305, 518}, {1143, 510}}},
    {2, 4, 4, LANES, 4, 0, 0, {{331, 263}, {1171, 347}}},
    {4, 4, 4, LANES, 2, 0, 0, {{480, 221}, {1466, 495}}},
    // A long K in one block, which saves the second kernel.
    {1, 1, 16, 1024, 1, 0, 0, {{1956, 753}, {613, 344}}},
    // A matrix times a vector.
    {4, 1, 12, 128, 5, 0, 5, {{102, 144}, {372, 392}}},
    {1, 1, 16, 256, 4, 0, 8, {{297, 218}, {701, 320}}},
    {4, 1, 8, 128, 7, 0, 4, {{97, 180}, {520, 666}}},
    {1, 1, 16, 128, 8, 0, 5, {{74, 24}, {396, 292}}},
    // A few rows times a matrix.
    {1, 1, 32, 1024, 1, 16, 0, {{812, 1008}, {406, 2487}}},
    {1, 2, 32, 128, 4, 32, 0, {{457, 357}, {581, 552}}},
    {2, 2, 32, 128, 4, 32, 0, {{196, 605}, {727, 608}}},
    {2, 4, 8, 128, 7, 32, 0, {{107, 284}, {960, 403}}},
    {4, 2, 16, 128, 6, 32, 0, {{227, 318}, {1052, 498}}},
    {4, 2, 32, 128, 4, 32, 0, {{253, 619}, {967, 605}}},
    {6, 2, 16, 128, 5, 32, 0, {{389, 320}, {642, 753}}},
    {12, 2, 16, 128, 4, 32, 0, {{393, 407}, {962, 1074}}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{689, 117}, {1282, 164}}},
    {16, 4, 4, 128, 4, 32, 0, {{234, 392}, {1013, 594}}},
};
