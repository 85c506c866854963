// One thread per element of C. The two kernels differ only in what position.x means.
#include "metal/sgemm_elements.metal"

static void compute_element(thread const Sgemm &p, int row, int column)
{
    if (row >= p.m || column >= p.n)
        return;
    float sum = 0;
    for (int i = 0; i < p.k; i++)
        sum += p.a[row * p.lda + i] * p.b[i * p.ldb + column];
    // With beta 0, C may hold anything, and 0 * NaN is NaN. So it is not read.
    device float *c = &p.c[row * p.ldc + column];
    *c = p.beta == 0 ? p.alpha * sum : p.alpha * sum + p.beta * *c;
}

// A SIMD-group is 32 neighbours in x. Here they have 32 rows, far apart in A and in C.
kernel void sgemm_uncoalesced(SGEMM_PARAMETERS, uint2 position [[thread_position_in_grid]])
{
    const Sgemm p = SGEMM;
    int row = position.x, column = position.y;
    compute_element(p, row, column);
}

// Here they have 32 columns, side by side in B and in C.
kernel void sgemm_coalesced(SGEMM_PARAMETERS, uint2 position [[thread_position_in_grid]])
{
    const Sgemm p = SGEMM;
    int column = position.x, row = position.y;
    compute_element(p, row, column);
}
