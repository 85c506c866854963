// A launch is two calls: the chevrons set the shape, then the kernel function asks to be run.
#ifndef SIMCC_LAUNCH_H
#define SIMCC_LAUNCH_H

#include "../cuda_runtime.h"
#include "engine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SimccLaunch {
    uint3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    const void *place;
    int is_taken;
    struct SimccLaunch *outer; // an argument of a launch may itself launch
} SimccLaunch;
void simcc_begin_launch(SimccLaunch *launch);
void simcc_end_launch(SimccLaunch *launch);
void simcc_run_kernel(const SimccKernel *kernel);

#ifdef __cplusplus
}
#endif

#endif
