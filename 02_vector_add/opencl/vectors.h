#pragma once

#include "opencl/check.h"
#include "steps.h"

struct Vectors {
    cl_mem a, b, c;
    cl_ulong count; // a kernel's parameter cannot be size_t
};
