#include "cuda/backend.h"

#include "core/simulator_counters.h"

const Device cuda_backend = {
    .backend = "cuda-sim",
    .kind = DEVICE_SIMULATED,
    .counters = simulator_counters,
    .findings = simcc_error_count,
};
