// The kernels that `tuned` chooses from, and their launch.
#include "tuned.h"

#include "tuned.cl.h"
#include "tuned_cpu.h"
#include "tuned_thin.cl.h"

#include <stdio.h>

typedef struct {
    TileShape shape;
    int thread_rows, thread_columns;
} GpuTile;

// Each is among the fastest of its size in a sweep on an H200, and its numbers are from there too.
static const GpuTile gpu_tiles[GPU_TILE_COUNT] = {
    {{32, 64, 16, 4, 4, 0.44, {{267, 286}, {738, 628}, 0.97}}, 4, 4},
    {{64, 128, 16, 4, 3, 0.73, {{1633, 641}, {1595, 1453}, 0.99}}, 8, 8},
    // It needs 250 registers, so it is offered on NVIDIA alone.
    {{128, 256, 8, 8, 1, 0.77, {{6118, 1413}, {3488, 1200}, 0.98}}, 16, 8},
};

// A tile stores unaligned rows of C float by float, and those stores do not coalesce.
static const double UNALIGNED_STORE_FACTOR = 4.4;

enum { OPTIONS_BYTES = 96, NVIDIA_VENDOR_ID = 0x10de };
static const double SECOND_KERNEL_US = 8; // what enqueuing the reduction adds

static cl_int query(cl_int status, const Sgemm *p, cl_device_info what, void *value, size_t bytes)
{
    return status != CL_SUCCESS ? status
                                : clGetDeviceInfo(p->opencl->device, what, bytes, value, NULL);
}

cl_int tuned_plan_stack(const Sgemm *p, Stack stack, PlanLimits limits, Plan *plan)
{
    cl_device_type type;
    cl_uint vendor, units, width;
    cl_int status = query(CL_SUCCESS, p, CL_DEVICE_TYPE, &type, sizeof type);
    status = query(status, p, CL_DEVICE_VENDOR_ID, &vendor, sizeof vendor);
    status = query(status, p, CL_DEVICE_MAX_COMPUTE_UNITS, &units, sizeof units);
    status = query(status, p, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, &width, sizeof width);
    if (status != CL_SUCCESS)
        return status;

    if (!limits.tile && !limits.thin && !(type & CL_DEVICE_TYPE_GPU))
        limits.tile = GPU_TILE_COUNT + 1 + cpu_tile_for(width);
    if (limits.tile > GPU_TILE_COUNT) {
        *plan = (Plan){.tile = limits.tile - 1, .schedule.stack = stack};
        plan->workspace_bytes = cpu_workspace_bytes(p, stack, plan->tile - GPU_TILE_COUNT);
        return CL_SUCCESS;
    }
    TileShape tiles[GPU_TILE_COUNT];
    for (int t = 0; t < GPU_TILE_COUNT; t++) {
        tiles[t] = gpu_tiles[t].shape;
        if (p->ldc % 4 != 0)
            tiles[t].costs.issue.start *= UNALIGNED_STORE_FACTOR;
    }
    int offered = vendor == NVIDIA_VENDOR_ID || limits.tile ? GPU_TILE_COUNT : GPU_TILE_COUNT - 1;
    Machine machine = {tiles, offered, (int)units, SECOND_KERNEL_US, PORTABLE_THIN_COUNT};
    *plan = plan_choose_stack((Shape){p->m, p->n, p->k}, stack, machine, limits);
    return CL_SUCCESS;
}

cl_int tuned_plan(const Sgemm *p, PlanLimits limits, Plan *plan)
{
    return tuned_plan_stack(p, ONE_PRODUCT, limits, plan);
}

// Which program holds the plan's kernels, and with which sizes to build it.
static const char *program_for(const Sgemm *p, const Plan *plan, char options[OPTIONS_BYTES])
{
    int stacked = plan->schedule.stack.count > 1;
    if (plan->is_thin) {
        const ThinShape *t = &thin_shapes[plan->tile];
        snprintf(options, OPTIONS_BYTES, "-DTM=%d -DTN=%d -DTK=%d -DSTACKED=%d", t->rows,
                 t->columns, t->depth, stacked);
        return tuned_thin_cl;
    }
    const GpuTile *t = &gpu_tiles[plan->tile];
    // A buffer's start is always aligned.
    bool aligned = p->ldb % 4 == 0 && p->n % 4 == 0 && plan->schedule.stack.stride_b % 4 == 0;
    snprintf(options, OPTIONS_BYTES,
             "-DBM=%d -DBN=%d -DBK=%d -DTM=%d -DTN=%d -DB_WIDTH=%d -DSTACKED=%d", t->shape.rows,
             t->shape.columns, t->shape.depth, t->thread_rows, t->thread_columns, aligned ? 4 : 1,
             stacked);
    return tuned_cl;
}

// `lanes` is NULL for a kernel that takes none.
static cl_int enqueue(const Sgemm *p, const Plan *plan, const char *name, const Lanes *lanes,
                      Extent grid)
{
    char options[OPTIONS_BYTES];
    const char *source = program_for(p, plan, options);
    const KernelArgument more[] = {
        ARGUMENT(p->workspace), ARGUMENT(plan->schedule), {lanes ? sizeof *lanes : 0, lanes}, {0}};
    Extent group = {lanes ? LANES : 32 * gpu_tiles[plan->tile].shape.warps, 1};
    cl_kernel kernel;
    cl_int status = opencl_find_kernel(p->opencl, source, options, name, &kernel);
    return status != CL_SUCCESS ? status : sgemm_enqueue(p, kernel, more, grid, group);
}

cl_int tuned_launch(const Sgemm *p, const Plan *plan)
{
    if (p->m == 0 || p->n == 0 || plan->schedule.stack.count == 0)
        return CL_SUCCESS;
    if (!plan->is_thin && plan->tile >= GPU_TILE_COUNT)
        return cpu_launch(p, plan->schedule.stack, plan->tile - GPU_TILE_COUNT);

    Extent grid = {plan->blocks, 1},
           reduce_grid = {plan->reduce_blocks, plan->schedule.split_tiles};
    cl_int status = plan->is_thin ? enqueue(p, plan, "sgemm_thin", &plan->lanes, grid)
                                  : enqueue(p, plan, "sgemm_tuned", NULL, grid);
    if (status == CL_SUCCESS && reduce_grid.y > 0)
        status = enqueue(p, plan, "sgemm_reduce", &plan->reduce_lanes, reduce_grid);
    return status;
}
