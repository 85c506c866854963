// What differs between a real GPU and the simulator: backend_gpu.c or backend_sim.c.
#pragma once

#include "core/device.h"

extern const Device metal_backend;
