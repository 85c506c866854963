#include "metal/backend.h"

#include "core/simulator_counters.h"

const Device metal_backend = {
    .backend = "metal-sim",
    .kind = DEVICE_SIMULATED,
    .counters = simulator_counters,
    .findings = simcc_error_count,
};
