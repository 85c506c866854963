#include "metal/check.h"

#include <string.h>

bool encode_amplify(MetalCommandBuffer *commands, MetalBuffer *values, size_t count); // given

void wrong_wait(const float *in, float *out, size_t count)
{
    size_t bytes = count * sizeof(float);
    MetalBuffer *buffer = metal_buffer(METAL_SHARED, bytes);
    memcpy(metal_contents(buffer), in, bytes);

    MetalCommandBuffer *commands;
    METAL_CHECK(metal_new_command_buffer(metal.queue, &commands));
    METAL_CHECK(encode_amplify(commands, buffer, count));
    METAL_CHECK(metal_commit(commands));
#ifdef STARTER
    metal_finish();
#else
    METAL_CHECK(metal_wait(commands));
#endif
    memcpy(out, metal_contents(buffer), bytes);

    metal_release(commands);
    metal_release(buffer);
}
