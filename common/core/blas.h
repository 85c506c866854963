// What the course takes from the host's BLAS: blas_cblas.c, or blas_none.c without one.
#pragma once

#include "core/sgemm_step.h"

// C += A*B in float64. A and B are tightly packed.
void dgemm_add(int m, int n, int k, const double *a, const double *b, double *c, int ldc);

extern const SgemmStep host_library;
