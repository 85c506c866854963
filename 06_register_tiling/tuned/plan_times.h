// How long a plan will take: the estimates that plan.c compares. plan_thin_times.h has more.
//
// The constants are fitted to the times of many plans and shapes on Hopper. On another GPU a poor
// estimate costs some speed, never correctness.
#pragma once

#include "plan.h"

#include <math.h>
#include <stdint.h>

static const double FMAS_PER_US = 253e3;       // a multiprocessor's peak: 128 lanes at 1.98 GHz
static const double LONE_WARP_SPEED = 0.87;    // a scheduler with one warp cannot hide a stall
static const double PIECE_OVERHEAD_K = 28;     // starting and storing a piece, as a length of K
static const double SECOND_PIECE_US = 0.9;     // a share that crosses tiles refills its pipeline
static const double REDUCE_BYTES_PER_US = 5e6; // the slots are mostly still in L2

enum { SCHEDULERS = 4 }; // on a multiprocessor

static int64_t ceil_ratio(int64_t count, int64_t group)
{
    return (count + group - 1) / group;
}

// The same for small numbers, where it is quicker: the planner runs before every launch.
static int groups(int count, int group)
{
    return (int)(((unsigned)count + group - 1) / group);
}

// The time for a multiprocessor to take `blocks` blocks through `depth` of K, side by side.
static double wave_us(const TileShape *tile, int blocks, double depth)
{
    double warps = tile->warps * blocks;
    double busy = warps > SCHEDULERS ? 1 : LONE_WARP_SPEED * warps / SCHEDULERS;
    return (double)blocks * tile->rows * tile->columns * depth / (FMAS_PER_US * tile->speed * busy);
}

// An ordinary product is limited by its arithmetic.
static double ordinary_us(const Plan *plan, const TileShape *tile, const Machine *machine)
{
    const Schedule *s = &plan->schedule;
    int units = machine->units;
    int whole_each = (int)ceil_ratio(s->whole_tiles, units);
    int full_waves = whole_each / tile->blocks, rest = whole_each % tile->blocks;
    double depth = s->span + PIECE_OVERHEAD_K;
    double us = full_waves * wave_us(tile, tile->blocks, depth);
    // After a full wave, the rest are not spread evenly: the first free multiprocessor fills up.
    if (rest > 0)
        us += wave_us(tile, full_waves > 0 ? tile->blocks : rest, depth);
    if (s->split_tiles == 0)
        return us;

    int shares = plan->blocks - s->whole_tiles, pieces_each = s->span % s->share ? 2 : 1;
    int slots = pieces_each == 1 ? shares : shares + s->split_tiles;
    double bytes = (double)(slots + s->split_tiles) * tile->rows * tile->columns * sizeof(float);
    us += wave_us(tile, (int)ceil_ratio(shares, units), s->share + pieces_each * PIECE_OVERHEAD_K);
    return us + (pieces_each - 1) * SECOND_PIECE_US + machine->second_kernel_us +
           bytes / REDUCE_BYTES_PER_US;
}
