// How `tuned` picks a kernel and a schedule: it estimates the time of each, and takes the shortest.
#pragma once

#include "core/size.h"
#include "schedule.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// A product is thin if a side is this short. Then the planner has more kernels to choose from.
enum { THIN_SIDE = 64 };

// What the planner must know of a tiled kernel.
typedef struct {
    int rows, columns, depth; // of a block's tile, and of its step along K
    int warps, blocks;        // in a block, and blocks that fit on a multiprocessor
    double speed;             // the share of the peak that it reaches when K is long
    bool thin_only;           // it is for thin products alone
} TileShape;

// A form of the thin kernel.
typedef struct {
    int rows, columns, depth; // a thread's sums, and the steps along K that it loads at a time
    int threads, blocks;      // in a block, and blocks that fit on a multiprocessor
} ThinShape;

enum { THIN_COUNT = 7 };

// All three tracks have the same forms. CUDA needs them as constants of a template.
#ifdef __cplusplus
constexpr
#else
static const
#endif
    ThinShape thin_shapes[THIN_COUNT] = {
        {1, 1, 16, LANES, 4}, // dot products, and all that is small
        {4, 1, 4, LANES, 4},  // a matrix times a vector
        {1, 4, 8, LANES, 3},  // a vector times a matrix
        {2, 4, 4, LANES, 4},  // two rows
        {4, 4, 4, LANES, 3},  // a few rows, a few columns, or a very short K
        {1, 1, 32, LANES, 2}, // few blocks, each with more loads under way
        {1, 1, 16, 1024, 1},  // a long K in one block, which saves the second kernel
};

typedef struct {
    const TileShape *tiles;
    int tile_count;
    int units; // multiprocessors
    double second_kernel_us;
    int thin_threads; // the largest block that the thin kernel may have; 0 if there is no such
                      // kernel
} Machine;

typedef enum {
    SPLIT_ANY,
    SPLIT_NONE,   // whole tiles only
    SPLIT_EVEN,   // each left-over tile in the same number of shares
    SPLIT_STREAM, // shares that run on from one left-over tile into the next
} Split;

// Zeros leave the choice to the planner. Anything else forces a path, for a test or an experiment.
typedef struct {
    int tile; // counted from 1
    Split split;
    int units; // plan as if the device had this many multiprocessors
    int thin;  // in place of a tile, this form of the thin kernel, counted from 1
} PlanLimits;

typedef struct {
    int tile; // an index into the track's tiles, or into thin_shapes
    Schedule schedule;
    int blocks;
    size_t workspace_bytes;
    bool is_thin;       // it uses the thin kernel
    Lanes lanes;        // of the thin kernel
    Lanes reduce_lanes; // of the reduction
    int reduce_blocks;  // for each split tile
} Plan;

Plan plan_choose_stack(Shape shape, Stack stack, Machine machine, PlanLimits limits);

static const Stack ONE_PRODUCT = {1, 0, 0, 0};

static inline Plan plan_choose(Shape shape, Machine machine, PlanLimits limits)
{
    return plan_choose_stack(shape, ONE_PRODUCT, machine, limits);
}

// From TUNED_TILE, TUNED_THIN, TUNED_SPLIT and TUNED_UNITS. For the chapter's program: a bad value
// ends it.
PlanLimits plan_limits_from_environment(int tile_count);

#ifdef __cplusplus
}
#endif
