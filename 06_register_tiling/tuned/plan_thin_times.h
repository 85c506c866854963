// How long a plan for a thin product will take. As in plan_times.h, the constants are fitted.
//
// A thin product has three limits, which are often close: the instructions to issue, the time that
// a block waits, and the memory. They overlap in part, so in each wave of blocks they add like the
// sides of a right angle.
#pragma once

#include "plan_times.h"

// Microseconds of one block: for each piece, and for each k in it.
typedef struct {
    double piece, k;
} Cost;

typedef struct {
    Cost issue, wait;
} BlockCosts;

// The bytes of the whole stack.
typedef struct {
    double a, b, c;
} Bytes;

static bool stays_in_l2(Bytes bytes)
{
    return bytes.a + bytes.b + bytes.c <= 36e6;
}

static int halvings(int count)
{
    int times = 0;
    for (; count > 1; count /= 2)
        times++;
    return times;
}

// A tiled kernel. Its speed includes some waiting, which is counted apart here.
static const double SPEED_WITHOUT_WAITS = 1.08;
static const double PIECE_STEPS = 2.46, PIECE_WAIT_STEPS = 25.1; // as steps along K
static const double LONE_BLOCK_WAIT = 0.497; // its warps may be too few for all the schedulers
static const double L2_STEP_US = 0.091, MEMORY_STEP_US = 0.1;

static BlockCosts tile_costs(const TileShape *tile, Bytes bytes)
{
    double k_us = tile->rows * tile->columns / FMAS_PER_US;
    double lone_k_us = k_us * LONE_BLOCK_WAIT * SCHEDULERS / tile->warps;
    double step_us = stays_in_l2(bytes) ? L2_STEP_US : MEMORY_STEP_US;
    Cost issue = {PIECE_STEPS * tile->depth * k_us, k_us / (tile->speed * SPEED_WITHOUT_WAITS)};
    Cost wait = {PIECE_WAIT_STEPS * tile->depth * lone_k_us, lone_k_us + step_us / tile->depth};
    return (BlockCosts){issue, wait};
}

// The thin kernel, in nanoseconds for a block of LANES threads. A round halves the lanes along K.
static const double START_NS = 259, STORE_NS = 47.3, LOAD_NS = 4.12, CACHE_LINE_NS = 3.52;
static const double START_WAIT_NS = 135, ROUND_NS = 3.7, ROUND_WAIT_NS = 20;
static const double LOAD_WAIT_NS = 10.5, L2_WAIT_NS = 93, MEMORY_WAIT_NS = 515;

static BlockCosts thin_costs(const ThinShape *t, Lanes lanes, Shape shape, Bytes bytes)
{
    // A warp's load touches a cache line for each row that it reads, unless the rows are short.
    int a_rows = groups(32, lanes.n * lanes.k), b_rows = lesser(lanes.k, groups(32, lanes.n));
    int lines = t->rows * groups(a_rows * lesser(shape.k, 32), 32) +
                t->columns * groups(b_rows * lesser(shape.n, 32), 32);
    int rounds = halvings(lanes.k), loads = t->rows + t->columns;
    double start_ns = START_NS + t->rows * t->columns * (STORE_NS + rounds * ROUND_NS);
    double turn_ns = CACHE_LINE_NS * lines + LOAD_NS * loads;
    double turn_wait_ns =
        (stays_in_l2(bytes) ? L2_WAIT_NS : MEMORY_WAIT_NS) / t->depth + LOAD_WAIT_NS * loads;
    double size = (double)t->threads / LANES;
    Cost issue = {size * start_ns / 1000, size * turn_ns / lanes.k / 1000};
    Cost wait = {(START_WAIT_NS + rounds * ROUND_WAIT_NS) / 1000, turn_wait_ns / lanes.k / 1000};
    return (BlockCosts){issue, wait};
}

// Memory is slower if a block touches only a short run of each row, as if the run were longer.
// So these rates are for endless runs, and higher than any that can be measured.
static const double MEMORY_BYTES_PER_US = 7.20e6, L2_BYTES_PER_US = 16.38e6;
static const double A_RUN_FLOATS = 8.72, C_RUN_FLOATS = 101;

static double memory_us(const TileShape *tile, Shape shape, Bytes bytes)
{
    double total = bytes.a + bytes.b + bytes.c;
    if (shape.k > THIN_SIDE)
        total += bytes.a * A_RUN_FLOATS / tile->depth;
    if (shape.n > tile->columns)
        total += bytes.c * C_RUN_FLOATS / tile->columns;
    return total / (stays_in_l2(bytes) ? L2_BYTES_PER_US : MEMORY_BYTES_PER_US);
}

// The times of one block, by its three limits.
typedef struct {
    double issue, wait, memory;
} BlockTimes;

static double thin_wave_us(BlockTimes block, int on_a_unit, int on_the_device)
{
    double issue = on_a_unit * block.issue, memory = on_the_device * block.memory;
    return sqrt(issue * issue + block.wait * block.wait + memory * memory);
}

static double thin_waves_us(BlockTimes block, int blocks, int resident, int units)
{
    int each = groups(blocks, units), full_waves = each / resident, rest = each % resident;
    double us = full_waves ? full_waves * thin_wave_us(block, resident, resident * units) : 0;
    return rest ? us + thin_wave_us(block, rest, lesser(rest * units, blocks)) : us;
}

static BlockTimes block_times(BlockCosts costs, double memory_k_us, int pieces, int depth)
{
    return (BlockTimes){pieces * costs.issue.piece + depth * costs.issue.k,
                        pieces * costs.wait.piece + depth * costs.wait.k, depth * memory_k_us};
}

static const double REDUCE_ROUND_US = 0.2, THIN_REDUCE_BYTES_PER_US = 2.73e6;

static double thin_product_us(const Plan *plan, const TileShape *tile, BlockCosts costs,
                              double all_memory_us, const Machine *machine)
{
    const Schedule *s = &plan->schedule;
    int shares = plan->blocks - s->whole_tiles;
    double memory_k_us =
        all_memory_us / ((double)s->whole_tiles * s->span + (double)shares * s->share);
    BlockTimes whole = block_times(costs, memory_k_us, 1, s->span);
    double us = thin_waves_us(whole, s->whole_tiles, tile->blocks, machine->units);
    if (s->split_tiles == 0)
        return us;
    BlockTimes share = block_times(costs, memory_k_us, s->span % s->share ? 2 : 1, s->share);
    return us + thin_waves_us(share, shares, tile->blocks, machine->units) +
           machine->second_kernel_us / 2 + halvings(s->span / s->share) * REDUCE_ROUND_US +
           (double)plan->workspace_bytes / THIN_REDUCE_BYTES_PER_US;
}
