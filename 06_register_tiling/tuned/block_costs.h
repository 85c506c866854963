// What one block of a kernel costs in a thin product. plan_thin_times.h makes an estimate from it.
#pragma once

// Nanoseconds: to start and to store a piece, and for each step along K.
typedef struct {
    double start, step;
} Cost;

// The tables hold numbers that are fitted to the times of whole products on Hopper. They are good
// for comparing plans, and are no measurement of one block.
typedef struct {
    Cost issue;    // it keeps the schedulers busy for this long, so the blocks of a wave add up
    Cost wait;     // it takes this long even alone, but other blocks can run meanwhile
    double memory; // a factor on the time that its bytes take
} BlockCosts;
