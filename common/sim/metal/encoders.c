// Compute and blit encoders, with the checks of Metal's debug layer.
#include "metal/classes.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Object object;
    CommandBuffer *commands; // held until the encoding ends
    Command state;
} Encoder;

Binding sim_copy_binding(Binding binding)
{
    if (binding.buffer)
        sim_hold(binding.buffer);
    if (binding.bytes)
        binding.bytes = memcpy(sim_allocate(binding.length, 1), binding.bytes, binding.length);
    return binding;
}

static void unbind(Binding *binding)
{
    sim_drop(binding->buffer);
    free(binding->bytes);
    *binding = (Binding){0};
}

void sim_free_bindings(Command *command)
{
    for (int i = 0; i < SLOTS; i++)
        unbind(&command->bindings[i]);
}

static Encoder *expect_open(id self, SEL selector)
{
    if (!((Encoder *)self)->commands)
        sim_misuse(KIND_BAD_CALL, "%s is sent after endEncoding", (const char *)selector);
    return (Encoder *)self;
}

static U expect_slot(U index)
{
    if (index >= SLOTS)
        sim_misuse(KIND_BAD_CALL, "the index %lu is not between 0 and %d", index, SLOTS - 1);
    return index;
}

static void bind(Encoder *encoder, U index, Binding binding)
{
    Binding copy = sim_copy_binding(binding);
    unbind(&encoder->state.bindings[expect_slot(index)]);
    encoder->state.bindings[index] = copy;
}

static void set_pipeline(id self, SEL selector, id pipeline)
{
    expect_open(self, selector)->state.kernel =
        ((Pipeline *)sim_expect(pipeline, &sim_pipeline_class))->kernel;
}

static void set_buffer(id self, SEL selector, id object, U offset, U index)
{
    Buffer *buffer = sim_expect(object, &sim_buffer_class);
    size_t size = buffer->region->size;
    if (offset >= size)
        sim_misuse(KIND_BAD_CALL, "the offset %lu is outside a buffer of %zu bytes", offset, size);
    bind(expect_open(self, selector), index, (Binding){buffer, NULL, offset, size - offset});
}

static void set_bytes(id self, SEL selector, const void *bytes, U length, U index)
{
    if (!bytes || length == 0 || length >= 4096)
        sim_misuse(KIND_BAD_CALL, "setBytes takes 1 to 4095 bytes, not %lu at %p", length, bytes);
    bind(expect_open(self, selector), index, (Binding){NULL, (char *)bytes, 0, length});
}

static void set_threadgroup_memory(id self, SEL selector, U length, U index)
{
    if (length % 16 != 0 || length > THREADGROUP_BYTES)
        sim_misuse(KIND_BAD_CALL, "%lu bytes of threadgroup memory is no multiple of 16 up to %d",
                   length, THREADGROUP_BYTES);
    expect_open(self, selector)->state.threadgroup_bytes[expect_slot(index)] = length;
}

static void check_parameter(const Command *state, const SimccParameter *parameter)
{
    const char *kernel = state->kernel->name, *name = parameter->name;
    unsigned index = parameter->index;
    if (parameter->attribute == SIMCC_threadgroup && !state->threadgroup_bytes[index])
        sim_misuse(KIND_BAD_LAUNCH, "no length is set for %s's %s, [[threadgroup(%u)]]", kernel,
                   name, index);
    if (parameter->attribute != SIMCC_buffer)
        return;
    const Binding *binding = &state->bindings[index];
    if (!binding->length)
        sim_misuse(KIND_BAD_LAUNCH, "nothing is set for %s's %s, [[buffer(%u)]]", kernel, name,
                   index);
    if (parameter->is_reference && binding->length < parameter->size)
        sim_misuse(KIND_BAD_LAUNCH, "%s's %s has %zu bytes, but only %zu are set at index %u",
                   kernel, name, parameter->size, binding->length, index);
    if (binding->offset % parameter->alignment != 0)
        sim_misuse(KIND_MISALIGNED, "the offset of %s's %s is %zu, which is no multiple of %zu",
                   kernel, name, binding->offset, parameter->alignment);
}

static Index3 expect_size(const char *what, MTLSize size, U limit)
{
    if (size.width - 1 >= limit || size.height - 1 >= limit || size.depth - 1 >= limit)
        sim_misuse(KIND_BAD_LAUNCH, "%s is %lu x %lu x %lu, but each side must be 1 to %lu", what,
                   size.width, size.height, size.depth, limit);
    return (Index3){size.width, size.height, size.depth};
}

