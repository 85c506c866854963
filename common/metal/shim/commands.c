#include "metal/shim/calls.h"

enum { STATUS_COMMITTED = 2, STATUS_COMPLETED = 4, ERROR_OUT_OF_MEMORY = 8 };

bool metal_new_command_buffer(MetalQueue *queue, MetalCommandBuffer **commands)
{
    AUTORELEASE_POOL;
    id borrowed = ASK(queue, command_buffer);
    *commands = borrowed ? (MetalCommandBuffer *)ASK(borrowed, retain) : NULL;
    return *commands || metal_fail(METAL_DEVICE_FAILED, "the queue gave no command buffer");
}

bool metal_is_open(MetalCommandBuffer *commands)
{
    return ASK(commands, work_status) < STATUS_COMMITTED ||
           metal_fail(METAL_BAD_ARGUMENT, "this command buffer was committed; each is used once");
}

bool metal_commit(MetalCommandBuffer *commands)
{
    AUTORELEASE_POOL;
    if (!metal_is_open(commands))
        return false;
    ASK(commands, commit);
    return true;
}

bool metal_wait(MetalCommandBuffer *commands)
{
    AUTORELEASE_POOL;
    if (ASK(commands, work_status) < STATUS_COMMITTED)
        return metal_fail(METAL_BAD_ARGUMENT,
                          "this command buffer was never committed, so the wait would not end");
    ASK(commands, wait_until_done);
    if (ASK(commands, work_status) == STATUS_COMPLETED)
        return true;
    id error = ASK(commands, work_error);
    bool is_full = error && ASK(error, error_code) == ERROR_OUT_OF_MEMORY;
    return metal_fail(is_full ? METAL_OUT_OF_MEMORY : METAL_DEVICE_FAILED, "%s",
                      metal_text_of(error));
}

double metal_gpu_start_time(MetalCommandBuffer *commands)
{
    AUTORELEASE_POOL;
    return ASK(commands, gpu_start_time);
}

double metal_gpu_end_time(MetalCommandBuffer *commands)
{
    AUTORELEASE_POOL;
    return ASK(commands, gpu_end_time);
}

static bool can_blit(const char *side, MetalBuffer *buffer, size_t offset, size_t bytes)
{
    if (!buffer)
        return metal_fail(METAL_BAD_ARGUMENT, "a blit's %s is NULL", side);
    size_t length = ASK(buffer, buffer_length);
    if (offset > length || bytes > length - offset)
        return metal_fail(METAL_BAD_ARGUMENT,
                          "a blit of %zu bytes at offset %zu overruns its %s of %zu bytes", bytes,
                          offset, side, length);
    return (offset % 4 == 0 && bytes % 4 == 0) ||
           metal_fail(METAL_BAD_ARGUMENT,
                      "a blit's size (%zu) and its %s's offset (%zu) must be multiples of 4", bytes,
                      side, offset);
}

bool metal_blit(MetalCommandBuffer *commands, MetalBuffer *from, size_t from_offset,
                MetalBuffer *to, size_t to_offset, size_t bytes)
{
    AUTORELEASE_POOL;
    if (!metal_is_open(commands) || !can_blit("source", from, from_offset, bytes) ||
        !can_blit("destination", to, to_offset, bytes))
        return false;
    if (from == to && from_offset < to_offset + bytes && to_offset < from_offset + bytes)
        return metal_fail(METAL_BAD_ARGUMENT, "a blit's source and destination overlap");
    if (bytes == 0)
        return true;
    id encoder = ASK(commands, blit_encoder);
    if (!encoder)
        return metal_fail(METAL_DEVICE_FAILED, "the command buffer gave no blit encoder");
    SEND(encoder, copy_buffer, (id)from, from_offset, (id)to, to_offset, bytes);
    ASK(encoder, end_encoding);
    return true;
}
