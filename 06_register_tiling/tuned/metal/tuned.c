// The kernels that `tuned` chooses from, and their launch.
#include "tuned.h"

#include "tuned.metal.h"
#include "tuned_thin.metal.h"

#include <stdio.h>

typedef struct {
    TileShape shape;
    int thread_rows, thread_columns;
} Tile;

// The OpenCL track's two portable tiles, with its speeds: no Apple GPU has been measured.
static const Tile tiles[TUNED_TILE_COUNT] = {
    {{32, 64, 16, 4, 4, 0.44}, 4, 4},
    {{64, 128, 16, 4, 2, 0.73}, 8, 8},
};

// Metal does not say how many cores a GPU has. A wrong guess costs only speed, and PlanLimits can
// give the true number.
enum { ASSUMED_CORES = 16, DEFINES_BYTES = 128 };
static const double SECOND_KERNEL_US = 8;

Plan tuned_plan_stack(const Sgemm *p, Stack stack, PlanLimits limits)
{
    TileShape shapes[TUNED_TILE_COUNT];
    for (int t = 0; t < TUNED_TILE_COUNT; t++)
        shapes[t] = tiles[t].shape;
    Machine machine = {shapes, TUNED_TILE_COUNT, ASSUMED_CORES, SECOND_KERNEL_US,
                       PORTABLE_THIN_COUNT};
    return plan_choose_stack((Shape){p->m, p->n, p->k}, stack, machine, limits);
}

Plan tuned_plan(const Sgemm *p, PlanLimits limits)
{
    return tuned_plan_stack(p, ONE_PRODUCT, limits);
}

// Which source holds the plan's kernels, and with which sizes to build it.
static const char *source_for(const Sgemm *p, const Plan *plan, char defines[DEFINES_BYTES])
{
    if (plan->is_thin) {
        const ThinShape *t = &thin_shapes[plan->tile];
        snprintf(defines, DEFINES_BYTES, "#define TM %d\n#define TN %d\n#define TK %d\n", t->rows,
                 t->columns, t->depth);
        return tuned_thin_metal;
    }
    const Tile *t = &tiles[plan->tile];
    snprintf(defines, DEFINES_BYTES,
             "#define BM %d\n#define BN %d\n#define BK %d\n#define TM %d\n#define TN %d\n"
             "#define B_WIDTH %d\n",
             t->shape.rows, t->shape.columns, t->shape.depth, t->thread_rows, t->thread_columns,
             p->n % 4 == 0 ? 4 : 1);
    return tuned_metal;
}

// `lanes` is NULL for a kernel that takes none.
static bool encode(const Sgemm *p, const Plan *plan, const char *name, const Lanes *lanes,
                   Extent grid)
{
    char defines[DEFINES_BYTES];
    const char *source = source_for(p, plan, defines);
    MetalPipeline *kernel;
    if (!metal_find_kernel(p->metal, source, defines, name, &kernel))
        return false;
    // Every buffer that a kernel names must be bound, so C stands in for an unused workspace.
    MetalBuffer *workspace = plan->workspace_bytes ? p->workspace : p->c;
    metal_set_buffer(p->encoder, workspace, 0, SGEMM_FREE_INDEX);
    metal_set_bytes(p->encoder, &plan->schedule, sizeof plan->schedule, SGEMM_FREE_INDEX + 1);
    if (lanes)
        metal_set_bytes(p->encoder, lanes, sizeof *lanes, SGEMM_FREE_INDEX + 2);
    sgemm_dispatch(p, kernel, grid,
                   (Extent){lanes ? LANES : 32 * tiles[plan->tile].shape.warps, 1});
    return true;
}

bool tuned_launch(const Sgemm *p, const Plan *plan)
{
    if (plan->blocks == 0)
        return true;
    Extent grid = {plan->blocks, 1},
           reduce_grid = {plan->reduce_blocks, plan->schedule.split_tiles};
    bool encoded = plan->is_thin ? encode(p, plan, "sgemm_thin", &plan->lanes, grid)
                                 : encode(p, plan, "sgemm_tuned", NULL, grid);
    return encoded && (reduce_grid.y == 0 ||
                       encode(p, plan, "sgemm_reduce", &plan->reduce_lanes, reduce_grid));
}
