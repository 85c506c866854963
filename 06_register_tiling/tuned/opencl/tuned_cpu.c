#include "tuned_cpu.h"

#include "tuned_cpu.cl.h"
#include "tuned_cpu_thin.cl.h"

#include <stdio.h>

typedef struct {
    int width, rows, vectors;          // of a tile in the registers
    int block_rows, panels, max_depth; // of a work-item's part of one pass along K
} CpuTile;

// The sums, one row of B and a value of A must all fit in the vector registers. A work-item's rows
// of A and its panels must fit in L2, which is about twice as large where there is AVX-512.
static const CpuTile tiles[CPU_TILE_COUNT] = {
    {16, 6, 4, 48, 1, 1024}, // AVX-512 has 32 registers
    {8, 6, 2, 24, 6, 512},   // AVX2 has 16
    {4, 6, 2, 48, 12, 512},  // so has SSE; NEON has 32
};

enum { PACK_ROWS = 8 };
enum { FEW = 4, STRIP = 1024, BAND_ROWS = 64 }; // see tuned_cpu_thin.cl

int cpu_tile_for(cl_uint native_vector_width)
{
    int tile = 0;
    while (tile < CPU_TILE_COUNT - 1 && (cl_uint)tiles[tile].width > native_vector_width)
        tile++;
    return tile;
}

// A dot product of a few floats would be mostly overhead.
static bool suits_dot_products(const Sgemm *p)
{
    return p->n <= FEW && p->k >= 64;
}

static bool is_thin(const Sgemm *p)
{
    return p->m <= FEW || suits_dot_products(p);
}

static size_t different_bs(Stack stack)
{
    return stack.stride_b == 0 ? 1 : stack.count;
}

size_t cpu_workspace_bytes(const Sgemm *p, Stack stack, int tile)
{
    CpuTile t = tiles[tile];
    size_t columns = is_thin(p) ? 0 : round_up(p->n, (size_t)t.width * t.vectors);
    return different_bs(stack) * columns * lesser(p->k, t.max_depth) * sizeof(float);
}

// Work-groups of one: a CPU runs a group's work-items one after another anyway.
static cl_int enqueue(const Sgemm *p, const char *source, const char *options, const char *name,
                      const KernelArgument *more, Extent grid)
{
    cl_kernel kernel;
    cl_int status = opencl_find_kernel(p->opencl, source, options, name, &kernel);
    return status != CL_SUCCESS ? status : sgemm_enqueue(p, kernel, more, grid, (Extent){1, 1});
}

static cl_int launch_thin(const Sgemm *p, Stack stack, CpuTile t)
{
    char options[96];
    snprintf(options, sizeof options, "-DWIDTH=%d -DFEW=%d -DSTRIP=%d -DBAND_ROWS=%d", t.width, FEW,
             STRIP, BAND_ROWS);
    const KernelArgument more[] = {ARGUMENT(stack), {0}};
    if (suits_dot_products(p))
        return enqueue(p, tuned_cpu_thin_cl, options, "sgemm_few_columns", more,
                       (Extent){1, ceil_div(p->m, BAND_ROWS) * stack.count});
    return enqueue(p, tuned_cpu_thin_cl, options, "sgemm_few_rows", more,
                   (Extent){ceil_div(p->n, STRIP), stack.count});
}

cl_int cpu_launch(const Sgemm *p, Stack stack, int tile)
{
    CpuTile t = tiles[tile];
    if (is_thin(p))
        return launch_thin(p, stack, t);

    int block_columns = t.panels * t.vectors * t.width;
    char options[96];
    snprintf(options, sizeof options, "-DWIDTH=%d -DTM=%d -DTV=%d -DBM=%d -DBN=%d -DPACK_ROWS=%d",
             t.width, t.rows, t.vectors, t.block_rows, block_columns, PACK_ROWS);
    Extent blocks = {ceil_div(p->n, block_columns), ceil_div(p->m, t.block_rows) * stack.count};
    int passes = p->k > 0 ? ceil_div(p->k, t.max_depth) : 1, pass_depth = ceil_div(p->k, passes);
    cl_int status = CL_SUCCESS;
    for (int pass = 0; pass < passes && status == CL_SUCCESS; pass++) {
        cl_int start = pass * pass_depth, depth = lesser(pass_depth, p->k - start);
        const KernelArgument more[] = {
            ARGUMENT(stack), ARGUMENT(p->workspace), ARGUMENT(start), ARGUMENT(depth), {0}};
        status = enqueue(p, tuned_cpu_cl, options, "pack_b", more,
                         (Extent){depth / PACK_ROWS + 1, different_bs(stack)});
        if (status == CL_SUCCESS)
            status = enqueue(p, tuned_cpu_cl, options, "sgemm_tuned_cpu", more, blocks);
    }
    return status;
}
