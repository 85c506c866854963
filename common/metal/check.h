// The chapter's Metal device, and calls on it that end the program with a message on failure.
#pragma once

#include "metal/kernels.h"

extern Metal metal; // ready once the experiment has begun

#define METAL_CHECK(call) metal_check((call), #call, __FILE__, __LINE__)

void metal_check(bool succeeded, const char *call, const char *file, int line);

MetalPipeline *metal_kernel(const char *source, const char *defines, const char *name);

// Metal refuses an empty buffer, so this one has at least four bytes. Release it.
MetalBuffer *metal_buffer(MetalStorage storage, size_t bytes);

// A command buffer with a compute encoder open on it.
typedef struct {
    MetalCommandBuffer *commands;
    MetalEncoder *encoder;
} MetalPass;

MetalPass metal_begin_pass(void);
void metal_submit_pass(MetalPass pass); // ends the encoding, then metal_submit

// Commits a command buffer and takes it over. The device's timer sees only work submitted so.
void metal_submit(MetalCommandBuffer *commands);

// Waits for all that was submitted.
void metal_finish(void);
