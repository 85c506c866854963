#include "core/blas.h"

void dgemm_add(int m, int n, int k, const double *a, const double *b, double *c, int ldc)
{
    for (size_t row = 0; row < (size_t)m; row++)
        for (int i = 0; i < k; i++)
            for (int column = 0; column < n; column++)
                c[row * ldc + column] += a[row * k + i] * b[i * n + column];
}

static const char *not_installed(void)
{
    return "OpenBLAS was not found when this program was built";
}

const SgemmStep host_library = {
    {"openblas", "OpenBLAS on all CPU cores", STEP_VENDOR, not_installed}};
