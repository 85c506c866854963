// Calls every function of the shim, rightly and wrongly. With an argument it instead makes one of
// the mistakes that the shim cannot see, for the simulator to find.
#include "core/fail.h"
#include "metal/kernels.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : fail(EXIT_WRONG, "line %d: %s (%s)", __LINE__, #condition, metal_error()))
#define EXPECT_ERROR(call, kind, words)                                                            \
    EXPECT(!(call) && metal_error_kind() == (kind) && strstr(metal_error(), words))
#define EXPECT_REFUSED(call, words) EXPECT_ERROR(call, METAL_BAD_ARGUMENT, words)

// The calls after `words` run on a fresh encoder that already has the kernel.
#define EXPECT_ENCODER_REFUSES(words, ...)                                                         \
    do {                                                                                           \
        MetalCommandBuffer *commands = new_commands();                                             \
        MetalEncoder *e = new_encoder(commands);                                                   \
        __VA_ARGS__;                                                                               \
        EXPECT_REFUSED(metal_end_encoding(e), words);                                              \
        metal_release(commands);                                                                   \
    } while (0)

enum { COUNT = 100, BYTES = COUNT * sizeof(float) };

static const char source[] =
    "kernel void scale(device float *x [[buffer(0)]], constant float &by [[buffer(1)]],\n"
    "                  uint i [[thread_position_in_grid]]) { x[i] = x[i] * by + OFFSET; }\n";
static const MetalSize one = {1, 1, 1};
static Metal metal;
static MetalPipeline *scale;

static MetalBuffer *new_buffer(MetalStorage storage)
{
    MetalBuffer *buffer;
    EXPECT(metal_new_buffer(metal.device, BYTES, storage, &buffer));
    return buffer;
}

static MetalCommandBuffer *new_commands(void)
{
    MetalCommandBuffer *commands;
    EXPECT(metal_new_command_buffer(metal.queue, &commands));
    return commands;
}

static MetalEncoder *new_encoder(MetalCommandBuffer *commands)
{
    MetalEncoder *encoder;
    EXPECT(metal_compute_encoder(commands, &encoder));
    metal_set_pipeline(encoder, scale);
    return encoder;
}

// x = 3x + 1, for all but the first four elements.
static void encode_scale(MetalCommandBuffer *commands, MetalBuffer *buffer)
{
    MetalEncoder *encoder = new_encoder(commands);
    metal_set_buffer(encoder, buffer, 4 * sizeof(float), 0);
    metal_set_bytes(encoder, &(float){3}, sizeof(float), 1);
    metal_set_threadgroup_memory(encoder, 16, 0);
    metal_dispatch_threadgroups(encoder, (MetalSize){3, 1, 1}, (MetalSize){32, 1, 1});
    EXPECT(metal_end_encoding(encoder));
}

static void finish(MetalCommandBuffer *commands)
{
    EXPECT(metal_commit(commands) && metal_wait(commands));
    EXPECT(metal_gpu_end_time(commands) >= metal_gpu_start_time(commands));
    metal_release(commands);
}

static void fill(float *values)
{
    for (int i = 0; i < COUNT; i++)
        values[i] = i;
}

static void expect_scaled(const float *values)
{
    for (int i = 0; i < COUNT; i++)
        EXPECT(values[i] == (i < 4 ? i : 3 * i + 1));
}

static void test_private_buffers(void)
{
    float values[COUNT];
    fill(values);
    MetalBuffer *in, *private = new_buffer(METAL_PRIVATE), *out = new_buffer(METAL_SHARED);
    EXPECT(metal_new_buffer_with_bytes(metal.device, values, BYTES, &in));
    EXPECT(metal_length(private) == BYTES);
    MetalCommandBuffer *commands = new_commands();
    EXPECT(metal_blit(commands, in, 0, private, 0, BYTES));
    encode_scale(commands, private);
    EXPECT(metal_blit(commands, private, 0, out, 0, 40));
    EXPECT(metal_blit(commands, private, 40, out, 40, BYTES - 40));
    metal_release(in); // the command buffer keeps these two alive
    metal_release(private);
    finish(commands);
    expect_scaled(metal_contents(out));
    metal_release(out);
}

