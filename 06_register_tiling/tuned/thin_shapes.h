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

// The form for a large matrix with long rows times a vector, counted from 0.
enum { LONG_ROW_FORM = 7 };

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
    {1, 1, 16, LANES, 4, 0, 0, {{410, 65}, {713, 435}, 0.47}},
    {4, 1, 8, LANES, 3, 0, 0, {{385, 140}, {756, 524}, 0.49}},
    {1, 4, 8, LANES, 3, 0, 0, {{369, 185}, {986, 383}, 0.49}},
    {2, 4, 4, LANES, 4, 0, 0, {{489, 60}, {980, 347}, 0.50}},
    {4, 4, 4, LANES, 2, 0, 0, {{611, 84}, {1731, 377}, 0.57}},
    {1, 1, 32, LANES, 2, 0, 0, {{706, 134}, {771, 731}, 0.46}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{118, 86}, {393, 390}, 0.52}},
    {4, 1, 12, 128, 4, 0, 5, {{53, 226}, {172, 676}, 0.38}},
    {1, 1, 16, 128, 8, 0, 5, {{134, 48}, {302, 365}, 0.40}},
    {2, 1, 16, 256, 3, 0, 8, {{194, 196}, {526, 482}, 0.41}},
    {4, 1, 12, 256, 2, 0, 8, {{218, 332}, {932, 727}, 0.45}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{700, 484}, {615, 765}, 0.94}},
    {1, 1, 32, 256, 4, 16, 0, {{446, 425}, {660, 542}, 0.41}},
    {1, 1, 32, 256, 4, 32, 0, {{238, 373}, {971, 383}, 0.43}},
    {1, 1, 32, 512, 2, 32, 0, {{1279, 673}, {329, 154}, 0.42}},
    {1, 2, 16, 256, 3, 32, 0, {{167, 438}, {631, 454}, 0.38}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{404, 371}, {796, 443}, 0.43}},
    {2, 4, 8, 128, 7, 32, 0, {{206, 164}, {893, 335}, 0.43}},
    {3, 2, 24, 128, 5, 32, 0, {{200, 381}, {775, 509}, 0.43}},
    {4, 2, 16, 128, 6, 32, 0, {{200, 263}, {873, 437}, 0.42}},
    {4, 2, 32, 128, 4, 32, 0, {{348, 457}, {449, 894}, 0.42}},
    {5, 2, 16, 128, 5, 32, 0, {{315, 256}, {716, 538}, 0.42}},
    {6, 2, 16, 128, 5, 32, 0, {{318, 276}, {726, 657}, 0.43}},
    // The same for a large B. More threads read longer runs of its rows.
    {4, 4, 8, 256, 3, 32, 0, {{489, 488}, {934, 480}, 0.40}},
    {6, 4, 8, 256, 2, 32, 0, {{809, 584}, {891, 547}, 0.42}},
    {8, 2, 16, 256, 2, 32, 0, {{789, 687}, {887, 746}, 0.41}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{797, 93}, {883, 453}, 1.79}},
    {16, 4, 4, 128, 4, 32, 0, {{962, 302}, {866, 506}, 0.72}},
};
