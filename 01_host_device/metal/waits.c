// A commit returns at once, and Metal has no blocking copy: every result needs a wait.
#include "buffers.h"
#include "double_each.metal.h"
#include "steps.h"

#include <stdint.h>
#include <string.h>

static void encode_doubling(MetalCommandBuffer *commands, MetalBuffer *values, uint32_t count)
{
    MetalEncoder *encoder;
    METAL_CHECK(metal_compute_encoder(commands, &encoder));
    metal_set_pipeline(encoder, metal_kernel(double_each_metal, "", "double_each"));
    metal_set_buffer(encoder, values, 0, 0);
    metal_set_bytes(encoder, &count, sizeof count, 1);
    metal_dispatch_threadgroups(encoder, (MetalSize){(count + 255) / 256, 1, 1},
                                (MetalSize){256, 1, 1});
    METAL_CHECK(metal_end_encoding(encoder));
}

// CUDA's round trip as one command buffer: copy in, launch, copy out.
static void async_copy(const float *in, float *out, size_t count)
{
    size_t bytes = count * sizeof(float);
    MetalBuffer *staging = shared_allocate(bytes), *device = private_allocate(bytes);
    memcpy(metal_contents(staging), in, bytes);

    MetalCommandBuffer *commands;
    METAL_CHECK(metal_new_command_buffer(metal.queue, &commands));
    METAL_CHECK(metal_blit(commands, staging, 0, device, 0, bytes));
    encode_doubling(commands, device, count);
    METAL_CHECK(metal_blit(commands, device, 0, staging, 0, bytes));
    METAL_CHECK(metal_commit(commands));
    METAL_CHECK(metal_wait(commands));

    memcpy(out, metal_contents(staging), bytes);
    metal_release(commands);
    metal_release(device);
    metal_release(staging);
}

// The kernel works on the shared buffer itself. Both blits are gone, but the wait remains.
static void double_in_place(const float *in, float *out, size_t count, bool wait)
{
    MetalBuffer *shared = shared_allocate(count * sizeof(float));
    float *values = metal_contents(shared);
    memcpy(values, in, count * sizeof(float));

    MetalCommandBuffer *commands;
    METAL_CHECK(metal_new_command_buffer(metal.queue, &commands));
    encode_doubling(commands, shared, count);
    METAL_CHECK(metal_commit(commands));
    if (wait)
        METAL_CHECK(metal_wait(commands));
    for (size_t i = count; i-- > 0;) // from the end, which is doubled last
        out[i] = values[i];

    if (!wait)
        METAL_CHECK(metal_wait(commands)); // too late
    metal_release(commands);
    metal_release(shared);
}

static void no_copy(const float *in, float *out, size_t count)
{
    double_in_place(in, out, count, true);
}

static void early_read(const float *in, float *out, size_t count)
{
    double_in_place(in, out, count, false);
}

const WaitStep wait_steps[] = {
    {{"async-copy", "a blit, a launch and a blit, then a wait"}, async_copy},
    {{"no-copy", "a launch on a shared buffer, then a wait"}, no_copy},
    {{"early-read", "mistake: a shared buffer read with no wait", STEP_OPT_IN}, early_read},
    {{0}},
};
