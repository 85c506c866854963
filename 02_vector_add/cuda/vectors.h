#pragma once

#include "cuda/check.h"
#include "steps.h"

struct Vectors {
    const float *a, *b;
    float *c;
    size_t count;
};
