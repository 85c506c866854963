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

// The form for a large matrix with long rows times a vector, counted from 0: see plan_long_rows.h.
enum { LONG_ROW_FORM = 10 };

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
    {1, 1, 16, LANES, 4, 0, 0, {{413, 141}, {522, 424}, 0.48}},
    {4, 1, 8, LANES, 3, 0, 0, {{369, 167}, {451, 660}, 0.46}},
    {1, 4, 8, LANES, 3, 0, 0, {{544, 167}, {1509, 226}, 0.75}},
    {2, 4, 4, LANES, 4, 0, 0, {{564, 68}, {863, 351}, 0.55}},
    {4, 4, 4, LANES, 2, 0, 0, {{535, 44}, {1892, 419}, 0.46}},
    {1, 1, 32, LANES, 2, 0, 0, {{842, 145}, {921, 964}, 0.47}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{124, 65}, {329, 376}, 0.47}, {{118, 43}, {314, 355}, 0.48}},
    {4, 1, 12, 128, 4, 0, 5, {{53, 180}, {211, 551}, 0.40}, {{54, 172}, {206, 514}, 0.41}},
    {1, 1, 16, 128, 8, 0, 5, {{159, 34}, {187, 347}, 0.42}, {{155, 26}, {153, 349}, 0.42}},
    {2, 1, 16, 256, 3, 0, 8, {{159, 160}, {265, 530}, 0.41}, {{156, 133}, {309, 451}, 0.40}},
    {4, 1, 12, 256, 2, 0, 8, {{209, 323}, {812, 679}, 0.49}, {{211, 254}, {810, 641}, 0.51}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{645, 701}, {372, 641}, 0.85}},
    {1, 1, 32, 256, 4, 16, 0, {{372, 507}, {580, 514}, 0.40}},
    {1, 1, 32, 256, 4, 32, 0, {{237, 377}, {916, 395}, 0.65}},
    {1, 1, 32, 512, 2, 32, 0, {{940, 852}, {301, 145}, 0.39}},
    {1, 2, 16, 256, 3, 32, 0, {{282, 336}, {311, 496}, 0.36}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{210, 436}, {803, 434}, 0.37}},
    {2, 4, 8, 128, 7, 32, 0, {{234, 160}, {591, 410}, 0.38}, {{233, 145}, {526, 472}, 0.36}},
    {3, 2, 24, 128, 5, 32, 0, {{635, 332}, {333, 569}, 0.41}},
    {4, 2, 16, 128, 6, 32, 0, {{226, 278}, {617, 560}, 0.43}},
    {4, 2, 32, 128, 4, 32, 0, {{269, 582}, {315, 810}, 0.42}},
    {5, 2, 16, 128, 5, 32, 0, {{428, 226}, {283, 702}, 0.39}},
    {6, 2, 16, 128, 5, 32, 0, {{336, 278}, {429, 817}, 0.41}},
    // The same for a large B. More threads read longer runs of its rows.
    {4, 4, 8, 256, 3, 32, 0, {{664, 404}, {758, 674}, 0.38}, {{730, 374}, {781, 743}, 0.33}},
    {6, 4, 8, 256, 2, 32, 0, {{712, 686}, {699, 664}, 0.32}, {{2408, 718}, {880, 424}, 0.25}},
    {8, 2, 16, 256, 2, 32, 0, {{895, 635}, {885, 777}, 0.41}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{743, 91}, {868, 485}, 1.50}},
    {16, 4, 4, 128, 4, 32, 0, {{644, 447}, {821, 539}, 0.52}, {{686, 386}, {870, 505}, 0.58}},
    // Up to 6 rows times a large B, above all if it is aligned.
    {1, 4, 16, 256, 2, 32, 0, {{382, 726}, {735, 754}, 0.48}, {{414, 569}, {790, 783}, 0.48}},
    {2, 4, 4, 256, 5, 32, 0, {{627, 243}, {876, 385}, 0.46}, {{609, 113}, {716, 565}, 0.43}},
    {6, 4, 4, 256, 3, 32, 0, {{1239, 423}, {972, 451}, 0.40}, {{1158, 386}, {951, 438}, 0.45}},
};
