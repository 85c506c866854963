#include "cuda/backend.h"

const Device cuda_backend = {.backend = "cuda", .kind = DEVICE_GPU};
