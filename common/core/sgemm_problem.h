// The inputs of C = alpha*A*B + beta*C in host memory, row-major.
#pragma once

#include "core/size.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int m, n, k;
    float alpha, beta;
    float *a, *b;
    float *c;             // before the product: poison if beta is 0, when it must not be read
    size_t lda, ldb, ldc; // leading dimensions: the floats from one row to the next
    bool exact;           // no rounding can occur, so the result must match bit for bit
} SgemmProblem;

// Floats of poison after each row of an exact problem. Four keep the rows' alignment.
enum { ROW_PADDING = 4 };

// Real inputs, tightly packed.
SgemmProblem sgemm_real_problem(Shape shape, float alpha, float beta, uint64_t seed);

// Small integers, whose sums are exact in any order: one dropped term shows at any K.
SgemmProblem sgemm_exact_problem(Shape shape, bool reads_c, uint64_t seed);

void sgemm_problem_free(SgemmProblem *problem);

#ifdef __cplusplus
}
#endif
