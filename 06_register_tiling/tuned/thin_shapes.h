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
enum { THIN_COUNT = 28, PORTABLE_THIN_COUNT = 6 };

// The forms for a large matrix with long rows times a vector, counted from 0: see plan_long_rows.
enum { LONG_ROW_FORM = 7, LONG_VECTOR_FORM = 10 };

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
    {1, 1, 16, LANES, 4, 0, 0, {{435, 79}, {677, 403}, 0.47}},
    {4, 1, 8, LANES, 3, 0, 0, {{356, 196}, {675, 540}, 0.45}},
    {1, 4, 8, LANES, 3, 0, 0, {{455, 177}, {1309, 341}, 0.48}},
    {2, 4, 4, LANES, 4, 0, 0, {{533, 57}, {963, 342}, 0.48}},
    {4, 4, 4, LANES, 2, 0, 0, {{546, 69}, {1938, 368}, 0.50}},
    {1, 1, 32, LANES, 2, 0, 0, {{729, 135}, {822, 800}, 0.46}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{95, 52}, {377, 344}, 0.48}},
    {4, 1, 12, 128, 4, 0, 5, {{53, 199}, {182, 574}, 0.39}},
    {1, 1, 16, 128, 8, 0, 5, {{119, 45}, {248, 353}, 0.42}},
    {2, 1, 16, 256, 3, 0, 8, {{180, 181}, {456, 461}, 0.42}},
    {4, 1, 12, 256, 2, 0, 8, {{215, 323}, {899, 699}, 0.46}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{714, 520}, {549, 698}, 0.91}},
    {1, 1, 32, 256, 4, 16, 0, {{436, 437}, {603, 533}, 0.40}},
    {1, 1, 32, 256, 4, 32, 0, {{225, 374}, {895, 406}, 0.41}},
    {1, 1, 32, 512, 2, 32, 0, {{1069, 760}, {326, 154}, 0.36}},
    {1, 2, 16, 256, 3, 32, 0, {{248, 350}, {475, 494}, 0.34}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{262, 374}, {852, 443}, 0.37}},
    {2, 4, 8, 128, 7, 32, 0, {{221, 166}, {824, 324}, 0.38}},
    {3, 2, 24, 128, 5, 32, 0, {{857, 378}, {391, 471}, 0.30}},
    {4, 2, 16, 128, 6, 32, 0, {{216, 267}, {838, 454}, 0.40}},
    {4, 2, 32, 128, 4, 32, 0, {{330, 512}, {462, 802}, 0.42}},
    {5, 2, 16, 128, 5, 32, 0, {{393, 241}, {576, 575}, 0.32}},
    {6, 2, 16, 128, 5, 32, 0, {{322, 280}, {666, 693}, 0.42}},
    // The same for a large B. More threads read longer runs of its rows.
    {4, 4, 8, 256, 3, 32, 0, {{646, 465}, {883, 518}, 0.34}},
    {6, 4, 8, 256, 2, 32, 0, {{867, 623}, {773, 555}, 0.37}},
    {8, 2, 16, 256, 2, 32, 0, {{844, 663}, {922, 759}, 0.40}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{767, 92}, {909, 441}, 1.35}},
    {16, 4, 4, 128, 4, 32, 0, {{858, 356}, {858, 511}, 0.64}},
};
