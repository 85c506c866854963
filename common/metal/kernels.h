// Metal compiles kernels while the program runs. This builds each one once and keeps it.
#pragma once

#include "metal/metal.h"

typedef struct BuiltLibrary BuiltLibrary;

// One device with all that belongs to it. Only one thread may use it at a time.
typedef struct {
    MetalDevice *device;
    MetalQueue *queue;
    BuiltLibrary *libraries;
} Metal;

// `defines` goes before the source, as in "#define TILE 16\n".
// `source` must outlive `metal`, which owns the pipeline.
bool metal_find_kernel(Metal *metal, const char *source, const char *defines, const char *name,
                       MetalPipeline **pipeline);

void metal_release_kernels(Metal *metal);
