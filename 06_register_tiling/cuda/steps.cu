#include "steps.h"
#include "tuned/cuda/tuned.h"
#include "vendor/cublaslt.h"

template <Launch LAUNCH> static void unpack(const Sgemm *p)
{
    CUDA_CHECK(LAUNCH(p->m, p->n, p->k, p->alpha, p->a, p->lda, p->b, p->ldb, p->beta, p->c, p->ldc,
                      p->stream));
}

static Plan plan_for(const Sgemm *p)
{
    PlanLimits limits = plan_limits_from_environment(TUNED_TILE_COUNT);
    Plan plan;
    CUDA_CHECK(tuned_plan(p, limits, &plan));
    return plan;
}

static size_t tuned_workspace_bytes(const Sgemm *p)
{
    return plan_for(p).workspace_bytes;
}

static void launch_tuned(const Sgemm *p)
{
    Plan plan = plan_for(p);
    CUDA_CHECK(tuned_launch(p, &plan));
}

const SgemmStep sgemm_steps[] = {
    {{"column", "16 elements of one column per thread"}, unpack<launch_column>},
    {{"tile-2d", "an 8x8 tile per thread"}, unpack<launch_tile_2d>},
    {{"float4", "four floats a load, A transposed in shared memory"}, unpack<launch_float4>},
    {{"warp-tiles", "threads arranged so that a warp's reads do not conflict"},
     unpack<launch_warp_tiles>},
    {{"pipeline", "asynchronous copies that overlap the multiplies"}, unpack<launch_pipeline>},
    {{"tuned", "tiles and a split of K chosen by shape and device"},
     launch_tuned,
     tuned_workspace_bytes,
     NULL,
     NULL,
     THIN_SIDE,
     TUNED_SHORT_K},
    cublaslt_step,
    {},
};
