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
    {1, 1, 16, LANES, 4, 0, 0, {{410, 49}, {802, 445}, 1.12}},
    {4, 1, 8, LANES, 3, 0, 0, {{232, 184}, {1202, 462}, 1.08}},
    {1, 4, 8, LANES, 3, 0, 0, {{433, 169}, {1012, 407}, 1.02}},
    {2, 4, 4, LANES, 4, 0, 0, {{426, 86}, {1200, 311}, 1.02}},
    {4, 4, 4, LANES, 2, 0, 0, {{445, 164}, {1628, 461}, 1.03}},
    {1, 1, 32, LANES, 2, 0, 0, {{368, 163}, {904, 590}, 1.15}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{73, 70}, {386, 416}, 1.17}},
    {4, 1, 12, 128, 5, 0, 5, {{84, 139}, {239, 605}, 0.94}},
    {1, 1, 16, 128, 8, 0, 5, {{65, 31}, {453, 355}, 0.98}},
    {1, 1, 16, 256, 4, 0, 8, {{219, 176}, {718, 332}, 0.90}},
    {2, 1, 16, 256, 3, 0, 8, {{193, 196}, {530, 414}, 0.96}},
    {1, 1, 16, 512, 2, 0, 9, {{612, 195}, {834, 349}, 0.91}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{787, 421}, {670, 801}, 1.16}},
    {1, 1, 32, 256, 4, 16, 0, {{459, 450}, {796, 399}, 1.06}},
    {1, 1, 32, 512, 2, 32, 0, {{1168, 624}, {506, 283}, 1.00}},
    {1, 2, 32, 512, 1, 32, 0, {{756, 1480}, {810, 1090}, 1.00}},
    {1, 2, 32, 128, 4, 32, 0, {{219, 323}, {640, 562}, 0.94}},
    // A few rows times a matrix.
    {2, 2, 32, 128, 4, 32, 0, {{194, 481}, {671, 548}, 0.98}},
    {2, 4, 8, 128, 7, 32, 0, {{213, 166}, {700, 523}, 0.92}},
    {3, 2, 24, 128, 5, 32, 0, {{164, 397}, {667, 665}, 1.02}},
    {4, 2, 16, 128, 6, 32, 0, {{311, 215}, {761, 475}, 0.95}},
    {4, 2, 32, 128, 4, 32, 0, {{325, 471}, {760, 583}, 0.92}},
    {6, 2, 16, 128, 5, 32, 0, {{286, 260}, {792, 589}, 0.93}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{564, 109}, {987, 254}, 1.00}},
    {16, 4, 4, 128, 4, 32, 0, {{300, 348}, {843, 633}, 1.00}},
};
