#include "engine/estimates/model.h"

#include "engine/estimates/caches.h"

#include <math.h>

// Limits that take turns in one part of the card: those from each entry up to the next.
static const Limit units[] = {LIMIT_MEMORY,    LIMIT_CACHE,       LIMIT_ATOMICS, LIMIT_BUS,
                              LIMIT_LOAD_UNIT, LIMIT_ARITHMETIC,  LIMIT_SPECIAL, LIMIT_TENSOR,
                              LIMIT_LATENCY,   LIMIT_BLOCK_STARTS};

static Limit largest(const Demand *demand, Limit first, Limit end)
{
    for (Limit limit = first; limit < end; limit++)
        first = demand->ns[limit] > demand->ns[first] ? limit : first;
    return first;
}

// The blocks go through in rounds, and the card waits for the slowest block of the last round.
static double in_rounds(double total, double slowest, double at_once)
{
    double blocks = (double)sim_block_count(), mean = total / blocks;
    return ceil(blocks / at_once) * mean + slowest - mean;
}

// The time of a block alone includes its arithmetic. If it really is alone on its multiprocessor,
// those two limits are the same nanoseconds, and sim_combine_limits must not count them twice.
static double latency_beyond_arithmetic(const Demand *total)
{
    double arithmetic = sim_sum_limits(total, LIMIT_ARITHMETIC, LIMIT_SPECIAL);
    return cbrt(fmax(0, pow(total->ns[LIMIT_LATENCY], 3) - pow(arithmetic, 3)));
}

static Demand add_up_blocks(double resident_blocks)
{
    Demand total = {0}, most = {0};
    double fetched = sim_caches_share_fetched_by_others();
    for (const StudiedBlock *block = sim_studied; block < sim_studied + MOST_STUDIED; block++) {
        if (block->weight == 0)
            continue;
        Demand own = block->demand;
        double saved = fetched * block->beyond_l2_ns / fmax(1, own.ns[LIMIT_LATENCY]);
        own.ns[LIMIT_LATENCY] = sim_block_ns(block) + sim_card.block_wait_ns;
        for (Limit limit = 0; limit < LIMITS; limit++)
            most.ns[limit] = fmax(most.ns[limit], own.ns[limit]);
        own.ns[LIMIT_LATENCY] -= saved * sim_block_ns(block);
        for (Limit limit = 0; limit < LIMITS; limit++)
            total.ns[limit] += block->weight * own.ns[limit];
    }
    for (Limit limit = LIMIT_LOAD_UNIT; limit <= LIMIT_LATENCY; limit++)
        total.ns[limit] =
            in_rounds(total.ns[limit], most.ns[limit],
                      sim_card.multiprocessors * (limit == LIMIT_LATENCY ? resident_blocks : 1));
    if (resident_blocks == 1)
        total.ns[LIMIT_LATENCY] = latency_beyond_arithmetic(&total);
    return total;
}

// The parts of the card work side by side, but not perfectly: two that are equally busy take a
// quarter longer than either. Starting blocks gets in nobody's way.
double sim_combine_limits(const Demand *limits, Limit *limit)
{
    double cubes = 0, longest = 0;
    for (size_t unit = 0; unit + 1 < SIM_COUNT(units); unit++) {
        double ns = sim_sum_limits(limits, units[unit], units[unit + 1]);
        cubes += ns * ns * ns;
        if (ns >= longest)
            *limit = largest(limits, units[unit], units[unit + 1]);
        longest = fmax(longest, ns);
    }
    double work_ns = fmax(cbrt(cubes), limits->ns[LIMIT_BLOCK_STARTS]);
    if (work_ns == limits->ns[LIMIT_BLOCK_STARTS])
        *limit = LIMIT_BLOCK_STARTS;
    if (work_ns < limits->ns[LIMIT_LAUNCH])
        *limit = LIMIT_LAUNCH;
    return round(limits->ns[LIMIT_LAUNCH] + work_ns);
}

Estimate sim_estimate_launch(void)
{
    double blocks = (double)sim_block_count();
    Occupancy occupancy = sim_occupancy();
    Estimate estimate = {.limits = add_up_blocks(occupancy.blocks),
                         .multiprocessors = fmin(blocks, sim_card.multiprocessors),
                         .warps = occupancy.warps};
    Demand *limits = &estimate.limits;
    sim_studied_block = NULL;
    estimate.fault_ns = sim_caches_end_launch(limits);
    limits->ns[LIMIT_BLOCK_STARTS] = blocks * sim_card.block_start_ns;
    limits->ns[LIMIT_LAUNCH] = sim_card.launch_ns;
    estimate.ns = sim_combine_limits(limits, &estimate.limit);
    double card_wide_ns = limits->ns[largest(limits, LIMIT_MEMORY, LIMIT_LOAD_UNIT)];
    estimate.busy_share = fmin(1, fmax(blocks / (occupancy.blocks * sim_card.multiprocessors),
                                       card_wide_ns / estimate.ns));
    return estimate;
}
