// Asynchronous copies from global to shared memory.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

// This comes after the program's own macros, which may have any plain name.
SIMCC_INLINE void __pipeline_memcpy_async(void *simcc_shared, const void *simcc_global,
                                          size_t simcc_size, size_t simcc_zeros = 0)
{
    simcc_copy_async(simcc_shared, simcc_global, simcc_size, simcc_zeros);
}
SIMCC_INLINE void __pipeline_commit()
{
    simcc_copy_commit();
}
SIMCC_INLINE void __pipeline_wait_prior(size_t simcc_batches_left)
{
    simcc_copy_wait(simcc_batches_left);
}
