#include "metal/shim/calls.h"

enum { MSL_2_3 = 0x20003 }; // macOS 11's. The default differs from one process to the next.
enum { MATH_MODE_SAFE = 0, MATH_FUNCTIONS_PRECISE = 1 };

static id string_of(const char *text)
{
    id class = objc_getClass("NSString");
    return class ? SEND(class, string_with_utf8, text) : NULL;
}

// Fast maths is on by default. It reorders sums, and assumes that there is no NaN.
static id new_compile_options(void)
{
    id class = objc_getClass("MTLCompileOptions");
    id options = class ? ASK(class, new_object) : NULL;
    if (!options)
        return NULL;
    SEND(options, set_language, MSL_2_3);
    if (SEND(options, responds_to, SELECTOR(set_math_mode))) { // macOS 15
        SEND(options, set_math_mode, MATH_MODE_SAFE);
        SEND(options, set_math_functions, MATH_FUNCTIONS_PRECISE);
    } else {
        SEND(options, set_fast_math, false);
    }
    return options;
}

bool metal_new_library(MetalDevice *device, const char *source, MetalLibrary **library)
{
    AUTORELEASE_POOL;
    *library = NULL;
    id text = string_of(source);
    if (!text)
        return metal_fail(METAL_COMPILE_FAILED, "the source is not UTF-8");
    id options = new_compile_options(), error = NULL;
    if (!options)
        return metal_fail(METAL_DEVICE_FAILED, "Metal gave no compile options");
    *library = (MetalLibrary *)SEND(device, new_library, text, options, &error);
    metal_release(options);
    // Judged by the result, since warnings give a library and an error together.
    return *library || metal_fail(METAL_COMPILE_FAILED, "%s", metal_text_of(error));
}

bool metal_new_pipeline(MetalDevice *device, MetalLibrary *library, const char *name,
                        MetalPipeline **pipeline)
{
    AUTORELEASE_POOL;
    *pipeline = NULL;
    id text = string_of(name), error = NULL;
    id function = text ? SEND(library, new_function, text) : NULL;
    if (!function)
        return metal_fail(METAL_COMPILE_FAILED, "the source has no kernel named '%s'", name);
    *pipeline = (MetalPipeline *)SEND(device, new_pipeline, function, &error);
    metal_release(function);
    return *pipeline || metal_fail(METAL_COMPILE_FAILED, "%s: %s", name, metal_text_of(error));
}

size_t metal_max_threads(MetalPipeline *pipeline)
{
    AUTORELEASE_POOL;
    return ASK(pipeline, max_threads);
}

size_t metal_simd_width(MetalPipeline *pipeline)
{
    AUTORELEASE_POOL;
    return ASK(pipeline, execution_width);
}
