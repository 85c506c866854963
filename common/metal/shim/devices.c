#include "metal/shim/calls.h"

#include <stdio.h>

// The default device, then the others. Either source can come back empty while the other works:
// the default over SSH, the list in a sandbox. Returns the count, and owns device `wanted`.
static int find_devices(int wanted, id *found)
{
    AUTORELEASE_POOL;
    id preferred = MTLCreateSystemDefaultDevice(), all = MTLCopyAllDevices();
    int count = 0;
    if (preferred && count++ == wanted)
        *found = ASK(preferred, retain);
    for (NSUInteger i = 0; all && i < ASK(all, array_count); i++) {
        id device = SEND(all, object_at, i);
        if (device != preferred && count++ == wanted)
            *found = ASK(device, retain);
    }
    metal_release(preferred);
    metal_release(all);
    return count;
}

int metal_device_count(void)
{
    id none = NULL;
    return find_devices(-1, &none);
}

bool metal_new_device(int index, MetalDevice **device)
{
    id found = NULL;
    int count = find_devices(index, &found);
    *device = (MetalDevice *)found;
    return found || metal_fail(METAL_NO_DEVICE, "no Metal device %d: there are %d", index, count);
}

MetalDeviceInfo metal_device_info(MetalDevice *device)
{
    AUTORELEASE_POOL;
    MetalDeviceInfo info = {
        .has_unified_memory = ASK(device, has_unified_memory),
        .max_buffer_bytes = ASK(device, max_buffer),
        .max_threadgroup_bytes = ASK(device, max_group_memory),
        .working_set_bytes = ASK(device, working_set),
    };
    id name = ASK(device, device_name);
    snprintf(info.name, sizeof info.name, "%s", name ? ASK(name, utf8_string) : "unnamed");
    return info;
}

bool metal_new_queue(MetalDevice *device, MetalQueue **queue)
{
    AUTORELEASE_POOL;
    *queue = (MetalQueue *)ASK(device, new_queue);
    return *queue || metal_fail(METAL_DEVICE_FAILED, "the device gave no command queue");
}
