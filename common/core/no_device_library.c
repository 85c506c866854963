#include "core/sgemm_step.h"

const SgemmStep device_library = {0};
