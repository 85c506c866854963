#include "opencl/check.h"

#include <string.h>

cl_int enqueue_amplify(cl_mem values, size_t count); // given

void wrong_wait(const float *in, float *out, size_t count)
{
    cl_command_queue queue = opencl.queue;
    size_t bytes = count * sizeof(float);
    cl_mem buffer = opencl_buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
    cl_int status;
    float *values =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    OPENCL_CHECK(status);
    memcpy(values, in, bytes);
    OPENCL_CHECK(clEnqueueUnmapMemObject(queue, buffer, values, 0, NULL, NULL));

    OPENCL_CHECK(enqueue_amplify(buffer, count));
    values =
        clEnqueueMapBuffer(queue, buffer, CL_FALSE, CL_MAP_READ, 0, bytes, 0, NULL, NULL, &status);
    OPENCL_CHECK(status);
#ifdef STARTER
    OPENCL_CHECK(clFlush(queue));
#else
    OPENCL_CHECK(clFinish(queue));
#endif
    memcpy(out, values, bytes);

    OPENCL_CHECK(clEnqueueUnmapMemObject(queue, buffer, values, 0, NULL, NULL));
    OPENCL_CHECK(clReleaseMemObject(buffer));
}
