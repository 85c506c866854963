// The SGEMM validator must pass a right result and reject each kind of wrong one.
#include "core/memory.h"
#include "core/sgemm_check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int passed, failed;

static void expect(bool holds, const char *what)
{
    holds ? passed++ : failed++;
    if (!holds)
        printf("FAILED: %s\n", what);
}

// `dropped` is a k whose term the last element leaves out, or -1.
static float *product(const SgemmProblem *p, int dropped)
{
    size_t count = p->m * p->ldc;
    float *c = memcpy(allocate(count, sizeof(float)), p->c, count * sizeof(float));
    for (int row = 0; row < p->m; row++)
        for (int column = 0; column < p->n; column++) {
            float sum = 0, *out = &c[row * p->ldc + column];
            for (int i = 0; i < p->k; i++)
                if (i != dropped || row < p->m - 1 || column < p->n - 1)
                    sum += p->a[row * p->lda + i] * p->b[i * p->ldb + column];
            *out = p->alpha * sum + (p->beta == 0 ? 0 : p->beta * *out);
        }
    return c;
}

static bool accepts_with(const SgemmProblem *p, const SgemmReference *reference, float *c,
                         size_t index, float value)
{
    float before = c[index];
    c[index] = value;
    bool accepted = sgemm_check(p, reference, c).passed;
    c[index] = before;
    return accepted;
}

static void test_spoiled_results(SgemmProblem p)
{
    SgemmReference reference = sgemm_reference(&p, 1);
    float *c = product(&p, -1);
    size_t middle = p.m / 2 * p.ldc + p.n / 3, last = (p.m - 1) * p.ldc + p.n - 1;
    expect(sgemm_check(&p, &reference, c).passed, "a right result passes");
    expect(!accepts_with(&p, &reference, c, middle, NAN), "NaN fails");
    expect(!accepts_with(&p, &reference, c, last, INFINITY), "infinity fails");
    expect(!accepts_with(&p, &reference, c, last, p.c[last]), "an unwritten element fails");
    expect(!accepts_with(&p, &reference, c, 0, c[0] + 0.001f), "a small error fails");
    if (p.exact)
        expect(!accepts_with(&p, &reference, c, p.n, 0), "a write past the end of a row fails");

    for (int row = 0; row < p.m; row++)
        for (int column = 0; column < row; column++) {
            float below = c[row * p.ldc + column];
            c[row * p.ldc + column] = c[column * p.ldc + row];
            c[column * p.ldc + row] = below;
        }
    expect(!sgemm_check(&p, &reference, c).passed, "a transposed result fails");
    free(c);
    sgemm_reference_free(&reference);
    sgemm_problem_free(&p);
}

static bool accepts_dropped_term(SgemmProblem p)
{
    SgemmReference reference = sgemm_reference(&p, 1);
    float *c = product(&p, p.k / 2);
    bool accepted = sgemm_check(&p, &reference, c).passed;
    free(c);
    sgemm_reference_free(&reference);
    sgemm_problem_free(&p);
    return accepted;
}

// Only rows and columns of so large a C are compared, but they must meet every 128 x 128 tile.
static void test_sampling(void)
{
    SgemmProblem p = sgemm_exact_problem((Shape){4100, 4100, 1}, false, 1);
    SgemmReference reference = sgemm_reference(&p, 7);
    expect(reference.patch_count == 2, "a large C is sampled");
    float *c = product(&p, -1);
    expect(sgemm_check(&p, &reference, c).passed, "a right sampled result passes");
    expect(!accepts_with(&p, &reference, c, 2001 * p.ldc + 3001, NAN), "poison anywhere fails");
    expect(!accepts_with(&p, &reference, c, 4099 * p.ldc + 3001, 99), "the last row is compared");
    expect(!accepts_with(&p, &reference, c, 2001 * p.ldc + 4099, 99), "so is the last column");
    for (int row = 1280; row < 1408; row++)
        for (int column = 2560; column < 2688; column++)
            c[row * p.ldc + column] = 0;
    expect(!sgemm_check(&p, &reference, c).passed, "a wrong tile fails");
    free(c);
    sgemm_reference_free(&reference);
    sgemm_problem_free(&p);
}

int main(void)
{
    Shape square = {33, 33, 17}, deep = {2, 2, 4 << 20};
    test_spoiled_results(sgemm_real_problem(square, 1, 0, 1));
    test_spoiled_results(sgemm_real_problem(square, -1.5f, 0.3f, 2));
    test_spoiled_results(sgemm_exact_problem(square, false, 3));
    test_spoiled_results(sgemm_exact_problem(square, true, 4));
    expect(!accepts_dropped_term(sgemm_real_problem(square, 1, 0, 1)), "a dropped term fails");
    expect(accepts_dropped_term(sgemm_real_problem(deep, 1, 0, 1)),
           "at large K the tolerance alone misses a dropped term");
    expect(!accepts_dropped_term(sgemm_exact_problem(deep, false, 1)), "the exact check sees it");
    test_sampling();
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
