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
    BlockCosts costs_in_fours; // of its second kernel, for aligned matrices; 0 if it has none
} ThinShape;

// OpenCL and Metal have only the first few.
enum { THIN_COUNT = 31, PORTABLE_THIN_COUNT = 6 };

// The forms that plan_long_rows.h asks for by name, counted from 0.
enum { LONG_ROW_FORM = 10, HUGE_B_FORM = 28 };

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
    {1, 1, 16, LANES, 4, 0, 0, {{503, 131}, {488, 439}, 0.47}},
    {4, 1, 8, LANES, 3, 0, 0, {{479, 160}, {498, 570}, 0.45}},
    {1, 4, 8, LANES, 3, 0, 0, {{657, 192}, {1530, 204}, 0.85}},
    {2, 4, 4, LANES, 4, 0, 0, {{598, 57}, {806, 374}, 0.49}},
    {4, 4, 4, LANES, 2, 0, 0, {{513, 38}, {2062, 493}, 0.35}},
    {1, 1, 32, LANES, 2, 0, 0, {{860, 145}, {935, 1028}, 0.47}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{159, 102}, {249, 333}, 0.44}, {{111, 43}, {287, 358}, 0.49}},
    {4, 1, 12, 128, 4, 0, 5, {{53, 168}, {204, 444}, 0.41}, {{55, 178}, {205, 504}, 0.43}},
    {1, 1, 16, 128, 8, 0, 5, {{145, 28}, {196, 335}, 0.42}, {{137, 24}, {166, 338}, 0.45}},
    {2, 1, 16, 256, 3, 0, 8, {{157, 179}, {221, 565}, 0.32}, {{140, 123}, {228, 303}, 0.36}},
    {4, 1, 12, 256, 2, 0, 8, {{205, 297}, {780, 626}, 0.49}, {{211, 246}, {797, 619}, 0.51}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{575, 855}, {337, 691}, 0.85}},
    {1, 1, 32, 256, 4, 16, 0, {{296, 538}, {297, 618}, 0.36}},
    {1, 1, 32, 256, 4, 32, 0, {{249, 372}, {675, 430}, 0.55}},
    {1, 1, 32, 512, 2, 32, 0, {{858, 834}, {286, 140}, 0.35}},
    {1, 2, 16, 256, 3, 32, 0, {{516, 248}, {312, 451}, 0.36}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{245, 434}, {696, 446}, 0.36}},
    {2, 4, 8, 128, 7, 32, 0, {{207, 168}, {571, 459}, 0.36}, {{338, 145}, {270, 478}, 0.35}},
    {3, 2, 24, 128, 5, 32, 0, {{383, 352}, {369, 619}, 0.34}},
    {4, 2, 16, 128, 6, 32, 0, {{287, 261}, {677, 428}, 0.44}},
    {4, 2, 32, 128, 4, 32, 0, {{231, 621}, {316, 771}, 0.42}},
    {5, 2, 16, 128, 5, 32, 0, {{378, 247}, {385, 616}, 0.32}},
    {6, 2, 16, 128, 5, 32, 0, {{372, 253}, {476, 760}, 0.39}},
    // The same for a large B. More threads read longer runs of its rows.
    {4, 4, 8, 256, 3, 32, 0, {{769, 436}, {951, 559}, 0.31}, {{807, 440}, {832, 1462}, 0.19}},
    {6, 4, 8, 256, 2, 32, 0, {{1404, 531}, {721, 645}, 0.16}, {{4000, 415}, {967, 667}, 0.19}},
    {8, 2, 16, 256, 2, 32, 0, {{1075, 559}, {733, 838}, 0.43}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{926, 92}, {796, 524}, 1.64}},
    {16, 4, 4, 128, 4, 32, 0, {{715, 507}, {731, 495}, 0.51}, {{828, 430}, {767, 468}, 0.63}},
    // One or two rows times a huge B. One block has a multiprocessor to itself.
    {2, 4, 16, 512, 1, 32, 0, {{952, 920}, {1248, 669}, 0.28}, {{997, 1091}, {1720, 777}, 0.35}},
    // Up to 6 rows times a large B, above all if it is aligned.
    {2, 4, 4, 256, 5, 32, 0, {{420, 226}, {794, 373}, 0.52}, {{263, 215}, {485, 408}, 0.37}},
    {6, 4, 4, 256, 3, 32, 0, {{1098, 402}, {949, 446}, 0.40}, {{628, 203}, {868, 324}, 1.05}},
};
