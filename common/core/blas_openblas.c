#include "core/blas.h"

#include <cblas.h>

void dgemm_add(int m, int n, int k, const double *a, const double *b, double *c, int ldc)
{
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 1, c, ldc);
}

static void openblas(const SgemmProblem *p, float *c)
{
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, p->m, p->n, p->k, p->alpha, p->a,
                blas_ld(p->lda), p->b, blas_ld(p->ldb), p->beta, c, blas_ld(p->ldc));
}

const SgemmStep host_library = {{"openblas", "OpenBLAS on all CPU cores", STEP_VENDOR},
                                .on_host = openblas};
