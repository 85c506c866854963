// C = alpha*A*B + beta*C in OpenCL buffers, row-major. A is m x k, B is k x n.
#pragma once

#include "core/sgemm_step.h"
#include "opencl/kernels.h"

struct Sgemm {
    cl_int m, n, k;
    cl_float alpha, beta;
    cl_mem a, b, c;
    // The floats from one row to the next. As 64-bit values they make `row * lda` a 64-bit
    // product, which a matrix of more than 2^31 elements needs.
    cl_ulong lda, ldb, ldc;
    Opencl *opencl;   // has the queue
    cl_mem workspace; // the caller's, of the size that the step asked for
};

// Every SGEMM kernel starts with the same parameters: m, n, k, alpha, a, lda, b, ldb, beta, c, ldc.
enum { SGEMM_ARGUMENT_COUNT = 11 };

static inline cl_int sgemm_set_arguments(cl_kernel kernel, const Sgemm *p)
{
    const KernelArgument arguments[] = {
        ARGUMENT(p->m),    ARGUMENT(p->n),   ARGUMENT(p->k),   ARGUMENT(p->alpha),
        ARGUMENT(p->a),    ARGUMENT(p->lda), ARGUMENT(p->b),   ARGUMENT(p->ldb),
        ARGUMENT(p->beta), ARGUMENT(p->c),   ARGUMENT(p->ldc), {0},
    };
    return opencl_set_arguments(kernel, 0, arguments);
}

static inline int ceil_div(int count, int group)
{
    return (count + group - 1) / group;
}

// Launches `grid` work-groups of `group` work-items, as CUDA's <<<grid, block>>> would.
typedef struct {
    size_t x, y;
} Extent;

void sgemm_launch(const Sgemm *p, cl_kernel kernel, Extent grid, Extent group);
