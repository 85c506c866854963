#include "metal/kernels.h"

#include "metal/shim/calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct BuiltKernel {
    struct BuiltKernel *next;
    MetalPipeline *pipeline;
    char name[];
} BuiltKernel;

struct BuiltLibrary {
    BuiltLibrary *next;
    const char *source;
    MetalLibrary *library;
    BuiltKernel *kernels;
    char defines[];
};

static void *allocate_zeros(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        metal_fail(METAL_OUT_OF_MEMORY, "the host has no memory left to build a kernel");
    return memory;
}

// A source string has no compiler options, so the defines become its first lines.
static bool compile(Metal *metal, const char *source, const char *defines, MetalLibrary **library)
{
    static const char restart[] = "\n#line 1\n";
    size_t bytes = strlen(defines) + sizeof restart + strlen(source);
    char *text = allocate_zeros(bytes);
    if (!text)
        return false;
    snprintf(text, bytes, "%s%s%s", defines, restart, source);
    bool compiled = metal_new_library(metal->device, text, library);
    free(text);
    return compiled;
}

static BuiltLibrary *find_library(Metal *metal, const char *source, const char *defines)
{
    for (BuiltLibrary *built = metal->libraries; built; built = built->next)
        if (built->source == source && strcmp(built->defines, defines) == 0)
            return built;

    BuiltLibrary *built = allocate_zeros(sizeof *built + strlen(defines) + 1);
    if (!built || !compile(metal, source, defines, &built->library)) {
        free(built);
        return NULL;
    }
    built->next = metal->libraries;
    built->source = source;
    memcpy(built->defines, defines, strlen(defines) + 1);
    return metal->libraries = built;
}

bool metal_find_kernel(Metal *metal, const char *source, const char *defines, const char *name,
                       MetalPipeline **pipeline)
{
    BuiltLibrary *built = find_library(metal, source, defines);
    if (!built)
        return false;
    BuiltKernel *kernel = built->kernels;
    while (kernel && strcmp(kernel->name, name) != 0)
        kernel = kernel->next;
    if (!kernel) {
        kernel = allocate_zeros(sizeof *kernel + strlen(name) + 1);
        if (!kernel ||
            !metal_new_pipeline(metal->device, built->library, name, &kernel->pipeline)) {
            free(kernel);
            return false;
        }
        memcpy(kernel->name, name, strlen(name) + 1);
        kernel->next = built->kernels;
        built->kernels = kernel;
    }
    *pipeline = kernel->pipeline;
    return true;
}

void metal_release_kernels(Metal *metal)
{
    for (BuiltLibrary *built; (built = metal->libraries); free(built)) {
        for (BuiltKernel *kernel; (kernel = built->kernels); free(kernel)) {
            metal_release(kernel->pipeline);
            built->kernels = kernel->next;
        }
        metal_release(built->library);
        metal->libraries = built->next;
    }
}
