// Host memory, and refusing a size that cannot fit before anything is allocated.
#pragma once

#include "core/device.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Never returns NULL, even for no elements. Release with free().
void *allocate(size_t count, size_t element_bytes);

// Doubles, because the bytes for a mistyped --size can overflow every integer type.
typedef struct {
    double host_bytes;
    double device_bytes;
    double largest_buffer_bytes;
} MemoryNeed;

void require_memory(const Device *device, MemoryNeed need);

#ifdef __cplusplus
}
#endif
