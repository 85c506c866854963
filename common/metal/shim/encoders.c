// Metal aborts on a bad argument, so each is checked first.
#include "metal/shim/calls.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { SLOT_COUNT = 31, SET_BYTES_LIMIT = 4096, GROUP_MEMORY_LIMIT = 32768 };

struct MetalEncoder {
    id object;
    size_t thread_limit, static_bytes; // of the pipeline; 0 until one is set
    size_t dynamic_bytes[SLOT_COUNT];
    char mistake[256]; // the first
};

bool metal_compute_encoder(MetalCommandBuffer *commands, MetalEncoder **encoder)
{
    AUTORELEASE_POOL;
    *encoder = NULL;
    if (!metal_is_open(commands))
        return false;
    MetalEncoder *made = calloc(1, sizeof *made);
    id borrowed = made ? ASK(commands, compute_encoder) : NULL;
    if (!borrowed) {
        free(made);
        return metal_fail(METAL_DEVICE_FAILED, "the command buffer gave no compute encoder");
    }
    made->object = ASK(borrowed, retain);
    *encoder = made;
    return true;
}

bool metal_end_encoding(MetalEncoder *encoder)
{
    AUTORELEASE_POOL;
    ASK(encoder->object, end_encoding);
    ASK(encoder->object, release);
    bool is_sound = !encoder->mistake[0] || metal_fail(METAL_BAD_ARGUMENT, "%s", encoder->mistake);
    free(encoder);
    return is_sound;
}

// Returns whether the encoder may go on.
__attribute__((format(printf, 3, 4))) static bool require(MetalEncoder *encoder, bool condition,
                                                          const char *format, ...)
{
    if (!condition && !encoder->mistake[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(encoder->mistake, sizeof encoder->mistake, format, arguments);
        va_end(arguments);
    }
    return !encoder->mistake[0];
}

static bool is_slot(MetalEncoder *encoder, size_t index)
{
    bool exists = index < SLOT_COUNT;
    return require(encoder, exists, "the index %zu is not between 0 and %d", index,
                   SLOT_COUNT - 1) &&
           exists;
}

void metal_set_pipeline(MetalEncoder *encoder, MetalPipeline *pipeline)
{
    AUTORELEASE_POOL;
    if (!require(encoder, pipeline, "the pipeline is NULL"))
        return;
    encoder->thread_limit = ASK(pipeline, max_threads);
    encoder->static_bytes = ASK(pipeline, static_memory);
    SEND(encoder->object, set_pipeline, (id)pipeline);
}

void metal_set_buffer(MetalEncoder *encoder, MetalBuffer *buffer, size_t offset, size_t index)
{
    AUTORELEASE_POOL;
    if (!is_slot(encoder, index) || !require(encoder, buffer, "buffer %zu is NULL", index))
        return;
    size_t length = ASK(buffer, buffer_length);
    if (require(encoder, offset < length, "the offset %zu is outside buffer %zu, of %zu bytes",
                offset, index, length))
        SEND(encoder->object, set_buffer, (id)buffer, offset, index);
}

void metal_set_bytes(MetalEncoder *encoder, const void *value, size_t bytes, size_t index)
{
    AUTORELEASE_POOL;
    if (is_slot(encoder, index) && require(encoder, value, "value %zu is at NULL", index) &&
        require(encoder, bytes > 0 && bytes < SET_BYTES_LIMIT,
                "metal_set_bytes takes 1 to %d bytes, not %zu; use a buffer", SET_BYTES_LIMIT - 1,
                bytes))
        SEND(encoder->object, set_bytes, value, bytes, index);
}

void metal_set_threadgroup_memory(MetalEncoder *encoder, size_t bytes, size_t index)
{
    AUTORELEASE_POOL;
    if (!is_slot(encoder, index) ||
        !require(encoder, bytes % 16 == 0 && bytes <= GROUP_MEMORY_LIMIT,
                 "threadgroup memory comes in multiples of 16 bytes up to %d, not %zu",
                 GROUP_MEMORY_LIMIT, bytes))
        return;
    encoder->dynamic_bytes[index] = bytes;
    SEND(encoder->object, set_group_memory, bytes, index);
}

static bool has_sides_up_to(MetalSize size, size_t limit)
{
    return size.width - 1 < limit && size.height - 1 < limit && size.depth - 1 < limit;
}

static bool can_dispatch(MetalEncoder *encoder, MetalSize grid, MetalSize group)
{
    size_t limit = encoder->thread_limit, bytes = encoder->static_bytes;
    for (int i = 0; i < SLOT_COUNT; i++)
        bytes += encoder->dynamic_bytes[i];
    return require(encoder, limit > 0, "a dispatch needs metal_set_pipeline first") &&
           require(encoder, has_sides_up_to(grid, UINT32_MAX),
                   "the grid is %zu x %zu x %zu, but each side must be from 1 to 2^32 - 1",
                   grid.width, grid.height, grid.depth) &&
           require(encoder,
                   has_sides_up_to(group, limit) &&
                       group.width * group.height * group.depth <= limit,
                   "a threadgroup is %zu x %zu x %zu, but this kernel takes 1 to %zu threads",
                   group.width, group.height, group.depth, limit) &&
           require(encoder, bytes <= GROUP_MEMORY_LIMIT,
                   "the dispatch needs %zu bytes of threadgroup memory, but the limit is %d", bytes,
                   GROUP_MEMORY_LIMIT);
}

static MTLSize size_of(MetalSize size)
{
    return (MTLSize){size.width, size.height, size.depth};
}

void metal_dispatch_threadgroups(MetalEncoder *encoder, MetalSize groups, MetalSize group)
{
    AUTORELEASE_POOL;
    if (can_dispatch(encoder, groups, group))
        SEND(encoder->object, dispatch_groups, size_of(groups), size_of(group));
}

void metal_dispatch_threads(MetalEncoder *encoder, MetalSize threads, MetalSize group)
{
    AUTORELEASE_POOL;
    if (can_dispatch(encoder, threads, group))
        SEND(encoder->object, dispatch_threads, size_of(threads), size_of(group));
}
