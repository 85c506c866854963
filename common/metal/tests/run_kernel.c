// run_kernel SOURCE NAME THREADS GROUP runs a kernel, and prints the floats of buffer 1.
// Buffer 0 holds 0, 1, 2, ...; 2 is their count; 3 is private; threadgroup memory 0 has 64 floats.
#include "core/fail.h"
#include "metal/kernels.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void check(bool succeeded)
{
    if (!succeeded)
        fail(metal_error_kind() == METAL_NO_DEVICE ? EXIT_NO_DEVICE : EXIT_WRONG, "%s",
             metal_error());
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 5)
        fail(EXIT_USAGE, "usage: run_kernel SOURCE NAME THREADS GROUP");
    uint32_t count = strtoul(arguments[3], NULL, 10), group = strtoul(arguments[4], NULL, 10);
    size_t bytes = count * sizeof(float);
    Metal metal = {0};
    MetalPipeline *kernel;
    MetalBuffer *in, *out, *private;
    check(metal_new_device(0, &metal.device));
    check(metal_new_queue(metal.device, &metal.queue));
    check(metal_find_kernel(&metal, arguments[1], "", arguments[2], &kernel));
    check(metal_new_buffer(metal.device, bytes, METAL_SHARED, &in));
    check(metal_new_buffer(metal.device, bytes, METAL_SHARED, &out));
    check(metal_new_buffer(metal.device, bytes, METAL_PRIVATE, &private));
    float *inputs = metal_contents(in), *outputs = metal_contents(out);
    for (uint32_t i = 0; i < count; i++)
        inputs[i] = i, outputs[i] = 0;

    MetalCommandBuffer *commands;
    MetalEncoder *encoder;
    check(metal_new_command_buffer(metal.queue, &commands));
    check(metal_compute_encoder(commands, &encoder));
    metal_set_pipeline(encoder, kernel);
    metal_set_buffer(encoder, in, 0, 0);
    metal_set_buffer(encoder, out, 0, 1);
    metal_set_bytes(encoder, &count, sizeof count, 2);
    metal_set_buffer(encoder, private, 0, 3);
    metal_set_threadgroup_memory(encoder, 64 * sizeof(float), 0);
    metal_dispatch_threads(encoder, (MetalSize){count, 1, 1}, (MetalSize){group, 1, 1});
    check(metal_end_encoding(encoder));
    check(metal_commit(commands));
    check(metal_wait(commands));
    for (uint32_t i = 0; i < count; i++)
        printf("%.9g\n", outputs[i]);

    metal_release_kernels(&metal);
    void *objects[] = {commands, in, out, private, metal.queue, metal.device};
    for (size_t i = 0; i < sizeof objects / sizeof *objects; i++)
        metal_release(objects[i]);
}
