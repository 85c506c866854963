#include "metal/check.h" // metal.device and metal.queue

#include <string.h>

// Given. Encodes the kernel, and neither commits nor waits.
bool encode_amplify(MetalCommandBuffer *commands, MetalBuffer *values, size_t count);

void take_turns(const float *in, float *out, size_t count, int rounds)
{
#ifdef STARTER
    // TODO
#else
    size_t bytes = count * sizeof(float);
    MetalBuffer *buffer = metal_buffer(METAL_SHARED, bytes);
    float *values = metal_contents(buffer);
    memcpy(values, in, bytes);
    for (int round = 0; round < rounds; round++) {
        MetalCommandBuffer *commands; // each can be committed only once
        METAL_CHECK(metal_new_command_buffer(metal.queue, &commands));
        METAL_CHECK(encode_amplify(commands, buffer, count));
        METAL_CHECK(metal_commit(commands));
        METAL_CHECK(metal_wait(commands));
        metal_release(commands);
        float first = values[0];
        values[0] = values[count - 1];
        values[count - 1] = first;
    }
    memcpy(out, values, bytes);
    metal_release(buffer);
#endif
}
