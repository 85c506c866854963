// A picture in a host buffer. It stays mapped, except while the device draws.
#include "core/memory.h"
#include "mandelbrot.cl.h"
#include "mapping.h"
#include "steps.h"

#include <stdlib.h>

struct Canvas {
    cl_mem buffer;
    uint8_t *pixels;
    cl_int side;
};

static void map_pixels(Canvas *canvas)
{
    size_t bytes = (size_t)canvas->side * canvas->side;
    canvas->pixels = map(canvas->buffer, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
}

Canvas *canvas_create(int side)
{
    Canvas *canvas = allocate(1, sizeof *canvas);
    canvas->buffer = opencl_buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, (size_t)side * side);
    canvas->side = side;
    map_pixels(canvas);
    return canvas;
}

uint8_t *canvas_pixels(const Canvas *canvas)
{
    return canvas->pixels;
}

void canvas_draw_on_device(Canvas *canvas)
{
    unmap(canvas->buffer, canvas->pixels);
    cl_kernel kernel = opencl_kernel(mandelbrot_cl, "", "mandelbrot");
    const KernelArgument arguments[] = {ARGUMENT(canvas->buffer), ARGUMENT(canvas->side), {0}};
    OPENCL_CHECK(opencl_set_arguments(kernel, 0, arguments));
    size_t local[] = {16, 16}, global[] = {round_up(canvas->side, 16), round_up(canvas->side, 16)};
    OPENCL_CHECK(
        clEnqueueNDRangeKernel(opencl.queue, kernel, 2, NULL, global, local, 0, NULL, NULL));
    map_pixels(canvas);
}

void canvas_destroy(Canvas *canvas)
{
    unmap(canvas->buffer, canvas->pixels);
    OPENCL_CHECK(clReleaseMemObject(canvas->buffer));
    free(canvas);
}
