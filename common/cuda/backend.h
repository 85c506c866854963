// What differs between the two things that run CUDA: backend_gpu.c and backend_sim.c.
#pragma once

#include "core/device.h"

extern const Device cuda_backend;
