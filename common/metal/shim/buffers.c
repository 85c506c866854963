#include "metal/shim/calls.h"

#include <unistd.h>

static bool may_allocate(MetalDevice *device, size_t bytes, MetalBuffer **buffer)
{
    *buffer = NULL;
    size_t limit = ASK(device, max_buffer);
    if (bytes > limit)
        return metal_fail(METAL_OUT_OF_MEMORY,
                          "a buffer of %zu bytes is beyond the device's limit of %zu", bytes,
                          limit);
    return bytes > 0 || metal_fail(METAL_BAD_ARGUMENT, "a buffer cannot be empty");
}

static bool hand_over(id made, size_t bytes, MetalBuffer **buffer)
{
    *buffer = (MetalBuffer *)made;
    return made || metal_fail(METAL_OUT_OF_MEMORY, "no memory for a buffer of %zu bytes", bytes);
}

bool metal_new_buffer(MetalDevice *device, size_t bytes, MetalStorage storage, MetalBuffer **buffer)
{
    AUTORELEASE_POOL;
    return may_allocate(device, bytes, buffer) &&
           hand_over(SEND(device, new_buffer, bytes, storage), bytes, buffer);
}

bool metal_new_buffer_with_bytes(MetalDevice *device, const void *from, size_t bytes,
                                 MetalBuffer **buffer)
{
    AUTORELEASE_POOL;
    if (!may_allocate(device, bytes, buffer))
        return false;
    if (!from)
        return metal_fail(METAL_BAD_ARGUMENT, "the bytes to copy are at NULL");
    return hand_over(SEND(device, new_buffer_copy, from, bytes, METAL_SHARED), bytes, buffer);
}

size_t metal_page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE); // 16 KB on Apple silicon
}

bool metal_new_buffer_no_copy(MetalDevice *device, void *pages, size_t bytes, MetalBuffer **buffer)
{
    AUTORELEASE_POOL;
    if (!may_allocate(device, bytes, buffer))
        return false;
    size_t page = metal_page_bytes();
    if (!pages || (uintptr_t)pages % page != 0 || bytes % page != 0)
        return metal_fail(METAL_BAD_ARGUMENT,
                          "a no-copy buffer needs whole pages of %zu bytes, not %zu bytes at %p",
                          page, bytes, pages);
    return hand_over(SEND(device, new_buffer_no_copy, pages, bytes, METAL_SHARED, NULL), bytes,
                     buffer);
}

void *metal_contents(MetalBuffer *buffer)
{
    AUTORELEASE_POOL;
    return ASK(buffer, buffer_contents);
}

size_t metal_length(MetalBuffer *buffer)
{
    AUTORELEASE_POOL;
    return ASK(buffer, buffer_length);
}
