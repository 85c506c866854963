// The calls of `tuned`: a plan, and its launch.
#include "tuned.h"
#include "tuned_alignment.cuh"
#include "tuned_table.cuh"
#include "tuned_thin.cuh"
#include "tuned_vector.cuh"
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

    Stack stack = plan->schedule.stack;
    constexpr bool HAS_FOURS = T.costs_in_fours.memory > 0;
    if constexpr (HAS_FOURS && T.run > 0)
        if (b_is_in_fours(p, stack) && c_is_in_fours(p, stack))
            form = sgemm_wide<Wide<T.rows, T.columns, T.depth, T.run, true>, T.threads, T.blocks>;
    if constexpr (HAS_FOURS && T.k_bits > 0)
        if (k_is_in_fours(p, stack))
            form = sgemm_vector<T.rows, T.depth, T.threads, T.blocks, T.k_bits>;
    return launch_early(form, plan->blocks, T.threads, p, plan->schedule, plan->lanes);
}

struct InFours {
    int b, c; // a bool would leave padding in a Question
};

static InFours in_fours_of(const Sgemm *p, Stack stack)
{
    return {tiles_copy_b_in_fours(p, stack), c_is_in_fours(p, stack)};
}

static const Kernel &tile_kernel(int tile, InFours in_fours)
{
    const Kernel &aligned = tile_kernels[tile].aligned;
    bool b_suits = in_fours.b || !aligned.copies_fours;
    bool c_suits = in_fours.c || !aligned.shape.stores_fours;
    return b_suits && c_suits ? aligned : tile_kernels[tile].unaligned;
}

// All that a plan depends on.
struct Question {
    Stack stack;
    InFours in_fours;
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
        *plan =
            remembered_plan_for({stack, in_fours_of(p, stack), limits, {p->m, p->n, p->k}, units});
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
    cudaError_t status = plan->is_thin
                             ? launch_thin(p, plan)
                             : tile_kernel(plan->tile, in_fours_of(p, s.stack)).launch(p, plan);
    if (status != cudaSuccess || s.split_tiles == 0)
        return status;
    dim3 grid(plan->reduce_blocks, s.split_tiles);
    return launch_early(sgemm_reduce, grid, LANES, p, s, plan->reduce_lanes);
}
