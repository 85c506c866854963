// Asynchronous copies from global to shared memory.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

SIMCC_INLINE void __pipeline_memcpy_async(void *shared, const void *global, size_t size,
                                          size_t zeros = 0)
{
    simcc_copy_async(shared, global, size, zeros);
}
SIMCC_INLINE void __pipeline_commit()
{
    simcc_copy_commit();
}
SIMCC_INLINE void __pipeline_wait_prior(size_t batches_left)
{
    simcc_copy_wait(batches_left);
}
