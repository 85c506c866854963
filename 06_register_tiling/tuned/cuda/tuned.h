// The course's best SGEMM as a library routine: any size, any alignment, and it never exits.
#pragma once

#include "cuda/sgemm.h"
#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { TUNED_TILE_COUNT = 35 };

// Up to this K, starting and storing take so much of a block's time that a small tile often wins.
enum { TUNED_SHORT_K = 320 };

// Plans for the current device. The plan holds for this shape and this alignment of B.
// With another alignment of A or C it is still right, but may be slower.
cudaError_t tuned_plan(const Sgemm *p, PlanLimits limits, Plan *plan);

// The same for a stack of up to MAX_SIDE products, of which `p` is the first. One launch does all.
cudaError_t tuned_plan_stack(const Sgemm *p, Stack stack, PlanLimits limits, Plan *plan);

// p->workspace needs plan->workspace_bytes, and is in use until p->stream has done the work.
cudaError_t tuned_launch(const Sgemm *p, const Plan *plan);

#ifdef __cplusplus
}
#endif
