#include "opencl/check.h"

#include <string.h>

cl_int enqueue_amplify(cl_mem values, size_t count); // given

void stay_on_device(const float *in, float *out, float *history, size_t count, int rounds)
{
    size_t bytes = count * sizeof(float);
    cl_mem device = opencl_buffer(CL_MEM_READ_WRITE, bytes);
#ifdef STARTER
    memcpy(out, in, bytes);
    for (int round = 0; round < rounds; round++) {
        opencl_write(device, out, bytes);
        OPENCL_CHECK(enqueue_amplify(device, count));
        opencl_read(out, device, bytes);
        history[round] = out[0];
    }
#else
    opencl_write(device, in, bytes);
    for (int round = 0; round < rounds; round++) {
        OPENCL_CHECK(enqueue_amplify(device, count));
        opencl_read(&history[round], device, sizeof(float));
    }
    opencl_read(out, device, bytes);
#endif
    OPENCL_CHECK(clReleaseMemObject(device));
}
