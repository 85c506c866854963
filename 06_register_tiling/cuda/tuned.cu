// The kernels that `tuned` chooses from, and their launch.
#include "6_tuned.cuh"
#include "tuned.h"

template <class T> static cudaError_t launch(const Sgemm *p, const Plan *plan)
{
    const Schedule s = plan->schedule;
    sgemm_tuned<T><<<plan->blocks, dim3(T::TEAM, T::SLICES), 0, p->stream>>>(*p, s);
    if (s.split_tiles > 0) {
        dim3 grid(T::BM * T::BN / (4 * REDUCE_THREADS), s.split_tiles);
        sgemm_reduce<T><<<grid, REDUCE_THREADS, 0, p->stream>>>(*p, s);
    }
    return cudaGetLastError();
}

struct Kernel {
    TileShape shape;
    cudaError_t (*launch)(const Sgemm *, const Plan *);
};

template <class T> static constexpr Kernel kernel(double speed)
{
    return {{T::BM, T::BN, T::SLICES * BK, T::THREADS / 32, T::BLOCKS, speed}, launch<T>};
}

static const Kernel aligned_kernels[TUNED_TILE_COUNT] = {
    kernel<Tile<128, 256, 16, 8, 1, 1, 4>>(0.83),
    kernel<Tile<128, 128, 8, 8, 1, 2, 4>>(0.78),
    kernel<Tile<64, 128, 8, 8, 2, 2, 4>>(0.76),
    kernel<Tile<32, 64, 4, 8, 4, 2, 4>>(0.55),
};

static const Kernel unaligned_kernels[TUNED_TILE_COUNT] = {
    kernel<Tile<128, 256, 16, 8, 1, 1, 1>>(0.82),
    kernel<Tile<128, 128, 8, 8, 1, 2, 1>>(0.76),
    kernel<Tile<64, 128, 8, 8, 2, 2, 1>>(0.72),
    kernel<Tile<32, 64, 4, 8, 4, 2, 1>>(0.45),
};

// A is copied float by float and C stored so, which leaves only B's alignment to matter.
static const Kernel *kernels_for(const Sgemm *p)
{
    return rows_are_aligned(p->b, p->ldb) && p->n % 4 == 0 ? aligned_kernels : unaligned_kernels;
}

cudaError_t tuned_plan(const Sgemm *p, PlanLimits limits, Plan *plan)
{
    int device, units;
    cudaError_t status = cudaGetDevice(&device);
    if (status == cudaSuccess)
        status = cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, device);
    if (status != cudaSuccess)
        return status;
    TileShape tiles[TUNED_TILE_COUNT];
    for (int t = 0; t < TUNED_TILE_COUNT; t++)
        tiles[t] = kernels_for(p)[t].shape;
    *plan = plan_choose({p->m, p->n, p->k}, tiles, TUNED_TILE_COUNT, units, limits);
    return cudaSuccess;
}

cudaError_t tuned_launch(const Sgemm *p, const Plan *plan)
{
    return plan->blocks > 0 ? kernels_for(p)[plan->tile].launch(p, plan) : cudaSuccess;
}
