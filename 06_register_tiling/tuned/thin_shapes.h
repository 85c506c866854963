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
    {1, 1, 16, LANES, 4, 0, 0, {{538, 56}, {601, 470}, 0.39}},
    {4, 1, 8, LANES, 3, 0, 0, {{352, 141}, {680, 615}, 0.45}},
    {1, 4, 8, LANES, 3, 0, 0, {{402, 217}, {926, 417}, 0.46}},
    {2, 4, 4, LANES, 4, 0, 0, {{467, 81}, {1054, 305}, 0.47}},
    {4, 4, 4, LANES, 2, 0, 0, {{525, 89}, {2023, 386}, 0.42}},
    {1, 1, 32, LANES, 2, 0, 0, {{702, 133}, {700, 681}, 0.37}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{112, 84}, {317, 297}, 0.47}},
    {4, 1, 12, 128, 4, 0, 5, {{52, 190}, {168, 537}, 0.41}},
    {1, 1, 16, 128, 8, 0, 5, {{58, 32}, {291, 319}, 0.36}},
    {2, 1, 16, 256, 3, 0, 8, {{193, 181}, {589, 437}, 0.30}},
    {4, 1, 12, 256, 2, 0, 8, {{222, 330}, {1084, 591}, 0.38}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{730, 493}, {616, 767}, 0.98}},
    {1, 1, 32, 256, 4, 16, 0, {{426, 416}, {663, 457}, 0.39}},
    {1, 1, 32, 256, 4, 32, 0, {{186, 344}, {750, 288}, 0.37}},
    {1, 1, 32, 512, 2, 32, 0, {{1167, 565}, {346, 189}, 0.40}},
    {1, 2, 16, 256, 3, 32, 0, {{131, 331}, {553, 448}, 0.37}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{458, 294}, {697, 386}, 0.42}},
    {2, 4, 8, 128, 7, 32, 0, {{213, 144}, {825, 291}, 0.41}},
    {3, 2, 24, 128, 5, 32, 0, {{165, 332}, {711, 479}, 0.81}},
    {4, 2, 16, 128, 6, 32, 0, {{217, 220}, {849, 417}, 0.40}},
    {4, 2, 32, 128, 4, 32, 0, {{392, 328}, {679, 996}, 0.38}},
    {5, 2, 16, 128, 5, 32, 0, {{283, 228}, {815, 471}, 0.53}},
    {6, 2, 16, 128, 5, 32, 0, {{364, 245}, {613, 620}, 0.39}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{808, 94}, {847, 477}, 2.04}},
    {16, 4, 4, 128, 4, 32, 0, {{712, 387}, {822, 530}, 0.94}},
};
