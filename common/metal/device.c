// Choosing a Metal device, and timing it with its command buffers' timestamps.
#include "core/fail.h"
#include "core/stopwatch.h"
#include "metal/backend.h"
#include "metal/check.h"

#include <stdio.h>

enum { MAX_IN_FLIGHT = 32 }; // a queue blocks at 64

Metal metal;
static MetalCommandBuffer *in_flight[MAX_IN_FLIGHT];
static int in_flight_count;
static double first_start_s, last_end_s, host_start_ms; // since the timer started

int device_count(void)
{
    int count = metal_device_count();
    if (count == 0)
        fail(EXIT_NO_DEVICE, "no Metal device. A virtual machine or an SSH session may have none. "
                             "Use BACKEND=metal-sim or BACKEND=cuda-sim.");
    return count;
}

Device device_describe(int index)
{
    MetalDevice *handle;
    METAL_CHECK(metal_new_device(index, &handle));
    MetalDeviceInfo info = metal_device_info(handle);
    metal_release(handle);

    Device device = metal_backend;
    snprintf(device.name, sizeof device.name, "%s", info.name);
    device.free_bytes = info.working_set_bytes ? info.working_set_bytes : info.max_buffer_bytes;
    device.largest_buffer_bytes = info.max_buffer_bytes;
    return device;
}

Device device_open(int index)
{
    METAL_CHECK(metal_new_device(index, &metal.device));
    METAL_CHECK(metal_new_queue(metal.device, &metal.queue));
    return device_describe(index);
}

void device_close(void)
{
    metal_finish();
    metal_release_kernels(&metal);
    metal_release(metal.queue);
    metal_release(metal.device);
}

void metal_submit(MetalCommandBuffer *commands)
{
    if (in_flight_count == MAX_IN_FLIGHT)
        metal_finish();
    METAL_CHECK(metal_commit(commands));
    in_flight[in_flight_count++] = commands;
}

void metal_finish(void)
{
    for (int i = 0; i < in_flight_count; i++) {
        METAL_CHECK(metal_wait(in_flight[i]));
        if (first_start_s == 0)
            first_start_s = metal_gpu_start_time(in_flight[i]);
        last_end_s = metal_gpu_end_time(in_flight[i]);
        metal_release(in_flight[i]);
    }
    in_flight_count = 0;
}

// Metal has no event to record. Each command buffer notes when the GPU began and ended it.
void device_timer_start(void)
{
    metal_finish();
    first_start_s = last_end_s = 0;
    host_start_ms = host_clock_ms();
}

double device_timer_stop_ms(void)
{
    metal_finish();
    bool has_timestamps = first_start_s > 0 && last_end_s > first_start_s;
    return has_timestamps ? (last_end_s - first_start_s) * 1e3 : host_clock_ms() - host_start_ms;
}
