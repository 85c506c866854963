#pragma once

#include "metal/check.h"
#include "steps.h"

#include <stdint.h>

struct Vectors {
    MetalBuffer *a, *b, *c;
    uint32_t count; // as wide as a thread's position in the grid
};
