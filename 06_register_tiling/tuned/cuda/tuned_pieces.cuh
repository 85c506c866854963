// Where a piece of the schedule finds its matrices, and where its sums go.
#pragma once

#include "cuda/sgemm.h"
#include "schedule.h"

// The product of the stack that a tile belongs to.
__device__ inline Sgemm product_of(Sgemm p, const Schedule &s, int tile)
{
    int product = tile_product(s, tile);
    p.a += product * s.stack.stride_a;
    p.b += product * s.stack.stride_b;
    p.c += product * s.stack.stride_c;
    return p;
}

// A slot of the workspace, seen as a C of one tile that takes the bare sums.
__device__ inline Sgemm slot_as_c(const Sgemm &p, int rows, int columns, int slot)
{
    Sgemm out = {rows, columns, 0, 1, 0};
    out.c = (float *)p.workspace + (size_t)slot * rows * columns;
    out.ldc = columns;
    return out;
}
