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
    {1, 1, 16, LANES, 4, 0, 0, {{349, 181}, {719, 438}, 1.06}},
    {4, 1, 8, LANES, 3, 0, 0, {{319, 279}, {946, 444}, 1.06}},
    {1, 4, 8, LANES, 3, 0, 0, {{421, 248}, {979, 486}, 1.02}},
    {2, 4, 4, LANES, 4, 0, 0, {{417, 95}, {1407, 303}, 1.08}},
    {4, 4, 4, LANES, 2, 0, 0, {{638, 178}, {1389, 457}, 1.03}},
    {1, 1, 32, LANES, 2, 0, 0, {{441, 447}, {743, 588}, 1.02}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{99, 78}, {458, 302}, 1.24}},
    {4, 1, 12, 128, 5, 0, 5, {{79, 131}, {304, 516}, 1.00}},
    {1, 1, 16, 128, 8, 0, 5, {{90, 32}, {403, 333}, 1.03}},
    {1, 1, 16, 256, 4, 0, 8, {{257, 170}, {878, 324}, 0.92}},
    {2, 1, 16, 256, 3, 0, 8, {{243, 189}, {650, 400}, 1.01}},
    {1, 1, 16, 512, 2, 0, 9, {{303, 467}, {933, 275}, 0.84}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{694, 512}, {577, 808}, 1.12}},
    {1, 1, 32, 256, 4, 16, 0, {{479, 445}, {655, 410}, 1.12}},
    {1, 1, 32, 512, 2, 32, 0, {{919, 731}, {509, 314}, 1.03}},
    {1, 2, 32, 512, 1, 32, 0, {{669, 916}, {886, 1053}, 1.09}},
    {1, 2, 32, 128, 4, 32, 0, {{265, 259}, {884, 583}, 0.96}},
    // A few rows times a matrix.
    {2, 2, 32, 128, 4, 32, 0, {{264, 501}, {531, 564}, 0.97}},
    {2, 4, 8, 128, 7, 32, 0, {{232, 147}, {562, 602}, 0.92}},
    {3, 2, 24, 128, 5, 32, 0, {{154, 442}, {566, 632}, 1.11}},
    {4, 2, 16, 128, 6, 32, 0, {{213, 294}, {743, 470}, 0.86}},
    {4, 2, 32, 128, 4, 32, 0, {{338, 510}, {630, 639}, 0.88}},
    {6, 2, 16, 128, 5, 32, 0, {{287, 280}, {869, 510}, 0.92}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{824, 113}, {860, 342}, 1.03}},
    {16, 4, 4, 128, 4, 32, 0, {{647, 317}, {966, 567}, 1.18}},
};