static void test_no_copy_buffers(void)
{
    size_t page = metal_page_bytes();
    float *pages = mmap(NULL, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    EXPECT(pages != MAP_FAILED);
    fill(pages);
    MetalBuffer *buffer;
    EXPECT_REFUSED(metal_new_buffer_no_copy(metal.device, pages + 1, page, &buffer), "whole pages");
    EXPECT_REFUSED(metal_new_buffer_no_copy(metal.device, pages, BYTES, &buffer), "whole pages");
    EXPECT(metal_new_buffer_no_copy(metal.device, pages, page, &buffer));
    MetalCommandBuffer *commands = new_commands();
    encode_scale(commands, buffer);
    finish(commands);
    expect_scaled(pages);
    metal_release(buffer);
    EXPECT(munmap(pages, page) == 0);
}

static void test_kernels(void)
{
    MetalPipeline *found;
    EXPECT(metal_find_kernel(&metal, source, "#define OFFSET 1", "scale", &found) &&
           found == scale);
    EXPECT(metal_find_kernel(&metal, source, "#define OFFSET 2", "scale", &found) &&
           found != scale);
    EXPECT(metal_simd_width(scale) > 0 && metal_max_threads(scale) >= metal_simd_width(scale));
    EXPECT_ERROR(metal_find_kernel(&metal, source, "#define OFFSET 1", "shift", &found),
                 METAL_COMPILE_FAILED, "no kernel named 'shift'");
    EXPECT_ERROR(metal_find_kernel(&metal, source, "\n\n", "scale", &found), METAL_COMPILE_FAILED,
                 "program_source:2:");
    EXPECT_ERROR(metal_find_kernel(&metal, source, "// \xff", "scale", &found),
                 METAL_COMPILE_FAILED, "UTF-8");
}

static void test_refused_commands(MetalBuffer *buffer)
{
    MetalDevice *device;
    MetalBuffer *none;
    EXPECT_ERROR(metal_new_device(99, &device), METAL_NO_DEVICE, "99");
    EXPECT_REFUSED(metal_new_buffer(metal.device, 0, METAL_SHARED, &none), "empty");
    EXPECT_ERROR(metal_new_buffer(metal.device, (size_t)1 << 50, METAL_SHARED, &none),
                 METAL_OUT_OF_MEMORY, "limit");

    MetalCommandBuffer *commands = new_commands();
    EXPECT_REFUSED(metal_blit(commands, buffer, 0, buffer, 8, BYTES), "overruns its destination");
    EXPECT_REFUSED(metal_blit(commands, buffer, 2, buffer, 8, 4), "multiples of 4");
    EXPECT_REFUSED(metal_blit(commands, buffer, 0, buffer, 8, 6), "multiples of 4");
    EXPECT_REFUSED(metal_blit(commands, buffer, 0, buffer, 8, 12), "overlap");
    EXPECT_REFUSED(metal_wait(commands), "never committed");
    EXPECT(metal_commit(commands));
    EXPECT_REFUSED(metal_commit(commands), "used once");
    EXPECT(metal_wait(commands));
    metal_release(commands);
}

static void test_refused_encodings(MetalBuffer *buffer)
{
    static const char large[4096];
    MetalSize too_many = {metal_max_threads(scale), 2, 1};
    EXPECT_ENCODER_REFUSES("index 31", metal_set_buffer(e, buffer, 0, 31));
    EXPECT_ENCODER_REFUSES("outside buffer 0", metal_set_buffer(e, buffer, BYTES, 0));
    EXPECT_ENCODER_REFUSES("is NULL", metal_set_buffer(e, NULL, 0, 0));
    EXPECT_ENCODER_REFUSES("not 4096", metal_set_bytes(e, large, sizeof large, 0));
    EXPECT_ENCODER_REFUSES("not 20", metal_set_threadgroup_memory(e, 20, 0));
    EXPECT_ENCODER_REFUSES("1 x 1 x 0", metal_dispatch_threads(e, (MetalSize){1, 1, 0}, one));
    EXPECT_ENCODER_REFUSES("x 2 x 1", metal_dispatch_threadgroups(e, one, too_many));
    EXPECT_ENCODER_REFUSES("32784 bytes", metal_set_threadgroup_memory(e, 32768, 0),
                           metal_set_threadgroup_memory(e, 16, 1),
                           metal_dispatch_threadgroups(e, one, one));
}

// test_shim.py expects each finding on the line that names it.
static void make_mistake(const char *name, MetalBuffer *buffer)
{
#define IF(mistake) if (strcmp(name, mistake) == 0)
    volatile float *values = metal_contents(buffer);
    MetalBuffer *other = new_buffer(METAL_SHARED), *lost;
    volatile float *other_values = metal_contents(other);
    MetalCommandBuffer *commands = new_commands();
    MetalEncoder *open;
    // clang-format off
    IF("unbound") metal_dispatch_threadgroups(new_encoder(commands), one, one);
    IF("open-encoder") new_encoder(commands), metal_commit(commands);
    IF("two-encoders") new_encoder(commands), metal_compute_encoder(commands, &open);
    IF("leak") metal_new_buffer(metal.device, BYTES, METAL_SHARED, &lost);
    IF("released-twice") metal_release(other), metal_release(other);
    IF("used-after-release") metal_release(other), metal_length(other);
    IF("read-after-release") metal_release(other), printf("%g\n", other_values[0]);
    IF("private-contents") metal_contents(new_buffer(METAL_PRIVATE));
    IF("wrong-object") metal_commit((MetalCommandBuffer *)other);
    encode_scale(commands, buffer);
    EXPECT(metal_blit(commands, other, 0, buffer, 0, 4) && metal_commit(commands));
    IF("read-early") printf("%g\n", values[50]);
    IF("written-early") other_values[0] = 1;
    IF("none") other_values[1] = other_values[0] + values[2];
    // clang-format on
    EXPECT(metal_wait(commands));
    metal_release(commands);
    metal_release(other);
}

int main(int count, char **arguments)
{
    if (metal_device_count() == 0)
        fail(EXIT_NO_DEVICE, "no Metal device");
    EXPECT(metal_new_device(0, &metal.device) && metal_new_queue(metal.device, &metal.queue));
    MetalDeviceInfo info = metal_device_info(metal.device);
    EXPECT(info.name[0] && info.max_buffer_bytes > BYTES && info.max_threadgroup_bytes >= 32768);
    EXPECT(metal_find_kernel(&metal, source, "#define OFFSET 1", "scale", &scale));
    MetalBuffer *buffer = new_buffer(METAL_SHARED);
    if (count > 1) {
        make_mistake(arguments[1], buffer);
    } else {
        test_private_buffers();
        test_no_copy_buffers();
        test_refused_commands(buffer);
        test_refused_encodings(buffer);
        test_kernels();
    }
    metal_release(buffer);
    metal_release_kernels(&metal);
    metal_release(metal.queue);
    metal_release(metal.device);
}
