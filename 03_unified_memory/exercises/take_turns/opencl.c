#include "opencl/check.h" // opencl.context and opencl.queue

#include <string.h>

// Given. Puts the kernel into opencl.queue, and does not wait for it.
cl_int enqueue_amplify(cl_mem values, size_t count);

#ifndef STARTER
// It blocks, so it is also the wait for the kernel.
static float *map(cl_mem buffer, size_t bytes)
{
    cl_int status;
    float *values = clEnqueueMapBuffer(opencl.queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                       bytes, 0, NULL, NULL, &status);
    OPENCL_CHECK(status);
    return values;
}

#endif
void take_turns(const float *in, float *out, size_t count, int rounds)
{
#ifdef STARTER
    // TODO
#else
    size_t bytes = count * sizeof(float);
    cl_mem buffer = opencl_buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
    float *values = map(buffer, bytes);
    memcpy(values, in, bytes);
    for (int round = 0; round < rounds; round++) {
        OPENCL_CHECK(clEnqueueUnmapMemObject(opencl.queue, buffer, values, 0, NULL, NULL));
        OPENCL_CHECK(enqueue_amplify(buffer, count));
        values = map(buffer, bytes);
        float first = values[0];
        values[0] = values[count - 1];
        values[count - 1] = first;
    }
    memcpy(out, values, bytes);
    OPENCL_CHECK(clEnqueueUnmapMemObject(opencl.queue, buffer, values, 0, NULL, NULL));
    OPENCL_CHECK(clReleaseMemObject(buffer));
#endif
}
