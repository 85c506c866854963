#include "core/sgemm_problem.h"

#include "core/data.h"
#include "core/memory.h"

#include <stdlib.h>

static float *matrix(int rows, int columns, size_t ld, bool exact, Random *random)
{
    float *values = allocate(rows * ld, sizeof(float));
    for (int row = 0; row < rows; row++) {
        (exact ? fill_small_integers : fill_reals)(values + row * ld, columns, random);
        poison(values + row * ld + columns, ld - columns);
    }
    return values;
}

static SgemmProblem problem(Shape shape, float alpha, float beta, bool exact, uint64_t seed)
{
    size_t padding = exact ? ROW_PADDING : 0;
    SgemmProblem p = {.m = shape.m, .n = shape.n, .k = shape.k, .alpha = alpha, .beta = beta};
    p.exact = exact;
    p.lda = p.k + padding;
    p.ldb = p.ldc = p.n + padding;
    Random random = {seed};
    p.a = matrix(p.m, p.k, p.lda, exact, &random);
    p.b = matrix(p.k, p.n, p.ldb, exact, &random);
    p.c = matrix(p.m, beta == 0 ? 0 : p.n, p.ldc, exact, &random);
    return p;
}

SgemmProblem sgemm_real_problem(Shape shape, float alpha, float beta, uint64_t seed)
{
    return problem(shape, alpha, beta, false, seed);
}

SgemmProblem sgemm_exact_problem(Shape shape, bool reads_c, uint64_t seed)
{
    return problem(shape, 2.0f, reads_c ? -0.5f : 0.0f, true, seed); // powers of two never round
}

void sgemm_problem_free(SgemmProblem *problem)
{
    free(problem->a);
    free(problem->b);
    free(problem->c);
}
