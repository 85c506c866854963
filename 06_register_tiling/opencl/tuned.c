// The kernels that `tuned` chooses from, and their launch.
#include "tuned.h"

#include "6_tuned.cl.h"
#include "tuned_cpu.h"

#include <stdio.h>

typedef struct {
    TileShape shape;
    int thread_rows, thread_columns;
} GpuTile;

static const GpuTile gpu_tiles[GPU_TILE_COUNT] = {
    {{128, 256, 8, 8, 1, 0.78}, 16, 8},
    {{128, 128, 8, 8, 2, 0.72}, 8, 8},
    {{32, 64, 16, 4, 4, 0.45}, 4, 4},
};

enum { REDUCE_THREADS = 128 };

cl_int tuned_plan(const Sgemm *p, PlanLimits limits, Plan *plan)
{
    cl_device_id device = p->opencl->device;
    cl_device_type type;
    cl_uint units, width;
    cl_int status = clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (status == CL_SUCCESS)
        status = clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    if (status == CL_SUCCESS)
        status = clGetDeviceInfo(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof width, &width,
                                 NULL);
    if (status != CL_SUCCESS)
        return status;

    if (!limits.tile && !(type & CL_DEVICE_TYPE_GPU))
        limits.tile = GPU_TILE_COUNT + 1 + cpu_tile_for(width);
    if (limits.tile > GPU_TILE_COUNT) {
        *plan = (Plan){.tile = limits.tile - 1};
        plan->workspace_bytes = cpu_workspace_bytes(p, plan->tile - GPU_TILE_COUNT);
        return CL_SUCCESS;
    }
    TileShape tiles[GPU_TILE_COUNT];
    for (int t = 0; t < GPU_TILE_COUNT; t++)
        tiles[t] = gpu_tiles[t].shape;
    *plan = plan_choose((Shape){p->m, p->n, p->k}, tiles, GPU_TILE_COUNT, (int)units, limits);
    return CL_SUCCESS;
}

static cl_int enqueue(const Sgemm *p, const Plan *plan, const char *name, Extent grid, int threads)
{
    const GpuTile *t = &gpu_tiles[plan->tile];
    bool aligned = p->ldb % 4 == 0 && p->n % 4 == 0; // a buffer's start always is
    char options[96];
    snprintf(options, sizeof options, "-DBM=%d -DBN=%d -DBK=%d -DTM=%d -DTN=%d -DB_WIDTH=%d",
             t->shape.rows, t->shape.columns, t->shape.depth, t->thread_rows, t->thread_columns,
             aligned ? 4 : 1);
    const KernelArgument more[] = {ARGUMENT(p->workspace), ARGUMENT(plan->schedule), {0}};
    cl_kernel kernel;
    cl_int status = opencl_find_kernel(p->opencl, tuned_cl, options, name, &kernel);
    return status != CL_SUCCESS ? status
                                : sgemm_enqueue(p, kernel, more, grid, (Extent){threads, 1});
}

cl_int tuned_launch(const Sgemm *p, const Plan *plan)
{
    if (p->m == 0 || p->n == 0)
        return CL_SUCCESS;
    if (plan->tile >= GPU_TILE_COUNT)
        return cpu_launch(p, plan->tile - GPU_TILE_COUNT);

    const TileShape *tile = &gpu_tiles[plan->tile].shape;
    cl_int status = enqueue(p, plan, "sgemm_tuned", (Extent){plan->blocks, 1}, 32 * tile->warps);
    Extent grid = {tile->rows * tile->columns / (4 * REDUCE_THREADS), plan->schedule.split_tiles};
    if (status == CL_SUCCESS && grid.y > 0)
        status = enqueue(p, plan, "sgemm_reduce", grid, REDUCE_THREADS);
    return status;
}
