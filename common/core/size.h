// Sizes as people type them: 1024, 4M, 1000x777x333.
#pragma once

#include <stddef.h>

// Leaves an `int` index room to step past the edge of a matrix without overflowing.
enum { MAX_SIDE = 1 << 30 };

// A is m x k, B is k x n, C is m x n.
typedef struct {
    int m, n, k;
} Shape;

// Both return NULL, or what is wrong with the text.
const char *parse_count(const char *text, size_t *count);
const char *parse_shape(const char *text, Shape *shape);