static void dispatch(Encoder *encoder, MTLSize threads, MTLSize group)
{
    Command *state = &encoder->state;
    if (!state->kernel)
        sim_misuse(KIND_BAD_LAUNCH, "this dispatches before a pipeline is set");
    state->group = expect_size("a threadgroup", group, MOST_THREADS);
    state->threads = expect_size("the grid, in threads,", threads, UINT32_MAX);
    state->groups =
        (Index3){(threads.width - 1) / group.width + 1, (threads.height - 1) / group.height + 1,
                 (threads.depth - 1) / group.depth + 1};
    U count = group.width * group.height * group.depth, limit = sim_thread_limit(state->kernel);
    if (count > limit)
        sim_misuse(KIND_BAD_LAUNCH, "a threadgroup has %lu threads, but %s's limit is %lu", count,
                   state->kernel->name, limit);
    size_t bytes = *state->kernel->threadgroup_bytes;
    for (int i = 0; i < SLOTS; i++)
        bytes += state->threadgroup_bytes[i];
    if (bytes > THREADGROUP_BYTES)
        sim_misuse(KIND_BAD_LAUNCH, "%s needs %zu bytes of threadgroup memory, but the limit is %d",
                   state->kernel->name, bytes, THREADGROUP_BYTES);
    for (const SimccParameter *parameter = state->kernel->parameters; parameter->name; parameter++)
        check_parameter(state, parameter);
    sim_add_command(encoder->commands, state);
}

static void dispatch_groups(id self, SEL selector, MTLSize groups, MTLSize group)
{
    expect_size("the grid", groups, UINT32_MAX);
    MTLSize threads = {groups.width * group.width, groups.height * group.height,
                       groups.depth * group.depth};
    dispatch(expect_open(self, selector), threads, group);
}

static void dispatch_threads(id self, SEL selector, MTLSize threads, MTLSize group)
{
    dispatch(expect_open(self, selector), threads, group);
}

static Binding side_of_copy(id object, U offset, U size)
{
    Buffer *buffer = sim_expect(object, &sim_buffer_class);
    if (offset > buffer->region->size || size > buffer->region->size - offset)
        sim_misuse(KIND_BAD_COPY, "%lu bytes at offset %lu overrun a buffer of %zu bytes", size,
                   offset, buffer->region->size);
    if (offset % 4 != 0 || size % 4 != 0)
        sim_misuse(KIND_BAD_COPY, "the size %lu and the offset %lu must be multiples of 4", size,
                   offset);
    return (Binding){buffer, NULL, offset, size};
}

static void copy(id self, SEL selector, id from, U from_offset, id to, U to_offset, U size)
{
    Command command = {
        .bindings = {side_of_copy(from, from_offset, size), side_of_copy(to, to_offset, size)}};
    if (from == to && from_offset < to_offset + size && to_offset < from_offset + size)
        sim_misuse(KIND_BAD_COPY, "the source and the destination of this blit overlap");
    sim_add_command(expect_open(self, selector)->commands, &command);
}

static void end_encoding(id self, SEL selector)
{
    Encoder *encoder = expect_open(self, selector);
    sim_free_bindings(&encoder->state);
    sim_close_encoder(encoder->commands);
    sim_drop(encoder->commands);
    encoder->commands = NULL;
}

static void destroy(id self)
{
    if (((Encoder *)self)->commands)
        sim_misuse(KIND_BAD_CALL, "an encoder is released without endEncoding");
}

id sim_new_encoder(CommandBuffer *commands, bool is_blit)
{
    static const Method of_compute[] = {
        METHOD("setComputePipelineState:", set_pipeline),
        METHOD("setBuffer:offset:atIndex:", set_buffer),
        METHOD("setBytes:length:atIndex:", set_bytes),
        METHOD("setThreadgroupMemoryLength:atIndex:", set_threadgroup_memory),
        METHOD("dispatchThreadgroups:threadsPerThreadgroup:", dispatch_groups),
        METHOD("dispatchThreads:threadsPerThreadgroup:", dispatch_threads),
        METHOD("endEncoding", end_encoding),
        {0},
    };
    static const Method of_blit[] = {
        METHOD("copyFromBuffer:sourceOffset:toBuffer:destinationOffset:size:", copy),
        METHOD("endEncoding", end_encoding),
        {0},
    };
    static const Class compute = {"MTLComputeCommandEncoder", sizeof(Encoder), of_compute, destroy};
    static const Class blit = {"MTLBlitCommandEncoder", sizeof(Encoder), of_blit, destroy};
    Encoder *encoder = sim_new_borrowed(is_blit ? &blit : &compute);
    encoder->commands = sim_hold(commands);
    return &encoder->object;
}
