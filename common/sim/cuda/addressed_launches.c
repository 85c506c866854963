#include "cuda/addressed_launches.h"

#include <string.h>

typedef struct __attribute__((aligned(16))) {
    char bytes[MOST_ARGUMENT_BYTES];
} Filler;

// The kernel function's type is not known here. It ignores what it is called with, and takes
// launch.arguments instead, so it only needs readable bytes wherever its parameters would be.
static void call_with_filler(const void *function)
{
    typedef void AnyKernel(void *, void *, void *, void *, void *, void *, void *, void *, Filler);
    static Filler filler;
    void *any = &filler;
    ((AnyKernel *)(uintptr_t)function)(any, any, any, any, any, any, any, any, filler);
}

static cudaError_t launch_by_address(const void *function, SimccLaunch launch)
{
    if (!function)
        return sim_refuse(cudaErrorInvalidDeviceFunction, KIND_BAD_LAUNCH,
                          "the kernel is a null pointer");
    launch.place = sim_call.address;
    simcc_begin_launch(&launch);
    call_with_filler(function);
    simcc_end_launch(&launch);
    return launch.status;
}

static void read_thread_limit(const SimccKernel *kernel, void *limit)
{
    *(unsigned *)limit = kernel->max_threads;
}

unsigned sim_thread_limit_of(const void *function)
{
    unsigned limit = 0;
    launch_by_address(function, (SimccLaunch){.inspect = read_thread_limit, .data = &limit});
    return limit;
}

static void save_arguments(const SimccKernel *kernel, void *data)
{
    SavedLaunch *saved = data;
    size_t end = 0;
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const SimccArgument *argument = &kernel->arguments[i];
        if (i == MOST_ARGUMENTS || !argument->storage || argument->size > sizeof saved->bytes - end)
            sim_fatal("simcc cannot keep a launch of %s for later: its arguments must be values "
                      "or pointers, of at most 4 KB in all",
                      kernel->name);
        saved->offsets[i] = (uint16_t)end;
        memcpy(saved->bytes + end, argument->storage, argument->size);
        end += (argument->size + ARGUMENT_ALIGNMENT - 1) / ARGUMENT_ALIGNMENT * ARGUMENT_ALIGNMENT;
    }
    saved->size = offsetof(SavedLaunch, bytes) + end;
}

size_t sim_save_launch(SavedLaunch *saved, const void *function, const SimccLaunch *shape,
                       const SimccKernel *kernel)
{
    saved->function = function;
    saved->shape = *shape;
    saved->shape.is_taken = false;
    save_arguments(kernel, saved);
    return saved->size;
}

size_t sim_save_launch_by_address(SavedLaunch *saved, const void *function, SimccLaunch shape)
{
    sim_save_launch(saved, function, &shape, &(SimccKernel){0});
    shape.inspect = save_arguments;
    shape.data = saved;
    launch_by_address(function, shape);
    return saved->size;
}

cudaError_t sim_run_saved_launch(const void *data, cudaStream_t stream)
{
    const SavedLaunch *saved = data;
    void *arguments[MOST_ARGUMENTS];
    for (size_t i = 0; i < MOST_ARGUMENTS; i++)
        arguments[i] = (char *)saved->bytes + saved->offsets[i];
    SimccLaunch shape = saved->shape;
    shape.stream = stream;
    shape.arguments = arguments;
    return launch_by_address(saved->function, shape);
}

static cudaError_t launch(const void *function, dim3 grid, dim3 block, void **arguments,
                          size_t shared_bytes, cudaStream_t stream, bool is_cooperative)
{
    return launch_by_address(function, (SimccLaunch){.grid = {grid.x, grid.y, grid.z},
                                                     .block = {block.x, block.y, block.z},
                                                     .shared_bytes = shared_bytes,
                                                     .stream = stream,
                                                     .is_cooperative = is_cooperative,
                                                     .arguments = arguments});
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream)
{
    return RUNTIME_CALL(launch(kernel, grid, block, arguments, shared_bytes, stream, false));
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    return RUNTIME_CALL(launch(kernel, grid, block, arguments, shared_bytes, stream, true));
}

static cudaError_t launch_configured(const cudaLaunchConfig_t *config, const void *kernel,
                                     void **arguments)
{
    if (!config)
        return cudaErrorInvalidValue;
    if (config->numAttrs > 0)
        return sim_refuse(cudaErrorNotSupported, KIND_BAD_LAUNCH,
                          "launch attributes are not simulated: set numAttrs to 0");
    return launch(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                  config->stream, false);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments)
{
    return RUNTIME_CALL(launch_configured(config, kernel, arguments));
}
