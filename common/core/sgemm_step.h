// A step of an SGEMM chapter, and what each track provides to run one.
#pragma once

#include "core/sgemm_problem.h"
#include "core/step.h"
#include "core/stopwatch.h"

#ifdef __cplusplus
extern "C" {
#endif

// A product in device memory. Each track's sgemm.h defines it in that track's own types.
typedef struct Sgemm Sgemm;

typedef struct {
    Step step;
    void (*launch)(const Sgemm *p);
    // Optional: the scratch memory that `launch` wants. A step that has it is a library routine,
    // and is trusted with any size at once.
    size_t (*workspace_bytes)(const Sgemm *p);
    // In place of `launch`, for a step that runs on the CPU.
    void (*on_host)(const SgemmProblem *p, float *c);
    // For a step that is inexact on purpose: how far its error may exceed the usual limit.
    double (*extra_error)(int k);
    // For a step that takes other kernels when a side is this short. The estimates must know.
    int thin_side; // M or N
    int thin_k;
} SgemmStep;

// The chapter's steps on this track. The list ends with a step that has no name.
extern const SgemmStep sgemm_steps[];

// The track's library SGEMM. It has no name where there is none.
extern const SgemmStep device_library;

// Copies in, launches for as long as `watch` asks, and copies C out to `result`.
// Returns the milliseconds that the copies took.
double sgemm_run_on_device(const SgemmStep *step, const SgemmProblem *problem, float *result,
                           Stopwatch *watch);

// How many groups cover `count`. The last may reach past it.
static inline int ceil_div(int count, int group)
{
    return (count + group - 1) / group;
}

// BLAS refuses a leading dimension of 0, even for a matrix with no columns.
static inline int blas_ld(size_t ld)
{
    return ld > 0 ? (int)ld : 1;
}

#ifdef __cplusplus
}
#endif
