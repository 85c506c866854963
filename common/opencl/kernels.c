#include "opencl/kernels.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KERNELS = 8 }; // in one source file

struct BuiltProgram {
    BuiltProgram *next;
    const char *source;
    cl_program program;
    const char *names[MAX_KERNELS];
    cl_kernel kernels[MAX_KERNELS];
    char options[];
};

static void keep_build_log(Opencl *opencl, cl_program program)
{
    size_t bytes;
    free(opencl->build_log);
    opencl->build_log = NULL;
    if (clGetProgramBuildInfo(program, opencl->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes) !=
        CL_SUCCESS)
        return;
    char *log = calloc(bytes + 1, 1);
    if (log && clGetProgramBuildInfo(program, opencl->device, CL_PROGRAM_BUILD_LOG, bytes, log,
                                     NULL) == CL_SUCCESS)
        opencl->build_log = log;
    else
        free(log);
}

static BuiltProgram *find_program(Opencl *opencl, const char *source, const char *options,
                                  cl_int *status)
{
    for (BuiltProgram *built = opencl->programs; built; built = built->next)
        if (built->source == source && strcmp(built->options, options) == 0)
            return built;

    cl_program program = clCreateProgramWithSource(opencl->context, 1, &source, NULL, status);
    if (*status != CL_SUCCESS)
        return NULL;
    *status = clBuildProgram(program, 1, &opencl->device, options, NULL, NULL);
    size_t options_bytes = strlen(options) + 1;
    BuiltProgram *built = *status == CL_SUCCESS ? calloc(1, sizeof *built + options_bytes) : NULL;
    if (!built) {
        if (*status == CL_SUCCESS)
            *status = CL_OUT_OF_HOST_MEMORY;
        keep_build_log(opencl, program);
        (void)clReleaseProgram(program); // the first error is the one to report
        return NULL;
    }
    built->next = opencl->programs;
    built->source = source;
    built->program = program;
    memcpy(built->options, options, options_bytes);
    return opencl->programs = built;
}

cl_int opencl_find_kernel(Opencl *opencl, const char *source, const char *options, const char *name,
                          cl_kernel *kernel)
{
    cl_int status = CL_SUCCESS;
    BuiltProgram *built = find_program(opencl, source, options, &status);
    if (!built)
        return status;
    for (int i = 0; i < MAX_KERNELS; i++) {
        if (!built->kernels[i]) {
            built->names[i] = name;
            built->kernels[i] = clCreateKernel(built->program, name, &status);
        }
        if (strcmp(built->names[i], name) == 0) {
            *kernel = built->kernels[i];
            return status;
        }
    }
    return CL_OUT_OF_HOST_MEMORY;
}

cl_int opencl_release_kernels(Opencl *opencl)
{
    cl_int status = CL_SUCCESS;
    while (opencl->programs && status == CL_SUCCESS) {
        BuiltProgram *built = opencl->programs;
        for (int i = 0; i < MAX_KERNELS && built->kernels[i] && status == CL_SUCCESS; i++)
            status = clReleaseKernel(built->kernels[i]);
        if (status == CL_SUCCESS)
            status = clReleaseProgram(built->program);
        opencl->programs = built->next;
        free(built);
    }
    free(opencl->build_log);
    opencl->build_log = NULL;
    return status;
}

cl_int opencl_set_arguments(cl_kernel kernel, cl_uint first_index, const KernelArgument *list)
{
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; list[i].bytes && status == CL_SUCCESS; i++)
        status = clSetKernelArg(kernel, first_index + i, list[i].bytes, list[i].value);
    return status;
}
