#include "core/blas.h"
#include "core/data.h"
#include "core/memory.h"
#include "core/sgemm_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FULL_CHECK_SIDE = 2048,
    SAMPLES = 64, // rows, and columns, of a larger C
    CHUNK = 1024, // the float64 copies of A and B are made this many rows and columns at a time
};

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool is_sampled(Shape shape)
{
    double elements = (double)shape.m * shape.n, side = FULL_CHECK_SIDE;
    return elements * shape.k > side * side * side || elements > 4 * side * side;
}

// One index from each of `count` equal stretches, both edges among them.
static int *choose(int count, int total, Random *random)
{
    int *chosen = allocate(count, sizeof(int));
    for (int64_t i = 0; i < count; i++) {
        int64_t first = i * total / count, length = (i + 1) * total / count - first;
        int64_t offset = i == 0 ? 0 : i == count - 1 ? length - 1 : random_next(random) % length;
        chosen[i] = (int)(first + offset);
    }
    return chosen;
}

static void make_absolute(double *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = fabs(values[i]);
}

// Adds one chunk of the product, whose corner in the patch is (row, column, k).
static void add_chunk(const SgemmProblem *p, ReferencePatch *patch, int row, int column, int k)
{
    int rows = smaller(CHUNK, patch->row_count - row), depth = smaller(CHUNK, p->k - k);
    int columns = smaller(CHUNK, patch->column_count - column);
    double *a = allocate(rows * depth, sizeof(double));
    double *b = allocate(depth * columns, sizeof(double));
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < depth; j++)
            a[i * depth + j] = p->a[patch->rows[row + i] * p->lda + k + j];
    for (int i = 0; i < depth; i++)
        for (int j = 0; j < columns; j++)
            b[i * columns + j] = p->b[(k + i) * p->ldb + patch->columns[column + j]];

    size_t corner = (size_t)row * patch->column_count + column;
    dgemm_add(rows, columns, depth, a, b, patch->product + corner, patch->column_count);
    if (patch->magnitude) {
        make_absolute(a, rows * depth);
        make_absolute(b, depth * columns);
        dgemm_add(rows, columns, depth, a, b, patch->magnitude + corner, patch->column_count);
    }
    free(a);
    free(b);
}

static double *zeros(size_t count)
{
    return memset(allocate(count, sizeof(double)), 0, count * sizeof(double));
}

static ReferencePatch patch_of(const SgemmProblem *p, int rows, int columns, Random *random)
{
    ReferencePatch patch = {.row_count = rows, .column_count = columns};
    patch.rows = choose(rows, p->m, random);
    patch.columns = choose(columns, p->n, random);
    patch.product = zeros((size_t)rows * columns);
    patch.magnitude = p->exact ? NULL : zeros((size_t)rows * columns);
    for (int row = 0; row < rows; row += CHUNK)
        for (int column = 0; column < columns; column += CHUNK)
            for (int k = 0; k < p->k; k += CHUNK)
                add_chunk(p, &patch, row, column, k);
    return patch;
}

SgemmReference sgemm_reference(const SgemmProblem *p, uint64_t seed)
{
    Random random = {seed};
    if (!is_sampled((Shape){p->m, p->n, p->k}))
        return (SgemmReference){{patch_of(p, p->m, p->n, &random)}, 1};
    SgemmReference reference = {.patch_count = 2};
    reference.patches[0] = patch_of(p, smaller(SAMPLES, p->m), p->n, &random);
    reference.patches[1] = patch_of(p, p->m, smaller(SAMPLES, p->n), &random);
    return reference;
}

double sgemm_reference_bytes(Shape shape)
{
    double m = shape.m, n = shape.n;
    double elements = is_sampled(shape) ? fmin(SAMPLES, m) * n + m * fmin(SAMPLES, n) : m * n;
    return elements * 2 * sizeof(double) + (m + n) * sizeof(int);
}

void sgemm_reference_free(SgemmReference *reference)
{
    for (int i = 0; i < reference->patch_count; i++) {
        free(reference->patches[i].rows);
        free(reference->patches[i].columns);
        free(reference->patches[i].product);
        free(reference->patches[i].magnitude);
    }
}
