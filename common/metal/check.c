#include "metal/check.h"

#include "core/fail.h"

void metal_check(bool succeeded, const char *call, const char *file, int line)
{
    if (succeeded)
        return;
    MetalErrorKind kind = metal_error_kind();
    fail(EXIT_WRONG, "%s:%d: %s failed: %s%s%s", file, line, call,
         kind == METAL_COMPILE_FAILED ? "the kernel does not build. The build log:\n" : "",
         metal_error(), kind == METAL_OUT_OF_MEMORY ? ". Choose a smaller --size." : "");
}

MetalPipeline *metal_kernel(const char *source, const char *defines, const char *name)
{
    MetalPipeline *pipeline = NULL;
    metal_check(metal_find_kernel(&metal, source, defines, name, &pipeline), name, __FILE__,
                __LINE__);
    return pipeline;
}

MetalBuffer *metal_buffer(MetalStorage storage, size_t bytes)
{
    MetalBuffer *buffer;
    METAL_CHECK(metal_new_buffer(metal.device, bytes < 4 ? 4 : bytes, storage, &buffer));
    return buffer;
}

MetalPass metal_begin_pass(void)
{
    MetalPass pass;
    METAL_CHECK(metal_new_command_buffer(metal.queue, &pass.commands));
    METAL_CHECK(metal_compute_encoder(pass.commands, &pass.encoder));
    return pass;
}

void metal_submit_pass(MetalPass pass)
{
    METAL_CHECK(metal_end_encoding(pass.encoder));
    metal_submit(pass.commands);
}
