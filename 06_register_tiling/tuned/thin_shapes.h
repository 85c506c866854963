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
    {1, 1, 16, LANES, 4, 0, 0, {{401, 146}, {499, 419}, 0.48}},
    {4, 1, 8, LANES, 3, 0, 0, {{367, 168}, {437, 653}, 0.45}},
    {1, 4, 8, LANES, 3, 0, 0, {{553, 169}, {1483, 221}, 0.80}},
    {2, 4, 4, LANES, 4, 0, 0, {{552, 71}, {851, 352}, 0.55}},
    {4, 4, 4, LANES, 2, 0, 0, {{547, 42}, {1873, 437}, 0.44}},
    {1, 1, 32, LANES, 2, 0, 0, {{848, 145}, {925, 979}, 0.47}},
    // A matrix times a vector. The longer its rows, the more lanes share one.
    {4, 1, 8, 128, 7, 0, 4, {{125, 65}, {326, 374}, 0.46}, {{118, 43}, {309, 356}, 0.47}},
    {4, 1, 12, 128, 4, 0, 5, {{53, 180}, {212, 548}, 0.40}, {{54, 172}, {207, 516}, 0.41}},
    {1, 1, 16, 128, 8, 0, 5, {{162, 33}, {182, 341}, 0.41}, {{160, 26}, {148, 341}, 0.42}},
    {2, 1, 16, 256, 3, 0, 8, {{158, 159}, {252, 521}, 0.41}, {{156, 133}, {306, 443}, 0.40}},
    {4, 1, 12, 256, 2, 0, 8, {{209, 325}, {806, 680}, 0.49}, {{211, 253}, {807, 639}, 0.51}},
    // A vector times a matrix. With a short run there are enough blocks without a split.
    {1, 1, 16, 512, 2, 8, 0, {{635, 699}, {363, 626}, 0.85}},
    {1, 1, 32, 256, 4, 16, 0, {{367, 506}, {558, 506}, 0.40}},
    {1, 1, 32, 256, 4, 32, 0, {{235, 367}, {906, 391}, 0.69}},
    {1, 1, 32, 512, 2, 32, 0, {{916, 846}, {299, 145}, 0.38}},
    {1, 2, 16, 256, 3, 32, 0, {{255, 331}, {288, 489}, 0.35}},
    // A few rows times a matrix.
    {2, 2, 16, 256, 3, 32, 0, {{199, 438}, {785, 425}, 0.36}},
    {2, 4, 8, 128, 7, 32, 0, {{227, 168}, {600, 367}, 0.36}, {{210, 164}, {534, 432}, 0.35}},
    {3, 2, 24, 128, 5, 32, 0, {{613, 332}, {331, 553}, 0.41}},
    {4, 2, 16, 128, 6, 32, 0, {{230, 272}, {605, 539}, 0.43}},
    {4, 2, 32, 128, 4, 32, 0, {{264, 577}, {293, 799}, 0.42}},
    {5, 2, 16, 128, 5, 32, 0, {{419, 223}, {265, 688}, 0.38}},
    {6, 2, 16, 128, 5, 32, 0, {{330, 278}, {415, 804}, 0.41}},
    // The same for a large B. More threads read longer runs of its rows.
    {4, 4, 8, 256, 3, 32, 0, {{661, 409}, {762, 643}, 0.37}, {{659, 427}, {719, 713}, 0.31}},
    {6, 4, 8, 256, 2, 32, 0, {{702, 684}, {692, 683}, 0.31}, {{2505, 475}, {893, 901}, 0.32}},
    {8, 2, 16, 256, 2, 32, 0, {{910, 633}, {868, 765}, 0.40}},
    // A very short K.
    {16, 2, 1, 256, 3, 16, 0, {{718, 91}, {859, 490}, 1.50}},
    {16, 4, 4, 128, 4, 32, 0, {{617, 455}, {818, 540}, 0.51}, {{667, 387}, {856, 501}, 0.57}},
    // Up to 6 rows times a large B, above all if it is aligned.
    {1, 4, 16, 256, 2, 32, 0, {{385, 749}, {738, 759}, 0.48}, {{425, 624}, {802, 813}, 0.48}},
    {2, 4, 4, 256, 5, 32, 0, {{638, 246}, {876, 386}, 0.47}, {{727, 167}, {697, 446}, 0.39}},
    {6, 4, 4, 256, 3, 32, 0, {{1252, 425}, {972, 451}, 0.40}, {{1152, 384}, {952, 437}, 0.45}},
};
