// The kernels that `tuned` chooses from, and their launch.
#include "tuned.h"
#include "tuned_large.cuh"
#include "tuned_thin.cuh"

#include <string.h>
#include <type_traits>

typedef cudaError_t Launcher(const Sgemm *p, const Plan *plan);

template <int INDEX> static cudaError_t launch_thin(const Sgemm *p, const Plan *plan)
{
    constexpr ThinShape T = thin_shapes[INDEX];
    return launch_early(sgemm_thin<T.rows, T.columns, T.depth, T.threads, T.blocks>, plan->blocks,
                        T.threads, p, plan->schedule, plan->lanes);
}

static Launcher *const thin_kernels[] = {launch_thin<0>, launch_thin<1>, launch_thin<2>,
                                         launch_thin<3>, launch_thin<4>, launch_thin<5>,
                                         launch_thin<6>};
static_assert(sizeof thin_kernels / sizeof *thin_kernels == THIN_COUNT, "one for each shape");

struct Kernel {
    TileShape shape;
    Launcher *launch;
};

enum Use { ANY_PRODUCT, THIN_ONLY };

template <class T> static constexpr Kernel kernel(double speed, Use use = ANY_PRODUCT)
{
    return {{T::BM, T::BN, T::SLICES * BK, T::THREADS / 32, T::BLOCKS, speed, use == THIN_ONLY},
            launch_tile<T>};
}

// Each is among the fastest of its size in a sweep on Hopper, and its speed is from there too.
// The columns are BM, BN, TM, TN, SLICES, BLOCKS, A_LANES and B_WIDTH.
static constexpr Kernel aligned_kernels[TUNED_TILE_COUNT] = {
    kernel<LargeAligned>(0.83),                    // flat, since A is the slower one to copy
    kernel<Tile<64, 128, 8, 8, 2, 1, 8, 4>>(0.76), // one wave at about 1024 x 1024
    kernel<Tile<64, 64, 8, 8, 2, 3, 8, 4>>(0.76),  // wastes little at a ragged edge
    kernel<Tile<32, 32, 8, 4, 4, 4, 8, 4>>(0.50),  // spreads a small C over the device
    kernel<LargestAligned>(0.84),                  // the fewest copies for each multiply
    // Few rows.
    kernel<Tile<8, 64, 4, 4, 4, 6, 8, 4>>(0.42, THIN_ONLY),
    kernel<Tile<16, 256, 8, 8, 1, 7, 8, 4>>(0.75, THIN_ONLY),
    kernel<Tile<32, 64, 8, 8, 4, 3, 8, 4>>(0.75, THIN_ONLY),
    // Few columns.
    kernel<Tile<64, 16, 8, 4, 4, 4, 8, 1>>(0.35, THIN_ONLY),
    kernel<Tile<64, 32, 8, 8, 4, 3, 4, 1>>(0.54, THIN_ONLY),
    kernel<Tile<128, 48, 8, 12, 1, 4, 4, 1>>(0.64, THIN_ONLY),
    kernel<Tile<128, 64, 8, 8, 1, 3, 8, 1>>(0.80, THIN_ONLY),
    // A short K. One team, and many blocks that hide each other's start and end.
    kernel<Tile<64, 64, 8, 4, 1, 5, 8, 4>>(0.70, THIN_ONLY),
    kernel<Tile<64, 128, 8, 8, 1, 4, 8, 1>>(0.75, THIN_ONLY),
    kernel<Tile<32, 64, 8, 4, 1, 10, 8, 1>>(0.55, THIN_ONLY),
    kernel<Tile<64, 32, 8, 4, 1, 8, 8, 1>>(0.53, THIN_ONLY),
    kernel<Tile<32, 32, 8, 4, 1, 16, 8, 1>>(0.42, THIN_ONLY),
    kernel<Tile<32, 16, 4, 4, 1, 20, 8, 1>>(0.23, THIN_ONLY),
};

static constexpr Kernel unaligned_kernels[TUNED_TILE_COUNT] = {
    kernel<LargestUnaligned>(0.81), // squarer, since B is now as slow as A
    kernel<Tile<64, 128, 8, 8, 2, 1, 8, 1>>(0.73),
    kernel<Tile<64, 64, 8, 8, 2, 3, 8, 1>>(0.72),
    kernel<Tile<32, 32, 8, 4, 4, 4, 8, 1>>(0.45),
    kernel<LargeUnaligned>(0.79),
    kernel<Tile<8, 64, 4, 4, 4, 6, 8, 1>>(0.25, THIN_ONLY),
    kernel<Tile<16, 256, 8, 4, 1, 6, 8, 1>>(0.53, THIN_ONLY),
    kernel<Tile<32, 64, 8, 8, 4, 3, 8, 1>>(0.63, THIN_ONLY),
    aligned_kernels[8],
    aligned_kernels[9],
    aligned_kernels[10],
    aligned_kernels[11],
    kernel<Tile<64, 64, 8, 4, 1, 5, 8, 1>>(0.67, THIN_ONLY),
    aligned_kernels[13],
    aligned_kernels[14],
    aligned_kernels[15],
    aligned_kernels[16],
    aligned_kernels[17],
};

enum { MAX_THREADS = 1024 };                // in a block
static const double SECOND_KERNEL_US = 3.0; // what launching the reduction adds

// A is copied float by float and C stored so, which leaves only B's alignment to matter.
static const Kernel *kernels_for(const Sgemm *p, Stack stack)
{
    bool aligned = rows_are_aligned(p->b, p->ldb) && p->n % 4 == 0 && stack.stride_b % 4 == 0;
    // Copies of 16 bytes pass by L1. So all blocks would queue for the same few lines of L2 if B is
    // tiny, or so narrow that a tile wraps around it.
    bool is_tiny = p->n < THIN_SIDE && p->k <= THIN_SIDE, is_narrow = p->n <= THIN_SIDE / 2;
    return aligned && !is_tiny && !is_narrow ? aligned_kernels : unaligned_kernels;
}

// All that a plan depends on.
struct Question {
    Stack stack;
    const Kernel *kernels;
    PlanLimits limits;
    Shape shape;
    int units;
};
static_assert(std::has_unique_object_representations_v<Question>, "memcmp would compare padding");

static Plan plan_for(const Question &q)
{
    TileShape tiles[TUNED_TILE_COUNT];
    for (int t = 0; t < TUNED_TILE_COUNT; t++)
        tiles[t] = q.kernels[t].shape;
    Machine machine = {tiles, TUNED_TILE_COUNT, q.units, SECOND_KERNEL_US, MAX_THREADS};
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
            remembered_plan_for({stack, kernels_for(p, stack), limits, {p->m, p->n, p->k}, units});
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
    Launcher *launch =
        plan->is_thin ? thin_kernels[plan->tile] : kernels_for(p, s.stack)[plan->tile].launch;
    cudaError_t status = launch(p, plan);
    if (status != cudaSuccess || s.split_tiles == 0)
        return status;
    dim3 grid(plan->reduce_blocks, s.split_tiles);
    return launch_early(sgemm_reduce, grid, LANES, p, s, plan->reduce_lanes);
}
