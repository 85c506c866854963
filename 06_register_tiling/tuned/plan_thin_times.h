// How long a plan for a thin product or a short K will take. The constants are fitted together with
// the tables' costs, so none of them is a measurement by itself.
//
// A thin product has three limits, which are often close: the instructions to issue, the time that
// a block waits, and the memory. They overlap in part. So a wave of blocks takes somewhat longer
// than the largest of the three, and less than their sum.
#pragma once

#include "plan_times.h"

// The bytes of the whole stack.
typedef struct {
    double a, b, c;
} Bytes;

static bool stays_in_l2(Bytes bytes)
{
    return bytes.a + bytes.b + bytes.c <= 48e6;
}

static bool nearly_fills_l2(Bytes bytes)
{
    return stays_in_l2(bytes) && bytes.a + bytes.b + bytes.c > 36e6;
}

static int halvings(int count)
{
    int times = 0;
    for (; count > 1; count /= 2)
        times++;
    return times;
}

// What each step waits longer if its values come from memory. A tile asks for them steps ahead.
static const double TILE_MEMORY_WAIT_NS = 27.8, THIN_MEMORY_WAIT_NS = 90.6;

static BlockCosts costs_from_speed(const TileShape *tile)
{
    double step_ns = 1000 * wave_us(tile, tile->blocks, tile->depth) / tile->blocks;
    double alone_ns = 1000 * wave_us(tile, 1, tile->depth), start = PIECE_OVERHEAD_K / tile->depth;
    return (BlockCosts){{start * step_ns, step_ns}, {start * alone_ns, alone_ns}, 1};
}

static BlockCosts tile_costs(const TileShape *tile, Bytes bytes)
{
    BlockCosts costs = tile->costs.issue.step > 0 ? tile->costs : costs_from_speed(tile);
    costs.wait.step += stays_in_l2(bytes) ? 0 : TILE_MEMORY_WAIT_NS;
    return costs;
}

// The planner sees only the shape. Matrices of such a shape are usually aligned too.
static bool loads_fours(const ThinShape *t, Shape shape)
{
    return t->costs_in_fours.memory > 0 && (t->run ? shape.n : shape.k) % 4 == 0;
}

// For each cache line that the warps of LANES threads touch, and each halving of the lanes along K.
static const double CACHE_LINE_NS = 3.27, ROUND_WAIT_NS = 71.7;

static BlockCosts thin_costs(const ThinShape *t, Lanes lanes, Shape shape, Bytes bytes)
{
    // A warp's load touches a cache line for each row that it reads, unless the rows are short.
    int a_rows = groups(32, lanes.n * lanes.k), b_rows = lesser(lanes.k, groups(32, lanes.n));
    int lines = t->rows * groups(a_rows * lesser(shape.k, 32), 32) +
                t->columns * groups(b_rows * lesser(shape.n, 32), 32);
    BlockCosts costs = loads_fours(t, shape) ? t->costs_in_fours : t->costs;
    if (!t->run) // the wide kernel's loads are the same whatever its lanes
        costs.issue.step += CACHE_LINE_NS * lines * t->depth * t->threads / LANES;
    costs.wait.start += ROUND_WAIT_NS * lanes.k_bits;
    costs.wait.step += stays_in_l2(bytes) ? 0 : THIN_MEMORY_WAIT_NS;
    return costs;
}

static const double MEMORY_BYTES_PER_NS = 5270, L2_BYTES_PER_NS = 14400, STORE_SHARE = 0.367;

// A small matrix stays in the caches. A larger one costs time again for each tile that needs it.
static const double CACHED_BYTES = 1430e3, REREAD_SHARE = 1.62;

// A thin kernel has too little arithmetic to hide even a read from the caches.
static const double THIN_REREAD_SHARE = 0.0223;

static double reread_bytes(const Plan *plan, double bytes, int reads)
{
    double each = fmax(0, bytes - CACHED_BYTES) * REREAD_SHARE;
    return (each + (plan->is_thin ? bytes * THIN_REREAD_SHARE : 0)) * (reads - 1);
}

// The arithmetic of 64 columns sets one pace for all blocks, so most of them find B in L2.
static const double PACED_REREAD_SHARE = 0.316;

// With a short K, the stores of one band push B out of L2 before the next band needs it.
static const double BAND_REREAD_SHARE = 35.3;

