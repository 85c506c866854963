// The calls of `tuned`: a plan, and its launch.
#include "tuned.h"
#include "tuned_table.cuh"
#include "tuned_thin.cuh"
#include "tuned_wide.cuh"

#include <string.h>
#include <type_traits>

static const double SECOND_KERNEL_US = 3.0; // what launching the reduction adds

// A form's sizes must be constants of a template, so this goes through the table as it is compiled.
template <int INDEX = 0> static cudaError_t launch_thin(const Sgemm *p, const Plan *plan)
{
    constexpr ThinShape T = thin_shapes[INDEX];
    if constexpr (INDEX + 1 < THIN_COUNT)
        if (plan->tile != INDEX)
            return launch_thin<INDEX + 1>(p, plan);
    void (*form)(Sgemm, Schedule, Lanes);
    if constexpr (T.run > 0)
        form = sgemm_wide<Wide<T.rows, T.columns, T.depth, T.run>, T.threads, T.blocks>;
    else
        form = sgemm_thin<T.rows, T.columns, T.depth, T.threads, T.blocks, T.k_bits>;
    return launch_early(form, plan->blocks, T.threads, p, plan->schedule, plan->lanes);
}

enum { TINY_B_FLOATS = 16384, MANY_ROWS = 256 };

// A is copied float by float and C stored so, which leaves only B's alignment to matter.
static bool copies_b_in_fours(const Sgemm *p, Stack stack)
{
    bool aligned = rows_are_aligned(p->b, p->ldb) && p->n % 4 == 0 && stack.stride_b % 4 == 0;
    // Copies of 16 bytes pass by L1. So all blocks would queue for the same few lines of L2 if many
    // rows share a tiny B, or if B is so narrow that a tile wraps around it.
    int64_t rows_for_one_b = stack.stride_b == 0 ? (int64_t)stack.count * p->m : p->m;
    bool is_in_demand = (int64_t)p->n * p->k <= TINY_B_FLOATS && rows_for_one_b > MANY_ROWS;
    bool is_narrow = p->n <= THIN_SIDE / 2;
    return aligned && !is_in_demand && !is_narrow;
}

static const Kernel &tile_kernel(int tile, bool in_fours)
{
    return in_fours ? tile_kernels[tile].aligned : tile_kernels[tile].unaligned;
}

// All that a plan depends on.
struct Question {
    Stack stack;
    long in_fours; // a bool would leave padding
    PlanLimits limits;
    Shape shape;
    int units;
};
static_assert(std::has_unique_object_representations_v<Question>, "memcmp would compare padding");

static Plan plan_for(const Question &q)
{
    TileShape tiles[TUNED_TILE_COUNT];
    for (int t = 0; t < TUNED_TILE_COUNT; t++)
        tiles[t] = tile_kernel(t, q.in_fours).shape;
    Machine machine = {tiles, TUNED_TILE_COUNT, q.units, SECOND_KERNEL_US, THIN_COUNT};
    machine.short_k = TUNED_SHORT_K;
    return plan_choose_stack(q.shape, q.stack, machine, q.limits);
}

// Planning can take longer than a small product, and a program repeats the same few shapes.
static Plan remembered_plan_for(const Question &q)
{
    enum { REMEMBERED = 16 };
    static thread_local Question questions[REMEMBERED];
    static thread_local Plan plans[REMEMBERED];
    static thread_local int newest;
    for (int i = 0; i < REMEMBERED; i++)
        if (memcmp(&questions[i], &q, sizeof q) == 0)
            return plans[i];
    newest = (newest + 1) % REMEMBERED;
    questions[newest] = q;
    return plans[newest] = plan_for(q);
}

cudaError_t tuned_plan_stack(const Sgemm *p, Stack stack, PlanLimits limits, Plan *plan)
{
    int device, units;
    cudaError_t status = cudaGetDevice(&device);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, device);
    if (status == cudaSuccess)
        *plan = remembered_plan_for(
            {stack, copies_b_in_fours(p, stack), limits, {p->m, p->n, p->k}, units});
    return status;
}

cudaError_t tuned_plan(const Sgemm *p, PlanLimits limits, Plan *plan)
{
    return tuned_plan_stack(p, ONE_PRODUCT, limits, plan);
}

cudaError_t tuned_launch(const Sgemm *p, const Plan *plan)
{
    const Schedule s = plan->schedule;
    if (plan->blocks == 0)
        return cudaSuccess;
    cudaError_t status =
        plan->is_thin ? launch_thin(p, plan)
                      : tile_kernel(plan->tile, copies_b_in_fours(p, s.stack)).launch(p, plan);
    if (status != cudaSuccess || s.split_tiles == 0)
        return status;
    dim3 grid(plan->reduce_blocks, s.split_tiles);
    return launch_early(sgemm_reduce, grid, LANES, p, s, plan->reduce_lanes);
}
