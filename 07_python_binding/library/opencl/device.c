// OpenCL devices and their memory.
#include "engine/pages.h"
#include "state.h"

#include <stdlib.h>
#include <string.h>

bool opencl_ok(cl_int status, const char *call)
{
    if (status == CL_SUCCESS)
        return true;
    bool is_full = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
                   status == CL_INVALID_BUFFER_SIZE;
    return error_set(is_full ? ERROR_MEMORY : ERROR_DEVICE, "%s failed: %s (%d)%s", call,
                     opencl_status_name(status), status,
                     is_full ? ": too large for the device" : "");
}

#define QUERY(device, what, answer)                                                                \
    OPENCL_OK(clGetDeviceInfo(device, what, sizeof(answer), &(answer), NULL))

bool backend_count(int *count)
{
    cl_device_id devices[OPENCL_MAX_DEVICES];
    return OPENCL_OK(opencl_list_devices(devices, count)) &&
           (*count > 0 || error_set(ERROR_NO_DEVICE, "it needs your GPU's OpenCL driver, or PoCL "
                                                     "for the CPU (apt install pocl-opencl-icd)"));
}

static bool find_device(int index, cl_device_id *device)
{
    cl_device_id devices[OPENCL_MAX_DEVICES] = {0};
    int count;
    bool ok = OPENCL_OK(opencl_list_devices(devices, &count));
    *device = devices[index];
    return ok;
}

bool backend_describe(int index, DeviceInfo *info)
{
    cl_device_id device;
    cl_device_type type;
    cl_ulong bytes;
    cl_bool is_unified;
    cl_uint alignment_bits;
    *info = (DeviceInfo){0};
    if (!find_device(index, &device) || !QUERY(device, CL_DEVICE_NAME, info->name) ||
        !QUERY(device, CL_DRIVER_VERSION, info->driver) || !QUERY(device, CL_DEVICE_TYPE, type) ||
        !QUERY(device, CL_DEVICE_GLOBAL_MEM_SIZE, bytes) ||
        !QUERY(device, CL_DEVICE_HOST_UNIFIED_MEMORY, is_unified) ||
        !QUERY(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits))
        return false;
    info->kind = type & CL_DEVICE_TYPE_GPU ? "gpu" : "cpu";
    if (strstr(info->name, "Oclgrind"))
        info->kind = "simulated";
    info->memory_bytes = bytes;
    const char *copy = getenv("GPUSTEPS_ALWAYS_COPY");
    if (is_unified && !(copy && strcmp(copy, "1") == 0))
        info->shared_alignment = alignment_bits / 8;
    info->pins_own_pages = info->shared_alignment != 0;
    info->panel_bytes = info->shared_alignment ? 0 : 8 << 20; // its calls take longer than CUDA's
    info->hides_addresses = true;
    return true;
}

bool backend_open(int index, Backend **opened)
{
    Backend *backend = *opened = calloc(1, sizeof *backend);
    DeviceInfo info;
    if (!error_check_allocation(backend) || !backend_describe(index, &info) ||
        !find_device(index, &backend->opencl.device))
        return false;
    backend->shares_memory = info.shared_alignment != 0;
    Opencl *opencl = &backend->opencl;
    cl_int status;
    opencl->context = clCreateContext(NULL, 1, &opencl->device, NULL, NULL, &status);
    if (!opencl_ok(status, "clCreateContext"))
        return false;
    for (int i = 0; i < QUEUE_COUNT && status == CL_SUCCESS; i++) {
        cl_command_queue_properties timed = i == KERNELS ? CL_QUEUE_PROFILING_ENABLE : 0;
        backend->queues[i] = clCreateCommandQueue(opencl->context, opencl->device, timed, &status);
    }
    opencl->queue = backend->queues[KERNELS];
    return opencl_ok(status, "clCreateCommandQueue");
}

bool backend_close(Backend *backend)
{
    Opencl *opencl = &backend->opencl;
    bool ok = OPENCL_OK(opencl_release_kernels(opencl));
    for (int i = 0; i < MARK_COUNT; i++)
        ok &= !backend->marks[i] || OPENCL_OK(clReleaseEvent(backend->marks[i]));
    ok &= !backend->workspace || OPENCL_OK(clReleaseMemObject(backend->workspace));
    for (int i = 0; i < QUEUE_COUNT; i++)
        ok &= !backend->queues[i] || OPENCL_OK(clReleaseCommandQueue(backend->queues[i]));
    ok &= !opencl->context || OPENCL_OK(clReleaseContext(opencl->context));
    free(backend);
    return ok;
}

// OpenCL has no current device: every call names its own.
bool backend_enter(Backend *backend)
{
    (void)backend;
    return true;
}

bool backend_leave(Backend *backend)
{
    (void)backend;
    return true;
}

// OpenCL's pinned memory is a buffer that the driver allocates on the host, and that stays mapped.
bool backend_allocate(Backend *backend, Side side, size_t bytes, Memory *memory)
{
    if (backend->shares_memory)
        return pages_allocate(bytes, memory);
    cl_int status;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (side == ON_HOST ? CL_MEM_ALLOC_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(backend->opencl.context, flags, bytes, NULL, &status);
    if (!opencl_ok(status, "clCreateBuffer"))
        return false;
    void *host = NULL;
    if (side == ON_HOST)
        host = clEnqueueMapBuffer(backend->opencl.queue, buffer, CL_TRUE,
                                  CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    if (!opencl_ok(status, "clEnqueueMapBuffer")) {
        OPENCL_OK(clReleaseMemObject(buffer));
        return false;
    }
    *memory = (Memory){buffer, host, bytes};
    return true;
}

bool backend_free(Backend *backend, Memory memory)
{
    if (backend->shares_memory)
        return pages_free(memory);
    cl_command_queue queue = backend->opencl.queue;
    bool ok =
        !memory.host ||
        (OPENCL_OK(clEnqueueUnmapMemObject(queue, memory.handle, memory.host, 0, NULL, NULL)) &&
         backend_finish(backend));
    return OPENCL_OK(clReleaseMemObject(memory.handle)) && ok;
}

bool backend_adopt(Backend *backend, Matrix matrix)
{
    (void)backend, (void)matrix;
    return error_set(ERROR_ARGUMENT, "OpenCL cannot use an array in CUDA's memory");
}