static double b_reread_bytes(const Plan *plan, Shape shape, Bytes bytes)
{
    const Schedule *s = &plan->schedule;
    double again = reread_bytes(plan, bytes.b, s->tiles_m);
    if (plan->is_thin)
        return again;
    if (shape.k <= THIN_SIDE)
        return again + reread_bytes(plan, bytes.b, groups(s->tiles_m, BAND)) * BAND_REREAD_SHARE;
    return s->tiles_n == 1 && s->columns == THIN_SIDE ? again * PACED_REREAD_SHARE : again;
}

// Memory is slower if a block touches only a short run of each row, as if the run were so much
// longer. It is worse if neighbouring runs of B or C share their first and last sectors.
static const double A_RUN_FLOATS = 2.78, C_RUN_FLOATS = 44.4, UNALIGNED_RUN_FLOATS = 149;

// Over many steps, neighbouring blocks drift apart, and both fetch the line of B that they share.
static const double UNALIGNED_B_RUN_FLOATS = 1.06, DRIFTED_RUN_FLOATS = 11.8, DRIFT_STEPS = 82.4;

static double unaligned_b_run_floats(int steps)
{
    return UNALIGNED_B_RUN_FLOATS + DRIFTED_RUN_FLOATS * steps / (steps + DRIFT_STEPS);
}

// A thin kernel's blocks then also read far apart, which memory serves more slowly.
static const double SCATTERED_SHARE = 0.422, SHARED_LINES_SHARE = 0.189, SCATTER_STEPS = 343;

static double scattering(const Plan *plan, Shape shape, int steps)
{
    bool shares_lines = plan->schedule.tiles_n > 1 && shape.n % 32;
    double most = SCATTERED_SHARE + (shares_lines ? SHARED_LINES_SHARE : 0);
    return plan->is_thin ? most * steps / (steps + SCATTER_STEPS) : 0;
}

// Stores in fours fill only half sectors if a row of C begins in the middle of one.
static const double HALF_SECTORS_SHARE = 0.078;

static double memory_ns(const Plan *plan, const TileShape *tile, Shape shape, Bytes bytes,
                        int steps)
{
    const Schedule *s = &plan->schedule;
    double total = bytes.a + bytes.b + bytes.c * STORE_SHARE;
    total += reread_bytes(plan, bytes.a, s->tiles_n) + b_reread_bytes(plan, shape, bytes);
    if (plan->is_thin && !thin_shapes[plan->tile].run && shape.k > THIN_SIDE)
        total += bytes.a * A_RUN_FLOATS / plan->lanes.k;
    if (s->tiles_n > 1) {
        total += bytes.c * (C_RUN_FLOATS + (shape.n % 8 ? UNALIGNED_RUN_FLOATS : 0)) / s->columns;
        if (tile->stores_fours && shape.n % 8 && !stays_in_l2(bytes))
            total += bytes.c * HALF_SECTORS_SHARE;
        int fetched_floats = plan->is_thin ? 32 : 16; // a thin kernel asks for whole cache lines
        if (shape.n % fetched_floats && !stays_in_l2(bytes))
            total += bytes.b * unaligned_b_run_floats(steps) / s->columns;
        // The tiles at the edge read less of B, but the full ones decide the time.
        total += bytes.b * ((double)s->tiles_n * s->columns / shape.n - 1);
    }
    if (stays_in_l2(bytes))
        return total / L2_BYTES_PER_NS;
    return total * (1 + scattering(plan, shape, steps)) / MEMORY_BYTES_PER_NS;
}

// It is also slower if it is crowded. With loads for CROWDED_NS under way it has half its speed,
// and more than two shares on a multiprocessor cost more, unless they are a thin kernel's waves of
// short ones. Streamed shares are each at another k, so they share no cache lines.
static const double CROWDED_NS = 706, MANY_SHARES = 2.1, WAVES_OF_SHARES = 1.05, STREAMED = 1.19;

// A thin kernel's shares cost little more if they only fill its last wave.
static const double LAST_WAVE_SHARES = 1.12;

// The times of one block, by its three limits.
typedef struct {
    double issue, wait, memory;
    double crowding; // how much it slows down the memory for all
    int warps;
} BlockTimes;

