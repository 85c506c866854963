// A picture in managed memory: one pointer, for the CPU's loops and for the kernel.
#include "core/memory.h"
#include "managed.h"
#include "steps.h"

#include <stdlib.h>

#define ANYWHERE __device__ static
#include "escape_time.h"

struct Canvas {
    uint8_t *pixels;
    int side;
};

__global__ static void mandelbrot(uint8_t *pixels, int side)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < side && y < side)
        pixels[y * side + x] = escape_time(x, y, side);
}

Canvas *canvas_create(int side)
{
    Canvas *canvas = (Canvas *)allocate(1, sizeof *canvas);
    *canvas = {(uint8_t *)managed_allocate((size_t)side * side), side};
    return canvas;
}

uint8_t *canvas_pixels(const Canvas *canvas)
{
    return canvas->pixels;
}

void canvas_draw_on_device(Canvas *canvas)
{
    int blocks = (canvas->side + 15) / 16;
    mandelbrot<<<dim3(blocks, blocks), dim3(16, 16)>>>(canvas->pixels, canvas->side);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
}

void canvas_destroy(Canvas *canvas)
{
    CUDA_CHECK(cudaFree(canvas->pixels));
    free(canvas);
}
