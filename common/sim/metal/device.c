// The one device, with the limits of Apple silicon.
#include "metal/classes.h"

static id device;

static id name(id self, SEL selector)
{
    return sim_new_string("simcc simulated Apple GPU");
}

static BOOL has_unified_memory(id self, SEL selector)
{
    return true;
}

static U max_buffer_length(id self, SEL selector)
{
    return LARGEST_BUFFER;
}

static U max_threadgroup_memory(id self, SEL selector)
{
    return THREADGROUP_BYTES;
}

static uint64_t working_set(id self, SEL selector)
{
    return sim_has_quirk("virtual") ? 0 : WORKING_SET;
}

static void forget(id self)
{
    device = NULL;
}

static const Method methods[] = {
    METHOD("name", name),
    METHOD("hasUnifiedMemory", has_unified_memory),
    METHOD("maxBufferLength", max_buffer_length),
    METHOD("maxThreadgroupMemoryLength", max_threadgroup_memory),
    METHOD("recommendedMaxWorkingSetSize", working_set),
    METHOD("newCommandQueue", sim_new_queue),
    METHOD("newLibraryWithSource:options:error:", sim_new_library),
    METHOD("newComputePipelineStateWithFunction:error:", sim_new_pipeline),
    METHOD("newBufferWithLength:options:", sim_new_buffer),
    METHOD("newBufferWithBytes:length:options:", sim_new_buffer_copy),
    METHOD("newBufferWithBytesNoCopy:length:options:deallocator:", sim_new_buffer_no_copy),
    {0},
};

// Returns it with one more reference of the program's.
static id own_device(void)
{
    static const Class class = {"MTLDevice", sizeof(Object), methods, forget};
    if (!device)
        return device = sim_new_owned(&class);
    device->owned++;
    return device;
}

id MTLCreateSystemDefaultDevice(void)
{
    sim_lock();
    sim_start_metal();
    id found = sim_has_quirk("no-default") ? NULL : own_device();
    sim_unlock();
    return found;
}

id MTLCopyAllDevices(void)
{
    sim_lock();
    sim_start_metal();
    id listed = sim_has_quirk("empty-list") ? NULL : own_device();
    id array = sim_new_array(listed);
    if (listed)
        listed->owned--; // it is the array's
    sim_unlock();
    return array;
}
