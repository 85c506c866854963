// What the stand-in for Metal offers beyond Metal, and what it needs of a compiled kernel.
#ifndef SIMCC_METAL_H
#define SIMCC_METAL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Kernels are then built as with `simcc --fast`, not `--strict`. Call it before anything else.
void simcc_metal_skip_checks(void);

// The first six are vectors, or all scalars.
#define SIMCC_POSITIONS(POSITION)                                                                  \
    POSITION(thread_position_in_grid)                                                              \
    POSITION(thread_position_in_threadgroup)                                                       \
    POSITION(threadgroup_position_in_grid)                                                         \
    POSITION(threads_per_threadgroup)                                                              \
    POSITION(threads_per_grid)                                                                     \
    POSITION(threadgroups_per_grid)                                                                \
    POSITION(thread_index_in_threadgroup)                                                          \
    POSITION(thread_index_in_simdgroup)                                                            \
    POSITION(simdgroup_index_in_threadgroup)                                                       \
    POSITION(simdgroups_per_threadgroup)                                                           \
    POSITION(threads_per_simdgroup)

#define SIMCC_ATTRIBUTE(name) SIMCC_##name,
typedef enum { SIMCC_POSITIONS(SIMCC_ATTRIBUTE) SIMCC_buffer, SIMCC_threadgroup } SimccAttribute;

enum { SIMCC_MOST_PARAMETERS = 80 };

typedef struct {
    const char *name;
    SimccAttribute attribute;
    unsigned index;         // of a buffer, or of threadgroup memory
    size_t size, alignment; // of what it points to
    int is_reference;
} SimccParameter;

// A library exports one for each kernel, as simcc_kernel_NAME.
typedef struct {
    const char *name;
    const SimccParameter *parameters; // the last has no name
    unsigned max_threads;             // 0 for no limit of its own
    const size_t *threadgroup_bytes;
    // One address per parameter: its memory, or three unsigned numbers.
    void (*run)(void *const *values);
} SimccMetalKernel;

#ifdef __cplusplus
}
#endif

#endif
