#include "metal/check.h" // metal.device and metal.queue

#include <string.h>

// Given. Encodes the kernel, and neither commits nor waits.
bool encode_amplify(MetalCommandBuffer *commands, MetalBuffer *values, size_t count);

// Metal's calls give no status, only false. So on a failure, return metal_error_kind().
int round_trip(const float *head, size_t head_count, const float *tail, size_t tail_count,
               float *out)
{
#ifdef STARTER
    // TODO: allocate, copy in, encode, commit, wait, copy out, release. Check every call.
    return 0;
#else
    size_t count = head_count + tail_count, bytes = count * sizeof(float);
    MetalBuffer *buffer;
    if (!metal_new_buffer(metal.device, bytes, METAL_SHARED, &buffer))
        return metal_error_kind();

    float *values = metal_contents(buffer);
    memcpy(values, head, head_count * sizeof(float));
    memcpy(values + head_count, tail, tail_count * sizeof(float));
    MetalCommandBuffer *commands = NULL;
    bool ok = metal_new_command_buffer(metal.queue, &commands) &&
              encode_amplify(commands, buffer, count) && metal_commit(commands) &&
              metal_wait(commands);
    if (ok)
        memcpy(out, values, bytes);

    metal_release(commands);
    metal_release(buffer);
    return ok ? 0 : (int)metal_error_kind();
#endif
}
