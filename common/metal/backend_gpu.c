#include "metal/backend.h"

const Device metal_backend = {.backend = "metal", .kind = DEVICE_GPU};