// `on_a_unit` is the blocks of the fullest multiprocessor. It gets only part of the bandwidth that
// the emptier ones leave, so the memory's time is halfway to that of a device filled like it.
static double thin_wave_ns(BlockTimes block, int on_a_unit, double on_the_device, int units)
{
    // A warp belongs to one scheduler, so six warps take as long as eight.
    int warps = groups(on_a_unit * block.warps, SCHEDULERS) * SCHEDULERS;
    double issue = block.issue * warps / block.warps, wait = block.wait;
    double competing = (on_the_device + (double)on_a_unit * units) / 2;
    double memory = competing * block.memory * (1 + on_the_device * block.crowding);
    return cbrt(issue * issue * issue + wait * wait * wait + memory * memory * memory);
}

// Blocks do not end together, so the device is partly idle for this share of one more wave.
static const double TAIL_SHARE = 0.0213;

// The rest after a full wave are not spread evenly, which brings them so much nearer to a full one.
static const double UNEVEN_SHARE = 0.116;

static double thin_waves_ns(BlockTimes block, int blocks, int resident, int units)
{
    int each = groups(blocks, units), full_waves = each / resident, rest = each % resident;
    double wave = (double)resident * units;
    double rest_ns = rest > 0 ? thin_wave_ns(block, rest, blocks - full_waves * wave, units) : 0;
    if (full_waves == 0)
        return (1 + TAIL_SHARE) * rest_ns;
    double full_ns = thin_wave_ns(block, resident, fmin(wave, (double)blocks / full_waves), units);
    if (rest > 0)
        rest_ns += UNEVEN_SHARE * (full_ns - rest_ns);
    return (full_waves + TAIL_SHARE) * full_ns + rest_ns;
}

static BlockTimes block_times(BlockCosts costs, int warps, double memory_step_ns, Bytes bytes,
                              int pieces, int steps)
{
    return (BlockTimes){pieces * costs.issue.start + steps * costs.issue.step,
                        pieces * costs.wait.start + steps * costs.wait.step, steps * memory_step_ns,
                        stays_in_l2(bytes) ? 0 : memory_step_ns / CROWDED_NS, warps};
}

// A product that nearly fills L2 finds less of itself there if it takes more than one wave.
static const double CROWDED_L2 = 3.41;

// The reduction starts early, so only a share of its launch counts.
static const double REDUCE_ROUND_NS = 96.2, REDUCE_BYTES_PER_NS = 2660, REDUCE_LAUNCH_SHARE = 0.528;

static double thin_product_us(const Plan *plan, const TileShape *tile, BlockCosts costs,
                              Shape shape, Bytes bytes, const Machine *machine)
{
    const Schedule *s = &plan->schedule;
    int shares = plan->blocks - s->whole_tiles;
    int whole_steps = s->span / tile->depth, share_steps = s->share / tile->depth;
    double all_steps = (double)s->whole_tiles * whole_steps + (double)shares * share_steps;
    double memory_step_ns =
        costs.memory * memory_ns(plan, tile, shape, bytes, share_steps) / fmax(1, all_steps);
    if (plan->blocks > tile->blocks * machine->units && nearly_fills_l2(bytes))
        memory_step_ns *= CROWDED_L2;
    BlockTimes whole = block_times(costs, tile->warps, memory_step_ns, bytes, 1, whole_steps);
    double ns = thin_waves_ns(whole, s->whole_tiles, tile->blocks, machine->units);
    if (s->split_tiles == 0)
        return ns / 1000;

    if (plan->is_thin && shares > tile->blocks * machine->units)
        memory_step_ns *= WAVES_OF_SHARES;
    else if (plan->is_thin && s->whole_tiles > 0)
        memory_step_ns *= LAST_WAVE_SHARES;
    else if (shares > 2 * machine->units && !stays_in_l2(bytes))
        memory_step_ns *= MANY_SHARES;
    int pieces = s->span % s->share ? 2 : 1;
    if (pieces == 2 && !stays_in_l2(bytes))
        memory_step_ns *= STREAMED;
    BlockTimes share = block_times(costs, tile->warps, memory_step_ns, bytes, pieces, share_steps);
    ns += thin_waves_ns(share, shares, tile->blocks, machine->units);
    ns +=
        halvings(s->parts) * REDUCE_ROUND_NS + (double)plan->workspace_bytes / REDUCE_BYTES_PER_NS;
    return ns / 1000 + machine->second_kernel_us * REDUCE_LAUNCH_SHARE;
}
