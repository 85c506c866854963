// Stacks of products on one backend, whose tuned.h the build names in TUNED_HEADER.
//     stack_test planned|tiles|thin COUNT MxNxK...
// It runs the planner's choice, every tile, or every form of the thin kernel. The inputs are small
// integers, so every sum is exact.
#include TUNED_HEADER
#include "core/data.h"
#include "core/fail.h"
#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef TRACK_cuda
enum { THIN_FORMS = THIN_COUNT };
#else
enum { THIN_FORMS = PORTABLE_THIN_COUNT };
#endif

static SgemmProblem first; // the stack's first product
static Stack stack;
static PlanLimits limits;
static int launches_in_a_row; // a later one may start early, and must wait for the C before it

// Plans, and launches if asked to. Returns the bytes of workspace.
static size_t run(const Sgemm *buffers, bool launches)
{
    Sgemm p = *buffers;
    p.m = first.m, p.n = first.n, p.k = first.k;
    p.lda = first.lda, p.ldb = first.ldb, p.ldc = first.ldc;
    Plan plan;
#ifdef TRACK_metal
    plan = tuned_plan_stack(&p, stack, limits);
    bool worked = !launches || tuned_launch(&p, &plan);
#else
    bool worked = tuned_plan_stack(&p, stack, limits, &plan) == 0 &&
                  (!launches || tuned_launch(&p, &plan) == 0);
#endif
    if (!worked)
        fail(EXIT_WRONG, "tuned failed.");
    return plan.workspace_bytes;
}

static size_t workspace_bytes(const Sgemm *p)
{
    return run(p, false);
}

static void launch(const Sgemm *p)
{
    for (int i = 0; i < launches_in_a_row; i++)
        run(p, true);
}

// Poison lies between the rows, and between the matrices.
static float *matrices(int rows, int columns, size_t ld, long stride, size_t *floats)
{
    static Random random = {1};
    *floats = stack.count * stride + rows * ld;
    float *values = allocate(*floats, sizeof(float));
    poison(values, *floats);
    for (long product = 0; product < stack.count; product++)
        for (int row = 0; row < rows; row++)
            fill_small_integers(values + product * stride + row * ld, columns, &random);
    return values;
}

static void multiply_on_host(const float *a, const float *b, float *c)
{
    float *sums = allocate(first.n, sizeof(float)); // of one row, so that B is read in order
    for (int row = 0; row < first.m; row++, a += first.lda, c += first.ldc) {
        memset(sums, 0, first.n * sizeof(float));
        for (int i = 0; i < first.k; i++)
            for (int column = 0; column < first.n; column++)
                sums[column] += a[i] * b[i * first.ldb + column];
        for (int column = 0; column < first.n; column++)
            c[column] = first.alpha * sums[column] + (first.beta == 0 ? 0 : first.beta * c[column]);
    }
    free(sums);
}

static bool is_right(const Device *device)
{
    // The runner copies matrices, so it is given each whole stack as one long row.
    SgemmProblem all = {.m = 1, .n = 1, .k = 1, .alpha = first.alpha, .beta = first.beta};
    all.a = matrices(first.m, first.k, first.lda, stack.stride_a, &all.lda);
    all.b = matrices(first.k, first.n, first.ldb, stack.stride_b, &all.ldb);
    all.c = matrices(first.m, first.beta == 0 ? 0 : first.n, first.ldc, stack.stride_c, &all.ldc);
    float *result = allocate(all.ldc, sizeof(float));
    Stopwatch watch = stopwatch_new(device, DEVICE_CLOCK);
    const SgemmStep step = {.launch = launch, .workspace_bytes = workspace_bytes};
    sgemm_run_on_device(&step, &all, result, &watch);

    for (long i = 0; i < stack.count; i++)
        for (int again = 0; again < launches_in_a_row; again++)
            multiply_on_host(all.a + i * stack.stride_a, all.b + i * stack.stride_b,
                             all.c + i * stack.stride_c);
    bool right = true;
    for (size_t i = 0; i < all.ldc; i++)
        right = right && (isnan(all.c[i]) ? isnan(result[i]) : result[i] == all.c[i]);
    free(result);
    sgemm_problem_free(&all);
    return right;
}

// How a stack's matrices lie in memory: the floats between two rows, and between two matrices.
typedef struct {
    int after_row, after_matrix;
} Gaps;

enum { SHARED = -1, PATTERNS = 4 };

// Of A, B and C. A gap of 0 or 4 keeps a matrix aligned, if its shape allows that.
static const Gaps patterns[PATTERNS][3] = {{{1, 0}, {4, 0}, {4, 0}},
                                           {{4, SHARED}, {0, 1}, {4, 5}},
                                           {{4, 2}, {0, SHARED}, {3, 0}},
                                           {{4, 0}, {0, 0}, {0, 0}}};

static long stride_of(int rows, size_t ld, Gaps gaps)
{
    return gaps.after_matrix == SHARED ? 0 : (long)(rows * ld) + gaps.after_matrix;
}

// Returns how many of its stacks went wrong.
static int check_shape(const Device *device, long count, Shape s)
{
    int failed = 0;
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        Gaps a = patterns[pattern][0], b = patterns[pattern][1], c = patterns[pattern][2];
        first = (SgemmProblem){s.m,
                               s.n,
                               s.k,
                               2,
                               .lda = s.k + a.after_row,
                               .ldb = s.n + b.after_row,
                               .ldc = s.n + c.after_row};
        stack = (Stack){count, stride_of(s.m, first.lda, a), stride_of(s.k, first.ldb, b),
                        stride_of(s.m, first.ldc, c)};
        first.beta = pattern == 0 ? 0 : -0.5f;
        launches_in_a_row = pattern >= 2 && device->kind != DEVICE_SIMULATED ? 3 : 1;
        if (!is_right(device)) {
            printf("FAILED: %ld of %dx%dx%d, pattern %d, tile %d, thin %d, split %d\n", count, s.m,
                   s.n, s.k, pattern, limits.tile, limits.thin, limits.split);
            failed++;
        }
    }
    return failed;
}

// Forces each kernel of one kind in turn, whole and split.
static int check_each(int *kernel, int kernels, const Device *device, long count, Shape shape)
{
    int failed = 0;
    for (*kernel = 1; *kernel <= kernels; ++*kernel)
        for (limits.split = SPLIT_NONE; limits.split <= SPLIT_EVEN; limits.split++)
            failed += check_shape(device, count, shape);
    return failed;
}

int main(int argc, char **argv)
{
    size_t count;
    if (argc < 4 || parse_count(argv[2], &count))
        fail(EXIT_USAGE, "usage: stack_test planned|tiles|thin COUNT MxNxK...");
    device_count();
    Device device = device_open(0);
    int failed = 0;
    for (int i = 3; i < argc; i++) {
        Shape shape;
        if (parse_shape(argv[i], &shape))
            fail(EXIT_USAGE, "'%s' is not a shape.", argv[i]);
        limits = plan_limits_from_environment(TUNED_TILE_COUNT);
        if (strcmp(argv[1], "tiles") == 0)
            failed += check_each(&limits.tile, TUNED_TILE_COUNT, &device, (long)count, shape);
        else if (strcmp(argv[1], "thin") == 0)
            failed += check_each(&limits.thin, THIN_FORMS, &device, (long)count, shape);
        else
            failed += check_shape(&device, (long)count, shape);
    }
    device_close();
    return failed > 0;
}
