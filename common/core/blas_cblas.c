#include "core/blas.h"

#ifdef __APPLE__
// Accelerate's header deprecates these two, for versions that macOS 11 lacks.
enum { CblasRowMajor = 101, CblasNoTrans = 111 };
void cblas_sgemm(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha,
                 const float *a, int lda, const float *b, int ldb, float beta, float *c, int ldc);
void cblas_dgemm(int order, int transpose_a, int transpose_b, int m, int n, int k, double alpha,
                 const double *a, int lda, const double *b, int ldb, double beta, double *c,
                 int ldc);
#define LIBRARY "accelerate", "Apple's Accelerate on the CPU"
#else
#include <cblas.h>
#define LIBRARY "openblas", "OpenBLAS on all CPU cores"
#endif

void dgemm_add(int m, int n, int k, const double *a, const double *b, double *c, int ldc)
{
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 1, c, ldc);
}

static void multiply(const SgemmProblem *p, float *c)
{
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, p->m, p->n, p->k, p->alpha, p->a,
                blas_ld(p->lda), p->b, blas_ld(p->ldb), p->beta, c, blas_ld(p->ldc));
}

const SgemmStep host_library = {{LIBRARY, STEP_VENDOR}, .on_host = multiply};
