// Compile options, libraries, functions and pipelines.
#include "metal/classes.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { COMPILE_FAILURE = 3, COMPILE_WARNING = 4 };

typedef struct {
    Object object;
    U version;
    bool has_safe_mode, has_precise_functions;
} Options;

typedef struct {
    Object object;
    void *handle; // never closed: findings and counters name its code until the program ends
} Library;

static void set_version(id self, SEL selector, U version)
{
    static const U known[] = {0x20003, 0x20004, 0x30000, 0x30001, 0x30002};
    for (size_t i = 0; i < (sim_has_quirk("macos-11") ? 1 : SIM_COUNT(known)); i++)
        if (version == known[i])
            ((Options *)self)->version = version;
    if (((Options *)self)->version != version)
        sim_misuse(KIND_BAD_CALL, "%#lx is no language version here: 2.3 is 0x20003", version);
}

static void set_fast_math(id self, SEL selector, BOOL is_fast)
{
    ((Options *)self)->has_safe_mode = ((Options *)self)->has_precise_functions = !is_fast;
}

static void set_math_mode(id self, SEL selector, long mode)
{
    ((Options *)self)->has_safe_mode = mode == 0;
}

static void set_math_functions(id self, SEL selector, long functions)
{
    ((Options *)self)->has_precise_functions = functions == 1;
}

static const Class options_class = {
    "MTLCompileOptions", sizeof(Options),
    (const Method[]){METHOD("setLanguageVersion:", set_version),
                     METHOD("setFastMathEnabled:", set_fast_math),
                     METHOD_SINCE(15, "setMathMode:", set_math_mode),
                     METHOD_SINCE(15, "setMathFloatingPointFunctions:", set_math_functions),
                     {0}}};

id sim_new_options(id class, SEL selector)
{
    return sim_new_owned(&options_class);
}

// A function is a pipeline that has not been checked yet.
static const Class function_class = {"MTLFunction", sizeof(Pipeline)};

static id new_function(id self, SEL selector, id name)
{
    const char *symbol = sim_phrase("simcc_kernel_%s", sim_text_of(name));
    const SimccMetalKernel *kernel = dlsym(((Library *)self)->handle, symbol);
    if (!kernel)
        return NULL;
    Pipeline *function = sim_new_owned(&function_class);
    function->kernel = kernel;
    return &function->object;
}

id sim_new_library(id device, SEL selector, id source, id options, id *error)
{
    static const Method methods[] = {METHOD("newFunctionWithName:", new_function), {0}};
    static const Class class = {"MTLLibrary", sizeof(Library), methods};
    const Options *chosen = options ? sim_expect(options, &options_class) : NULL;
    if (!chosen || !chosen->version)
        sim_misuse(KIND_BAD_CALL, "no language version is set, and the default varies");
    if (!chosen->has_safe_mode || !chosen->has_precise_functions)
        sim_misuse(KIND_BAD_CALL, "fast maths is left on, and only safe maths is simulated");

    Text log = {0};
    void *handle = sim_compile_metal(sim_text_of(source), &log);
    if (error && log.length)
        *error = sim_new_error(handle ? COMPILE_WARNING : COMPILE_FAILURE, log.data);
    sim_text_free(&log);
    if (!handle)
        return NULL;
    Library *library = sim_new_owned(&class);
    library->handle = handle;
    return &library->object;
}

U sim_thread_limit(const SimccMetalKernel *kernel)
{
    U limit = sim_has_quirk("few-threads") ? 512 : MOST_THREADS;
    return kernel->max_threads && kernel->max_threads <= MOST_THREADS ? kernel->max_threads : limit;
}

static U max_threads(id self, SEL selector)
{
    return sim_thread_limit(((Pipeline *)self)->kernel);
}

static U execution_width(id self, SEL selector)
{
    return WARP_SIZE;
}

static U static_memory(id self, SEL selector)
{
    return *((Pipeline *)self)->kernel->threadgroup_bytes;
}

const Class sim_pipeline_class = {
    "MTLComputePipelineState", sizeof(Pipeline),
    (const Method[]){METHOD("maxTotalThreadsPerThreadgroup", max_threads),
                     METHOD("threadExecutionWidth", execution_width),
                     METHOD("staticThreadgroupMemoryLength", static_memory),
                     {0}}};

id sim_new_pipeline(id device, SEL selector, id function, id *error)
{
    const SimccMetalKernel *kernel = ((Pipeline *)sim_expect(function, &function_class))->kernel;
    if (*kernel->threadgroup_bytes > THREADGROUP_BYTES) {
        if (error)
            *error = sim_new_error(
                COMPILE_FAILURE,
                sim_phrase("the kernel needs %zu bytes of threadgroup memory, but the limit is %d",
                           *kernel->threadgroup_bytes, THREADGROUP_BYTES));
        return NULL;
    }
    Pipeline *pipeline = sim_new_owned(&sim_pipeline_class);
    pipeline->kernel = kernel;
    return &pipeline->object;
}
