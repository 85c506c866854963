// Metal from C. Each handle is one of Metal's own objects, and each function sends the message
// named beside it. A function that can fail returns false, and metal_error() says why.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct MetalDevice MetalDevice;
typedef struct MetalQueue MetalQueue;
typedef struct MetalBuffer MetalBuffer;
typedef struct MetalLibrary MetalLibrary;
typedef struct MetalPipeline MetalPipeline;
typedef struct MetalCommandBuffer MetalCommandBuffer;
typedef struct MetalEncoder MetalEncoder;

typedef enum {
    METAL_NO_DEVICE = 1,
    METAL_OUT_OF_MEMORY,
    METAL_COMPILE_FAILED, // the text holds the compiler's log
    METAL_BAD_ARGUMENT,   // refused before Metal saw it, as Metal would abort
    METAL_DEVICE_FAILED,
} MetalErrorKind;

// The last failure on this thread.
const char *metal_error(void);
MetalErrorKind metal_error_kind(void);

// Gives back what a metal_new_* function made. NULL is allowed. A command buffer keeps alive the
// buffers and pipelines that it uses.
void metal_release(void *object);

// --- Devices and queues

typedef struct {
    char name[256];
    bool has_unified_memory;
    size_t max_buffer_bytes, max_threadgroup_bytes;
    size_t working_set_bytes; // 0 where a virtual machine does not say
} MetalDeviceInfo;

// Device 0 is the system's default.
int metal_device_count(void);
bool metal_new_device(int index, MetalDevice **device);
MetalDeviceInfo metal_device_info(MetalDevice *device);

bool metal_new_queue(MetalDevice *device, MetalQueue **queue); // newCommandQueue

// --- Buffers. None may be empty.

typedef enum {
    METAL_SHARED = 0,   // one memory for the CPU and the GPU
    METAL_PRIVATE = 32, // the GPU's alone: the CPU reaches it through a blit
} MetalStorage;

// newBufferWithLength:options:
bool metal_new_buffer(MetalDevice *device, size_t bytes, MetalStorage storage,
                      MetalBuffer **buffer);

// newBufferWithBytes:length:options: makes a shared buffer that starts as a copy of `from`.
bool metal_new_buffer_with_bytes(MetalDevice *device, const void *from, size_t bytes,
                                 MetalBuffer **buffer);

// newBufferWithBytesNoCopy:length:options:deallocator: shares whole pages that the caller has from
// mmap, and keeps until the buffer is released and its work is done.
bool metal_new_buffer_no_copy(MetalDevice *device, void *pages, size_t bytes, MetalBuffer **buffer);
size_t metal_page_bytes(void);

// Write before the commit, read after the wait. A private buffer must not be asked.
void *metal_contents(MetalBuffer *buffer);
size_t metal_length(MetalBuffer *buffer);

// --- Kernels

// newLibraryWithSource:options:error: compiles MSL 2.3 with fast maths off.
bool metal_new_library(MetalDevice *device, const char *source, MetalLibrary **library);

// newFunctionWithName:, then newComputePipelineStateWithFunction:error:
bool metal_new_pipeline(MetalDevice *device, MetalLibrary *library, const char *name,
                        MetalPipeline **pipeline);

size_t metal_max_threads(MetalPipeline *pipeline); // maxTotalThreadsPerThreadgroup
size_t metal_simd_width(MetalPipeline *pipeline);  // threadExecutionWidth

// --- Command buffers: encode, commit once, wait, release. A queue runs them in order.

bool metal_new_command_buffer(MetalQueue *queue, MetalCommandBuffer **commands); // commandBuffer
bool metal_commit(MetalCommandBuffer *commands);                                 // returns at once
bool metal_wait(MetalCommandBuffer *commands); // waitUntilCompleted; false if the work failed

// GPUStartTime and GPUEndTime in seconds, after the wait. A virtual machine may leave them 0.
double metal_gpu_start_time(MetalCommandBuffer *commands);
double metal_gpu_end_time(MetalCommandBuffer *commands);

// A blit encoder with one copy. The offsets and the size are multiples of 4 bytes.
bool metal_blit(MetalCommandBuffer *commands, MetalBuffer *from, size_t from_offset,
                MetalBuffer *to, size_t to_offset, size_t bytes);

// --- Compute encoders. A command buffer has one open at a time; its dispatches run in order.
// After a refused argument an encoder does nothing more, and metal_end_encoding fails.

typedef struct {
    size_t width, height, depth; // 1 where unused, never 0
} MetalSize;

bool metal_compute_encoder(MetalCommandBuffer *commands, MetalEncoder **encoder);
bool metal_end_encoding(MetalEncoder *encoder); // also gives the encoder back

void metal_set_pipeline(MetalEncoder *encoder, MetalPipeline *pipeline);

// Both feed [[buffer(index)]], from 0 to 30. metal_set_bytes copies a value of under 4 KB.
void metal_set_buffer(MetalEncoder *encoder, MetalBuffer *buffer, size_t offset, size_t index);
void metal_set_bytes(MetalEncoder *encoder, const void *value, size_t bytes, size_t index);

// The size of [[threadgroup(index)]], a multiple of 16 bytes.
void metal_set_threadgroup_memory(MetalEncoder *encoder, size_t bytes, size_t index);

// The first counts threadgroups, as CUDA counts blocks. The second counts threads, and makes the
// threadgroups at the edges smaller.
void metal_dispatch_threadgroups(MetalEncoder *encoder, MetalSize groups, MetalSize group);
void metal_dispatch_threads(MetalEncoder *encoder, MetalSize threads, MetalSize group);
