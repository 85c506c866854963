// What is known about each kernel function.
#ifndef SIM_KERNELS_H
#define SIM_KERNELS_H

#include "cuda/calls.h"

// Static shared memory and __launch_bounds__ are filled in by the kernel's first launch.
cudaFuncAttributes *sim_attributes_of(const void *kernel);

#endif
