// How `tuned` picks a kernel and a schedule: it estimates the time of each, and takes the shortest.
#pragma once

#include "core/size.h"
#include "schedule.h"
#include "thin_shapes.h"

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
    double speed;             // its share of the peak when K is long; 0: not for ordinary products
    BlockCosts costs;         // if all are 0, they are estimated from the speed
    bool stores_fours;        // straight from its registers, so the rows of C must be aligned
} TileShape;

typedef struct {
    const TileShape *tiles;
    int tile_count;
    int units; // multiprocessors
    double second_kernel_us;
    int thin_count; // it has the first so many of thin_shapes
    int short_k;    // up to this K, any product may take the tiles of the thin ones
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
